import { parentPort } from 'node:worker_threads';
import { GangwayError, readJson } from '#contracts';
import { yieldToEventLoop } from '#server/worker-priority';
import { type FileTasks, fileTasks } from './file-tasks.ts';
import type { TaskAnswer } from './file-threads.ts';

function perform(json: string): TaskAnswer {
  const [name, ...args] = readJson(json) as [keyof FileTasks, ...unknown[]];
  try {
    const task = fileTasks[name] as (...args: unknown[]) => unknown;
    // JSON has turned absent arguments into null.
    return { result: task(...args.map((argument) => argument ?? undefined)) };
  } catch (error) {
    if (error instanceof GangwayError) return { error: error.toJSON() };
    throw error;
  }
}

yieldToEventLoop(5);
parentPort?.on('message', (json: string) => parentPort?.postMessage(JSON.stringify(perform(json))));
