import { constants, getPriority, setPriority } from 'node:os';

/** On a busy core, such a thread then gets a third of what the event loop gets. */
const niceness = 5;

/**
 * For a worker thread that runs tenants' work, which would otherwise slow the event loop as soon
 * as there are more such threads than cores. Only on Linux is a priority a single thread's.
 */
export function yieldToEventLoop(): void {
  if (process.platform !== 'linux') return;
  try {
    setPriority(Math.min(getPriority() + niceness, constants.priority.PRIORITY_LOW));
  } catch {
    // A container may forbid the call. The thread works all the same.
  }
}
