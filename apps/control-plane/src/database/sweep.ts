import type { Lifecycle } from '#server';
import type { Database } from './database.ts';

const batchRows = 1000;
const restMs = 20;

/**
 * Deletes the rows that `select` finds, a batch at a time so that no lock is held for long.
 * `select` gives the `ctid` of rows of `table`, which it must call `doomed`.
 */
export async function sweep(
  { database, lifecycle }: { database: Database; lifecycle: Lifecycle },
  table: string,
  select: string,
  values: unknown[] = [],
): Promise<void> {
  const statement = `DELETE FROM ${table} WHERE ctid = ANY (ARRAY(
    ${select} LIMIT ${batchRows} FOR UPDATE OF doomed SKIP LOCKED)) RETURNING true`;
  while ((await database.query(statement, values)).length === batchRows) {
    if (!(await lifecycle.pause(restMs))) return;
  }
}
