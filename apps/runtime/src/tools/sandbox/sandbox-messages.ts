import type { JsonObject } from '#contracts';

export interface Program {
  /** Named in stack traces. */
  file: string;
  code: string;
  context: JsonObject;
  /** Four 32-bit words for `Math.random`. */
  seed: number[];
}

/** Each task runs to its next wait in a worker, and is answered by one `Step`. */
export type Task =
  /** Without a program, the input is only checked. */
  | { type: 'start'; schema: JsonObject; input: JsonObject; program?: Program; now: number }
  /** Gives the oldest waiting `execute` its outcome, as JSON text. */
  | { type: 'resume'; outcome: string; now: number };

export type WorkerMessage = { id: number; cpuMs: number; task: Task } | { id: number; drop: true };

export interface WorkerData {
  memoryBytes: number;
  /** Shared memory, since a thread that computes reads no message. A 1 ends its present task. */
  stop: Int32Array;
}

export type Limit = 'cpu' | 'memory' | 'shared memory' | 'stack' | 'calls';

export type Ending =
  | { type: 'returned'; value?: unknown }
  | { type: 'threw'; message: string }
  | { type: 'invalid'; message: string }
  | { type: 'limit'; limit: Limit };

export interface Step {
  /** Calls of `execute` since the last step, in order. They come from the tenant's code, unchecked. */
  calls: unknown[];
  logs: string[];
  ending?: Ending;
  cpuMs: number;
  /** Memory that the sandbox holds while it waits. */
  heldBytes: number;
}

export function ended(ending: Ending): Step {
  return { calls: [], logs: [], ending, cpuMs: 0, heldBytes: 0 };
}
