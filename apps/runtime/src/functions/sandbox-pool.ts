import { Worker } from 'node:worker_threads';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { GangwayError, readJson } from '#contracts';
import { log, SETTINGS, type Settings } from '#server';
import type { FunctionBudget } from './function-budget.ts';
import {
  ended,
  type Step,
  type Task,
  type WorkerData,
  type WorkerMessage,
} from './sandbox-messages.ts';

/** One function's sandbox. It stays in the worker where it started. */
export interface Sandbox {
  id: number;
  orgId: string;
  heldBytes: number;
  /** Read when a task gets its thread, since others draw on it while the task is queued. */
  budget?: FunctionBudget;
  thread?: Thread;
}

interface Job extends PromiseWithResolvers<Step> {
  sandbox: Sandbox;
  task: Task;
  queuedAt: number;
}

interface Thread {
  worker: Worker;
  stop: WorkerData['stop'];
  job?: Job;
  busySince: number;
}

const maxThreads = 8;
/** Another thread is started when all the others have been busy for this long. */
const spawnAfterMs = 250;
const maxWaitMs = 30_000;
/** What all sandboxes may hold. Each counts for `baseBytes` beside what it has grown by. */
const maxHeldBytes = 2 ** 30;
const baseBytes = 2 ** 20;

/** Worker threads that run sandboxes. No organisation gets over half of the threads or memory. */
@Injectable()
export class SandboxPool implements OnApplicationShutdown {
  private readonly threads = new Set<Thread>();
  private readonly starts = new Set<Job>();
  private readonly resumes = new Set<Job>();
  private readonly sandboxes = new Set<Sandbox>();
  private recheck?: NodeJS.Timeout;
  private lastId = 0;

  constructor(@Inject(SETTINGS) private readonly settings: Settings) {}

  /** Each needs a `close`. */
  open(orgId: string, budget?: FunctionBudget): Sandbox {
    if (this.isFull(orgId)) throw tooMany();
    const sandbox = { id: ++this.lastId, orgId, heldBytes: 0, budget };
    this.sandboxes.add(sandbox);
    return sandbox;
  }

  /** The signal ends the task as if its CPU time had run out. */
  run(sandbox: Sandbox, task: Task, signal?: AbortSignal): Promise<Step> {
    const job: Job = {
      sandbox,
      task,
      queuedAt: performance.now(),
      ...Promise.withResolvers<Step>(),
    };
    const stop = (): void => {
      if (sandbox.thread?.job === job) Atomics.store(sandbox.thread.stop, 0, 1);
      else this.skip(job);
    };
    signal?.addEventListener('abort', stop);
    this.queueOf(job).add(job);
    if (signal?.aborted) stop();
    this.dispatch();
    return job.promise.finally(() => signal?.removeEventListener('abort', stop));
  }

  close(sandbox: Sandbox): void {
    this.sandboxes.delete(sandbox);
    if (sandbox.thread) post(sandbox.thread, { id: sandbox.id, drop: true });
  }

  async onApplicationShutdown(): Promise<void> {
    clearTimeout(this.recheck);
    this.starts.clear();
    await Promise.all([...this.threads].map(({ worker }) => worker.terminate()));
  }

  private dispatch(): void {
    // A sandbox that has begun can use only its own thread, so it goes before any new one.
    for (const job of this.resumes) {
      const { thread } = job.sandbox;
      if (!thread || !this.threads.has(thread)) this.fail(job, threadLost());
      else if (!thread.job && this.hasShare(job)) this.assign(job, thread);
    }
    for (const job of this.starts) {
      if (performance.now() - job.queuedAt > maxWaitMs) {
        this.fail(job, tooMany());
      } else if (this.hasShare(job)) {
        const thread = this.freeThread();
        if (!thread) break;
        this.assign(job, thread);
      }
    }
    if (this.starts.size && !this.recheck) {
      this.recheck = setTimeout(() => {
        this.recheck = undefined;
        this.dispatch();
      }, spawnAfterMs / 2);
    }
  }

