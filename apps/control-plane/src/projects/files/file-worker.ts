import { parentPort } from 'node:worker_threads';
import { GangwayError, readJson } from '#contracts';
import { yieldToEventLoop } from '#server/worker-priority';
import { type FileTasks, fileTasks } from './file-tasks.ts';
import type { TaskAnswer } from './file-threads.ts';

/** Each argument is JSON, or bytes. */
type Task = (string | Uint8Array | undefined)[];

function perform(sent: Task): TaskAnswer {
  const values = sent.map((one) => (typeof one === 'string' ? readJson(one) : one));
  const [name, ...args] = values as [keyof FileTasks, ...unknown[]];
  try {
    const task = fileTasks[name] as (...args: unknown[]) => unknown;
    return { result: task(...args.map((argument) => argument ?? undefined)) };
  } catch (error) {
    if (error instanceof GangwayError) return { error: error.toJSON() };
    throw error;
  }
}

yieldToEventLoop(5);
parentPort?.on('message', (task: Task) => parentPort?.postMessage(JSON.stringify(perform(task))));
