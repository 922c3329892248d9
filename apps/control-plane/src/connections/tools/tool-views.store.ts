import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.ts';
import type { StoredConnector } from '../../projects/resources/project-state.ts';
import { connectorsParameter, connectorsTable, settingsOf } from './connectors-table.ts';

export interface OfferedRow {
  path: string;
  json: string;
}

export interface DefinitionRow {
  hash: string;
  json: string;
}

export type ToolState = 'active' | 'missing' | 'conflict';

/** Why a known tool is offered to nobody. */
export type Withheld = 'missing' | 'conflict' | 'not_exposed' | 'in_review';

export interface ToolFilter {
  state?: ToolState | null;
  search?: string | null;
  pending: boolean;
  after?: string;
  limit: number;
}

type Of<Row> = Row & { connectorId: string };
type ToolSetRow = OfferedRow & { present: boolean | null; instructions: string | null };
type ToolRow = DefinitionRow & {
  name: string;
  path: string;
  state: ToolState;
  exposed: boolean;
  conflictsWith: string | null;
};
type Counts = Record<ToolState | 'exposed' | 'pending', number>;
type PendingRow = DefinitionRow & { place: number; accepted: string | null };

/** A tool may be offered if it holds its path, is exposed, and needs no review. */
const offered = (exposedByDefault: string, reviews: string): string =>
  `t.holds_path AND coalesce(t.exposed, ${exposedByDefault}) AND (d.accepted OR NOT ${reviews})`;

/** Users' listings can hold any number of definitions of one tool. Accepting some shows the next. */
const maxPendingPerTool = 10;

const state = `CASE WHEN NOT t.present THEN 'missing' WHEN t.holds_path THEN 'active' ELSE 'conflict' END`;
const pending = `(c.reviews AND EXISTS (
  SELECT FROM tool_definitions p WHERE p.connector_id = c.id AND p.name = t.name AND p.current AND NOT p.accepted))`;

/** The reads that join a catalog's tables, for users and for admins. Each is one statement. */
@Injectable()
export class ToolViewStore {
  constructor(private readonly database: Database) {}

  /** A content's tools and the missing ones, and a row for its facts in which `present` is null. */
  toolSet(connector: StoredConnector, contentHash: string | null): Promise<ToolSetRow[]> {
    return this.database.query(
      `SELECT NULL AS path, facts::text AS json, NULL AS present,
         CASE WHEN instructions_accepted OR NOT :reviews THEN instructions END AS instructions
       FROM listing_contents WHERE connector_id = :id AND hash = :contentHash
       UNION ALL
       SELECT t.path, d.json, t.present, NULL FROM tool_definitions d JOIN tools t USING (connector_id, name)
       WHERE connector_id = :id AND ${offered(':exposes', ':reviews')} AND d.hash = ANY(ARRAY(
         SELECT unnest(definitions) FROM listing_contents WHERE connector_id = :id AND hash = :contentHash
         UNION ALL SELECT coalesce(accepted_hash, definition_hash) FROM tools WHERE connector_id = :id AND NOT present))`,
      { ...settingsOf(connector), contentHash },
    );
  }

  offered(connectors: Iterable<StoredConnector>): Promise<Of<OfferedRow>[]> {
    return this.database.query(
      `SELECT t.connector_id, t.path, d.json
       FROM ${connectorsTable}
       JOIN tools t ON t.connector_id = c.id
       JOIN tool_definitions d ON d.connector_id = c.id AND d.hash = t.definition_hash
       WHERE t.present AND ${offered('c.exposes', 'c.reviews')} ORDER BY t.name`,
      connectorsParameter(connectors),
    );
  }

  /** The tools that `offered` leaves out. */
  withheld(connectors: Iterable<StoredConnector>): Promise<Of<OfferedRow & { cause: Withheld }>[]> {
    return this.database.query(
      `SELECT t.connector_id, t.path, d.json, CASE WHEN NOT (t.present AND t.holds_path) THEN ${state}
         WHEN coalesce(t.exposed, c.exposes) THEN 'in_review' ELSE 'not_exposed' END AS cause
       FROM ${connectorsTable}
       JOIN tools t ON t.connector_id = c.id
       JOIN tool_definitions d ON d.connector_id = c.id AND d.hash = t.definition_hash
       WHERE NOT (t.present AND ${offered('c.exposes', 'c.reviews')}) ORDER BY t.name`,
      connectorsParameter(connectors),
    );
  }

  page(connectors: Iterable<StoredConnector>, filter: ToolFilter): Promise<Of<ToolRow>[]> {
    return this.database.query(
      `SELECT c.id AS connector_id, t.name, t.path, ${state} AS state, coalesce(t.exposed, c.exposes) AS exposed, d.hash, d.json,
         CASE WHEN NOT t.holds_path THEN (
           SELECT name FROM tools WHERE connector_id = c.id AND path = t.path AND holds_path) END AS conflicts_with
       FROM ${connectorsTable}, LATERAL (
         SELECT * FROM tools t WHERE connector_id = c.id AND (:after::text IS NULL OR name > :after)
           AND (:state::text IS NULL OR ${state} = :state) AND (NOT :pending OR ${pending})
           AND (:search::text IS NULL OR strpos(lower(name || ' ' || path), lower(:search)) > 0)
         ORDER BY name LIMIT :limit) t
       JOIN tool_definitions d ON d.connector_id = t.connector_id AND d.hash = t.definition_hash ORDER BY t.name`,
      { state: null, search: null, after: null, ...filter, ...connectorsParameter(connectors) },
    );
  }

  counts(connectors: Iterable<StoredConnector>): Promise<Of<Counts>[]> {
    return this.database.query(
      `SELECT c.id AS connector_id, counts.* FROM ${connectorsTable}, LATERAL (
         SELECT count(*) FILTER (WHERE present AND holds_path) AS active, count(*) FILTER (WHERE NOT present) AS missing,
           count(*) FILTER (WHERE present AND NOT holds_path) AS conflict, count(*) FILTER (WHERE ${pending}) AS pending,
           count(*) FILTER (WHERE present AND holds_path AND coalesce(exposed, c.exposes)) AS exposed
         FROM tools t WHERE connector_id = c.id) counts`,
      connectorsParameter(connectors),
    );
  }

  /** `ids` are the tools' connectors'. `place` counts the tools from 1. */
  pending(ids: string[], names: string[]): Promise<PendingRow[]> {
    return this.database.query(
      `SELECT wanted.place, p.hash, p.json, a.json AS accepted
       FROM unnest(:ids::uuid[], :names::text[]) WITH ORDINALITY AS wanted(id, name, place)
       JOIN tools t ON t.connector_id = wanted.id AND t.name = wanted.name
       LEFT JOIN tool_definitions a ON a.connector_id = t.connector_id AND a.hash = t.accepted_hash, LATERAL (
         SELECT hash, json FROM tool_definitions WHERE connector_id = t.connector_id AND name = t.name
         AND current AND NOT accepted ORDER BY hash LIMIT ${maxPendingPerTool}) p`,
      { ids, names },
    );
  }
}
