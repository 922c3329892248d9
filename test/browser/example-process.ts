import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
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
