import { Injectable } from '@nestjs/common';
import type { ListingFailure } from '#drivers';
import { Changes } from '../../platform/changes/changes.ts';
import { claimSql } from '../../platform/claims/claim.store.ts';
import { Database } from '../../platform/database/database.ts';
import type { Account } from '../targets/account.ts';
import type { ListingFacts } from '../tools/catalog.entity.ts';
import type { ListingTarget } from './listing-target.ts';
import type { ListingEntity } from './listing.entity.ts';

/** What decides the tools that a listing offers. */
export type ListingState = Pick<
  ListingEntity,
  'connectorId' | 'identity' | 'connectedAt' | 'generation' | 'contentHash' | 'usable' | 'failure'
> & { revision: number; due: boolean };

/** A connector whose listener needs a node, as of one generation. */
export type ListenerTarget = ListingTarget & { generation: number };

export interface ConnectorEdit {
  id: string;
  /** It has one identity. */
  shared: boolean;
  /** Its URL, credential or liveness changed. */
  rewired: boolean;
  /** Its URL changed, so its tools are those of another server. */
  moved: boolean;
  listens: boolean;
}

export type StatusRow = Pick<
  ListingEntity,
  'connectorId' | 'usable' | 'failure' | 'listedAt' | 'declined'
> & {
  facts: ListingFacts | null;
  listening: boolean;
};

/** A listing's row as it was when a refresh of it began. */
export type BegunListing = Pick<
  ListingEntity,
  'id' | 'generation' | 'contentHash' | 'usable' | 'failure' | 'failures' | 'connectedAt'
>;

export interface RefreshEnd {
  contentHash?: string;
  failure?: ListingFailure;
  connectedAt?: string;
  nextInMs: number;
}

const selectStates = `
  SELECT connector_id, holder AS identity, connected_at, generation, content_hash, usable, failure,
    coalesce(due_at <= now(), true) AS due, coalesce(revision, 0) AS revision
  FROM listings LEFT JOIN catalogs USING (connector_id)`;

const isTarget = 'connector_id = :connectorId AND holder = :identity';
const accountSql = 'coalesce(l.account_id, l.user_id)';
/** Whether some node holds the stream of the listing `l`. */
const isListening = claimSql.isHeld(`'listener:' || l.connector_id`);
/** If the node dies during a refresh, the listing falls due again after this long. */
const refreshSql = `interval '30 seconds'`;
/** Notifications cause at most one listing a second. */
const soonSql = `listings.attempted_at + interval '1 second'`;

/** The rows that say what each identity was last offered, and when it is due to be listed again. */
@Injectable()
export class ListingStore {
  private readonly sharedStates;

  constructor(
    private readonly database: Database,
    changes: Changes,
  ) {
    this.sharedStates = changes.cache<Map<string, ListingState>>({ max: 5000 });
  }

  /** The listings of a project's connectors with one identity, by connector id. */
  shared({ id, orgId }: { id: string; orgId: string }): Promise<Map<string, ListingState>> {
    return this.sharedStates.get(id, [orgId, id], async () => {
      const sql = `${selectStates} WHERE project_id = :id AND user_id IS NULL`;
      const rows = await this.database.prepared<ListingState>(sql, { id });
      return new Map(rows.map((row) => [row.connectorId, row]));
    });
  }

  ofUser(projectId: string, userId: string): Promise<ListingState[]> {
    const sql = `${selectStates} WHERE user_id = :userId AND project_id = :projectId`;
    return this.database.prepared(sql, { userId, projectId });
  }

  async read(target: ListingTarget): Promise<ListingState | undefined> {
    const sql = `${selectStates} WHERE ${isTarget}`;
    return (await this.database.prepared<ListingState>(sql, target))[0];
  }

  /** Makes a listing due, and creates it if it is new. */
  async request(target: ListingTarget, when: 'now' | 'soon'): Promise<void> {
    await this.database.prepared(
      `INSERT INTO listings (org_id, project_id, connector_id, holder, user_id, account_id, due_at)
       SELECT org_id, project_id, id, :identity, :userId, :accountId, now() FROM resources WHERE id = :connectorId
       ON CONFLICT (connector_id, holder) DO UPDATE
       SET due_at = least(listings.due_at, ${when === 'now' ? 'now()' : soonSql})`,
      { ...target, userId: target.user?.id, accountId: target.accountId },
    );
  }

