import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdirSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { eventually } from './eventually.ts';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const gangwayBin = join(root, 'bin/gangway.js');

/** The environment without any setting of the person who runs the tests. */
export function cleanEnv(): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(process.env).filter(([key]) => !key.startsWith('GANGWAY_')),
  );
}

/** One server, started as an operator would start it. */
export class ServerProcess {
  readonly url: string;
  readonly logFile: string;
  readonly role: 'control-plane' | 'runtime';
  readonly env: Record<string, string>;
  private child?: ChildProcess;

  constructor(role: 'control-plane' | 'runtime', port: number, env: Record<string, string>) {
    this.role = role;
    this.url = `http://127.0.0.1:${port}`;
    this.env = {
      ...env,
      [role === 'runtime' ? 'GANGWAY_RUNTIME_PORT' : 'GANGWAY_PORT']: String(port),
    };
    mkdirSync(join(root, 'test-results/logs'), { recursive: true });
    this.logFile = join(root, `test-results/logs/${Date.now()}-${role}-${port}.log`);
  }

  get pid(): number {
    return this.child!.pid!;
  }

  /** Waits until it is ready. `env` is added to the variables that it last started with. */
  async start(env: Record<string, string> = {}): Promise<void> {
    const log = openSync(this.logFile, 'a');
    const child = spawn(process.execPath, [gangwayBin, this.role], {
      env: { ...cleanEnv(), ...Object.assign(this.env, env) },
      stdio: ['ignore', log, log, 'ipc'],
    });
    closeSync(log);
    this.child = child;
    const ready = await eventually(
      async () => {
        if (!this.running) return false;
        const reply = await fetch(`${this.url}/readyz`);
        if (!reply.ok) throw new Error(`The ${this.role} is not ready: ${await reply.text()}`);
        return true;
      },
      { timeoutMs: 90_000, intervalMs: 100 },
    );
    if (!ready) throw new Error(`The ${this.role} did not start:\n${this.logs()}`);
  }

  /** Sends a signal, and waits for the exit unless it is one that pauses or resumes. */
  async kill(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    if (!this.child || !this.running) return;
    this.child.kill(signal);
    if (signal !== 'SIGSTOP' && signal !== 'SIGCONT') await once(this.child, 'exit');
  }

  logs(): string {
    return readFileSync(this.logFile, 'utf8');
  }

  private get running(): boolean {
    return this.child?.exitCode === null && this.child.signalCode === null;
  }
}
