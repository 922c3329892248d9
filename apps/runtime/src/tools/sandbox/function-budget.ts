import type { Limits } from '#server';

/** What a function and all the functions that it calls may still use between them. */
export interface FunctionBudget {
  cpuMs: number;
  /** Inner calls of any kind. External calls have their own, lower limit. */
  calls: number;
  /** Of those calls' arguments and results, which the journal holds outside the sandbox. */
  chars: number;
}

export function newBudget(limits: Limits): FunctionBudget {
  return { cpuMs: limits.function_cpu_ms, calls: 1000, chars: limits.function_memory_bytes / 2 };
}
