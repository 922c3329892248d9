import { Injectable } from '@nestjs/common';
import { GangwayError, isJsonObject, type UserAttributes, type UserKind } from '#contracts';
import { attributesOf, Principals } from '../../projects/callers/principals.ts';
import { Database } from '../../platform/database/database.ts';
import type { ProjectState } from '../../projects/resources/project-state.ts';
import { isUuid } from '../../identity/organisations/names.ts';
import type { PolicyUserInput } from './policy.types.ts';

export type Person = Parameters<typeof attributesOf>[0];

/** Whom a question is about. */
export interface Viewer {
  kind: UserKind;
  user: UserAttributes;
  /** Why they may do nothing at present. */
  barred?: GangwayError;
}

type Columns = { [Key in keyof Person]-?: Person[Key][] };

/** One JSON list for each column, which is several times quicker to read than ten thousand rows. */
const readPeople = `
  SELECT json_agg(id) AS id, json_agg(kind) AS kind, json_agg(email) AS email, json_agg(name) AS name,
    json_agg(groups) AS groups, ('[' || string_agg(coalesce(attributes::text, '{}'), ',') || ']')::json AS attributes,
    json_agg(project_admin) AS project_admin FROM (
    SELECT id, kind, email, name, groups, attributes,
      org_admin OR id IN (SELECT user_id FROM project_admins WHERE project_id = $2) AS project_admin
    FROM users
    WHERE org_id = $1 AND kind IN ('member', 'mock') AND ai_access
      AND ($3 = '' OR strpos(lower(concat_ws(' ', email, name)), lower($3)) > 0)
      AND (email || ' ' || kind) COLLATE "C" > $4
    ORDER BY (email || ' ' || kind) COLLATE "C" LIMIT $5) u`;

/** The sort key of `people`. A member and a mock user may share an address. */
export function personKey({ email, kind }: Person): string {
  return `${email} ${kind}`;
}

/** The people whom an admin asks about. Asking never acts as them. */
@Injectable()
export class PolicyUsers {
  constructor(
    private readonly database: Database,
    private readonly principals: Principals,
  ) {}

  /** Members and mock users with AI access, in the order of `personKey`. */
  async people(
    project: ProjectState,
    { search = '', after = '', limit }: { search?: string; after?: string; limit?: number } = {},
  ): Promise<Person[]> {
    const values = [project.orgId, project.id, search, after, limit ?? null];
    const [columns] = await this.database.query<Columns>(readPeople, values);
    const { id: ids, kind, email, name, groups, attributes, projectAdmin } = columns!;
    // An aggregate of no rows is null.
    return (ids ?? []).map(
      (id, row) =>
        ({
          id,
          kind: kind[row]!,
          email: email[row],
          name: name[row],
          groups: groups[row]!,
          attributes: attributes[row]!,
          projectAdmin: projectAdmin[row]!,
        }) as Person,
    );
  }

  async find(project: ProjectState, input: PolicyUserInput): Promise<Viewer> {
    const attributes = input.attributes ?? {};
    if (!isJsonObject(attributes)) {
      throw new GangwayError('invalid_request', '`attributes` must be an object.');
    }
    if (input.id == null && input.email == null) {
      const kind = input.anonymous ? 'anonymous' : 'embedded';
      const person = { id: kind, kind, customerId: input.customerId ?? '' } as Person;
      return { kind, user: attributesOf(person, attributes) };
    }
    const [found] = await this.database.query<{ id: string }>(
      `SELECT id FROM users WHERE org_id = $1 AND coalesce(project_id, $2) = $2
         AND (id = $3 OR kind IN ('member', 'mock') AND email = lower($4))
       ORDER BY kind DESC LIMIT 1`,
      [
        project.orgId,
        project.id,
        input.id && isUuid(input.id) ? input.id : null,
        input.id == null ? input.email : null,
      ],
    );
    if (!found) {
      throw new GangwayError(
        'not_found',
        `There is no user ${input.id ?? input.email}. Describe an embedded user by \`attributes\`.`,
      );
    }
    return this.principals.of({
      sub: found.id,
      org: project.orgId,
      project: project.id,
      scopes: [],
      attributes,
    });
  }
}
