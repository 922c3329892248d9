import type { ServerResponse } from 'node:http';
import { freePorts } from '../../dist/apps/cli/src/servers/free-port.js';
import { listen } from '../../examples/loopback.ts';
import { eventually, startStack } from '../harness/index.ts';
import { forward } from './support.ts';

/** Two runtimes that reach their control plane through a link, which a test can watch and cut. */
export async function startLinkedStack(env: Record<string, string>) {
  const link = {
    blocked: undefined as RegExp | undefined,
    /** A longer body is refused with 413, as a proxy would. */
    maxBodyBytes: Infinity,
    asked: [] as string[],
    refused: [] as string[],
    feeds: new Set<ServerResponse>(),
    /** The operations that an action asks for, once late changes from the set-up have passed. */
    expectOperations: (action: () => Promise<unknown>, expected: string[]) =>
      eventually(
        async () => {
          link.asked.length = 0;
          await action();
          expect(link.asked.filter((name) => name !== 'runs.renew')).toEqual(expected);
        },
        { intervalMs: 250 },
      ),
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
