import { GangwayError } from '#contracts';
import type {
  JsonObject,
  Progress,
  Question,
  QuestionAnswer,
  ServerRequest,
  ToolDefinition,
  ToolResult,
} from '#contracts';

/** Who makes a call, and where. */
export interface CallOwner {
  orgId: string;
  projectId: string;
  userId: string;
  connectorId: string;
  accountId?: string;
  /** The identity at the server, which may tie a session to whoever began it. */
  identity: string;
  /** Whether the user is known to have lost that identity since. It never throws. */
  isWithdrawn(): Promise<boolean>;
}

export interface ToolCall {
  /** With the server's own name and schema. */
  definition: ToolDefinition;
  arguments: JsonObject;
  /** Is made in place of a call, with `arguments` as its parameters. */
  serverRequest?: ServerRequest;
  /** Whether the caller may show the tool's app, which is then given the result's `_meta`. */
  forApps?: boolean;
  /** Asks after the task of an earlier attempt, or cancels it. The call itself is not sent. */
  task?: { handle: string; cancel?: boolean };
  /** The longest wait for the answer or for progress. The clock stops while a question is open. */
  timeoutMs: number;
  /** The longest wait in all, however much progress is reported. Unset, it is `timeoutMs`. */
  maxTimeoutMs?: number;
  signal?: AbortSignal;
  /** For this call only. */
  headers?: Record<string, string>;
  /** Whether its run has called this server before, perhaps from another runtime. */
  followsEarlierCall?(): boolean;
  onProgress?(progress: Progress): void;
  logs?: LogReader;
  /** For a server that asks while the call stays open. Without this, the answer is `cancel`. */
  onQuestion?(question: Question, signal: AbortSignal): Promise<QuestionAnswer>;
  onToolsChanged?(): void;
  /** Continues an attempt that ended in `input_required`. */
  continuation?: { state?: string; answers: Record<string, QuestionAnswer> };
}

/** With what the server has for its app's view alone. */
export interface ViewedResult extends ToolResult {
  _meta?: JsonObject;
}

/** What came of sending a call once. It may be sent again only after `input_required`, `refused` or `header_mismatch`. */
export type CallAttempt =
  | { type: 'result'; result: ViewedResult }
  | { type: 'input_required'; questions: Record<string, Question>; state?: string }
  | { type: 'task'; handle: string; pollMs: number; message?: string }
  | { type: 'needs_sampling' }
  | { type: 'refused'; status: 401 | 403; challenge?: string }
  | { type: 'header_mismatch'; error: GangwayError }
  | { type: 'not_run'; error: GangwayError }
  | { type: 'unknown'; error: GangwayError }
  | { type: 'cancelled'; sent: boolean };

export function unknownAttempt(why: string, cause?: unknown): CallAttempt {
  const message = `The call was sent, but its outcome is unknown: ${why.replace(/\.$/, '')}. It may have run, so check before you repeat it.`;
  return { type: 'unknown', error: new GangwayError('outcome_unknown', message, { cause }) };
}

/** From the least to the most severe, as in RFC 5424. */
export const logLevels = [
  'debug',
  'info',
  'notice',
  'warning',
  'error',
  'critical',
  'alert',
  'emergency',
] as const;

export type LogLevel = (typeof logLevels)[number];

export interface LogMessage {
  level: LogLevel;
  logger?: string;
  data: unknown;
}

/** Takes what a server logs during one call, at `level` and above. */
export interface LogReader {
  level: LogLevel;
  onMessage(message: LogMessage): void;
}
