import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePorts } from '../../dist/apps/cli/src/servers/free-port.js';
import { startDatabaseLink } from '../harness/database-link.ts';
import { runSql } from '../harness/database.ts';
import { createDatabase, eventually, type OwnStack, startStack } from '../harness/index.ts';
import {
  acceptsConnections,
  findProgram,
  Service,
  startPgBouncer,
  startPostgres,
  startRedis,
} from '../harness/services.ts';

/** Round robin with nothing sticky. A request is tried again only if no connection was made. */
function startProxy(pools: { port: number; members: number[] }[]): Promise<Service> {
  const folder = mkdtempSync(join(tmpdir(), 'gangway-proxy-'));
  const listeners = pools.map(
    ({ port, members }) => `
listen pool${port}
  bind 127.0.0.1:${port}
${members.map((member) => `  server node${member} 127.0.0.1:${member} check inter 500ms fall 2 rise 1`).join('\n')}`,
  );
  const config = `
global
  nbthread 1
defaults
  mode http
  balance roundrobin
  option httpchk GET /readyz
  option redispatch 1
  retry-on conn-failure
  retries 3
  timeout connect 1s
  timeout check 2s
  timeout client 120s
  timeout server 120s
${listeners.join('\n')}
`;
  writeFileSync(join(folder, 'haproxy.cfg'), config);
  const command = [findProgram('haproxy'), '-db', '-f', join(folder, 'haproxy.cfg')];
  return new Service({
    url: '',
    command,
    folder,
    ready: () => acceptsConnections(pools[0].port),
  }).start();
}

export interface Cluster {
  stack: OwnStack;
  postgres: Service;
  redis: Service;
  /** As a failover does: open connections to the database go silent, and new ones work. */
  silenceDatabase(): void;
  /** Waits until every node is ready, and the proxy sends requests to them. */
  healthy(): Promise<void>;
  close(): Promise<void>;
}

/** Two control planes and two runtimes, with a proxy between them and PgBouncer before the database. */
export async function startCluster(env: Record<string, string>): Promise<Cluster> {
  const [postgres, redis, ports] = await Promise.all([startPostgres(), startRedis(), freePorts(6)]);
  const [front, runtimeFront, ...nodePorts] = ports;
  const proxy = await startProxy([
    { port: front, members: nodePorts.slice(0, 2) },
    { port: runtimeFront, members: nodePorts.slice(2) },
  ]);
  const urls = [front, runtimeFront].map((port) => `http://127.0.0.1:${port}`);
  const { settings, drop } = await createDatabase(postgres.url);
  const link = await startDatabaseLink(settings.database_url);
  const pooler = await startPgBouncer(link.url);
  const own = await startStack({
    controlPlanes: 2,
    runtimes: 2,
    ports: nodePorts,
    database: { settings: { database_url: pooler.url, database_prepared_statements: false }, drop },
    env: {
      GANGWAY_PUBLIC_URL: urls[0],
      GANGWAY_CONTROL_PLANE_URL: urls[0],
      GANGWAY_RUNTIME_URL: urls[1],
      GANGWAY_REDIS_URL: redis.url,
      // Shorter than a flow, so that one which is not handed on is cut.
      GANGWAY_DRAIN_SECONDS: '8',
      ...env,
    },
  });
  const healthy = () =>
    eventually(
      async () => {
        for (const url of [...nodePorts.map((port) => `http://127.0.0.1:${port}`), ...urls]) {
          const reply = await fetch(`${url}/readyz`, { signal: AbortSignal.timeout(2000) });
          if (!reply.ok) throw new Error(`${url} is not ready: ${await reply.text()}`);
        }
      },
      { timeoutMs: 60_000, intervalMs: 250 },
    );
  await healthy();
  return {
    stack: {
      ...own,
      controlPlane: Object.create(own.controlPlane, { url: { value: urls[0] } }),
      sql: (text, values) => runSql(settings.database_url, text, values),
    },
    postgres,
    redis,
    silenceDatabase: link.silence,
    healthy,
    async close() {
      await own.stop();
      await Promise.all([proxy, redis, pooler, link, postgres].map((service) => service.close()));
    },
  };
}
