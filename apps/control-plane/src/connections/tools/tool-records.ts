import { setImmediate as nextTurn } from 'node:timers/promises';
import { Inject, Injectable } from '@nestjs/common';
import { addressOf, GangwayError, remoteToolPath } from '#contracts';
import type { Listing } from '#drivers';
import { inTurns, type Settings, SETTINGS } from '#server';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import type { ProjectRef } from '../../platform/permissions/allow.ts';
import type { StoredConnector } from '../../projects/resources/project-state.ts';
import { Projects } from '../../projects/resources/projects.ts';
import { definitionDiff } from './definition-diff.ts';
import { digest } from '../listings/listing-target.ts';
import type { ListingFacts } from '../listings/listing.entity.ts';
import type { ToolChangeKind, ToolEntity } from './tool.entity.ts';

export type CatalogRef = Pick<ProjectRef, 'id' | 'orgId'>;

/** A listing with its hashes. Neither the order of its tools nor that of their keys changes them. */
export interface Content {
  hash: string;
  facts: ListingFacts;
  instructions?: string;
  definitions: { name: string; hash: string; json: string }[];
}

export interface ToolChange {
  name: string;
  kind: ToolChangeKind;
  diff?: string;
}

const changesKeptPerTool = 100;
/** Names are never pruned by age, so a server that keeps inventing them has to be stopped. */
const namesPerToolLimit = 4;

export async function contentOf(
  orgId: string,
  { tools, instructions, outdated, ...facts }: Listing,
): Promise<Content> {
  const definitions: Content['definitions'] = [];
  for await (const tool of inTurns([orgId], tools)) {
    definitions.push({ name: tool.name, hash: digest(tool), json: JSON.stringify(tool) });
  }
  const notes = facts.notes.map(digest).sort();
  const hash = digest([
    { ...facts, notes, instructions },
    definitions.map(({ hash }) => hash).sort(),
  ]);
  return { hash, facts, instructions, definitions };
}

