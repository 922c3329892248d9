import { Injectable } from '@nestjs/common';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import type { StoredConnector } from '../../projects/resources/project-state.ts';
import type { Target } from '../targets/target.ts';
import { connectorsParameter, connectorsTable } from './connectors-table.ts';
import type { Content } from './content.ts';

/** Names one connector's catalog. */
export interface CatalogKey {
  orgId: string;
  projectId: string;
  connectorId: string;
}

export function catalogOf({ project, connector }: Target): CatalogKey {
  return { orgId: project.orgId, projectId: project.id, connectorId: connector.id };
}

interface InstructionsRow {
  connectorId: string;
  hash: string;
  text: string;
  pending: boolean;
  accepted: string | null;
}

/** Each user's listing can hold its own text. Accepting some shows the next. */
const maxPerConnector = 10;

const hashSql = `encode(sha256(convert_to(instructions, 'UTF8')), 'hex')`;

/** Each connector's revision, the contents of its listings, and the instructions in them. */
@Injectable()
export class CatalogStore {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
  ) {}

  /** Every write to a catalog or its tools runs in this. It does nothing if the connector is gone. */
  locked<Result>(connectorId: string, work: () => Promise<Result>): Promise<Result | undefined> {
    return this.database.transaction(async () => {
      const sql = 'SELECT FROM resources WHERE id = :connectorId FOR NO KEY UPDATE';
      return (await this.database.prepared(sql, { connectorId })).length > 0 ? work() : undefined;
    });
  }

  /** Says that the connector's tool sets have changed for everyone. */
  async revise(catalog: CatalogKey): Promise<void> {
    await this.database.query(
      `INSERT INTO catalogs (connector_id, org_id, revision) VALUES (:connectorId, :orgId, 1)
       ON CONFLICT (connector_id) DO UPDATE SET revision = catalogs.revision + 1`,
      catalog,
    );
    await this.changes.record({
      type: 'project',
      orgId: catalog.orgId,
      projectId: catalog.projectId,
    });
  }

  /** False if another listing has this content already. */
  async addContent(
    catalog: CatalogKey,
    { hash, facts, instructions, definitions }: Content,
  ): Promise<boolean> {
    const added = await this.database.query(
      `INSERT INTO listing_contents (connector_id, hash, org_id, definitions, facts, instructions)
       VALUES (:connectorId, :hash, :orgId, :hashes, :facts, :instructions) ON CONFLICT DO NOTHING RETURNING hash`,
      { ...catalog, hash, facts, instructions, hashes: definitions.map((one) => one.hash) },
    );
    return added.length > 0;
  }

  /** Deletes the contents that no listing has, or `only` one, and gives their definitions' hashes. */
  async deleteUnused({ connectorId }: CatalogKey, only?: string): Promise<string[]> {
    const deleted = await this.database.query<{ definitions: string[] }>(
      `DELETE FROM listing_contents c WHERE connector_id = :connectorId AND hash = coalesce(:only, hash) AND NOT EXISTS (
         SELECT FROM listings WHERE connector_id = :connectorId AND content_hash = c.hash) RETURNING definitions`,
      { connectorId, only },
    );
    return deleted.flatMap(({ definitions }) => definitions);
  }

  withUnused(): Promise<CatalogKey[]> {
    return this.database.query(
      `SELECT DISTINCT r.id AS connector_id, r.project_id, r.org_id
       FROM listing_contents c JOIN resources r ON r.id = c.connector_id
       WHERE NOT EXISTS (SELECT FROM listings l WHERE l.connector_id = c.connector_id AND l.content_hash = c.hash)`,
    );
  }

  instructions(connectors: Iterable<StoredConnector>): Promise<InstructionsRow[]> {
    return this.database.query(
      `SELECT c.id AS connector_id, ${hashSql} AS hash, instructions AS text, pending, accepted_instructions AS accepted
       FROM ${connectorsTable} LEFT JOIN catalogs ON catalogs.connector_id = c.id, LATERAL (
         SELECT instructions, c.reviews AND NOT bool_and(instructions_accepted) AS pending FROM listing_contents
         WHERE connector_id = c.id AND instructions IS NOT NULL
         GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ${maxPerConnector}) texts
       ORDER BY pending DESC, text`,
      connectorsParameter(connectors),
    );
  }

  async instructionsByHash({ connectorId }: CatalogKey, hash: string): Promise<string | undefined> {
    const [row] = await this.database.query<{ instructions: string }>(
      `SELECT instructions FROM listing_contents WHERE connector_id = :connectorId AND ${hashSql} = :hash LIMIT 1`,
      { connectorId, hash },
    );
    return row?.instructions;
  }

  async hasAccepted({ connectorId }: CatalogKey, text: string): Promise<boolean> {
    const rows = await this.database.query(
      `SELECT FROM catalogs WHERE connector_id = :connectorId AND accepted_instructions = :text UNION ALL
       SELECT FROM listing_contents WHERE connector_id = :connectorId AND instructions = :text AND instructions_accepted LIMIT 1`,
      { connectorId, text },
    );
    return rows.length > 0;
  }

  /** Accepts these instructions in every listing that holds them. */
  async acceptInstructions(catalog: CatalogKey, text: string): Promise<void> {
    await this.database.query(
      `WITH accepted AS (
         UPDATE listing_contents SET instructions_accepted = true
         WHERE connector_id = :connectorId AND instructions = :text AND NOT instructions_accepted
       ) INSERT INTO catalogs (connector_id, org_id, revision, accepted_instructions) VALUES (:connectorId, :orgId, 0, :text)
       ON CONFLICT (connector_id) DO UPDATE SET accepted_instructions = :text`,
      { ...catalog, text },
    );
  }
}
