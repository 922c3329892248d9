import { startPostgres, startRedis } from '../test/harness/services.ts';
import { type OwnStack, startStack } from '../test/harness/stack.ts';

export interface Gangway {
  stack: OwnStack;
  /** The rows of a `Contender`. */
  rows: Record<string, number[]>;
}

export const runtimeRow = 'Gangway runtime';
export const allInRow = 'Gangway, with control plane and databases';

/** One control plane and one runtime, as in production, on a PostgreSQL and a Redis of their own. */
export async function startGangway(cleanup: AsyncDisposableStack): Promise<Gangway> {
  const postgres = await startPostgres();
  cleanup.defer(() => postgres.close());
  const redis = await startRedis();
  cleanup.defer(() => redis.close());
  const stack = await startStack({
    database: { settings: { database_url: postgres.url }, drop: () => postgres.close() },
    env: { GANGWAY_REDIS_URL: redis.url, NODE_ENV: 'production' },
  });
  cleanup.defer(stack.stop);
  const { runtime, controlPlane } = stack;
  const all = [runtime.pid, controlPlane.pid, postgres.pid, redis.pid];
  return { stack, rows: { [runtimeRow]: [runtime.pid], [allInRow]: all } };
}
