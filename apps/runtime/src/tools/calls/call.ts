import type {
  ApprovalRequest,
  CallOutcome,
  Card,
  Decision,
  JsonObject,
  Progress,
  Question,
  QuestionAnswer,
  ToolResult,
} from '#contracts';
import type { AuditRecord } from '#contracts/internal';
import type { LogReader, ToolCall } from '#drivers';
import type { Route } from '#policy';
import type { Caller } from '../../platform/callers/caller.ts';
import type { Journal } from '../../runs/journal.ts';
import type { Run } from '../../runs/run.ts';
import type { FunctionBudget } from '../sandbox/function-budget.ts';
import type { RemoteTool, Tool } from '../toolbox/tool.ts';
import type { Toolbox } from '../toolbox/toolboxes.ts';

export type Door = AuditRecord['door'];

/** `ended` is given while the server holds its call open, and else the question's `key` in its `round`. */
export type Asker = (
  call: Call,
  tool: RemoteTool,
  question: Question,
  asking: { ended?: AbortSignal; key?: string; round?: Record<string, Question> },
) => Promise<QuestionAnswer>;

/** What the calls of one turn, flow run or request have in common. */
export interface CallScope {
  caller: Caller;
  route: Route;
  door: Door;
  /** The run, or a journal in memory for a call that has none. */
  journal: Journal;
  run?: Run;
  /**
   * Whether cards belong to the run, which pauses and is resumed. Otherwise the caller gets an
   * error and sends the request again, and an approval is found by what it approves.
   */
  interactive: boolean;
  signal?: AbortSignal;
  /** Sent with each remote call. */
  headers?: Record<string, string>;
  /** Set by a door that puts servers' questions to its caller in a way of its own. */
  ask?: Asker;
  /** Whether `ask` can have a server's prompt answered by a model. */
  samples?: boolean;
  /** The slugs of the connectors that may have `ask` list the caller's roots. */
  roots?: readonly string[];
  /** In a chat: whether a version that was left behind has made this call. */
  repeats?(call: Pick<CallRequest, 'path' | 'arguments'>): ApprovalRequest['repeats'];
  /** Set inside a function. */
  inFunction?: { depth: number; budget: FunctionBudget };
}

export interface CallRequest {
  /** Names the call within its journal, and is the same on a replay. */
  position: string;
  path: string;
  arguments: JsonObject;
  /** The name or id of the account to act as. The arguments can give it too. */
  account?: string;
  onProgress?(progress: Progress): void;
  logs?: LogReader;
  /** Is given a result that is about to be cut. */
  onCut?(whole: ToolResult): Promise<void>;
}

/** The call waits for this card. Making it again at the same position goes on from there. */
export interface Pause {
  card: Card;
}

export type CallEnd = CallOutcome | Pause;

/** A call on its way through the executor, with what each step has learnt. */
export interface Call extends CallRequest {
  scope: CallScope;
  startedAt: number;
  toolbox?: Toolbox;
  tool?: Tool;
  /** The account that it acts as, if its connector has accounts. */
  accountId?: string;
  /** Its name, if the user has several there. */
  accountName?: string;
  /** The provider's name for it, once there is a lease. */
  signedInAs?: string;
  decision?: Decision;
  /** Set once its server has answered with a task. From then on it is only asked after. */
  task?: ToolCall['task'];
  /** The terms, as JSON, that the user's allowances were found to cover. */
  allowed?: string;
  /** When the reading of what the decision rests on began. */
  decidedAt: number;
  /** The audit outcome, where the error's code would not say enough. */
  auditOutcome?: 'declined' | 'cancelled';
}

export function runScope(run: Run, route: Route, door: Door): CallScope {
  const { caller, signal } = run;
  return { caller, route, door, journal: run, run, interactive: true, signal };
}
