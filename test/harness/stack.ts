import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { freePorts } from '../../dist/apps/cli/src/servers/free-port.js';
import { createDatabase, runSql, type TestDatabase } from './database.ts';
import { ServerProcess } from './server-process.ts';

interface Node {
  url: string;
  logs(): string;
}

/** Running servers, as far as a test that does not own them may go. */
export interface Stack {
  controlPlane: Node;
  runtime: Node;
  /** The `GANGWAY_*` variables of its control plane, for an operator's command. */
  env: Record<string, string>;
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  sql(text: string, values?: unknown[]): Promise<any[]>;
}

export interface OwnStack extends Stack {
  controlPlane: ServerProcess;
  runtime: ServerProcess;
  controlPlanes: ServerProcess[];
  runtimes: ServerProcess[];
  stop(): Promise<void>;
}

export interface StackOptions {
  controlPlanes?: number;
  runtimes?: number;
  env?: Record<string, string>;
  /** The control planes' ports, then the runtimes'. */
  ports?: number[];
  /** An existing database, which the caller drops. */
  database?: TestDatabase;
}

/** Starts servers on a database of their own. Runtime n talks to control plane n, or to the first. */
export async function startStack(options: StackOptions = {}): Promise<OwnStack> {
  const { controlPlanes: planeCount = 1, runtimes: runtimeCount = 1 } = options;
  const database = options.database ?? (await createDatabase());
  const ports: number[] = options.ports ?? (await freePorts(planeCount + runtimeCount));
  const common = {
    GANGWAY_PUBLIC_URL: `http://127.0.0.1:${ports[0]}`,
    GANGWAY_RUNTIME_URL: `http://127.0.0.1:${ports[planeCount]}`,
    GANGWAY_RUNTIME_TOKEN: randomBytes(24).toString('hex'),
    GANGWAY_MCP_CLIENT_ALLOW_PRIVATE_ADDRESSES: 'true',
    ...options.env,
  };
  const stored = Object.entries(database.settings).map(([key, value]) => [
    `GANGWAY_${key.toUpperCase()}`,
    String(value),
  ]);
  const env = {
    ...Object.fromEntries(stored),
    GANGWAY_MASTER_KEY: randomBytes(32).toString('base64'),
    GANGWAY_REDIS_URL: process.env.GANGWAY_TEST_REDIS_URL ?? '',
    ...common,
  };
  const controlPlanes = ports
    .slice(0, planeCount)
    .map((port) => new ServerProcess('control-plane', port, env));
  const runtimes = ports.slice(planeCount).map((port, index) => {
    const { url } = controlPlanes[index] ?? controlPlanes[0];
    return new ServerProcess('runtime', port, { GANGWAY_CONTROL_PLANE_URL: url, ...common });
  });
  const nodes = [...controlPlanes, ...runtimes];
  const stop = async () => {
    await Promise.all(nodes.map((node) => node.kill('SIGKILL')));
    if (!options.database) await database.drop();
  };
  await Promise.all(nodes.map((node) => node.start())).catch(async (error) => {
    await stop();
    throw error;
  });
  const sql = (text: string, values?: unknown[]) => runSql(env.GANGWAY_DATABASE_URL, text, values);
  return {
    controlPlane: controlPlanes[0],
    runtime: runtimes[0],
    controlPlanes,
    runtimes,
    env,
    sql,
    stop,
  };
}

/** The stack that the whole suite shares. Each test works in an organisation of its own there. */
export function sharedStack(): Stack {
  const { env, controlPlane, runtime } = JSON.parse(process.env.GANGWAY_TEST_STACK!);
  const node = ({ url, logFile }) => ({ url, logs: () => readFileSync(logFile, 'utf8') });
  return {
    env,
    controlPlane: node(controlPlane),
    runtime: node(runtime),
    sql: (text, values) => runSql(env.GANGWAY_DATABASE_URL, text, values),
  };
}
