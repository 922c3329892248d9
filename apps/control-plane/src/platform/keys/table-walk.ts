import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from '../database/database.ts';

const batchRows = 500;
const busyMs = 100;
const batchBytes = 4 * 1024 * 1024;

/** A change to the values of a table too large for one transaction. The strings are SQL. */
export interface Rewrite<Row> {
  table: string;
  join?: string;
  /** Whether a row needs the change. */
  due: string;
  /** What `rewrite` reads, and about how many bytes that is. */
  columns: string;
  bytes: string;
  /** Changes whenever the value does, so that a value written meanwhile is never overwritten. */
  stamp: string;
  /** Assigns `fresh`, which is of `type`. */
  set: string;
  type: 'bytea' | 'text';
  /** Gives nothing for a row that must stay as it is. */
  rewrite(row: Row): Promise<Buffer | string | undefined>;
}

interface Batch<Row> {
  /** Where to go on from. Null at the table's end. */
  after: string[] | null;
  written: number;
  left: Row[];
}

type Found<Row> = Row & { primaryKey: string[]; due: boolean | null; stamp: unknown };

/** Rewrites the rows after a primary key, or all of them, in batches that commit one by one. */
export async function* walkTable<Row>(
  database: Database,
  rewrite: Rewrite<Row>,
  from: string[] = [],
): AsyncGenerator<Batch<Row>> {
  for (let after: string[] | null = from; after;) {
    const batch: Batch<Row> = await rewriteBatch(database, rewrite, after);
    if (batch.after === after) await sleep(busyMs);
    after = batch.after;
    yield batch;
  }
}

/** It waits for no lock: a batch in which a row was busy ends where it began. */
async function rewriteBatch<Row>(
  database: Database,
  { table, join = '', due, columns, bytes, stamp, set, type, rewrite }: Rewrite<Row>,
  after: string[],
): Promise<Batch<Row>> {
  const { primaryColumns } = database.source.getMetadata(table);
  const key = primaryColumns.map(({ databaseName }) => `${table}.${databaseName}`);
  const keyIn = (list: string): string =>
    primaryColumns.map((column, at) => `(${list})[${at + 1}]::${String(column.type)}`).join();
  const rows = await database.query<Found<Row>>(
    `SELECT primary_key, due, picked.* FROM (
       SELECT *, sum(bytes) OVER (ORDER BY place) - bytes AS before FROM (
         SELECT ARRAY[${key.map((column) => `${column}::text`).join()}] AS primary_key, ${due} AS due,
                CASE WHEN ${due} THEN ${bytes} ELSE 0 END AS bytes,
                row_number() OVER (ORDER BY ${key.join()}) AS place
         FROM ${table} WHERE cardinality(:after::text[]) = 0 OR (${key.join()}) > (${keyIn(':after')})
         ORDER BY ${key.join()} LIMIT ${batchRows}) page) sized
     LEFT JOIN LATERAL (
       SELECT ${columns}, ${stamp} AS stamp FROM ${table} ${join}
       WHERE due AND (${key.join()}) = (${keyIn('primary_key')}) LIMIT 1) picked ON true
     WHERE before < ${batchBytes} ORDER BY place`,
    { after },
  );
  const left: Row[] = [];
  const changed: { row: Found<Row>; fresh: Buffer | string }[] = [];
  for (const row of rows.filter(({ due }) => due)) {
    const fresh = await rewrite(row);
    if (fresh === undefined) left.push(row);
    else changed.push({ row, fresh });
  }
  const written = changed.length
    ? await database.query(
        `WITH batch AS (
           SELECT ARRAY(SELECT json_array_elements_text(key)) AS primary_key, stamp, fresh
           FROM unnest(:keys::json[], :stamps::${type}[], :fresh::${type}[]) AS batch(key, stamp, fresh)
         ), unchanged AS (
           SELECT primary_key, fresh FROM batch JOIN ${table} ON (${key.join()}) = (${keyIn('primary_key')})
           WHERE ${stamp} = batch.stamp FOR NO KEY UPDATE OF ${table} SKIP LOCKED)
         UPDATE ${table} SET ${set} FROM unchanged
         WHERE (${key.join()}) = (${keyIn('primary_key')}) RETURNING true`,
        {
          keys: changed.map(({ row }) => JSON.stringify(row.primaryKey)),
          stamps: changed.map(({ row }) => row.stamp),
          fresh: changed.map(({ fresh }) => fresh),
        },
      )
    : [];
  const next = written.length < changed.length ? after : (rows.at(-1)?.primaryKey ?? null);
  return { after: next, written: written.length, left };
}
