import type { Database } from './database.ts';

/** For a quick statement of many subqueries, which PostgreSQL overprices and would spend seconds compiling. */
export function withoutJit<Result>(
  database: Database,
  read: () => Promise<Result>,
): Promise<Result> {
  return database.transaction(async () => {
    await database.query('SET LOCAL jit = off');
    return read();
  });
}
