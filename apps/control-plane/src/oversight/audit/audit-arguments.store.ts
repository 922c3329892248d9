import { Injectable } from '@nestjs/common';
import type { Sealed } from '#crypto';
import { Lifecycle } from '#server';
import { Database } from '../../platform/database/database.ts';
import { sweep } from '../../platform/database/sweep.ts';
import type { Owner } from '../../platform/keys/content-vault.ts';

const columns = 'org_id, at, id, project_id, user_id, sealed_arguments, words';

/**
 * The part of the filing statement that stores the arguments of its `filed` records. Those of a user
 * who has been erased meanwhile are dropped. Users are locked in the order that erasure takes.
 */
export const fileArgumentsSql = `given AS (
    SELECT a.* FROM batch, json_populate_recordset(NULL::audit_arguments, batch.arguments::json) a
  ), owners AS (
    SELECT id, org_id FROM users WHERE id = ANY (ARRAY(SELECT DISTINCT user_id FROM given))
    ORDER BY external_user_id FOR KEY SHARE
  ), kept AS (
    INSERT INTO audit_arguments (${columns}) SELECT ${columns} FROM given
    WHERE id IN (SELECT id FROM filed) AND (user_id, org_id) IN (SELECT id, org_id FROM owners)
    ON CONFLICT DO NOTHING
  )`;

/** For statements on `audit_records`. */
export const argumentsSql = {
  exist: `EXISTS (SELECT FROM audit_arguments a
    WHERE (a.org_id, a.at, a.id) = (audit_records.org_id, audit_records.at, audit_records.id))`,
  withWords: (words: string): string =>
    `SELECT at, id FROM audit_arguments WHERE org_id = :orgId AND words @> ${words}::bigint[]`,
  haveWords: (words: string): string => `(at, id) IN (${argumentsSql.withWords(words)})`,
};

@Injectable()
export class AuditArgumentsStore {
  constructor(
    private readonly database: Database,
    private readonly lifecycle: Lifecycle,
  ) {}

  of(
    orgId: string,
    records: readonly { id: string; at: Date }[],
  ): Promise<(Owner & { id: string; sealed: Buffer })[]> {
    return this.database.query(
      `SELECT org_id, project_id, user_id, id, sealed_arguments AS sealed
       FROM unnest(:times::timestamptz[], :ids::uuid[]) wanted (at, id) JOIN audit_arguments USING (at, id)
       WHERE org_id = :orgId`,
      { orgId, times: records.map(({ at }) => at), ids: records.map(({ id }) => id) },
    );
  }

  /** An organisation's key, which is made at its first use. Nothing if the organisation is gone. */
  async key(orgId: string, make: () => Sealed): Promise<Sealed | undefined> {
    const read = 'SELECT key FROM audit_keys WHERE id = :orgId';
    const [known] = await this.database.prepared<{ key: Sealed }>(read, { orgId });
    if (known) return known.key;
    const [made] = await this.database.query<{ key: Sealed }>(
      `INSERT INTO audit_keys (id, org_id, key)
       SELECT id, id, :key FROM organisations WHERE id = :orgId FOR KEY SHARE
       ON CONFLICT (id) DO UPDATE SET key = audit_keys.key RETURNING key`,
      { orgId, key: make() },
    );
    return made?.key;
  }

  deleteBefore(orgId: string, cutoff: Date): Promise<void> {
    const { database, lifecycle } = this;
    const old = 'SELECT ctid FROM audit_arguments doomed WHERE org_id = :orgId AND at < :cutoff';
    return sweep({ database, lifecycle }, 'audit_arguments', old, { orgId, cutoff });
  }
}