  private queueOf({ task }: Job): Set<Job> {
    return task.type === 'start' ? this.starts : this.resumes;
  }

  private fail(job: Job, error: GangwayError): void {
    this.queueOf(job).delete(job);
    job.reject(error);
  }

  private skip(job: Job): void {
    this.queueOf(job).delete(job);
    job.resolve(ended({ type: 'limit', limit: 'cpu' }));
  }

  private isFull(orgId: string): boolean {
    let all = 0;
    let own = 0;
    for (const other of this.sandboxes) {
      all += baseBytes + other.heldBytes;
      if (other.orgId === orgId) own += baseBytes + other.heldBytes;
    }
    return all >= maxHeldBytes || own >= maxHeldBytes / 2;
  }

  /** Charges a step to its sandbox. One that has grown past the room that is left may not wait. */
  private charge(sandbox: Sandbox, step: Step): Step {
    const grown = step.heldBytes > sandbox.heldBytes;
    sandbox.heldBytes = step.heldBytes;
    if (sandbox.budget) sandbox.budget.cpuMs -= step.cpuMs;
    if (step.ending) sandbox.thread = undefined;
    else if (grown && this.isFull(sandbox.orgId)) {
      return { ...step, calls: [], ending: { type: 'limit', limit: 'shared memory' } };
    }
    return step;
  }

  private hasShare({ sandbox: { orgId } }: Job): boolean {
    return (
      [...this.threads].filter(({ job }) => job?.sandbox.orgId === orgId).length < maxThreads / 2
    );
  }

  private freeThread(): Thread | undefined {
    const threads = [...this.threads];
    const idle = threads.find((thread) => !thread.job);
    if (idle || threads.length >= maxThreads) return idle;
    const stuck = threads.every(({ busySince }) => performance.now() - busySince > spawnAfterMs);
    return stuck ? this.spawn() : undefined;
  }

  private assign(job: Job, thread: Thread): void {
    const { sandbox, task } = job;
    const cpuMs = sandbox.budget?.cpuMs ?? 0;
    if (sandbox.budget && cpuMs <= 0) return this.skip(job);
    Atomics.store(thread.stop, 0, 0);
    this.queueOf(job).delete(job);
    sandbox.thread = thread;
    thread.job = job;
    thread.busySince = performance.now();
    post(thread, { id: sandbox.id, task, cpuMs });
  }

  private spawn(): Thread {
    const stop = new Int32Array(new SharedArrayBuffer(4));
    const worker = new Worker(new URL('./sandbox-worker.js', import.meta.url), {
      workerData: {
        memoryBytes: this.settings.limits.function_memory_bytes,
        stop,
      } satisfies WorkerData,
      // The stack is large enough for QuickJS to notice an overflow before V8 does.
      resourceLimits: { stackSizeMb: 16, maxOldGenerationSizeMb: 512 },
      env: {},
    });
    const thread: Thread = { worker, stop, busySince: 0 };
    const release = (settle: (job: Job) => void): void => {
      if (thread.job) settle(thread.job);
      thread.job = undefined;
      this.dispatch();
    };
    worker.on('message', (text: string) =>
      release(({ sandbox, resolve }) => resolve(this.charge(sandbox, readJson(text) as Step))),
    );
    worker.on('error', (err) => log.warn({ err }, 'A sandbox thread failed'));
    worker.on('exit', () => {
      this.threads.delete(thread);
      release((job) => job.reject(threadLost()));
    });
    this.threads.add(thread);
    return thread;
  }
}

/** As text, since an exact number cannot be cloned. */
function post({ worker }: Thread, message: WorkerMessage): void {
  worker.postMessage(JSON.stringify(message));
}

function tooMany(): GangwayError {
  return new GangwayError('unavailable', 'Too many functions are running just now. Try again.');
}

function threadLost(): GangwayError {
  return new GangwayError(
    'outcome_unknown',
    'The sandbox ended before the function had finished. Calls that it had made are not undone.',
  );
}
