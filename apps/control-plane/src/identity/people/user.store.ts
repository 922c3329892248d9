import { Injectable } from '@nestjs/common';
import type { FindOptionsWhere, Repository } from 'typeorm';
import { GangwayError, type UserKind } from '#contracts';
import { Database } from '../../platform/database/database.ts';
import { type Page, readPage } from '../../platform/graphql/pages.ts';
import type { ProjectRef } from '../../platform/permissions/allow.ts';
import { isUuid } from '../organisations/names.ts';
import { EmbeddedUser, EmbeddedUsersArgs } from './people.types.ts';
import { UserEntity } from './user.entity.ts';

/** What the policies of one project read about a user. */
export type UserProfile = Pick<
  UserEntity,
  'id' | 'kind' | 'email' | 'name' | 'groups' | 'customerId' | 'attributes'
> & { projectAdmin: boolean };

/** `suspended` says what is, in the words of an error message. */
export type ProjectUser = UserProfile & { aiAccess: boolean; suspended: string | null };

type Columns = { [Key in keyof UserProfile]: UserProfile[Key][] };

const readInProject = `
  SELECT u.id, u.kind, u.email, u.name, u.groups, u.customer_id, u.attributes::json, u.ai_access,
    u.suspended_at IS NULL AND (u.org_admin OR EXISTS (
      SELECT FROM project_admins WHERE project_id = p.id AND user_id = u.id)) AS project_admin,
    CASE WHEN o.suspended_at IS NOT NULL THEN 'This organisation'
         WHEN p.suspended_at IS NOT NULL THEN 'This project'
         WHEN u.suspended_at IS NOT NULL THEN 'Your account' END AS suspended
  FROM users u JOIN organisations o ON o.id = u.org_id JOIN projects p ON p.org_id = o.id
  WHERE u.id = :userId AND p.id = :projectId AND o.id = :orgId AND coalesce(u.project_id, p.id) = p.id`;

/** One JSON list for each column, which is several times quicker to read than ten thousand rows. */
const readPeople = `
  SELECT json_agg(id) AS id, json_agg(kind) AS kind, json_agg(email) AS email, json_agg(name) AS name,
    json_agg(groups) AS groups, ('[' || string_agg(coalesce(attributes::text, '{}'), ',') || ']')::json AS attributes,
    json_agg(project_admin) AS project_admin FROM (
    SELECT id, kind, email, name, groups, attributes,
      org_admin OR id IN (SELECT user_id FROM project_admins WHERE project_id = :projectId) AS project_admin
    FROM users
    WHERE org_id = :orgId AND kind IN ('member', 'mock') AND ai_access
      AND (:search = '' OR strpos(lower(concat_ws(' ', email, name)), lower(:search)) > 0)
      AND (email || ' ' || kind) COLLATE "C" > :after
    ORDER BY (email || ' ' || kind) COLLATE "C" LIMIT :limit) u`;

/** How long an anonymous user is kept after their last token was issued. */
export const visitorSeconds = 24 * 3600;
const isForgotten = `coalesce(users.signed_in_at, users.created_at) < now() - interval '${visitorSeconds} seconds'`;

export const matchesSearch = (text: string): string =>
  `(:search::text IS NULL OR strpos(lower(${text}), lower(:search)) > 0)`;

export function noSuchPerson(): GangwayError {
  return new GangwayError('not_found', 'Your organisation has no such person.');
}

/** Users of every kind. `MemberStore` has the statements that concern members alone. */
@Injectable()
export class UserStore {
  constructor(private readonly database: Database) {}

  findBy(where: FindOptionsWhere<UserEntity>): Promise<UserEntity | null> {
    return this.rows.findOneBy(where);
  }

  /** Nothing unless the user belongs to the project's organisation, and to no other project. */
  async inProject(
    orgId: string,
    projectId: string,
    userId: string,
  ): Promise<ProjectUser | undefined> {
    const [user] = await this.database.prepared<ProjectUser>(readInProject, {
      orgId,
      projectId,
      userId,
    });
    return user;
  }

  /** Members and mock users, by address and kind. */
  async withAiAccess(
    { id: projectId, orgId }: ProjectRef,
    page: { search: string; after: string; limit: number | undefined },
  ): Promise<UserProfile[]> {
    const [columns] = await this.database.query<Columns>(readPeople, { orgId, projectId, ...page });
    const { id: ids, kind, email, name, groups, attributes, projectAdmin } = columns!;
    // An aggregate of no rows is null.
    return (ids ?? []).map((id, row) => ({
      id,
      kind: kind[row]!,
      email: email[row]!,
      name: name[row]!,
      groups: groups[row]!,
      customerId: '',
      attributes: attributes[row]!,
      projectAdmin: projectAdmin[row]!,
    }));
  }

