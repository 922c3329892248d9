import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.ts';
import type { CatalogKey } from './catalog.store.ts';
import type { Content } from './content.ts';
import type { ToolEntity } from './tool.entity.ts';

type ToolRow = Pick<ToolEntity, 'name' | 'path' | 'holdsPath' | 'present' | 'definitionHash'>;
type ReviewRow = Pick<ToolEntity, 'name' | 'path' | 'holdsPath' | 'exposed'> & {
  accepted: string[];
};
type NewDefinition = Content['definitions'][number] & { path: string; holds: boolean };

const columns = 'name, path, holds_path, present, definition_hash';

/** A connector's tools and their definitions. Write only under `CatalogStore.locked`. */
@Injectable()
export class ToolStore {
  constructor(private readonly database: Database) {}

  all(catalog: CatalogKey): Promise<ToolRow[]> {
    return this.database.query(
      `SELECT ${columns} FROM tools WHERE connector_id = :connectorId`,
      catalog,
    );
  }

  /** Each tool, with the hashes of its accepted definitions. */
  withAccepted(catalog: CatalogKey): Promise<ReviewRow[]> {
    return this.database.query(
      `SELECT name, path, holds_path, exposed, ARRAY(
         SELECT hash FROM tool_definitions d WHERE d.connector_id = :connectorId AND d.name = t.name AND accepted) AS accepted
       FROM tools t WHERE connector_id = :connectorId`,
      catalog,
    );
  }

  /** Those of these definitions that some listing holds. */
  async current({ connectorId }: CatalogKey, hashes: string[]): Promise<Set<string>> {
    const rows = await this.database.query<{ hash: string }>(
      'SELECT hash FROM tool_definitions WHERE connector_id = :connectorId AND current AND hash = ANY(:hashes)',
      { connectorId, hashes },
    );
    return new Set(rows.map(({ hash }) => hash));
  }

  async jsonByHash({ connectorId }: CatalogKey, hashes: string[]): Promise<Map<string, string>> {
    const rows = await this.database.query<{ hash: string; json: string }>(
      'SELECT hash, json FROM tool_definitions WHERE connector_id = :connectorId AND hash = ANY(:hashes)',
      { connectorId, hashes },
    );
    return new Map(rows.map(({ hash, json }) => [hash, json]));
  }

  async add(catalog: CatalogKey, definitions: NewDefinition[], accepted: boolean): Promise<void> {
    await this.database.query(
      `WITH fresh AS (
         SELECT * FROM json_to_recordset(:rows) AS f(name text, hash text, json text, path text, holds boolean)
       ), stored AS (
         INSERT INTO tool_definitions (connector_id, org_id, hash, name, json, current, accepted)
         SELECT :connectorId, :orgId, hash, name, json, true, :accepted FROM fresh
         ON CONFLICT (connector_id, hash) DO UPDATE SET current = true, accepted = tool_definitions.accepted OR :accepted
       ), hidden AS (
         DELETE FROM hidden_tools h USING resources r
         WHERE r.id = :connectorId AND h.project_id = r.project_id AND h.slug = r.name AND h.name IN (SELECT name FROM fresh)
         RETURNING h.name
       )
       INSERT INTO tools (connector_id, org_id, name, path, holds_path, present, definition_hash, accepted_hash, exposed)
       SELECT :connectorId, :orgId, name, path, holds, true, hash, CASE WHEN :accepted THEN hash END,
         CASE WHEN name IN (SELECT name FROM hidden) THEN false END FROM fresh
       ON CONFLICT (connector_id, name) DO UPDATE SET present = true, definition_hash = excluded.definition_hash,
         accepted_hash = coalesce(excluded.accepted_hash, tools.accepted_hash)`,
      { ...catalog, rows: JSON.stringify(definitions), accepted },
    );
  }

