import { Worker } from 'node:worker_threads';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { GangwayError } from '#contracts';
import {
  FairPool,
  type Holder,
  type Leave,
  log,
  pauseIfLong,
  readJsonInTurns,
  SETTINGS,
  type Settings,
} from '#server';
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
  holder: Holder;
  heldBytes: number;
  leaveMemory: Leave;
  /** Read when a task gets its thread, since others draw on it while the task is queued. */
  budget?: FunctionBudget;
  thread?: Thread;
}

interface Thread {
  worker: Worker;
  stop: WorkerData['stop'];
  /** It runs one task at a time. */
  turns: FairPool;
  /** Those that have begun in it, and so can go on nowhere else. */
  sandboxes: Set<Sandbox>;
  answer?: PromiseWithResolvers<string>;
  /** The organisation that started it, or was the last to use it. */
  orgId?: string;
  /** Absent until it has started, which takes as long as a hundred small functions. */
  usedAt?: number;
}

const maxThreads = 8;
const maxWaitMs = 30_000;
/** How long an idle thread is left to the organisation that used it, while more can be started. */
const keptMs = 1000;
/** What all sandboxes may hold. Each counts for `baseBytes` beside what it has grown by. */
const maxHeldBytes = 2 ** 30;
const baseBytes = 2 ** 20;
const queue = (2 * maxHeldBytes) / baseBytes;

const outOfTime = (): Step => ended({ type: 'limit', limit: 'cpu' });

/**
 * Worker threads that run sandboxes. No organisation gets over half of the threads or memory, and
 * two share a thread only when all are taken.
 */
@Injectable()
export class SandboxPool implements OnApplicationShutdown {
  private readonly threads = new Set<Thread>();
  private readonly running = new FairPool({
    size: maxThreads,
    reserve: 1 / 2,
    queue,
    refusal: tooMany,
  });
  private readonly memory = new FairPool({ size: maxHeldBytes, reserve: 1 / 2 });
  /** Settles when a thread has started, ended a task, or gone. */
  private change = Promise.withResolvers<void>();
  private lastId = 0;
  private closed = false;

  constructor(@Inject(SETTINGS) private readonly settings: Settings) {}

  /** Each needs a `close`. */
  open(holder: Holder, budget?: FunctionBudget): Sandbox {
    const organisation = holder.slice(0, 1);
    if (!this.memory.admits(organisation, baseBytes)) throw tooMany();
    const leaveMemory = this.memory.take(organisation, baseBytes);
    return { id: ++this.lastId, holder, heldBytes: 0, leaveMemory, budget };
  }

  /** The signal ends the task as if its CPU time had run out. */
  async run(sandbox: Sandbox, task: Task, signal?: AbortSignal): Promise<Step> {
    const { holder } = sandbox;
    await pauseIfLong();
    // A function that has begun may have made calls, so it waits for as long as it takes.
    const waitMs = task.type === 'start' ? maxWaitMs : undefined;
    const onThread = async (): Promise<Step> => {
      while (!(sandbox.thread ??= this.place(sandbox))) await this.awaitThread(holder[0]);
      const { thread } = sandbox;
      const perform = (): Promise<Step> => this.perform(thread, sandbox, task, signal);
      return thread.turns.run(holder, perform, { signal }).finally(() => this.used(thread));
    };
    try {
      return await this.running.run(holder, onThread, { signal, waitMs });
    } catch (error) {
      if (signal?.aborted) return outOfTime();
      throw error;
    }
  }

  close(sandbox: Sandbox): void {
    sandbox.leaveMemory();
    if (sandbox.thread?.sandboxes.delete(sandbox))
      post(sandbox.thread, { id: sandbox.id, drop: true });
  }

  async onApplicationShutdown(): Promise<void> {
    this.closed = true;
    await Promise.all([...this.threads].map(({ worker }) => worker.terminate()));
  }

  /** Keeps away from threads that others will come back to, where a spin would hold them up. */
  private place(sandbox: Sandbox): Thread | undefined {
    if (this.closed) throw tooMany();
    const [orgId] = sandbox.holder;
    const ranked = [...this.threads].flatMap((thread) => {
      if (thread.usedAt === undefined || !thread.turns.free) return [];
      const others = [...thread.sandboxes].filter(({ holder }) => holder[0] !== orgId).length;
      const kept = Number(thread.orgId !== orgId && performance.now() - thread.usedAt < keptMs);
      return { thread, others, kept, own: thread.sandboxes.size - others };
    });
    const [best] = ranked.sort((a, b) => a.others - b.others || a.kept - b.kept || b.own - a.own);
    if (!best || (best.others + best.kept > 0 && this.threads.size < maxThreads)) return undefined;
    best.thread.sandboxes.add(sandbox);
    best.thread.orgId = orgId;
    return best.thread;
  }

  /** Starts a thread, but does not wait for that one: a busy one is usually free far sooner. */
  private async awaitThread(orgId?: string): Promise<void> {
    let starting = this.threads
      .values()
      .find((thread) => thread.orgId === orgId && thread.usedAt === undefined);
    if (this.threads.size < maxThreads) starting ??= this.spawn(orgId);
    await this.change.promise;
    if (starting && !this.threads.has(starting)) throw threadLost();
  }

  private used(thread: Thread): void {
    thread.usedAt = performance.now();
    this.change.resolve();
    this.change = Promise.withResolvers();
  }

  private async perform(
    thread: Thread,
    sandbox: Sandbox,
    task: Task,
    signal?: AbortSignal,
  ): Promise<Step> {
    if (!this.threads.has(thread)) throw threadLost();
    const cpuMs = sandbox.budget?.cpuMs ?? 0;
    if (signal?.aborted || (sandbox.budget && cpuMs <= 0)) return outOfTime();
    const stop = (): void => void Atomics.store(thread.stop, 0, 1);
    Atomics.store(thread.stop, 0, 0);
    signal?.addEventListener('abort', stop);
    thread.answer = Promise.withResolvers();
    post(thread, { id: sandbox.id, task, cpuMs });
    const text = await thread.answer.promise.finally(() =>
      signal?.removeEventListener('abort', stop),
    );
    const step = (await readJsonInTurns(sandbox.holder, text)) as Step;
    if (step.ending) thread.sandboxes.delete(sandbox);
    return this.charge(sandbox, step);
  }

  /** Charges a step to its sandbox. One that has grown past the room that is left may not wait. */
  private charge(sandbox: Sandbox, step: Step): Step {
    const organisation = sandbox.holder.slice(0, 1);
    const growth = step.heldBytes - sandbox.heldBytes;
    const fits = growth <= 0 || this.memory.admits(organisation, growth);
    sandbox.heldBytes = step.heldBytes;
    sandbox.leaveMemory();
    sandbox.leaveMemory = this.memory.take(organisation, baseBytes + step.heldBytes);
    if (sandbox.budget) sandbox.budget.cpuMs -= step.cpuMs;
    if (fits || step.ending) return step;
    return { ...step, calls: [], ending: { type: 'limit', limit: 'shared memory' } };
  }

  private spawn(orgId?: string): Thread {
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
    const turns = new FairPool({ size: 1, queue });
    const thread: Thread = { worker, stop, turns, sandboxes: new Set(), orgId };
    // Its first message says that it has started.
    worker.once('message', () => this.used(thread));
    worker.on('message', (text: string) => thread.answer?.resolve(text));
    worker.on('error', (err) => log.warn({ err }, 'A sandbox thread failed'));
    worker.on('exit', () => {
      this.threads.delete(thread);
      thread.answer?.reject(threadLost());
      this.used(thread);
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
