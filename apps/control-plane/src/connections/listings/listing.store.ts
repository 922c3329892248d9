import { Injectable } from '@nestjs/common';
import type { ListingFailure } from '#drivers';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import type { ListingTarget } from './listing-target.ts';
import type { ListingEntity } from './listing.entity.ts';

/** What decides the tools that a listing offers. */
export type ListingState = Pick<
  ListingEntity,
  'connectorId' | 'holder' | 'connectedAt' | 'epoch' | 'contentHash' | 'usable' | 'failure'
> & { revision: number; due: boolean };

/** An attempt that has begun. */
export type Attempt = Pick<
  ListingEntity,
  'id' | 'epoch' | 'contentHash' | 'usable' | 'failure' | 'failures' | 'connectedAt'
>;

export interface AttemptEnd {
  contentHash?: string;
  failure?: ListingFailure;
  connectedAt?: string;
  nextInMs: number;
}

const selectStates = `
  SELECT connector_id, holder, connected_at, epoch, content_hash, usable, failure,
    coalesce(due_at <= now(), true) AS due, coalesce(revision, 0) AS revision
  FROM listings LEFT JOIN catalogs USING (connector_id)`;

/** If the node dies during an attempt, the listing falls due again after this long. */
const attemptSql = `interval '30 seconds'`;
/** Notifications cause at most one listing a second. */
const soonSql = `listings.attempted_at + interval '1 second'`;

/** The rows that say what each identity was last offered, and when it is due to be listed again. */
@Injectable()
export class Listings {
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
      const sql = `${selectStates} WHERE project_id = $1 AND user_id IS NULL`;
      const rows = await this.database.prepared<ListingState>(sql, [id]);
      return new Map(rows.map((row) => [row.connectorId, row]));
    });
  }

  ofUser(projectId: string, userId: string): Promise<ListingState[]> {
    const sql = `${selectStates} WHERE user_id = $1 AND project_id = $2`;
    return this.database.prepared(sql, [userId, projectId]);
  }

  async read({ connectorId, holder }: ListingTarget): Promise<ListingState | undefined> {
    const sql = `${selectStates} WHERE connector_id = $1 AND holder = $2`;
    return (await this.database.prepared<ListingState>(sql, [connectorId, holder]))[0];
  }

  /** Makes a listing due, and creates it if it is new. */
  async request(target: ListingTarget, when: 'now' | 'soon'): Promise<void> {
    await this.database.prepared(
      `INSERT INTO listings (org_id, project_id, connector_id, holder, user_id, due_at)
       SELECT org_id, project_id, id, $2, $3, now() FROM resources WHERE id = $1
       ON CONFLICT (connector_id, holder) DO UPDATE
       SET due_at = least(listings.due_at, ${when === 'now' ? 'now()' : soonSql})`,
      [target.connectorId, target.holder, target.user?.id ?? null],
    );
  }

  /** How long until a listing is due. */
  async dueInMs({ connectorId, holder }: ListingTarget): Promise<number> {
    const [row] = await this.database.prepared<{ ms: number | null }>(
      `SELECT extract(epoch FROM due_at - now())::float8 * 1000 AS ms
       FROM listings WHERE connector_id = $1 AND holder = $2`,
      [connectorId, holder],
    );
    return row?.ms ?? Infinity;
  }

  /** The most overdue listings with one identity, apart from those of organisations that are busy. */
  due(exceptOrgIds: string[], limit: number): Promise<ListingTarget[]> {
    return this.database.prepared(
      `SELECT org_id, project_id, connector_id, holder FROM listings
       WHERE user_id IS NULL AND due_at <= now() AND org_id <> ALL($1) ORDER BY due_at LIMIT $2`,
      [exceptOrgIds, limit],
    );
  }

  /** Takes up the requests made so far. One that comes later makes the listing due again. */
  async begin({ connectorId, holder }: ListingTarget): Promise<Attempt | undefined> {
    const [attempt] = await this.database.prepared<Attempt>(
      `UPDATE listings SET attempted_at = now(), due_at = now() + ${attemptSql}
       WHERE connector_id = $1 AND holder = $2
       RETURNING id, epoch, content_hash, usable, failure, failures, connected_at`,
      [connectorId, holder],
    );
    return attempt;
  }

  /** False if the attempt is void, because the connector has changed since it began. */
  async end({ id, epoch }: Attempt, end: AttemptEnd): Promise<boolean> {
    const { code, step, message, refusal } = end.failure ?? {};
    const ended = await this.database.prepared(
      `UPDATE listings SET
         content_hash = coalesce($3, content_hash), usable = usable OR $3 IS NOT NULL,
         listed_at = CASE WHEN $3 IS NULL THEN listed_at ELSE now() END,
         failure = $4, failures = CASE WHEN $3 IS NULL THEN failures + 1 ELSE 0 END,
         connected_at = $5,
         due_at = CASE WHEN due_at = attempted_at + ${attemptSql} THEN now() + $6 * interval '1 millisecond' ELSE due_at END
       WHERE id = $1 AND epoch = $2 RETURNING id`,
      [
        id,
        epoch,
        end.contentHash ?? null,
        code ? { code, step, message, forbidden: refusal?.status === 403 } : null,
        end.connectedAt ?? null,
        end.nextInMs,
      ],
    );
    return ended.length > 0;
  }

  /** Makes all of a connector's listings due, and gives its listener another chance. */
  async requestAll(connectorId: string): Promise<void> {
    const sql = 'UPDATE listings SET due_at = now(), declined = NULL WHERE connector_id = $1';
    await this.database.query(sql, [connectorId]);
  }

  /** Leaves a listing alone until an edit of its connector makes it due. */
  async rest({ id, epoch }: Attempt): Promise<void> {
    const sql = 'UPDATE listings SET due_at = NULL WHERE id = $1 AND epoch = $2';
    await this.database.query(sql, [id, epoch]);
  }
}
