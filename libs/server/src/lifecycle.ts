import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { log } from './log.ts';

/** Says what keeps a server from serving, or nothing when all is well. */
type ReadinessCheck = () => string | undefined;

/** A server's background work and readiness. Stopping waits for the work that is under way. */
export class Lifecycle {
  private readonly stopper = new AbortController();
  private readonly work = new Set<Promise<void>>();
  private readonly checks: ReadinessCheck[] = [];

  /** Aborts when the server begins to stop. */
  readonly stopping = this.stopper.signal;

  constructor() {
    setMaxListeners(0, this.stopping);
  }

  /** Runs a task that no caller waits for. A failure is logged. */
  spawn(name: string, task: () => Promise<unknown>): void {
    const running = task()
      .then(
        () => undefined,
        (err: unknown) => log.warn({ err, task: name }, 'A background task failed'),
      )
      .finally(() => this.work.delete(running));
    this.work.add(running);
  }

  /** Runs a task now, and again a pause after each end, until the server stops. */
  every(name: string, pauseMs: number, task: () => Promise<unknown>): void {
    this.spawn(name, async () => {
      let failing = false;
      do {
        try {
          await task();
          failing = false;
        } catch (err) {
          if (!failing) log.warn({ err, task: name }, 'A background task began to fail');
          failing = true;
        }
      } while (await this.pause(pauseMs));
    });
  }

  /** Waits, and says whether the server is still running. */
  pause(ms: number): Promise<boolean> {
    return sleep(ms, true, { signal: this.stopping }).catch(() => false);
  }

  readyWhen(check: ReadinessCheck): void {
    this.checks.push(check);
  }

  obstacles(): string[] {
    if (this.stopping.aborted) return ['The server is stopping.'];
    return this.checks.map((check) => check()).filter((obstacle) => obstacle !== undefined);
  }

  async stop(): Promise<void> {
    this.stopper.abort();
    while (this.work.size) await Promise.all(this.work);
  }
}
