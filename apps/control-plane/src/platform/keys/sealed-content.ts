import { Injectable } from '@nestjs/common';
import { sealedBytesLayout } from '#crypto';
import { Database } from '../database/database.ts';
import { type ContentField, contentFields, storedContent } from './content-column.ts';
import { ContentVault, type Owner } from './content-vault.ts';
import { type Rewrite, walkTable } from './table-walk.ts';
import { Vault } from './vault.ts';

type ContentRow = Owner & { row: string; stored: Buffer };

const { keyNameAt, nonceAt, dataAt } = sealedBytesLayout;

const keyNameOf = ({ table, column }: ContentField): string =>
  `encode(substr(${table}.sealed_${column}, ${keyNameAt + 1}, ${nonceAt - keyNameAt}), 'hex')`;

/** Works on all content at once, as `SealedValues` does on secrets. */
@Injectable()
export class SealedContent {
  constructor(
    private readonly database: Database,
    private readonly vault: Vault,
    private readonly content: ContentVault,
  ) {}

  /** How many values each of these keys seals. It reads every table of content. */
  async usage(names: string[]): Promise<Map<string, number>> {
    if (!names.length) return new Map();
    const values = contentFields.map(
      (field) => `SELECT ${keyNameOf(field)} AS name FROM ${field.table}`,
    );
    const rows = await this.database.query<{ name: string; count: number }>(
      `SELECT name, count(*) FROM (${values.join(' UNION ALL ')}) sealed WHERE name = ANY (:names) GROUP BY name`,
      { names },
    );
    return new Map(rows.map(({ name, count }) => [name, count]));
  }

  /** Seals under the sealing key what is sealed under another, and reports on each batch. */
  async *reseal(): AsyncGenerator<{ resealed: number; damaged: string[] }> {
    for (const field of contentFields) {
      const rewrite = this.sealing(field, `${keyNameOf(field)} <> '${this.vault.sealingKey}'`);
      for await (const { written, left } of walkTable(this.database, rewrite)) {
        const damaged = left.map(({ row }) => `${field.name} ${row}`);
        if (written || damaged.length) yield { resealed: written, damaged };
      }
    }
  }

  /** Seals afresh each value of a field for which the SQL `due` holds. */
  sealing(field: ContentField, due: string): Rewrite<ContentRow> {
    const { table, column } = field;
    const [sealed, clear] = [`sealed_${column}`, `clear_${column}`];
    return {
      table,
      join: field.ownerJoin,
      due,
      columns: `org_id, project_id, user_id, (${field.row})::text AS row, ${storedContent(field)} AS stored`,
      bytes: `coalesce(octet_length(${sealed}), octet_length(${clear}))`,
      // Each sealing has a nonce of its own, and nothing writes in clear any more.
      stamp: `CASE WHEN ${clear} IS NULL THEN substr(${sealed}, 1, ${dataAt}) ELSE '' END`,
      set: `${sealed} = fresh, ${clear} = NULL`,
      type: 'bytea',
      rewrite: async ({ row, stored, ...owner }) => {
        const text = await this.content.open(field, owner, row, stored);
        return text === undefined ? undefined : this.content.seal(field, owner, row, text);
      },
    };
  }
}
