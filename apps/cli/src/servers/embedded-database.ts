import type { Settings } from '#server/settings';
import { forkChild } from './child.ts';
import type { DatabaseInput } from './database-process.ts';
import { makeDatabaseSocket } from './database-socket.ts';
import type { Shutdown } from './shutdown.ts';

export type DatabaseSettings = Pick<
  Settings,
  'database_url' | 'database_pool' | 'database_prepared_statements'
>;

/** Runs PGlite on a folder, in a process of its own because it blocks its event loop. */
export async function startEmbeddedDatabase(
  folder: string,
  shutdown: Pick<Shutdown, 'add' | 'exit'>,
): Promise<DatabaseSettings> {
  const { host, path, remove } = await makeDatabaseSocket();
  shutdown.add(remove);
  const input: DatabaseInput = { folder, socket: path };
  await forkChild('database', shutdown).start(input);
  return {
    database_url: `postgres://postgres@localhost/postgres?host=${encodeURIComponent(host)}`,
    // All connections share one session.
    database_pool: 1,
    database_prepared_statements: false,
  };
}
