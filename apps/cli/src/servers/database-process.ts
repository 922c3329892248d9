import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { PGlite } from '@electric-sql/pglite';
import { PGLiteSocketServer } from '@electric-sql/pglite-socket';
import { lock } from 'proper-lockfile';
import { serveAsChild } from './child.ts';

export interface DatabaseInput {
  folder: string;
  socket: string;
}

/** PGlite does not lock its folder, and a second instance there loses writes. */
async function lockFolder(folder: string): Promise<() => Promise<void>> {
  // A killed holder's lock goes stale. PGlite blocks this thread while it starts, hence the margin.
  const retries = { retries: 24, factor: 1, minTimeout: 500 };
  return lock(folder, {
    realpath: false,
    stale: 10_000,
    retries,
    onCompromised: () => undefined,
  }).catch(() => {
    throw new Error(
      `Another gangway dev is using ${folder}. Stop it, or pass a different --data folder.`,
    );
  });
}

/** A first start that is interrupted must not leave half a database behind. */
async function create(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  await rm(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  await rename(draft, folder);
}

/** Parse, Bind, Describe, Execute, Close and Flush: the messages that leave a query unfinished. */
const unfinishing = new Set(Buffer.from('PBDECH'));

/**
 * The socket server keeps to one connection only during a transaction, so another's Parse could come
 * between a Parse and its Bind. This view counts an unfinished query as a transaction too.
 */
function withWholeQueries(db: PGlite): PGlite {
  let unfinished = false;
  const view: Pick<
    PGlite,
    'waitReady' | 'isInTransaction' | 'runExclusive' | 'exec' | 'execProtocolRawStream'
  > = {
    waitReady: db.waitReady,
    isInTransaction: () => unfinished || db.isInTransaction(),
    runExclusive: (work) => db.runExclusive(work),
    // The rollback after a connection has gone.
    exec: (query) => {
      unfinished = false;
      return db.exec(query);
    },
    execProtocolRawStream: (message, options) => {
      unfinished = unfinishing.has(message[0]!);
      return db.execProtocolRawStream(message, options);
    },
  };
  return view as PGlite;
}

serveAsChild<DatabaseInput>(async ({ folder, socket }, shutdown) => {
  shutdown.add(await lockFolder(folder));
  if (!existsSync(folder)) await create(folder);
  const db = await PGlite.create(folder);
  shutdown.add(() => db.close());
  // PGlite has one session, and hangs for good if a time limit ends it.
  await db.exec('SET gangway.idle_transaction_limit = 0');
  const server = new PGLiteSocketServer({
    db: withWholeQueries(db),
    path: socket,
    maxConnections: 32,
  });
  await server.start();
  shutdown.add(() => server.stop());
});
