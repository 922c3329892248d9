import { request as forward } from 'node:http';
import { listen } from '../../examples/loopback.ts';

/**
 * `cut` breaks each connection. `stalled` lets requests arrive but carries nothing back, and leaves
 * the connection open.
 */
type Condition = 'up' | 'cut' | 'stalled';

/** An HTTP proxy for a browser, which leads to these origins alone and fails on request. */
export async function startNetwork(origins: string[]) {
  let condition: Condition = 'up';
  const open = new Set<{ cut(): void; stall(): void }>();
  const server = await listen((request, response) => {
    const { url, method, headers } = request;
    if (condition === 'cut' || !origins.includes(URL.parse(url)?.origin)) return response.destroy();
    // A preflight is let through, so that what it announces is sent.
    let stalled = condition === 'stalled' && method !== 'OPTIONS';
    const onward = forward(url, { method, headers, agent: false }, (reply) => {
      if (!stalled) response.writeHead(reply.statusCode, reply.headers).flushHeaders();
      reply.on('data', (bytes) => stalled || response.write(bytes));
      reply.on('end', () => stalled || response.end());
    });
    const exchange = { cut: () => response.destroy(), stall: () => (stalled = true) };
    open.add(exchange);
    response.on('close', () => (open.delete(exchange), onward.destroy()));
    request.pipe(onward.on('error', exchange.cut));
  });
  return {
    url: server.origin,
    cut() {
      condition = 'cut';
      for (const exchange of open) exchange.cut();
    },
    stall() {
      condition = 'stalled';
      for (const exchange of open) exchange.stall();
    },
    /** New requests work. Those that were stalled stay silent, as after a change of network. */
    restore() {
      condition = 'up';
    },
    close: server.close,
  };
}
