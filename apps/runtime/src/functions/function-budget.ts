/** What a function and all the functions that it calls may still use between them. */
export interface FunctionBudget {
  cpuMs: number;
  calls: number;
}

/** Inner calls of any kind. It bounds the journal; external calls have their own, lower limit. */
export const maxInnerCalls = 1000;
