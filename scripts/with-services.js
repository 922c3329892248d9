// Runs a command with a fresh PostgreSQL and Redis on loopback, which the tests then use.
import { childEnv, onRecentNode, rerunOnNode24, run } from '../bin/node24.js';

if (!onRecentNode) await rerunOnNode24();
// The harness imports built code.
const built = await run(process.execPath, ['bin/task.js', 'build'], { env: childEnv() });
if (built) process.exit(built);
const { startPostgres, startRedis } = await import('../test/harness/services.ts');

const [postgres, redis] = await Promise.all([startPostgres({ fsync: 'off' }), startRedis()]);
const env = {
  ...childEnv(),
  GANGWAY_TEST_DATABASE_URL: postgres.url,
  GANGWAY_TEST_REDIS_URL: redis.url,
};
const [command, ...args] = process.argv.slice(2);
const code = await run(command, args, { env });
await Promise.all([postgres.close(), redis.close()]);
process.exit(code);
