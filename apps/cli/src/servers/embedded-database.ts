import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Settings } from '#server/settings';
import { forkChild } from './child.ts';
import type { DatabaseInput } from './database-process.ts';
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
  // Any password logs in, so the socket sits in a private folder. Its path must also be short.
  const sockets = await mkdtemp(join(tmpdir(), 'gangway-'));
  shutdown.add(() => rm(sockets, { recursive: true, force: true }));
  const input: DatabaseInput = { folder, socket: join(sockets, '.s.PGSQL.5432') };
  await forkChild('database', shutdown).start(input);
  return {
    database_url: `postgres://postgres@localhost/postgres?host=${encodeURIComponent(sockets)}`,
    // All connections share one session.
    database_pool: 1,
    database_prepared_statements: false,
  };
}
