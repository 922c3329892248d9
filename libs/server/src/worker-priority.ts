import { constants, getPriority, setPriority } from 'node:os';

/**
 * For a worker thread that runs tenants' work, which would otherwise slow the event loop as soon
 * as there are more such threads than cores. Only on Linux is a priority a single thread's.
 * On a busy core, a niceness of 5 gets a third of what the event loop gets, and 10 a ninth.
 */
export function yieldToEventLoop(niceness: number): void {
  if (process.platform !== 'linux') return;
  try {
    setPriority(Math.min(getPriority() + niceness, constants.priority.PRIORITY_LOW));
  } catch {
    // A container may forbid the call. The thread works all the same.
  }
}
