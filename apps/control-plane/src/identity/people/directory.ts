import { Injectable } from '@nestjs/common';
import { GangwayError } from '#contracts';
import type { ProjectRef } from '../../platform/permissions/allow.ts';
import { Database } from '../../platform/database/database.ts';
import { type Page, readPage } from '../../platform/graphql/pages.ts';
import { isUuid } from '../organisations/names.ts';
import type {
  EmbeddedUser,
  EmbeddedUsersArgs,
  Group,
  PeopleArgs,
  Person,
  SearchArgs,
} from './people.types.ts';

const status = `CASE WHEN suspended_at IS NOT NULL THEN 'suspended'
  WHEN invited THEN 'invited' ELSE 'active' END`;

const selectMembers = `
  SELECT id, email, name, org_admin, ai_access, groups, assigned_groups, provider_groups,
    attributes::json, signed_in_at, sign_in_due_at, created_at, ${status} AS status,
    CASE WHEN sso_subject IS NOT NULL THEN 'sso'
         WHEN password_hash IS NOT NULL THEN 'password' END AS sign_in_method,
    ARRAY(SELECT slug FROM project_admins JOIN projects p ON p.id = project_id
          WHERE user_id = u.id ORDER BY slug) AS admin_of
  FROM users u WHERE org_id = $1 AND kind = 'member'`;

const contains = (text: string, search: string): string =>
  `(${search}::text IS NULL OR strpos(lower(${text}), lower(${search})) > 0)`;

export function noSuchPerson(): GangwayError {
  return new GangwayError('not_found', 'Your organisation has no such person.');
}

/** Reads an organisation's people and groups, with one statement for each page. */
@Injectable()
export class Directory {
  constructor(private readonly database: Database) {}

  async find(orgId: string, id: string): Promise<Person | undefined> {
    if (!isUuid(id)) return undefined;
    const [person] = await this.database.query<Person>(`${selectMembers} AND id = $2`, [orgId, id]);
    return person;
  }

  async member(orgId: string, id: string): Promise<Person> {
    return (await this.find(orgId, id)) ?? Promise.reject(noSuchPerson());
  }

  members(orgId: string, args: PeopleArgs): Promise<Page<Person>> {
    return readPage<Person>(
      args,
      ({ email }) => email,
      (limit, after = '') =>
        this.database.query(
          `${selectMembers} AND email > $2 AND ${contains(`concat(email, ' ', name)`, '$3')}
             AND ($4::text IS NULL OR $4 = ANY (groups)) AND ($5::text IS NULL OR $5 = ${status})
             AND ($6::boolean IS NULL OR $6 = org_admin)
           ORDER BY email LIMIT $7`,
          [orgId, after, args.search, args.group, args.status, args.orgAdmin, limit],
        ),
    );
  }

  embeddedUsers(project: ProjectRef, args: EmbeddedUsersArgs): Promise<Page<EmbeddedUser>> {
    return readPage<EmbeddedUser>(
      args,
      // The length marks where one id ends, as either may hold any character.
      ({ customerId, externalUserId }) =>
        `${customerId?.length ?? 0}:${customerId ?? ''}${externalUserId}`,
      (limit, after = '0:') => {
        const ids = after.slice(after.indexOf(':') + 1);
        const split = parseInt(after);
        return this.database.query(
          `SELECT id, external_user_id, nullif(customer_id, '') AS customer_id, created_at,
             suspended_at IS NOT NULL AS suspended
           FROM users u WHERE project_id = $1 AND kind = 'embedded'
             AND (u.customer_id, external_user_id) > ($2, $3)
             AND ${contains(`concat(customer_id, ' ', external_user_id)`, '$4')}
             AND ($6::text IS NULL OR u.customer_id = $6)
           ORDER BY u.customer_id, external_user_id LIMIT $5`,
          [project.id, ids.slice(0, split), ids.slice(split), args.search, limit, args.customerId],
        );
      },
    );
  }

  groups(orgId: string, args: SearchArgs): Promise<Page<Group>> {
    return readPage<Group>(
      args,
      ({ name }) => name,
      (limit, after = '') =>
        this.database.query(
          `SELECT g.name, count(*) AS member_count, bool_or(g.name = ANY (provider_groups)) AS from_provider
           FROM users, unnest(groups) g (name)
           WHERE org_id = $1 AND kind = 'member' AND g.name > $2 AND ${contains('g.name', '$3')}
           GROUP BY g.name ORDER BY g.name LIMIT $4`,
          [orgId, after, args.search, limit],
        ),
    );
  }
}
