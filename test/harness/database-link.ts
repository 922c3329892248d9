import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** A network path to a database that can fail as a failover does: with no word to either side. */
export async function startDatabaseLink(databaseUrl: string) {
  let target = new URL(databaseUrl);
  const sockets = new Set<Socket>();
  const server = createServer((client) => {
    const database = connect(Number(target.port || 5432), target.hostname);
    for (const [from, to] of [
      [client, database],
      [database, client],
    ]) {
      sockets.add(from.setNoDelay());
      from.on('error', () => from.isPaused() || to.destroy());
      from.on('close', () => sockets.delete(from)).pipe(to);
    }
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = new URL(databaseUrl);
  url.host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url: url.href,
    /** Open connections stay open and carry nothing more. New ones work, and lead to `nextUrl`. */
    silence(nextUrl = target.href): void {
      for (const socket of sockets) socket.unpipe().pause();
      target = new URL(nextUrl);
    },
    async close(): Promise<void> {
      for (const socket of sockets) socket.destroy();
      await once(server.close(), 'close');
    },
  };
}
