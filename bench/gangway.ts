import {
  createProject,
  eventually,
  type Files,
  type OwnStack,
  startStack,
  type TestProject,
  type TestUser,
} from '../test/harness/index.ts';
import { startPostgres, startRedis } from '../test/harness/services.ts';
import { repeat } from './measure.ts';
import { serve } from './processes.ts';
import { serverPath, type WireFormat, workload } from './upstream/workload.ts';

export interface Gangway {
  stack: OwnStack;
  /** The origin of the model and the MCP server. */
  upstream: string;
  /** The process of the runtime. */
  runtime: number[];
  /** That, and those of the control plane and the databases. */
  allIn: number[];
}

interface GangwayOptions {
  /** A key and a certificate for the upstream. */
  pem?: string;
  postgres?: Record<string, string>;
  env?: Record<string, string>;
}

/** Rates are counted as ever, but one user of a benchmark stands for many. */
const limits = {
  GANGWAY_LIMITS_USER_MESSAGES_PER_MINUTE: '1000000',
  GANGWAY_LIMITS_USER_CALLS_PER_MINUTE: '1000000',
};

/** One control plane and one runtime, as in production, on a PostgreSQL and a Redis of their own. */
export async function startGangway(
  cleanup: AsyncDisposableStack,
  { pem = '', postgres: settings, env }: GangwayOptions = {},
): Promise<Gangway> {
  const { url: upstream } = await serve(cleanup, 'upstream/serve.ts', pem);
  const postgres = await startPostgres(settings);
  cleanup.defer(() => postgres.close());
  const redis = await startRedis();
  cleanup.defer(() => redis.close());
  const stack = await startStack({
    database: { settings: { database_url: postgres.url }, drop: () => postgres.close() },
    env: { GANGWAY_REDIS_URL: redis.url, NODE_ENV: 'production', ...limits, ...env },
  });
  cleanup.defer(stack.stop);
  const { runtime, controlPlane } = stack;
  return {
    stack,
    upstream,
    get runtime() {
      return [runtime.pid];
    },
    get allIn() {
      return [runtime.pid, controlPlane.pid, postgres.pid, redis.pid];
    },
  };
}

interface ProjectOptions {
  format?: WireFormat;
  revision?: string;
  tools?: number;
  /** `all` unless it is given, since that is what the peers do. */
  toolLoading?: 'auto' | 'all';
  /** How many `exclude` rules the connector has. */
  rules?: number;
}

/** A connector with a credential and a policy. */
export function connectorFile(url: string, rules = 1): string {
  const exclude = Array.from({ length: rules }, (_, n) => ({
    if: n === 0 ? '{{ not .user.admin }}' : `'{{ .user.domain }}' != 'partner-${n}.example'`,
    names: [`drop_${n}_*`],
  }));
  const access = "'{{ .user.domain }}' == 'example.com'";
  // The guard still follows each call. Like the peers, it has nobody to ask.
  const security = { access, exclude, after_untrusted: 'allow' };
  return JSON.stringify({ driver: 'mcp', url, auth: 'token', token: 'bench', security });
}

export function projectFiles(
  { upstream }: Gangway,
  {
    format = 'openai_compatible',
    revision,
    tools,
    rules,
    toolLoading = 'all',
  }: ProjectOptions = {},
): Files {
  return {
    'models/default.yaml': `{ provider: ${format}, model: bench, base_url: "${upstream}/v1", api_key: bench, context_tokens: 1000000 }`,
    'connectors/records.yaml': connectorFile(upstream + serverPath(tools, revision), rules),
    'agents/analyst.yaml': `tools: [/mcp/records/*]\ntool_loading: ${toolLoading}`,
    'mcp_servers/records.yaml': 'tools: [/mcp/records/*]',
  };
}

let userCount = 0;

export function newUser(project: TestProject): Promise<TestUser> {
  const name = `user-${userCount++}`;
  return project.user(name, { email: `${name}@example.com` }, { ttl: 3600 });
}

export interface Tenant {
  project: TestProject;
  users: TestUser[];
}

/** A new organisation, once its tools are listed. */
export async function createTenant(
  gangway: Gangway,
  count: number,
  options: ProjectOptions = {},
  files: Files = {},
): Promise<Tenant> {
  const { stack } = gangway;
  const project = await createProject({ ...projectFiles(gangway, options), ...files }, { stack });
  const users: TestUser[] = [];
  await repeat(count, 8, async () => void users.push(await newUser(project)));
  await eventually(async () => {
    const { length } = (await users[0]!.tools('analyst')).tools;
    if (length !== (options.tools ?? workload.tools)) throw new Error(`It listed ${length} tools.`);
  });
  return { project, users };
}

/** A usage query files every audit record that is waiting, so none of that work goes uncounted. */
export async function fileAudit(project: TestProject): Promise<void> {
  await project.graphql('query ($project: String!) { usage(project: $project) { calls } }');
}
