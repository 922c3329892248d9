import type { ServerResponse } from 'node:http';
import { internalHeaders } from '#contracts/internal';
import { freePorts } from '../../dist/apps/cli/src/servers/free-port.js';
import { listen } from '../../examples/loopback.ts';
import { oneSecond, startStack } from '../harness/index.ts';
import { forward } from './support.ts';

/** Two runtimes that reach their control plane through a link, which a test can watch and cut. */
export async function startLinkedStack(env: Record<string, string>) {
  const link = {
    blocked: undefined as RegExp | undefined,
    /** A longer body is refused with 413, as a proxy would. */
    maxBodyBytes: Infinity,
    /** So many claims of a run go to a control plane that is stopping. */
    claimsTurnedAway: 0,
    asked: [] as string[],
    refused: [] as string[],
    feeds: new Set<ServerResponse>(),
    /** The operations that an action asks for the second time, once the set-up's changes have arrived. */
    async expectOperations(action: () => Promise<unknown>, expected: string[]) {
      await oneSecond();
      await action();
      link.asked.length = 0;
      await action();
      expect(link.asked.filter((name) => name !== 'runs.renew')).toEqual(expected);
    },
  };
  const proxy = await listen((request, response) => {
    const operation = request.url!.replace('/internal/', '');
    if (link.blocked?.test(operation)) {
      link.refused.push(operation);
      return response.destroy();
    }
    if (Number(request.headers['content-length']) > link.maxBodyBytes) {
      link.refused.push(operation);
      return request.resume().on('end', () => response.writeHead(413).end('<h1>Too large</h1>'));
    }
    if (operation === 'runs.claim' && link.claimsTurnedAway > 0) {
      link.claimsTurnedAway--;
      const error = { code: 'unavailable', message: 'This server is stopping. Try again.' };
      return response
        .writeHead(503, { [internalHeaders.stopping]: 1 })
        .end(JSON.stringify({ error }));
    }
    if (operation === 'feed') link.feeds.add(response);
    else link.asked.push(operation);
    forward(request, response, `http://127.0.0.1:${ports[0]}`);
  });
  const ports = await freePorts(3);
  const stack = await startStack({
    runtimes: 2,
    ports,
    env: { GANGWAY_CONTROL_PLANE_URL: proxy.origin, ...env },
  });
  return { link, stack, close: () => Promise.all([stack.stop(), proxy.close()]) };
}
