import type { Lifecycle } from '#server';
import type { Database } from './database.ts';

const batchRows = 1000;
const restMs = 20;

interface Sweeper {
  database: Database;
  lifecycle: Lifecycle;
}

/**
 * Deletes the rows that `select` finds, a batch at a time so that no lock is held for long.
 * `select` gives the `ctid` of rows of `table`, which it must call `doomed`.
 */
export function sweep(
  sweeper: Sweeper,
  table: string,
  select: string,
  named: object = {},
): Promise<void> {
  const remove = (batch: string): string =>
    `DELETE FROM ${table} WHERE ctid = ANY (ARRAY(${batch})) RETURNING true`;
  return sweepWith(sweeper, remove, select, named);
}

/** As `sweep`, with another statement for a batch. It gives a row for each that it has dealt with. */
export async function sweepWith(
  { database, lifecycle }: Sweeper,
  remove: (batch: string) => string,
  select: string,
  named: object,
): Promise<void> {
  const statement = remove(`${select} LIMIT ${batchRows} FOR UPDATE OF doomed SKIP LOCKED`);
  while ((await database.query(statement, named)).length === batchRows) {
    if (!(await lifecycle.pause(restMs))) return;
  }
}
