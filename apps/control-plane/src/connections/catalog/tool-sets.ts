import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { CatalogTool, ToolDefinition, ToolSet } from '#contracts';
import { readJson } from '#contracts';
import { Database } from '../../platform/database/database.ts';
import type { StoredConnector } from '../../projects/resources/project-state.ts';
import type { ListingFacts } from '../listings/listing.entity.ts';
import type { ListingState } from '../listings/listing.store.ts';

interface ToolRow {
  path: string;
  json: string;
}

function catalogTool({ path, json }: ToolRow): CatalogTool {
  return { path, definition: readJson(json) as ToolDefinition };
}

/** The definition may be from another user's listing, so only what a policy reads is passed on. */
function missingTool(row: ToolRow): CatalogTool {
  const { name, annotations } = catalogTool(row).definition;
  const { readOnlyHint, destructiveHint } = annotations ?? {};
  return {
    path: row.path,
    definition: {
      name,
      inputSchema: { type: 'object' },
      annotations: { readOnlyHint, destructiveHint },
    },
  };
}

export function toolSetKey({ id, spec }: StoredConnector, listing: ListingState): string {
  return [id, listing.contentHash, listing.revision, spec.exposed, Number(spec.reviewChanges)].join(
    '.',
  );
}

/** The table `c` of connectors' settings, made from `connectorsParameter` as `$1`. */
export const connectorsTable =
  'json_to_recordset($1) AS c(id uuid, exposes boolean, reviews boolean)';

export function connectorsParameter(connectors: Iterable<StoredConnector>): string {
  const rows = [...new Set(connectors)].map(({ id, spec }) => ({
    id,
    exposes: spec.exposed === 'allow',
    reviews: spec.reviewChanges,
  }));
  return JSON.stringify(rows);
}

/** A tool may be offered if it holds its path, is exposed, and needs no review. */
const offered = (exposedByDefault: string, reviews: string): string =>
  `t.holds_path AND coalesce(t.exposed, ${exposedByDefault}) AND (d.accepted OR NOT ${reviews})`;

/** One statement, so that a content is seen with all of its definitions or not at all. */
const readToolSet = `
  SELECT NULL AS path, facts::text AS json, NULL AS present,
    CASE WHEN instructions_accepted OR NOT $4 THEN instructions END AS instructions
  FROM listing_contents WHERE connector_id = $1 AND hash = $2
  UNION ALL
  SELECT t.path, d.json, t.present, NULL FROM tool_definitions d JOIN tools t USING (connector_id, name)
  WHERE connector_id = $1 AND ${offered('$3', '$4')} AND d.hash = ANY(ARRAY(
    SELECT unnest(definitions) FROM listing_contents WHERE connector_id = $1 AND hash = $2
    UNION ALL SELECT coalesce(accepted_hash, definition_hash) FROM tools WHERE connector_id = $1 AND NOT present))`;

const readKnownTools = `
  SELECT t.connector_id, t.path, d.json
  FROM ${connectorsTable}
  JOIN tools t ON t.connector_id = c.id
  JOIN tool_definitions d ON d.connector_id = c.id AND d.hash = t.definition_hash
  WHERE t.present AND ${offered('c.exposes', 'c.reviews')} ORDER BY t.name`;

/** Turns listings into the tools that they offer. */
@Injectable()
export class ToolSets {
  private readonly byKey: LRUCache<string, ToolSet, [StoredConnector, ListingState]>;

  constructor(private readonly database: Database) {
    this.byKey = new LRUCache({
      maxSize: 64 * 1024 * 1024,
      // An eviction must not fail those who are waiting for the entry.
      ignoreFetchAbort: true,
      fetchMethod: async (key, _stale, { context, options }) => {
        const read = await this.read(key, ...context);
        options.size = read?.size;
        return read?.toolSet;
      },
    });
  }

  /** Nothing if a newer listing has replaced this one. */
  of(connector: StoredConnector, listing: ListingState): Promise<ToolSet | undefined> {
    return this.byKey.fetch(toolSetKey(connector, listing), { context: [connector, listing] });
  }

  async known(connectors: Iterable<StoredConnector>): Promise<Map<string, CatalogTool[]>> {
    const rows = await this.database.query<ToolRow & { connectorId: string }>(readKnownTools, [
      connectorsParameter(connectors),
    ]);
    const byConnector = Map.groupBy(rows, ({ connectorId }) => connectorId);
    return new Map([...byConnector].map(([id, tools]) => [id, tools.map(catalogTool)]));
  }

  private async read(
    key: string,
    { id, spec }: StoredConnector,
    { contentHash }: ListingState,
  ): Promise<{ toolSet: ToolSet; size: number } | undefined> {
    const values = [id, contentHash, spec.exposed === 'allow', spec.reviewChanges];
    const rows = await this.database.query<
      ToolRow & { present: boolean | null; instructions: string | null }
    >(readToolSet, values);
    const facts = rows.find(({ present }) => present === null);
    if (!facts) return undefined;
    const tools = rows.filter((row) => row !== facts).sort((a, b) => (a.path < b.path ? -1 : 1));
    const toolSet = {
      key,
      tools: tools.filter(({ present }) => present).map(catalogTool),
      missing: tools.filter(({ present }) => !present).map(missingTool),
      instructions: facts.instructions ?? undefined,
      handshake: (readJson(facts.json) as ListingFacts).handshake,
    };
    return {
      toolSet,
      size: rows.reduce(
        (sum, { json }) => sum + json.length + 200,
        facts.instructions?.length ?? 0,
      ),
    };
  }
}
