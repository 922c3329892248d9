import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { type CatalogTool, readJson, type ToolDefinition, type ToolSet } from '#contracts';
import { inTurns } from '#server';
import type { StoredConnector } from '../../projects/resources/project-state.ts';
import type { ListingState } from '../listings/listing.store.ts';
import type { ListingFacts } from '../tools/catalog.entity.ts';
import { type OfferedRow, ToolViewStore } from '../tools/tool-views.store.ts';

function catalogTool({ path, json }: OfferedRow): CatalogTool {
  return { path, definition: readJson(json) as ToolDefinition };
}

async function catalogTools(orgId: string, rows: OfferedRow[]): Promise<CatalogTool[]> {
  const tools: CatalogTool[] = [];
  for await (const row of inTurns([orgId], rows)) tools.push(catalogTool(row));
  return tools;
}

/** The definition may be from another user's listing, so only what a policy reads is passed on. */
function missingTool(row: OfferedRow): CatalogTool {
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

/** Turns listings into the tools that they offer. */
@Injectable()
export class ToolSets {
  private readonly byKey: LRUCache<string, ToolSet, [string, StoredConnector, ListingState]>;

  constructor(private readonly views: ToolViewStore) {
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
  of(
    orgId: string,
    connector: StoredConnector,
    listing: ListingState,
  ): Promise<ToolSet | undefined> {
    return this.byKey.fetch(toolSetKey(connector, listing), {
      context: [orgId, connector, listing],
    });
  }

  async known(
    orgId: string,
    connectors: Iterable<StoredConnector>,
  ): Promise<Map<string, CatalogTool[]>> {
    const rows = await this.views.offered(connectors);
    const known = new Map<string, CatalogTool[]>();
    for (const [id, own] of Map.groupBy(rows, ({ connectorId }) => connectorId))
      known.set(id, await catalogTools(orgId, own));
    return known;
  }

  private async read(
    key: string,
    orgId: string,
    connector: StoredConnector,
    { contentHash }: ListingState,
  ): Promise<{ toolSet: ToolSet; size: number } | undefined> {
    const rows = await this.views.toolSet(connector, contentHash);
    const facts = rows.find(({ present }) => present === null);
    if (!facts) return undefined;
    const tools = rows.filter((row) => row !== facts).sort((a, b) => (a.path < b.path ? -1 : 1));
    const toolSet = {
      key,
      tools: await catalogTools(
        orgId,
        tools.filter(({ present }) => present),
      ),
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
