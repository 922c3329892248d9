import { Injectable } from '@nestjs/common';
import { readJson, type ToolDefinition } from '#contracts';
import type { StoredConnector } from '../../projects/resources/project-state.ts';
import { CatalogStore } from '../tools/catalog.store.ts';
import { definitionDiff, textDiff } from '../tools/definition-diff.ts';
import { ToolChangeStore } from '../tools/tool-change.store.ts';
import { type DefinitionRow, type ToolFilter, ToolViewStore } from '../tools/tool-views.store.ts';
import type {
  PendingDefinitionType,
  RemoteToolType,
  ServerInstructionsType,
  ToolChangeType,
  ToolCountsType,
  ToolDefinitionType,
} from './catalog.types.ts';

function definitionNode({ hash, json }: DefinitionRow): ToolDefinitionType {
  const {
    annotations = {},
    title = annotations.title,
    ...definition
  } = readJson(json) as ToolDefinition;
  const { readOnlyHint: readOnly = false, destructiveHint: destructive = false } = annotations;
  return { ...definition, hash, title, readOnly, destructive };
}

/** Deals rows out to their connectors, in the order that those were asked for. */
function dealt<Row extends { connectorId: string }, Node>(
  connectors: readonly StoredConnector[],
  rows: Row[],
  node: (row: Row, connector: StoredConnector) => Node,
): Node[][] {
  const grouped = Map.groupBy(rows, ({ connectorId }) => connectorId);
  return connectors.map((one) => (grouped.get(one.id) ?? []).map((row) => node(row, one)));
}

/** Reads the catalog for admins. Each method serves many connectors or tools with one statement. */
@Injectable()
export class ToolReader {
  constructor(
    private readonly views: ToolViewStore,
    private readonly history: ToolChangeStore,
    private readonly catalogs: CatalogStore,
  ) {}

  async tools(
    connectors: readonly StoredConnector[],
    filter: ToolFilter,
  ): Promise<RemoteToolType[][]> {
    const rows = await this.views.page(connectors, filter);
    return dealt(connectors, rows, (row, connector) => ({
      ...row,
      connector,
      definition: definitionNode(row),
    }));
  }

  async counts(connectors: readonly StoredConnector[]): Promise<ToolCountsType[]> {
    return dealt(connectors, await this.views.counts(connectors), (row) => row).flat();
  }

  async changes(
    connectors: readonly StoredConnector[],
    filter: Parameters<ToolChangeStore['page']>[1],
  ): Promise<ToolChangeType[][]> {
    const ids = [...new Set(connectors.map(({ id }) => id))];
    return dealt(connectors, await this.history.page(ids, filter), (row) => row);
  }

  async instructions(connectors: readonly StoredConnector[]): Promise<ServerInstructionsType[][]> {
    return dealt(
      connectors,
      await this.catalogs.instructions(connectors),
      ({ accepted, ...row }) => ({
        ...row,
        diff: row.pending
          ? textDiff('instructions', accepted ? `${accepted}\n` : '', `${row.text}\n`)
          : null,
      }),
    );
  }

  async pending(tools: readonly RemoteToolType[]): Promise<PendingDefinitionType[][]> {
    const rows = await this.views.pending(
      tools.map(({ connector }) => connector.id),
      tools.map(({ name }) => name),
    );
    const byPlace = Map.groupBy(rows, ({ place }) => place - 1);
    return tools.map(({ name }, index) =>
      (byPlace.get(index) ?? []).map((row) => ({
        ...definitionNode(row),
        diff: definitionDiff(name, row.accepted, row.json),
      })),
    );
  }
}
