import { parentPort, workerData } from 'node:worker_threads';
import { readJson } from '#contracts';
import { yieldToEventLoop } from '#server/worker-priority';
import { checkInput } from './check-input.ts';
import { withDeadline } from './deadline.ts';
import { Machine } from './machine.ts';
import {
  ended,
  type Step,
  type Task,
  type WorkerData,
  type WorkerMessage,
} from './sandbox-messages.ts';

const graceMs = 3000;
const machines = new Map<number, Machine>();

async function perform(id: number, task: Task, cpuMs: number): Promise<Step | undefined> {
  // QuickJS stops itself at the CPU limit. The deadline is for work that it cannot interrupt.
  const deadlineMs = 2 * cpuMs + graceMs;
  if (task.type === 'resume') {
    return withDeadline(deadlineMs, () => machines.get(id)?.resume(task.outcome, task.now, cpuMs));
  }
  const { schema, input, program, now } = task;
  const machine = program && (await Machine.create(program, workerData as WorkerData));
  if (machine) machines.set(id, machine);
  return withDeadline(deadlineMs, () => {
    const message = checkInput(schema, input);
    if (message) return ended({ type: 'invalid', message });
    return machine?.start(input, now, cpuMs) ?? ended({ type: 'returned', value: input });
  });
}

function drop(id: number): void {
  machines.get(id)?.dispose();
  machines.delete(id);
}

/** A thread's first function takes far longer than its second, so that one is nobody's. */
async function warmUp(): Promise<void> {
  const program = {
    file: 'first.js',
    code: 'export default () => 1',
    context: {},
    seed: [1, 2, 3, 4],
  };
  await perform(0, { type: 'start', schema: { type: 'object' }, input: {}, program, now: 0 }, 1000);
  drop(0);
}

// One organisation can keep four of these threads busy.
yieldToEventLoop(10);
await warmUp();
parentPort?.postMessage('started');
parentPort?.on('message', async (json: string) => {
  const message = readJson(json) as WorkerMessage;
  if ('drop' in message) return drop(message.id);
  const failed = (error: unknown): Step => ended({ type: 'threw', message: String(error) });
  const step = (await perform(message.id, message.task, message.cpuMs).catch(failed)) ?? {
    ...ended({ type: 'limit', limit: 'cpu' }),
    cpuMs: message.cpuMs,
  };
  // As text, since a value nested very deep would overflow the stack of the thread that unpacks it.
  let text: string;
  try {
    text = JSON.stringify(step);
  } catch (error) {
    text = JSON.stringify(failed(error));
  }
  parentPort?.postMessage(text);
  if (step.ending) drop(message.id);
});
