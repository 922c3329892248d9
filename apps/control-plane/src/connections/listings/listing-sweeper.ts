import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Lifecycle } from '#server';
import { Claims } from '../../platform/claims/claims.ts';
import { Database } from '../../platform/database/database.ts';
import { ToolRecords } from '../tools/tool-records.ts';

const sweepMs = 10 * 60_000;

/** A user's listing lapses when it has gone unused for a month, or its grant has ended. */
const deleteLapsed = `
  DELETE FROM listings WHERE id = ANY(ARRAY(
    SELECT id FROM listings l WHERE user_id IS NOT NULL AND (
      greatest(attempted_at, due_at) < now() - interval '30 days' OR connected_at IS NOT NULL AND NOT EXISTS (
        SELECT FROM grants g WHERE g.connector_id = l.connector_id AND g.holder_id = l.user_id))
    LIMIT 10000))`;

/** Contents are also left behind when a user is deleted. */
const readUnused = `
  SELECT DISTINCT r.id AS connector_id, r.project_id AS id, r.org_id
  FROM listing_contents c JOIN resources r ON r.id = c.connector_id
  WHERE NOT EXISTS (SELECT FROM listings l WHERE l.connector_id = c.connector_id AND l.content_hash = c.hash)`;

/** Drops listings that nobody uses, so that they no longer keep a tool from being `missing`. */
@Injectable()
export class ListingSweeper implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly claims: Claims,
    private readonly records: ToolRecords,
    private readonly lifecycle: Lifecycle,
  ) {}

  onModuleInit(): void {
    this.lifecycle.every('sweep listings', sweepMs, () =>
      this.claims.hold({ key: 'sweep:listings', orgId: null, ms: 60_000 }, () => this.sweep()),
    );
  }

  private async sweep(): Promise<void> {
    await this.database.query(deleteLapsed);
    const unused = await this.database.query<{ connectorId: string; id: string; orgId: string }>(
      readUnused,
    );
    for (const { connectorId, ...project } of unused) {
      await this.records.locked(connectorId, () => this.records.dropUnused(project, connectorId));
    }
  }
}
