import { Injectable } from '@nestjs/common';
import { type Sealed, sealedPrefix } from '#crypto';
import { Database } from '../database/database.ts';
import { type SealedColumnInfo, sealedColumns } from './sealed-column.ts';
import { type SealedRow, Vault } from './vault.ts';

const batchSize = 500;

/** Works on every sealed column at once, whichever feature owns it. */
@Injectable()
export class SealedValues {
  constructor(
    private readonly database: Database,
    private readonly vault: Vault,
  ) {}

  /** How many stored values each master key seals, by the key's name. */
  async usage(): Promise<Map<string, number>> {
    const values = sealedColumns.map((info) => {
      const { table, column } = this.sqlOf(info);
      return `SELECT split_part(${column}, '.', 2) AS name FROM ${table} WHERE ${column} IS NOT NULL`;
    });
    const rows = await this.database.query<{ name: string; count: number }>(
      `SELECT name, count(*) FROM (${values.join(' UNION ALL ')}) sealed GROUP BY name`,
    );
    return new Map(rows.map(({ name, count }) => [name, count]));
  }

  /**
   * Seals under the sealing key what is sealed under another, and reports on each batch.
   * Each batch commits alone, so a run that is cut short loses nothing.
   */
  async *reseal(): AsyncGenerator<{ resealed: number; damaged: string[] }> {
    for (const info of sealedColumns) {
      const { table, column, orgId } = this.sqlOf(info);
      for (let after: string | undefined; ;) {
        const rows = await this.database.query<SealedRow & { sealed: Sealed }>(
          `SELECT id, ${orgId} AS org_id, ${column} AS sealed FROM ${table}
           WHERE (:after::uuid IS NULL OR id > :after) AND NOT starts_with(${column}, :prefix)
           ORDER BY id LIMIT ${batchSize}`,
          { after, prefix: sealedPrefix(this.vault.sealingKey) },
        );
        if (rows.length === 0) break;
        after = rows.at(-1)!.id;
        const fresh = rows.map((row) => this.resealed(info.field, row, row.sealed));
        // A value that a refresh or an edit has replaced meanwhile no longer matches, and is left.
        const written = await this.database.query(
          `WITH unchanged AS (
             SELECT t.id, batch.fresh FROM ${table} t
             JOIN unnest(:ids::uuid[], :stale::text[], :fresh::text[]) AS batch(id, stale, fresh)
               ON batch.id = t.id AND batch.stale = t.${column} AND batch.fresh IS NOT NULL
             FOR NO KEY UPDATE OF t SKIP LOCKED)
           UPDATE ${table} t SET ${column} = fresh FROM unchanged WHERE t.id = unchanged.id RETURNING t.id`,
          { ids: rows.map(({ id }) => id), stale: rows.map(({ sealed }) => sealed), fresh },
        );
        const damaged = rows
          .filter((_row, at) => !fresh[at])
          .map(({ id }) => `${info.field} ${id}`);
        yield { resealed: written.length, damaged };
      }
    }
  }

  /** One damaged value must not keep the others under the old key. */
  private resealed(field: string, row: SealedRow, sealed: Sealed): Sealed | null {
    try {
      return this.vault.seal(field, row, this.vault.open(field, row, sealed));
    } catch {
      return null;
    }
  }

  private sqlOf({
    entity,
    property,
  }: SealedColumnInfo): Record<'table' | 'column' | 'orgId', string> {
    const metadata = this.database.source.getMetadata(entity);
    return {
      table: `"${metadata.tableName}"`,
      column: `"${metadata.findColumnWithPropertyName(property)!.databaseName}"`,
      orgId: metadata.findColumnWithPropertyName('orgId')?.databaseName ?? 'NULL',
    };
  }
}
