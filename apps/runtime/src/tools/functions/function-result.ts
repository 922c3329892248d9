import type { ToolResult } from '#contracts';
import type { Limits } from '#server';
import { isShallow } from '../calls/arguments.ts';
import { toolResultOf } from '../calls/tool-result.ts';
import { newBudget } from '../sandbox/function-budget.ts';
import { invalidInput } from '../sandbox/input-checks.ts';
import type { Ending, Limit } from '../sandbox/sandbox-messages.ts';

function excess(limit: Limit, limits: Limits): string {
  const { cpuMs, calls, chars } = newBudget(limits);
  return {
    cpu: `used more than ${cpuMs} ms of CPU time (limits.function_cpu_ms). Look for an endless loop.`,
    memory: `used more than ${limits.function_memory_bytes / 2 ** 20} MiB of memory (limits.function_memory_bytes).`,
    'shared memory':
      'was ended, because the functions that are running hold too much memory between them. Run fewer at once.',
    stack: 'overflowed its stack. Look for recursion that does not end.',
    calls: `went past ${calls} inner calls, or ${chars / 2 ** 20} MiB of their arguments and results.`,
  }[limit];
}

/** A function that fails gives a failed result, as a remote tool does. Bad input is refused. */
export function functionResult(
  name: string,
  ending: Ending | undefined,
  limits: Limits,
): ToolResult {
  const failed = (what: string): ToolResult => ({
    content: [{ type: 'text', text: `The function ${name} ${what}` }],
    isError: true,
  });
  switch (ending?.type) {
    case 'returned':
      return isShallow(ending.value)
        ? toolResultOf(ending.value)
        : failed('returned a value that is nested too deep.');
    case 'invalid':
      throw invalidInput(ending.message);
    case 'threw':
      return failed(`failed. ${ending.message}`);
    case 'limit':
      return failed(excess(ending.limit, limits));
    case undefined:
      return failed('waits for a promise that nothing will settle.');
  }
}
