import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { type ErrorBody, GangwayError } from '#contracts';
import { FairPool, readJsonInTurns } from '#server';
import type { FileTasks } from './file-tasks.ts';

export type TaskAnswer = { result: unknown } | { error: ErrorBody };

interface IdleThread {
  worker: Worker;
  /** Whose files it last parsed, and so still has at hand. */
  orgId: string;
  retirement: NodeJS.Timeout;
}

const maxTaskMs = 60_000;
const maxIdleMs = 60_000;
/** An organisation has one thread at a time. */
const places = new FairPool({ size: 4, reserve: 3 / 4, queue: 10_000 });
const idle = new Set<IdleThread>();

function threadFor(orgId: string): Worker {
  const thread = idle.values().find((other) => other.orgId === orgId) ?? [...idle].at(-1);
  if (!thread) {
    const resourceLimits = { maxOldGenerationSizeMb: 1024 };
    return new Worker(new URL('./file-worker.js', import.meta.url), { resourceLimits, env: {} });
  }
  idle.delete(thread);
  clearTimeout(thread.retirement);
  return thread.worker;
}

function rest(worker: Worker, orgId: string): void {
  const retire = (): void => {
    idle.delete(thread);
    void worker.terminate();
  };
  const thread = { worker, orgId, retirement: setTimeout(retire, maxIdleMs).unref() };
  idle.add(thread);
  worker.unref();
}

async function ask(orgId: string, task: unknown[]): Promise<string> {
  const worker = threadFor(orgId);
  try {
    worker.postMessage(task.map((one) => (one instanceof Uint8Array ? one : JSON.stringify(one))));
    const [json] = await once(worker, 'message', { signal: AbortSignal.timeout(maxTaskMs) });
    rest(worker, orgId);
    return json as string;
  } catch (cause) {
    void worker.terminate();
    const { code } = cause as NodeJS.ErrnoException;
    if (code !== 'ABORT_ERR' && code !== 'ERR_WORKER_OUT_OF_MEMORY') throw cause;
    const message = 'A file takes too much time or memory to check. Make it smaller.';
    throw new GangwayError('too_large', message, { cause });
  }
}

/** Runs one of `fileTasks` on a worker thread, in the organisation's turn. */
export function offThread<Name extends keyof FileTasks>(
  orgId: string,
  name: Name,
  ...args: Parameters<FileTasks[Name]>
): Promise<ReturnType<FileTasks[Name]>> {
  return places.run([orgId], async () => {
    const json = await ask(orgId, [name, ...args]);
    const answer = (await readJsonInTurns([orgId], json)) as TaskAnswer;
    if ('error' in answer) throw GangwayError.from(answer.error);
    return answer.result as ReturnType<FileTasks[Name]>;
  });
}