  /** Marks those of these definitions that no content holds any more, and gives their tools as they are then. */
  async retire({ connectorId }: CatalogKey, hashes: string[]): Promise<ToolRow[]> {
    const retired = await this.database.query<{ name: string }>(
      `UPDATE tool_definitions SET current = false WHERE connector_id = :connectorId AND hash = ANY(ARRAY(
         SELECT unnest(:hashes::text[]) EXCEPT SELECT unnest(definitions) FROM listing_contents WHERE connector_id = :connectorId))
       RETURNING name`,
      { connectorId, hashes },
    );
    if (retired.length === 0) return [];
    return this.database.query(
      `UPDATE tools t SET (present, definition_hash) = (
         SELECT count(*) > 0, CASE WHEN count(*) = 0 OR bool_or(hash = t.definition_hash) THEN t.definition_hash ELSE min(hash) END
         FROM tool_definitions d WHERE d.connector_id = :connectorId AND d.name = t.name AND current)
       WHERE connector_id = :connectorId AND name = ANY(:names) RETURNING ${columns}`,
      { connectorId, names: retired.map(({ name }) => name) },
    );
  }

  /** Deletes these tools' definitions that nothing refers to. */
  async deleteUnusedDefinitions(
    { connectorId }: CatalogKey,
    tools: { name: string }[],
  ): Promise<void> {
    await this.database.query(
      `DELETE FROM tool_definitions d WHERE connector_id = :connectorId AND name = ANY(:names) AND NOT current AND NOT EXISTS (
         SELECT FROM tools t WHERE t.connector_id = :connectorId AND t.name = d.name
         AND d.hash IN (t.definition_hash, t.accepted_hash))`,
      { connectorId, names: tools.map(({ name }) => name) },
    );
  }

  /** False if there is no such tool. */
  async expose(
    { connectorId }: CatalogKey,
    name: string,
    exposed: boolean | null,
  ): Promise<boolean> {
    const updated = await this.database.query(
      'UPDATE tools SET exposed = :exposed WHERE connector_id = :connectorId AND name = :name RETURNING name',
      { connectorId, name, exposed },
    );
    return updated.length > 0;
  }

  /** Call it before these resources are deleted. `add` takes the names back. */
  async keepHidden(resourceIds: string[]): Promise<void> {
    await this.database.query(
      `INSERT INTO hidden_tools (project_id, slug, name, org_id)
       SELECT r.project_id, r.name, t.name, t.org_id FROM tools t JOIN resources r ON r.id = t.connector_id
       WHERE t.connector_id = ANY(:resourceIds) AND NOT t.exposed ON CONFLICT DO NOTHING`,
      { resourceIds },
    );
  }

  /** Accepts those of these definitions that are current, and gives a row for each. */
  accept({ connectorId }: CatalogKey, hashes: string[]): Promise<{ name: string }[]> {
    return this.database.query(
      `WITH accepted AS (
         UPDATE tool_definitions SET accepted = true
         WHERE connector_id = :connectorId AND hash = ANY(:hashes) AND current RETURNING name, hash
       ), noted AS (
         UPDATE tools t SET accepted_hash = a.hash FROM accepted a WHERE t.connector_id = :connectorId AND t.name = a.name
       ) SELECT name FROM accepted`,
      { connectorId, hashes },
    );
  }

  /** Deletes one tool, or all missing ones. */
  delete({ connectorId }: CatalogKey, name?: string): Promise<ToolRow[]> {
    return this.database.query(
      `DELETE FROM tools WHERE connector_id = :connectorId AND coalesce(name = :name, NOT present) RETURNING ${columns}`,
      { connectorId, name },
    );
  }

  /** Of the names that wait for a path, one that is present gets it first, then the oldest. */
  async passOnPaths({ connectorId }: CatalogKey, paths: string[]): Promise<void> {
    await this.database.query(
      `UPDATE tools SET holds_path = true WHERE connector_id = :connectorId AND name IN (
         SELECT DISTINCT ON (path) name FROM tools WHERE connector_id = :connectorId AND path = ANY(:paths)
         ORDER BY path, present DESC, created_at, name)`,
      { connectorId, paths },
    );
  }
}
