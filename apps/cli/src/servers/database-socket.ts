import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, win32 } from 'node:path';

export interface DatabaseSocket {
  /** For `pg`, which takes a host that starts with a slash for the socket's folder. */
  host: string;
  /** Where the server listens. */
  path: string;
  remove(): Promise<void>;
}

const socketName = '.s.PGSQL.5432';

/** Any password logs in to the embedded database, so it listens where only this user can reach it. */
export async function makeDatabaseSocket(platform = process.platform): Promise<DatabaseSocket> {
  if (platform === 'win32') {
    // Node has named pipes there, to which other users cannot write. Windows reads either slash.
    const host = `//./pipe/gangway-${randomUUID()}`;
    return { host, path: win32.join(host, socketName), remove: async () => undefined };
  }
  // A socket's path must be short.
  const host = await mkdtemp(join(tmpdir(), 'gangway-'));
  return {
    host,
    path: join(host, socketName),
    remove: () => rm(host, { recursive: true, force: true }),
  };
}