/** Keeps a connector's tools, their definitions and their history in step with its listings. */
@Injectable()
export class ToolRecords {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly projects: Projects,
  ) {}

  /** Runs a change of one connector's catalog alone. It does nothing if the connector is gone. */
  locked<Result>(connectorId: string, work: () => Promise<Result>): Promise<Result | undefined> {
    return this.database.transaction(async () => {
      const sql = 'SELECT FROM resources WHERE id = $1 FOR NO KEY UPDATE';
      return (await this.database.prepared(sql, [connectorId])).length > 0 ? work() : undefined;
    });
  }

  /** Says that the connector's tool sets have changed for everyone. */
  async revise({ id: projectId, orgId }: CatalogRef, connectorId: string): Promise<void> {
    await this.database.query(
      `INSERT INTO catalogs (connector_id, org_id, revision) VALUES ($1, $2, 1)
       ON CONFLICT (connector_id) DO UPDATE SET revision = catalogs.revision + 1`,
      [connectorId, orgId],
    );
    await this.changes.record({ type: 'project', orgId, projectId });
  }

  /** Stores a content unless another listing has it already. Call it under the lock. */
  async add(project: CatalogRef, connector: StoredConnector, content: Content): Promise<void> {
    const hashes = content.definitions.map(({ hash }) => hash);
    const added = await this.database.query(
      `INSERT INTO listing_contents (connector_id, hash, org_id, definitions, facts, instructions)
       VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING RETURNING hash`,
      [connector.id, content.hash, project.orgId, hashes, content.facts, content.instructions],
    );
    if (added.length === 0) return;
    if (content.instructions) await this.addInstructions(project, connector, content.instructions);
    const current = await this.database.query<{ hash: string }>(
      'SELECT hash FROM tool_definitions WHERE connector_id = $1 AND current AND hash = ANY($2)',
      [connector.id, hashes],
    );
    const known = new Set(current.map(({ hash }) => hash));
    const fresh = content.definitions.filter(({ hash }) => !known.has(hash));
    if (fresh.length > 0) await this.addDefinitions(project, connector, fresh);
  }

  /** Drops the contents that no listing has any more, and marks what went with them. Under the lock. */
  async dropUnused(project: CatalogRef, connectorId: string, only?: string): Promise<void> {
    const dropped = await this.database.query<{ definitions: string[] }>(
      `DELETE FROM listing_contents c WHERE connector_id = $1 AND hash = coalesce($2, hash) AND NOT EXISTS (
         SELECT FROM listings WHERE connector_id = $1 AND content_hash = c.hash) RETURNING definitions`,
      [connectorId, only ?? null],
    );
    if (dropped.length === 0) return;
    const retired = await this.database.query<{ name: string }>(
      `UPDATE tool_definitions SET current = false WHERE connector_id = $1 AND hash = ANY(ARRAY(
         SELECT unnest($2::text[]) EXCEPT SELECT unnest(definitions) FROM listing_contents WHERE connector_id = $1))
       RETURNING name`,
      [connectorId, dropped.flatMap(({ definitions }) => definitions)],
    );
    if (retired.length === 0) return;

    const names = retired.map(({ name }) => name);
    const tools = await this.database.query<Pick<ToolEntity, 'name' | 'present'>>(
      `UPDATE tools t SET (present, definition_hash) = (
         SELECT count(*) > 0, CASE WHEN count(*) = 0 OR bool_or(hash = t.definition_hash) THEN t.definition_hash ELSE min(hash) END
         FROM tool_definitions d WHERE d.connector_id = $1 AND d.name = t.name AND current)
       WHERE connector_id = $1 AND name = ANY($2) RETURNING name, present`,
      [connectorId, names],
    );
    await this.dropDefinitions(connectorId, names);
    const missing = tools.filter(({ present }) => !present);
    await this.remember(
      project,
      connectorId,
      missing.map(({ name }) => ({ name, kind: 'missing' })),
    );
    await this.revise(project, connectorId);
  }

  /** Drops these tools' definitions that nothing refers to. */
  async dropDefinitions(connectorId: string, names: string[]): Promise<void> {
    await this.database.query(
      `DELETE FROM tool_definitions d WHERE connector_id = $1 AND name = ANY($2) AND NOT current AND NOT EXISTS (
         SELECT FROM tools t WHERE t.connector_id = $1 AND t.name = d.name
         AND d.hash IN (t.definition_hash, t.accepted_hash))`,
      [connectorId, names],
    );
  }

  async remember({ orgId }: CatalogRef, connectorId: string, changes: ToolChange[]): Promise<void> {
    if (changes.length === 0) return;
    await this.database.query(
      `INSERT INTO tool_changes (connector_id, org_id, name, kind, diff)
       SELECT $1, $2, name, kind, diff FROM json_to_recordset($3) AS c(name text, kind text, diff text)`,
      [connectorId, orgId, JSON.stringify(changes)],
    );
    const names = changes.filter(({ kind }) => kind !== 'added').map(({ name }) => name);
    if (names.length === 0) return;
    await this.database.query(
      `DELETE FROM tool_changes WHERE id = ANY(ARRAY(SELECT id FROM (
         SELECT id, row_number() OVER (PARTITION BY name ORDER BY id DESC) AS age
         FROM tool_changes WHERE connector_id = $1 AND name = ANY($2)) aged WHERE age > $3))`,
      [connectorId, names, changesKeptPerTool],
    );
  }

  /** Accepts these instructions in every listing that holds them. Under the lock. */
  async acceptInstructions(
    { orgId }: CatalogRef,
    connectorId: string,
    text: string,
  ): Promise<void> {
    await this.database.query(
      `WITH accepted AS (
         UPDATE listing_contents SET instructions_accepted = true
         WHERE connector_id = $1 AND instructions = $3 AND NOT instructions_accepted
       ) INSERT INTO catalogs (connector_id, org_id, revision, accepted_instructions) VALUES ($1, $2, 0, $3)
       ON CONFLICT (connector_id) DO UPDATE SET accepted_instructions = $3`,
      [connectorId, orgId, text],
    );
  }

  private async addInstructions(
    project: CatalogRef,
    connector: StoredConnector,
    text: string,
  ): Promise<void> {
    const accepted = await this.database.query(
      `SELECT FROM catalogs WHERE connector_id = $1 AND accepted_instructions = $2 UNION ALL
       SELECT FROM listing_contents WHERE connector_id = $1 AND instructions = $2 AND instructions_accepted LIMIT 1`,
      [connector.id, text],
    );
    if (accepted.length === 0 && (await this.underReview(project, connector))) return;
    await this.acceptInstructions(project, connector.id, text);
  }

  private async addDefinitions(
    project: CatalogRef,
    connector: StoredConnector,
    fresh: Content['definitions'],
  ): Promise<void> {
    const tools = await this.database.query<
      Pick<ToolEntity, 'name' | 'path' | 'present' | 'definitionHash'>
    >('SELECT name, path, present, definition_hash FROM tools WHERE connector_id = $1', [
      connector.id,
    ]);
    const byName = new Map(tools.map((tool) => [tool.name, tool]));
    this.checkRoom(tools.length + fresh.filter(({ name }) => !byName.has(name)).length);
    const earlier = await this.database.query<{ hash: string; json: string }>(
      'SELECT hash, json FROM tool_definitions WHERE connector_id = $1 AND hash = ANY($2)',
      [connector.id, fresh.flatMap(({ name }) => byName.get(name)?.definitionHash ?? [])],
    );
    const earlierJson = new Map(earlier.map(({ hash, json }) => [hash, json]));

    const history: ToolChange[] = [];
    for (const { name, hash, json } of fresh) {
      const tool = byName.get(name);
      const differs = tool && tool.definitionHash !== hash;
      const diff = differs
        ? definitionDiff(name, earlierJson.get(tool.definitionHash) ?? null, json)
        : undefined;
      history.push({ name, kind: tool ? (tool.present ? 'changed' : 'returned') : 'added', diff });
      // Thousands of diffs must not hold up other requests.
      if (differs) await nextTurn();
    }

    const taken = new Set(tools.map(({ path }) => path));
    const rows = fresh.map((definition) => {
      const path = remoteToolPath(addressOf(connector), definition.name);
      const holds = !taken.has(path);
      taken.add(path);
      return { ...definition, path, holds };
    });
    await this.database.query(writeDefinitions, [
      connector.id,
      project.orgId,
      JSON.stringify(rows),
      !(await this.underReview(project, connector)),
    ]);
    await this.dropDefinitions(
      connector.id,
      history.filter(({ diff }) => diff).map(({ name }) => name),
    );
    await this.remember(project, connector.id, history);
    // Every user's tool set names the missing tools.
    if (history.some(({ kind }) => kind === 'returned')) await this.revise(project, connector.id);
  }

  /** As it is under the lock: review may have been turned on while the server was answering. */
  private async underReview(project: CatalogRef, { id, name }: StoredConnector): Promise<boolean> {
    return (await this.projects.narrowed(project, id)).connectors.get(name)!.spec.reviewChanges;
  }

  private checkRoom(names: number): void {
    const limit = namesPerToolLimit * this.settings.limits.tools_per_server;
    if (names <= limit) return;
    const message = `The connector would have more than ${limit} tools, counting missing ones. Prune those.`;
    throw new GangwayError('config_error', message);
  }
}

const writeDefinitions = `
  WITH fresh AS (
    SELECT * FROM json_to_recordset($3) AS f(name text, hash text, json text, path text, holds boolean)
  ), stored AS (
    INSERT INTO tool_definitions (connector_id, org_id, hash, name, json, current, accepted)
    SELECT $1, $2, hash, name, json, true, $4 FROM fresh
    ON CONFLICT (connector_id, hash) DO UPDATE SET current = true, accepted = tool_definitions.accepted OR $4
  )
  INSERT INTO tools (connector_id, org_id, name, path, holds_path, present, definition_hash, accepted_hash)
  SELECT $1, $2, name, path, holds, true, hash, CASE WHEN $4 THEN hash END FROM fresh
  ON CONFLICT (connector_id, name) DO UPDATE SET present = true, definition_hash = excluded.definition_hash,
    accepted_hash = coalesce(excluded.accepted_hash, tools.accepted_hash)`;
