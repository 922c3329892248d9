import type { Card } from './cards.ts';
import type { ErrorBody } from './errors.ts';
import type { JsonObject } from './json.ts';
import type { ToolResult } from './tools.ts';

export const runKinds = ['turn', 'flow', 'invoke'] as const;
export type RunKind = (typeof runKinds)[number];

/** A run is `waiting` while a card is open. No runtime holds it then. */
export type RunStatus = 'running' | 'waiting' | 'done' | 'failed' | 'stopped';

/** How a call ended: with the tool's own result, or with the reason that there is none. */
export type CallOutcome = { result: ToolResult } | { error: ErrorBody };

/**
 * What a run has done, in order. This is a stored format. A `position` such as `2.0.1` names a
 * place in the run, and is the same when the run is replayed. A `started` call with no `result`
 * may have run, and is never sent again.
 */
export type JournalEntry =
  | { type: 'started'; position: string; path: string; arguments: JsonObject; external: boolean }
  | { type: 'result'; position: string; outcome: CallOutcome }
  | { type: 'card'; position: string; card: Card }
  /** Anything else that a replay must see again, such as a model's step. */
  | { type: 'value'; position: string; name: string; value: unknown }
  | { type: 'ended'; output?: unknown; error?: ErrorBody };

export interface RunRecord {
  id: string;
  kind: RunKind;
  /** The agent, the flow, or the invoked tool's path. */
  name: string;
  /** The message id or the idempotency key. */
  key: string;
  status: RunStatus;
  /** Whether a runtime holds its claim. A `running` run that nobody holds can be taken over. */
  held: boolean;
  createdAt: string;
  /** JSON text. */
  input: string;
  /** JSON text of a `JournalEntry[]`. The control plane stores it without reading it. */
  journal: string;
  /** How many writes the journal holds. */
  writes: number;
}
