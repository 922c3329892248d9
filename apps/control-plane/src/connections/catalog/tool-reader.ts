import { Injectable } from '@nestjs/common';
import type { ToolDefinition } from '#contracts';
import { readJson } from '#contracts';
import { Database } from '../../platform/database/database.ts';
import type { StoredConnector } from '../../projects/resources/project-state.ts';
import type {
  PendingDefinitionType,
  RemoteToolType,
  ToolChangeType,
  ToolCountsType,
  ToolDefinitionType,
  ToolsArgs,
} from './catalog.types.ts';
import { definitionDiff } from '../tools/definition-diff.ts';
import { connectorsParameter, connectorsTable } from './tool-sets.ts';

interface Slice {
  limit: number;
  after?: string;
}

interface StoredDefinition {
  hash: string;
  json: string;
}

/** Users' listings can hold any number of definitions of one tool. Accepting some shows the next. */
const maxPendingPerTool = 10;

const state = `CASE WHEN NOT t.present THEN 'missing' WHEN t.holds_path THEN 'active' ELSE 'conflict' END`;
const pending = `(c.reviews AND EXISTS (
  SELECT FROM tool_definitions p WHERE p.connector_id = c.id AND p.name = t.name AND p.current AND NOT p.accepted))`;

const readTools = `
  SELECT c.id AS connector_id, t.name, t.path, ${state} AS state, coalesce(t.exposed, c.exposes) AS exposed, d.hash, d.json,
    CASE WHEN NOT t.holds_path THEN (
      SELECT name FROM tools WHERE connector_id = c.id AND path = t.path AND holds_path) END AS conflicts_with
  FROM ${connectorsTable}, LATERAL (
    SELECT * FROM tools t WHERE connector_id = c.id AND ($3::text IS NULL OR name > $3)
      AND ($4::text IS NULL OR ${state} = $4) AND (NOT $5 OR ${pending})
      AND ($6::text IS NULL OR strpos(lower(name || ' ' || path), lower($6)) > 0)
    ORDER BY name LIMIT $2) t
  JOIN tool_definitions d ON d.connector_id = t.connector_id AND d.hash = t.definition_hash ORDER BY t.name`;

const readCounts = `
  SELECT c.id AS connector_id, counts.* FROM ${connectorsTable}, LATERAL (
    SELECT count(*) FILTER (WHERE present AND holds_path) AS active, count(*) FILTER (WHERE NOT present) AS missing,
      count(*) FILTER (WHERE present AND NOT holds_path) AS conflict, count(*) FILTER (WHERE ${pending}) AS pending,
      count(*) FILTER (WHERE present AND holds_path AND coalesce(exposed, c.exposes)) AS exposed
    FROM tools t WHERE connector_id = c.id) counts`;

const readPending = `
  SELECT wanted.place, p.hash, p.json, a.json AS accepted
  FROM unnest($1::uuid[], $2::text[]) WITH ORDINALITY AS wanted(id, name, place)
  JOIN tools t ON t.connector_id = wanted.id AND t.name = wanted.name
  LEFT JOIN tool_definitions a ON a.connector_id = t.connector_id AND a.hash = t.accepted_hash, LATERAL (
    SELECT hash, json FROM tool_definitions WHERE connector_id = t.connector_id AND name = t.name
    AND current AND NOT accepted ORDER BY hash LIMIT ${maxPendingPerTool}) p`;

const readChanges = `
  SELECT h.connector_id, h.id::text, h.name AS tool, h.kind, h.diff, h.created_at
  FROM unnest($1::uuid[]) AS wanted(id), LATERAL (
    SELECT * FROM tool_changes WHERE connector_id = wanted.id
      AND ($3::bigint IS NULL OR id < $3) AND ($4::text IS NULL OR name = $4) ORDER BY id DESC LIMIT $2) h
  ORDER BY h.id DESC`;

function definitionNode({ hash, json }: StoredDefinition): ToolDefinitionType {
  const {
    annotations = {},
    title = annotations.title,
    ...definition
  } = readJson(json) as ToolDefinition;
  const { readOnlyHint: readOnly = false, destructiveHint: destructive = false } = annotations;
  return { ...definition, hash, title, readOnly, destructive };
}

/** Reads the catalog for admins. Each method serves many connectors or tools with one statement. */
@Injectable()
export class ToolReader {
  constructor(private readonly database: Database) {}

  async tools(
    connectors: readonly StoredConnector[],
    filter: ToolsArgs,
    slice: Slice,
  ): Promise<RemoteToolType[][]> {
    const values = [slice.limit, slice.after, filter.state, filter.pending, filter.search];
    const rows = await this.byConnector<RemoteToolType & StoredDefinition>(
      connectors,
      readTools,
      connectorsParameter(connectors),
      values,
    );
    return connectors.map((connector, index) =>
      rows[index]!.map((row) => ({ ...row, connector, definition: definitionNode(row) })),
    );
  }

  async counts(connectors: readonly StoredConnector[]): Promise<ToolCountsType[]> {
    const rows = await this.byConnector<ToolCountsType>(
      connectors,
      readCounts,
      connectorsParameter(connectors),
    );
    return rows.map(([counts]) => counts!);
  }

  changes(
    connectors: readonly StoredConnector[],
    tool: string | null | undefined,
    slice: Slice,
  ): Promise<ToolChangeType[][]> {
    const ids = [...new Set(connectors.map(({ id }) => id))];
    return this.byConnector(connectors, readChanges, ids, [slice.limit, slice.after, tool]);
  }

  async pending(tools: readonly RemoteToolType[]): Promise<PendingDefinitionType[][]> {
    const rows = await this.database.query<
      StoredDefinition & { place: number; accepted: string | null }
    >(readPending, [tools.map(({ connector }) => connector.id), tools.map(({ name }) => name)]);
    const byPlace = Map.groupBy(rows, ({ place }) => place - 1);
    return tools.map(({ name }, index) =>
      (byPlace.get(index) ?? []).map((row) => ({
        ...definitionNode(row),
        diff: definitionDiff(name, row.accepted, row.json),
      })),
    );
  }

  private async byConnector<Row>(
    connectors: readonly StoredConnector[],
    sql: string,
    first: unknown,
    values: unknown[] = [],
  ): Promise<Row[][]> {
    const rows = await this.database.query<Row & { connectorId: string }>(sql, [first, ...values]);
    const grouped = Map.groupBy(rows, ({ connectorId }) => connectorId);
    return connectors.map(({ id }) => grouped.get(id) ?? []);
  }
}
