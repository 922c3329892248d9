import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';

/** A proxy that passes nothing on, and keeps the first line of each request. */
export async function startDeadEnd() {
  const requests: string[] = [];
  const server = createServer((socket) =>
    socket.once('data', (request) => {
      requests.push(String(request).split('\r\n')[0]!);
      socket.destroy();
    }),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const proxies = { HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: '127.0.0.1' };
  return { proxies, requests, close: () => server.close() };
}
