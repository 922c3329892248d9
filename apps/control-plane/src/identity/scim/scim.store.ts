import { Injectable } from '@nestjs/common';
import type { JsonObject } from '#contracts';
import { Database } from '../../platform/database/database.ts';
import { isUuid } from '../organisations/names.ts';
import { type Comparison, unsupportedFilter } from './paths.ts';
import { same } from './schemas.ts';
import { ScimGroupEntity, ScimUserEntity } from './scim.entity.ts';

export interface Query {
  filter: Comparison[];
  offset: number;
  limit: number;
}

export interface Found<Row> {
  total: number;
  rows: Row[];
}

export interface ScimRow {
  id: string;
  createdAt: Date;
  updatedAt: Date;
}

export interface UserRow extends ScimRow {
  email: string;
  name: string | null;
  suspended: boolean;
  /** The directory has made them inactive, whoever suspended them first. */
  deactivated: boolean;
  /** The directory caused the suspension, and so may lift it. */
  suspendedByDirectory: boolean;
  /** They have a password or an admin's role, which whoever got their address would have too. */
  guarded: boolean;
  document: JsonObject | null;
}

export interface GroupRow extends ScimRow {
  name: string;
  externalId: string | null;
  members: string[] | null;
}

type Summary = Record<'tokens' | 'people' | 'groups', number> & { lastUsedAt: Date | null };

/** The SQL for each attribute that a filter may name, in which `?` is the value. */
type Conditions = Record<string, string>;

const userConditions: Conditions = {
  id: 'r.id = ?::uuid',
  externalid: 's.external_id = ?',
  // Both sides can use an index this way.
  username: `r.id IN (SELECT user_id FROM scim_users WHERE org_id = :orgId AND user_name = ?
    UNION ALL SELECT id FROM users WHERE org_id = :orgId AND kind = 'member' AND email = ?)
    AND coalesce(s.user_name, r.email) = ?`,
  emails: `? = ANY (coalesce(s.emails, ARRAY[r.email, 'work ' || r.email]))`,
  active: '(s.deactivated_at IS NULL)::text = ?',
};

const groupConditions: Conditions = {
  id: 'r.id = ?::uuid',
  externalid: 'r.external_id = ?',
  displayname: 'lower(r.name) = lower(?)',
  members:
    'EXISTS (SELECT FROM users WHERE id = ?::uuid AND org_id = r.org_id AND r.name = ANY (directory_groups))',
};

/** The value as its column holds it. */
function operandOf({ path, value }: Comparison): string | null {
  const attribute = path.attribute.toLowerCase();
  const [type, ...others] = path.where ?? [];
  const isList = attribute === 'emails' || attribute === 'members';
  const byType =
    attribute === 'emails' && same(type?.path.attribute, 'type') && others.length === 0;
  if ((type && !byType) || (path.part && !(isList && same(path.part, 'value'))))
    throw unsupportedFilter();
  if (attribute === 'id' || attribute === 'members') return isUuid(value) ? value : null;
  if (attribute === 'externalid' || attribute === 'displayname') return value;
  return (type ? `${type.value} ${value}` : value).toLowerCase();
}

@Injectable()
export class ScimStore {
  constructor(private readonly database: Database) {}

  /** Every member is a user, so that a directory finds those who were here before it. */
  users(orgId: string, query: Query): Promise<Found<UserRow>> {
    return this.find(orgId, query, userConditions, {
      from: `users r LEFT JOIN scim_users s ON s.user_id = r.id WHERE r.kind = 'member' AND`,
      columns: `r.email, r.name, s.document::json, coalesce(s.updated_at, r.created_at) AS updated_at,
        r.suspended_at IS NOT NULL AS suspended, s.deactivated_at IS NOT NULL AS deactivated,
        coalesce(s.deactivated_at = r.suspended_at, false) AS suspended_by_directory,
        r.password_hash IS NOT NULL OR r.org_admin OR EXISTS (SELECT FROM project_admins WHERE user_id = r.id) AS guarded`,
    });
  }

  groups(orgId: string, query: Query, withMembers: boolean): Promise<Found<GroupRow>> {
    const members = `ARRAY(SELECT id::text FROM users
      WHERE org_id = r.org_id AND kind = 'member' AND r.name = ANY (directory_groups) ORDER BY id)`;
    return this.find(orgId, query, groupConditions, {
      from: 'scim_groups r WHERE',
      columns: `r.name, r.external_id, r.updated_at, ${withMembers ? members : 'NULL'} AS members`,
    });
  }

  async saveUser(user: Omit<ScimUserEntity, 'deactivatedAt' | 'updatedAt'>): Promise<void> {
    await this.database
      .repository(ScimUserEntity)
      .upsert({ ...user, updatedAt: new Date() }, ['userId']);
  }

  async setDeactivated(userId: string, deactivatedAt: Date | null): Promise<void> {
    await this.database.repository(ScimUserEntity).update({ userId }, { deactivatedAt });
  }

  async saveGroup(group: Omit<ScimGroupEntity, 'createdAt' | 'updatedAt'>): Promise<void> {
    await this.database
      .repository(ScimGroupEntity)
      .upsert({ ...group, updatedAt: new Date() }, ['id']);
  }

  async deleteGroup(id: string): Promise<void> {
    await this.database.repository(ScimGroupEntity).delete({ id });
  }

  async summary(orgId: string): Promise<Summary> {
    const [summary] = await this.database.query<Summary>(
      `SELECT count(*) AS tokens, max(last_used_at) AS last_used_at,
         (SELECT count(*) FROM scim_users WHERE org_id = :orgId) AS people,
         (SELECT count(*) FROM scim_groups WHERE org_id = :orgId) AS groups
       FROM api_tokens WHERE org_id = :orgId AND 'scim' = ANY (scopes) AND coalesce(expires_at > now(), true)`,
      { orgId },
    );
    return summary!;
  }

  /** In the order of their making, so that one made between two pages moves no other. */
  private async find<Row>(
    orgId: string,
    { filter, offset, limit }: Query,
    conditions: Conditions,
    { from, columns }: { from: string; columns: string },
  ): Promise<Found<Row>> {
    const named: JsonObject = { orgId, offset, limit };
    const tests = filter.map((comparison, index) => {
      const attribute = comparison.path.attribute.toLowerCase();
      if (!Object.hasOwn(conditions, attribute)) throw unsupportedFilter();
      named[`v${index}`] = operandOf(comparison);
      return conditions[attribute]!.replaceAll('?', `:v${index}`);
    });
    const matching = `FROM ${from} ${['r.org_id = :orgId', ...tests].join(' AND ')}`;
    const rows = await this.database.query<Row>(
      `SELECT r.id, r.created_at, ${columns} ${matching} ORDER BY r.created_at, r.id OFFSET :offset LIMIT :limit`,
      named,
    );
    if (offset === 0 && rows.length < limit) return { total: rows.length, rows };
    const [counted] = await this.database.query<{ total: number }>(
      `SELECT count(*)::int AS total ${matching}`,
      named,
    );
    return { total: counted!.total, rows };
  }
}

/** The query for the one resource whose attribute has this value. */
export function withValue(attribute: string, value: string): Query {
  return { filter: [{ path: { attribute }, value }], offset: 0, limit: 2 };
}