  /** How long until a listing is due. */
  async dueInMs(target: ListingTarget): Promise<number> {
    const [row] = await this.database.prepared<{ ms: number | null }>(
      `SELECT extract(epoch FROM due_at - now())::float8 * 1000 AS ms
       FROM listings WHERE ${isTarget}`,
      target,
    );
    return row?.ms ?? Infinity;
  }

  /** The most overdue listings with one identity, apart from those of organisations that are busy. */
  due(exceptOrgIds: string[], limit: number): Promise<ListingTarget[]> {
    return this.database.prepared(
      `SELECT org_id, project_id, connector_id, holder AS identity FROM listings
       WHERE user_id IS NULL AND due_at <= now() AND org_id <> ALL(:exceptOrgIds) ORDER BY due_at LIMIT :limit`,
      { exceptOrgIds, limit },
    );
  }

  /** Takes up the requests made so far. One that comes later makes the listing due again. */
  async begin(target: ListingTarget): Promise<BegunListing | undefined> {
    const [begun] = await this.database.prepared<BegunListing>(
      `UPDATE listings SET attempted_at = now(), due_at = now() + ${refreshSql}
       WHERE ${isTarget}
       RETURNING id, generation, content_hash, usable, failure, failures, connected_at`,
      target,
    );
    return begun;
  }

  /** False if the refresh is void, because the connector has changed since it began. */
  async end({ id, generation }: BegunListing, end: RefreshEnd): Promise<boolean> {
    const { contentHash, connectedAt, nextInMs } = end;
    const { code, step, message, refusal, personal } = end.failure ?? {};
    const ended = await this.database.prepared(
      `UPDATE listings SET
         content_hash = coalesce(:contentHash, content_hash), usable = usable OR :contentHash IS NOT NULL,
         listed_at = CASE WHEN :contentHash IS NULL THEN listed_at ELSE now() END,
         failure = :failure, failures = CASE WHEN :contentHash IS NULL THEN failures + 1 ELSE 0 END,
         connected_at = :connectedAt,
         due_at = CASE WHEN due_at = attempted_at + ${refreshSql} THEN now() + :nextInMs * interval '1 millisecond' ELSE due_at END
       WHERE id = :id AND generation = :generation RETURNING id`,
      {
        ...{ id, generation, contentHash, connectedAt, nextInMs },
        failure: code
          ? { code, step, message, personal, forbidden: refusal?.status === 403 }
          : null,
      },
    );
    return ended.length > 0;
  }

  /** Makes all of a connector's listings due, and gives its listener another chance. */
  async requestAll(connectorId: string): Promise<void> {
    const sql =
      'UPDATE listings SET due_at = now(), declined = NULL WHERE connector_id = :connectorId';
    await this.database.query(sql, { connectorId });
  }

  /** Leaves a listing alone until an edit of its connector makes it due. */
  async rest({ id, generation }: BegunListing): Promise<void> {
    const sql = 'UPDATE listings SET due_at = NULL WHERE id = :id AND generation = :generation';
    await this.database.query(sql, { id, generation });
  }

  sharedTargets(projectId: string): Promise<ListingTarget[]> {
    return this.database.query(
      `SELECT org_id, project_id, connector_id, holder AS identity FROM listings
       WHERE project_id = :projectId AND user_id IS NULL`,
      { projectId },
    );
  }

  /** Each connector's newest. One that failed on a user's lapsed grant or attributes says nothing about the connector. */
  newest(ids: string[]): Promise<StatusRow[]> {
    return this.database.query(
      `SELECT l.connector_id, l.usable, l.failure, l.listed_at, l.declined, c.facts, ${isListening} AS listening
       FROM unnest(:ids::uuid[]) AS wanted(id), LATERAL (
         SELECT * FROM listings WHERE connector_id = wanted.id AND (user_id IS NULL OR
           CASE WHEN failure IS NULL THEN usable WHEN failure->>'personal' IS NOT NULL THEN false
             ELSE usable OR failure->>'code' <> 'auth_expired' END)
         ORDER BY attempted_at DESC LIMIT 1) l
       LEFT JOIN listing_contents c ON c.connector_id = l.connector_id AND c.hash = l.content_hash AND l.usable`,
      { ids },
    );
  }

