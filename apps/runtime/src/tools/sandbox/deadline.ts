import { createContext, Script } from 'node:vm';

const context = createContext({});
const script = new Script('work()');

/**
 * Runs synchronous work that may never look at a clock, such as matching a pattern, and gives
 * nothing if it is cut off. Ending the thread would also end the other sandboxes that wait in it.
 */
export function withDeadline<Result>(ms: number, work: () => Result): Result | undefined {
  context.work = work;
  try {
    return script.runInContext(context, { timeout: Math.ceil(ms) }) as Result;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  } finally {
    context.work = undefined;
  }
}
