import {
  createProject,
  eventually,
  type OwnStack,
  startStack,
  type TestUser,
} from '../test/harness/index.ts';
import { startPostgres, startRedis } from '../test/harness/services.ts';
import { chatServerPath, type WireFormat, workload } from './upstream/workload.ts';

export interface Gangway {
  stack: OwnStack;
  /** The process of the runtime. */
  runtime: number[];
  /** That, and those of the control plane and the databases. */
  allIn: number[];
}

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
  return {
    stack,
    runtime: [runtime.pid],
    allIn: [runtime.pid, controlPlane.pid, postgres.pid, redis.pid],
  };
}

interface ProjectOptions {
  upstream: string;
  users: number;
  format?: WireFormat;
  serverPath?: string;
}

/** A new project whose connector has a credential and a policy, and its users. */
export async function createUsers(
  { stack }: Gangway,
  {
    upstream,
    users: count,
    format = 'openai_compatible',
    serverPath = chatServerPath,
  }: ProjectOptions,
): Promise<TestUser[]> {
  const files = {
    'models/default.yaml': `{ provider: ${format}, model: bench, base_url: "${upstream}/v1", api_key: bench }`,
    'connectors/records.yaml': `
      driver: mcp
      url: ${upstream}${serverPath}
      auth: token
      token: bench
      security:
        access: "'{{ .user.domain }}' == 'example.com'"
        exclude: [{ if: "{{ not .user.admin }}", names: [drop_*] }]`,
    'agents/analyst.yaml': 'tools: [/mcp/records/*]',
    'mcp_servers/records.yaml': 'tools: [/mcp/records/*]',
  };
  const project = await createProject(files, { stack });
  const users: TestUser[] = [];
  for (let n = 0; n < count; n++) {
    users.push(await project.user(`user-${n}`, { email: `user-${n}@example.com` }, { ttl: 3600 }));
  }
  await eventually(async () => {
    const { tools } = await users[0]!.tools('analyst');
    if (tools.length !== workload.tools) throw new Error(`Gangway listed ${tools.length} tools.`);
  });
  return users;
}
