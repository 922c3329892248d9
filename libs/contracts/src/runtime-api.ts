import type { Card } from './cards.ts';
import type { AccountSummary, ConsentStatus, GrantSummary, ServerStatus } from './connections.ts';
import type { ErrorBody } from './errors.ts';
import type { RunStatus } from './journal.ts';
import type { JsonObject, Time } from './json.ts';
import type { ToolResult } from './tools.ts';

export interface ServerSummary {
  slug: string;
  displayName: string;
  status: ServerStatus;
  /** Whether each user connects their own account. */
  connectable: boolean;
  /** That of the default account, as `status` is. */
  grant?: GrantSummary;
  /** The accounts that the user has connected, if any, oldest first. */
  accounts?: AccountSummary[];
  /**
   * Why the user cannot use it. A `withdrawn` one is disabled or denied to them, and is listed only
   * while they have a grant to disconnect.
   */
  closed?: 'suspended' | 'withdrawn';
}

/** Whether policy has a tool's calls wait for approval. `sometimes` depends on the arguments. */
export type Asking = 'always' | 'sometimes' | 'never';

export interface ListedTool {
  path: string;
  /** The remote name. */
  name: string;
  /** A name for a model: unique, lasting, and of a form that every provider takes. */
  alias: string;
  description: string;
  inputSchema: JsonObject;
  /** Whether it only reads, by its server's word. */
  readOnly: boolean;
  asks: Asking;
}

/** `GET /v1/tools[?agent=]` */
export interface ToolList {
  tools: ListedTool[];
  servers: ServerSummary[];
}

/** `GET /v1/connections` */
export interface ConnectionList {
  connections: ServerSummary[];
}

/** `GET /v1/connections/{slug}[?consent=]`, always read afresh. */
export interface ConnectionStatus extends ServerSummary {
  consent?: ConsentStatus;
}

/** `POST /v1/invoke`, which answers with a `ToolResult`. */
export interface InvokeRequest {
  path: string;
  arguments?: JsonObject;
  /** The name or id of the account to act as. Without it, the user's default. */
  account?: string;
}

/** An item of `GET /v1/memories`, which answers `{memories}`. `DELETE /v1/memories/{id}` drops it. */
export interface Memory {
  id: string;
  text: string;
  createdAt: Time;
}

/** What a function printed reaches project admins, and everyone under `gangway dev`. */
export interface FunctionResult extends ToolResult {
  logs?: string[];
}

/** A step that has ended. In a flow's journal it is the value `step` at the step's index. */
export interface FlowStepResult {
  id: string;
  status: 'done' | 'skipped' | 'failed';
  /** A tool's structured content, else its text, parsed if it is JSON. An agent's answer. */
  output?: unknown;
  error?: ErrorBody;
  /** As in the result of the step's call. */
  sessionLost?: boolean;
}

/** `POST /v1/flows/{name}/runs` with `{input}`, and `GET /v1/flows/{name}/runs/{id}`. */
export interface FlowRun {
  id: string;
  flow: string;
  status: RunStatus;
  createdAt: Time;
  input: JsonObject;
  steps: FlowStepResult[];
  /** What the run waits for, each with the page where a member can act on it. */
  cards: (Card & { url?: string })[];
  /** The output of the last step that ran. */
  output?: unknown;
  error?: ErrorBody;
}

/** In their order, with what people read. */
export const modelProbeStages = {
  text: 'Text',
  tool_call: 'Tool call',
  tool_result: 'Tool result',
  second_message: 'Second message',
};

export interface ModelProbeStage {
  name: keyof typeof modelProbeStages;
  /** Why it failed, and what to change. */
  error?: ErrorBody;
  durationMs: number;
  /** The rest are as in an audit record. */
  providerModel?: string;
  inputTokens?: number;
  cachedInputTokens?: number;
  cacheWriteTokens?: number;
  outputTokens?: number;
  cost?: number;
}

/** `POST /v1/models/{name}/probe`. A model that does not work is a failed stage, not an error. */
export interface ModelProbe {
  ok: boolean;
  /** Up to the first that failed. */
  stages: ModelProbeStage[];
  /** How the model differs from what Gangway presumes, in words. */
  learned: string[];
}
