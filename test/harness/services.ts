import { type ChildProcess, execFileSync, spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, globSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { freePorts } from '../../dist/apps/cli/src/servers/free-port.js';
import { runSql } from './database.ts';
import { eventually } from './eventually.ts';

/** Finds a program on PATH, or where Debian keeps it. */
export function findProgram(name: string): string {
  const folders = [
    ...globSync('/usr/lib/postgresql/*/bin').sort().reverse(),
    ...(process.env.PATH ?? '').split(delimiter),
    '/usr/sbin',
  ];
  const found = folders.map((folder) => join(folder, name)).find((file) => existsSync(file));
  if (!found) throw new Error(`${name} is not installed. Get it from your system's packages.`);
  return found;
}

export async function acceptsConnections(port: number): Promise<void> {
  const socket = connect(port, '127.0.0.1');
  await once(socket, 'connect').finally(() => socket.destroy());
}

interface ServiceOptions {
  url: string;
  command: string[];
  ready(): Promise<unknown>;
  spawnOptions?: SpawnOptions;
  /** Removed when the service is closed. */
  folder?: string;
  stopSignal?: NodeJS.Signals;
}

/** A real server on loopback that can be stopped and started again on the same port. */
export class Service {
  readonly url: string;
  private readonly options: ServiceOptions;
  private child?: ChildProcess;
  private readonly interrupt = () => void this.child?.kill(this.options.stopSignal ?? 'SIGINT');

  constructor(options: ServiceOptions) {
    this.options = options;
    this.url = options.url;
    process.once('exit', this.interrupt);
  }

  get pid(): number {
    return this.child!.pid!;
  }

  async start(): Promise<this> {
    const [program, ...args] = this.options.command;
    this.child = spawn(program, args, { stdio: 'ignore', ...this.options.spawnOptions });
    await eventually(this.options.ready, { timeoutMs: 60_000 });
    return this;
  }

  /** SIGINT is a clean, quick stop. To PostgreSQL, SIGQUIT is a crash. */
  async stop(signal = this.options.stopSignal ?? 'SIGINT'): Promise<void> {
    const { child } = this;
    if (child?.exitCode === null && child.signalCode === null && child.kill(signal))
      await once(child, 'exit');
  }

  async close(): Promise<void> {
    await this.stop();
    process.off('exit', this.interrupt);
    if (this.options.folder) rmSync(this.options.folder, { recursive: true, force: true });
  }
}

/** PostgreSQL refuses to run as root. */
function unprivileged(): { uid?: number; gid?: number } {
  if (process.getuid?.() !== 0) return {};
  const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

/** A new folder for a service's files, and the options that run a program as its owner. */
export function serviceFolder(name: string): { uid?: number; gid?: number; cwd: string } {
  const folder = mkdtempSync(join(tmpdir(), `gangway-${name}-`));
  const { uid, gid } = unprivileged();
  if (uid !== undefined && gid !== undefined) chownSync(folder, uid, gid);
  return { uid, gid, cwd: folder };
}

/** A fresh PostgreSQL with its default durability, unless `settings` says otherwise. */
export async function startPostgres(settings: Record<string, string> = {}): Promise<Service> {
  const spawnOptions = serviceFolder('postgres');
  const init = [
    '--pgdata',
    spawnOptions.cwd,
    '--username',
    'postgres',
    '--auth',
    'trust',
    '--encoding',
    'UTF8',
    '--no-sync',
  ];
  execFileSync(findProgram('initdb'), init, spawnOptions);
  return servePostgres(spawnOptions, settings);
}

/** Runs PostgreSQL on the data in a `serviceFolder`. */
export async function servePostgres(
  spawnOptions: ReturnType<typeof serviceFolder>,
  settings: Record<string, string> = {},
): Promise<Service> {
  const folder = spawnOptions.cwd;
  const [port] = await freePorts(1);
  const all = {
    listen_addresses: '127.0.0.1',
    port,
    unix_socket_directories: '',
    max_connections: 200,
    ...settings,
  };
  const flags = Object.entries(all).flatMap(([name, value]) => ['-c', `${name}=${value}`]);
  const url = `postgres://postgres@127.0.0.1:${port}/postgres`;
  const command = [findProgram('postgres'), '-D', folder, ...flags];
  return new Service({
    url,
    command,
    folder,
    spawnOptions,
    ready: () => runSql(url, 'SELECT'),
  }).start();
}

/** PgBouncer in transaction mode. Its `url` is `databaseUrl` by way of it. */
export async function startPgBouncer(databaseUrl: string): Promise<Service> {
  const spawnOptions = serviceFolder('pgbouncer');
  const folder = spawnOptions.cwd;
  const [port] = await freePorts(1);
  const url = new URL(databaseUrl);
  const password = url.password && `password=${url.password}`;
  writeFileSync(
    join(folder, 'pgbouncer.ini'),
    `[databases]
* = host=${url.hostname} port=${url.port || 5432} user=${url.username} ${password}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
server_login_retry = 1
`,
  );
  url.host = `127.0.0.1:${port}`;
  return new Service({
    url: url.href,
    command: [findProgram('pgbouncer'), 'pgbouncer.ini'],
    folder,
    spawnOptions,
    ready: () => acceptsConnections(port),
    // On SIGINT it would wait for its clients' transactions.
    stopSignal: 'SIGTERM',
  }).start();
}

export async function startRedis(): Promise<Service> {
  const [port] = await freePorts(1);
  const command = [
    findProgram('redis-server'),
    '--bind',
    '127.0.0.1',
    '--port',
    String(port),
    '--save',
    '',
  ];
  return new Service({
    url: `redis://127.0.0.1:${port}`,
    command,
    ready: () => acceptsConnections(port),
  }).start();
}
