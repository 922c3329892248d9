import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  closeSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { freePorts } from '../../dist/apps/cli/src/servers/free-port.js';
import { eventually, root } from '../harness/index.ts';
import { startDeadEnd } from '../servers/dead-end.ts';

interface Launch {
  args: (string | number)[];
  env?: Record<string, string>;
  /** Files for its working folder, which is also its home. */
  files?: Record<string, string>;
  /** A path that answers 200 once it is ready. */
  readyPath: string;
}

/**
 * Starts someone else's server on a free port. It gets none of the variables or files of the person
 * who runs the tests. Its HTTP proxy is a dead end, and `close` fails if it tried to use that.
 */
export async function startOutsideServer(
  command: string,
  launch: (port: number, home: string) => Launch,
) {
  const [port] = await freePorts(1);
  const origin = `http://127.0.0.1:${port}`;
  const home = mkdtempSync(join(tmpdir(), 'gangway-'));
  const { args, env, files = {}, readyPath } = launch(port, home);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(home, name), text);
  const deadEnd = await startDeadEnd();
  const options = { cwd: home, env: { ...env, ...deadEnd.proxies, HOME: home } };

  mkdirSync(join(root, 'test-results/logs'), { recursive: true });
  const logFile = join(root, `test-results/logs/${Date.now()}-${basename(command)}.log`);
  const log = openSync(logFile, 'a');
  const child = spawn(command, args.map(String), { ...options, stdio: ['ignore', log, log] });
  closeSync(log);
  const exited = once(child, 'exit');
  const logs = () => readFileSync(logFile, 'utf8');

  async function close() {
    child.kill('SIGTERM');
    await exited;
    deadEnd.close();
    rmSync(home, { recursive: true });
    assert.deepEqual(deadEnd.requests, []);
  }

  async function isReady() {
    if (child.exitCode !== null) return false;
    assert.equal((await fetch(origin + readyPath)).status, 200);
    return true;
  }

  if (await eventually(isReady, { timeoutMs: 240_000, intervalMs: 200 }).catch(() => false)) {
    return { origin, url: `${origin}/v1`, pid: child.pid!, options, logs, close };
  }
  await close();
  throw new Error(`${basename(command)} did not start:\n${logs()}`);
}
