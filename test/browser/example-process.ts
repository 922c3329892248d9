import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { reservePort } from '../../dist/apps/cli/src/servers/free-port.js';
import { cleanEnv, root } from '../harness/index.ts';

/** Runs a script of examples/ with no real model, until it prints a line that matches `ready`. */
export async function runExample(
  script: string,
  args: string[],
  ready: RegExp,
  env: Record<string, string> = {},
) {
  const child = fork(join(root, 'examples', script), args, {
    env: { ...cleanEnv(), ANTHROPIC_API_KEY: '', OPENAI_API_KEY: '', NO_COLOR: '1', ...env },
    execArgv: [],
    silent: true,
  });
  let errors = '';
  child.stderr!.on('data', (chunk) => (errors += chunk));
  const exited = once(child, 'exit');

  async function stop() {
    child.kill('SIGTERM');
    await exited;
  }

  for await (const line of createInterface(child.stdout!)) {
    const [url] = ready.exec(line) ?? [];
    if (url) return { url, stop };
  }
  throw new Error(`examples/${script} ended before it was ready:\n${errors}`);
}

/** Keeps other tests' servers off the port that a stopped quickstart's tracker will come back to. */
export const keepTrackerPort = (data: string) =>
  reservePort(JSON.parse(readFileSync(join(data, 'ports.json'), 'utf8')).tracker);
