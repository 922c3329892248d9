import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.ts';
import { Events, Topic } from '../../platform/events/events.ts';
import type { CatalogKey } from './catalog.store.ts';
import type { ToolChangeEntity, ToolChangeKind } from './tool.entity.ts';

export interface ToolChange {
  name: string;
  kind: ToolChangeKind;
  diff?: string;
}

export const toolsChanged = new Topic<CatalogKey & { changes: ToolChange[] }>('tools changed');

const changesKeptPerTool = 100;

type ChangeRow = Pick<ToolChangeEntity, 'connectorId' | 'kind' | 'diff' | 'createdAt'> & {
  id: string;
  tool: string;
};

/** The history of each connector's tools. */
@Injectable()
export class ToolChangeStore {
  constructor(
    private readonly database: Database,
    private readonly events: Events,
  ) {}

  /** Each connector's newest. */
  page(
    ids: string[],
    filter: { tool?: string | null; after?: string; limit: number },
  ): Promise<ChangeRow[]> {
    return this.database.query(
      `SELECT h.connector_id, h.id::text, h.name AS tool, h.kind, h.diff, h.created_at
       FROM unnest(:ids::uuid[]) AS wanted(id), LATERAL (
         SELECT * FROM tool_changes WHERE connector_id = wanted.id
           AND (:after::bigint IS NULL OR id < :after) AND (:tool::text IS NULL OR name = :tool) ORDER BY id DESC LIMIT :limit) h
       ORDER BY h.id DESC`,
      { tool: null, after: null, ...filter, ids },
    );
  }

  async add(catalog: CatalogKey, changes: ToolChange[]): Promise<void> {
    if (changes.length === 0) return;
    await this.database.query(
      `INSERT INTO tool_changes (connector_id, org_id, name, kind, diff)
       SELECT :connectorId, :orgId, name, kind, diff FROM json_to_recordset(:changes) AS c(name text, kind text, diff text)`,
      { ...catalog, changes: JSON.stringify(changes) },
    );
    await this.events.emit(toolsChanged, { ...catalog, changes });
    const names = changes.filter(({ kind }) => kind !== 'added').map(({ name }) => name);
    if (names.length === 0) return;
    await this.database.query(
      `DELETE FROM tool_changes WHERE id = ANY(ARRAY(SELECT id FROM (
         SELECT id, row_number() OVER (PARTITION BY name ORDER BY id DESC) AS age
         FROM tool_changes WHERE connector_id = :connectorId AND name = ANY(:names)) aged WHERE age > ${changesKeptPerTool}))`,
      { ...catalog, names },
    );
  }

  async delete({ connectorId }: CatalogKey, names: string[]): Promise<void> {
    const sql = 'DELETE FROM tool_changes WHERE connector_id = :connectorId AND name = ANY(:names)';
    await this.database.query(sql, { connectorId, names });
  }
}
