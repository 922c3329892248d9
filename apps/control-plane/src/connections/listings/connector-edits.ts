import { Injectable, type OnModuleInit } from '@nestjs/common';
import { addressOf, connectorPath } from '#contracts';
import { Lifecycle } from '#server';
import { Database } from '../../platform/database/database.ts';
import { type ProjectEdit, ResourceWriter } from '../../projects/edits/resource-writer.ts';
import {
  destinationOf,
  type ProjectState,
  type StoredConnector,
} from '../../projects/resources/project-state.ts';
import { type GrantEvent, Grants } from '../grants/grants.ts';
import { Discovery } from './discovery.ts';
import { wiringOf } from './listing-target.ts';
import { refuseIfListed } from '../tools/path-references.ts';

interface Edit {
  connector: StoredConnector;
  /** Its URL, credential or liveness changed. */
  rewired: boolean;
  /** Its URL changed, so its tools are those of another server. */
  moved: boolean;
}

const markDue = `
  WITH edits AS (
    SELECT * FROM json_to_recordset($3) AS e(id uuid, shared boolean, rewired boolean, moved boolean, listens boolean)
  ), created AS (
    INSERT INTO listings (project_id, org_id, connector_id, holder, due_at, listens)
    SELECT $1, $2, id, '', now(), listens FROM edits WHERE shared ON CONFLICT DO NOTHING
  )
  UPDATE listings l SET due_at = now(), listens = e.listens, epoch = epoch + rewired::int,
    usable = usable AND NOT moved, failures = 0,
    failure = CASE WHEN NOT rewired THEN failure END, declined = CASE WHEN NOT rewired THEN declined END
  FROM edits e WHERE l.connector_id = e.id AND (rewired OR l.user_id IS NULL)`;

/** One account's tools must never be offered under another, even if the next listing fails. */
const markConnected = `
  UPDATE listings SET due_at = now(), epoch = epoch + 1, usable = usable AND $3,
    failures = 0, failure = NULL, declined = NULL
  WHERE connector_id = $1 AND ($2::uuid IS NULL OR user_id = $2)`;

/** Makes listings due when their connector is saved or connected. */
@Injectable()
export class ConnectorEdits implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly writer: ResourceWriter,
    private readonly grants: Grants,
    private readonly discovery: Discovery,
    private readonly lifecycle: Lifecycle,
  ) {}

  onModuleInit(): void {
    this.writer.onEdit((edit) => this.edited(edit));
    this.grants.onConnecting((event) => this.connected(event));
  }

  private async edited({ before, after }: ProjectEdit): Promise<void> {
    for (const [slug, connector] of before.connectors) {
      if (after.connectors.has(slug)) continue;
      const goes = (path: string): boolean => path.startsWith(connectorPath(addressOf(connector)));
      refuseIfListed(after, goes, `The connector ${slug} cannot be deleted`);
    }
    const edits: Edit[] = [];
    for (const connector of after.connectors.values()) {
      const earlier = before.connectors.get(connector.name);
      const rewired = !earlier || wiringOf(before, earlier) !== wiringOf(after, connector);
      if (!rewired && earlier.version === connector.version) continue;
      const moved =
        !earlier || destinationOf(earlier, before.env) !== destinationOf(connector, after.env);
      edits.push({ connector, rewired, moved });
      if (earlier && earlier.spec.perUser !== connector.spec.perUser) {
        await this.database.query('DELETE FROM listings WHERE connector_id = $1', [connector.id]);
      }
    }
    if (edits.length > 0) await this.markDue(after, edits);
  }

  /** A user's listings are made when their runtime asks for their access, which it does at once. */
  private async connected({ connector, userId, sameAccount }: GrantEvent): Promise<void> {
    await this.database.query(markConnected, [connector.id, userId, sameAccount]);
    if (!userId) this.listAfterCommit();
  }

  private async markDue(project: ProjectState, edits: Edit[]): Promise<void> {
    const rows = edits.map(({ connector: { id, spec }, rewired, moved }) => {
      const shared = !spec.perUser;
      return { id, shared, rewired, moved, listens: shared && spec.enabled && spec.liveUpdates };
    });
    await this.database.query(markDue, [project.id, project.orgId, JSON.stringify(rows)]);
    this.listAfterCommit();
  }

  private listAfterCommit(): void {
    this.database.afterCommit(() =>
      this.lifecycle.spawn('list on save', () => this.discovery.startDue()),
    );
  }
}