  async markEdited(
    { id, orgId }: { id: string; orgId: string },
    edits: ConnectorEdit[],
  ): Promise<void> {
    await this.database.query(
      `WITH edits AS (
         SELECT * FROM json_to_recordset(:edits) AS e(id uuid, shared boolean, rewired boolean, moved boolean, listens boolean)
       ), created AS (
         INSERT INTO listings (project_id, org_id, connector_id, holder, due_at, listens)
         SELECT :id, :orgId, id, '', now(), listens FROM edits WHERE shared ON CONFLICT DO NOTHING
       )
       UPDATE listings l SET due_at = now(), listens = e.listens, generation = generation + rewired::int,
         usable = usable AND NOT moved, failures = 0,
         failure = CASE WHEN NOT rewired THEN failure END, declined = CASE WHEN NOT rewired THEN declined END
       FROM edits e WHERE l.connector_id = e.id AND (rewired OR l.user_id IS NULL)`,
      { id, orgId, edits: JSON.stringify(edits) },
    );
  }

  /** One account's tools must never be offered under another, even if the next listing fails. */
  async markConnected(account: Account, sameAccount: boolean): Promise<void> {
    await this.database.query(
      `UPDATE listings l SET due_at = now(), generation = generation + 1, usable = usable AND :sameAccount,
         failures = 0, failure = NULL, declined = NULL
       WHERE connector_id = :connectorId AND (:userId::uuid IS NULL OR user_id = :userId AND ${accountSql} = :accountId)`,
      { ...account, sameAccount },
    );
  }

  withoutListener(exceptOrgIds: string[], limit: number): Promise<ListenerTarget[]> {
    return this.database.prepared(
      `SELECT l.org_id, l.project_id, l.connector_id, l.holder AS identity, l.generation
       FROM listings l JOIN listing_contents c ON c.connector_id = l.connector_id AND c.hash = l.content_hash
       WHERE l.listens AND l.usable AND l.declined IS NULL AND (c.facts->>'announcesChanges')::boolean
         AND l.failure->>'code' IS DISTINCT FROM 'auth_expired' AND NOT ${isListening}
         AND l.org_id <> ALL (:exceptOrgIds) ORDER BY random() LIMIT :limit`,
      { exceptOrgIds, limit },
    );
  }

  /** Notes why there will be no listener, until the connector changes. */
  async decline(target: ListenerTarget, reason: string): Promise<void> {
    const sql =
      'UPDATE listings SET declined = :reason WHERE connector_id = :connectorId AND generation = :generation';
    await this.database.query(sql, { ...target, reason });
  }

  async deleteAll(connectorId: string): Promise<void> {
    await this.database.query('DELETE FROM listings WHERE connector_id = :connectorId', {
      connectorId,
    });
  }

  /** A user's listing lapses when it has gone unused for a month, or its grant has ended. */
  async deleteLapsed(connectorId?: string): Promise<void> {
    await this.database.query(
      `DELETE FROM listings WHERE id = ANY(ARRAY(
         SELECT id FROM listings l WHERE user_id IS NOT NULL AND connector_id = coalesce(:connectorId, connector_id) AND (
           greatest(attempted_at, due_at) < now() - interval '30 days' OR connected_at IS NOT NULL AND NOT EXISTS (
             SELECT FROM grants g WHERE g.connector_id = l.connector_id AND g.holder_id = ${accountSql}))
         LIMIT 10000))`,
      { connectorId },
    );
  }

  /** Users' listings, oldest first, after those who have connected and have none yet. */
  ofUsers(
    connectorId: string,
  ): Promise<{ userId: string; accountId: string; identity: string | null }[]> {
    return this.database.query(
      `SELECT user_id, account_id, identity FROM (
         SELECT user_id, ${accountSql} AS account_id, holder AS identity, attempted_at FROM listings l
         WHERE connector_id = :connectorId AND user_id IS NOT NULL AND (usable OR connected_at IS NOT NULL)
         UNION ALL
         SELECT user_id, holder_id, NULL, NULL FROM grants g WHERE connector_id = :connectorId AND user_id IS NOT NULL
           AND NOT EXISTS (SELECT FROM listings l WHERE l.connector_id = :connectorId AND l.user_id = g.user_id
             AND ${accountSql} = g.holder_id AND (usable OR connected_at IS NOT NULL))
       ) users ORDER BY attempted_at NULLS FIRST`,
      { connectorId },
    );
  }
}