  /** Finds any user of a project by id, or else a mock user or a member by address. */
  async idIn(
    { id: projectId, orgId }: ProjectRef,
    { id, email }: { id?: string | null; email?: string | null },
  ): Promise<string | undefined> {
    const [found] = await this.database.query<{ id: string }>(
      `SELECT id FROM users WHERE org_id = :orgId AND coalesce(project_id, :projectId) = :projectId
         AND (id = :id OR kind IN ('member', 'mock') AND email = lower(:email))
       ORDER BY kind DESC LIMIT 1`,
      { orgId, projectId, id: id && isUuid(id) ? id : null, email: id == null ? email : null },
    );
    return found?.id;
  }

  /** Adds a member or a mock user, or changes the one who has that address. Gives their id. */
  async save(
    user: Pick<UserEntity, 'orgId' | 'kind' | 'email'> & Partial<UserEntity>,
  ): Promise<string> {
    const { identifiers } = await this.rows.upsert(user, ['orgId', 'kind', 'email']);
    return identifiers[0]!.id as string;
  }

  async update(
    where: { id: string } | { orgId: string; kind: UserKind },
    values: Partial<UserEntity>,
  ): Promise<void> {
    await this.rows.update(where, values);
  }

  async delete(ids: string[]): Promise<void> {
    await this.rows.delete(ids);
  }

  /** Finds or makes an embedded user. With no external id it makes a fresh anonymous one. */
  async embeddedId(
    { id: projectId, orgId }: ProjectRef,
    customerId: string,
    externalUserId: string | null,
  ): Promise<string> {
    const kind = externalUserId === null ? 'anonymous' : 'embedded';
    const [user] = await this.database.prepared<{ id: string }>(
      `WITH known AS (
         SELECT id FROM users WHERE project_id = :projectId AND customer_id = :customerId AND external_user_id = :externalUserId
       ), made AS (
         INSERT INTO users (org_id, project_id, customer_id, external_user_id, kind)
         SELECT :orgId, :projectId, :customerId, :externalUserId, :kind WHERE NOT EXISTS (SELECT FROM known)
         ON CONFLICT (project_id, customer_id, external_user_id) DO UPDATE SET kind = excluded.kind
         RETURNING id
       ) SELECT id FROM known UNION ALL SELECT id FROM made`,
      { orgId, projectId, customerId, externalUserId, kind },
    );
    return user!.id;
  }

  embeddedPage({ id }: ProjectRef, args: EmbeddedUsersArgs): Promise<Page<EmbeddedUser>> {
    return readPage<EmbeddedUser>(
      args,
      // The length marks where one id ends, as either may hold any character.
      ({ customerId, externalUserId }) =>
        `${customerId?.length ?? 0}:${customerId ?? ''}${externalUserId}`,
      (limit, after = '0:') => {
        const ids = after.slice(after.indexOf(':') + 1);
        const [afterCustomer, afterUser] = [
          ids.slice(0, parseInt(after)),
          ids.slice(parseInt(after)),
        ];
        return this.database.query(
          `SELECT id, external_user_id, nullif(customer_id, '') AS customer_id, created_at,
             suspended_at IS NOT NULL AS suspended
           FROM users u WHERE project_id = :id AND kind = 'embedded'
             AND (u.customer_id, external_user_id) > (:afterCustomer, :afterUser)
             AND ${matchesSearch(`concat(customer_id, ' ', external_user_id)`)}
             AND (:customerId::text IS NULL OR u.customer_id = :customerId)
           ORDER BY u.customer_id, external_user_id LIMIT :limit`,
          { id, afterCustomer, afterUser, search: args.search, customerId: args.customerId, limit },
        );
      },
    );
  }

  /** Locks a customer's users, or the one with this external id, and gives their ids. */
  async lockOfCustomer(
    projectId: string,
    customerId: string,
    externalUserId: string | undefined,
    limit: number,
  ): Promise<string[]> {
    const users = await this.database.query<{ id: string }>(
      `SELECT id FROM users WHERE project_id = :projectId AND customer_id = :customerId
         AND (:externalUserId::text IS NULL OR external_user_id = :externalUserId)
       ORDER BY external_user_id LIMIT :limit FOR UPDATE`,
      { projectId, customerId, externalUserId, limit },
    );
    return users.map(({ id }) => id);
  }

  /** Keeps a visitor for another day, if `freshId` is a visitor of the same project and customer. */
  async renewVisitor(id: string, freshId: string): Promise<boolean> {
    const renewed = await this.database.query(
      `UPDATE users SET signed_in_at = now() FROM users fresh
       WHERE users.id = :id AND users.kind = 'anonymous' AND NOT ${isForgotten}
         AND fresh.id = :freshId AND fresh.kind = 'anonymous'
         AND (fresh.project_id, fresh.customer_id) = (users.project_id, users.customer_id)
       RETURNING users.id`,
      { id, freshId },
    );
    return renewed.length > 0;
  }

  async deleteForgottenVisitors(): Promise<void> {
    await this.database.query(
      `DELETE FROM users WHERE id IN (
         SELECT id FROM users WHERE kind = 'anonymous'
           AND created_at < now() - interval '${visitorSeconds} seconds' AND ${isForgotten} LIMIT 5000)`,
    );
  }

  private get rows(): Repository<UserEntity> {
    return this.database.repository(UserEntity);
  }
}
