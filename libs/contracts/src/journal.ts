import type { Attachment } from './attachments.ts';
import { jsonItems, readJson } from './json.ts';
import type { Card } from './cards.ts';
import { type ErrorBody, GangwayError } from './errors.ts';
import type { JsonObject } from './json.ts';
import type { FlowStep } from './resources.ts';
import type { FlowStepResult } from './runtime-api.ts';
import { messageText, type PastWrite, type Step, type UserPart } from './steps.ts';
import type { CallOutcome, Question, QuestionAnswer } from './tools.ts';

export const runKinds = ['turn', 'flow', 'invoke'] as const;
export type RunKind = (typeof runKinds)[number];

/** A run is `waiting` while a card is open. No runtime holds it then. */
export type RunStatus = 'running' | 'waiting' | 'done' | 'failed' | 'stopped';

/** Everything but calls and cards that a replay must see again, by name. */
export interface JournalValues {
  /** A model's step. */
  model: Step;
  /** The connectors that a conversation had read from when this turn began. */
  sources: string[];
  /** The writes of the versions that this turn has left behind. */
  ranBefore: PastWrite[];

  /** The account that a call acts as, unless it is the user's first and only one. It is named if they have several. */
  account: { id: string; name?: string };
  /** The connector whose words a call's outcome may hold, though nothing was started there. */
  quotes: string;
  /** A started call is not in flight: the server gave it back. */
  halted: true;
  /** The task that a started call has become at its server, in its driver's own terms. */
  task: { handle: string };
  /** The round of an `input_required` exchange that a call has reached. */
  exchange: { round: number; questions: Record<string, Question>; state?: string };
  /** A person's answer, by the round and the server's key for the question. */
  [answer: `answer:${number}:${string}`]: QuestionAnswer;

  /** A flow's steps, as they were when its run began. */
  steps: FlowStep[];
  /** Whether a flow step's condition held. */
  due: boolean;
  arguments: JsonObject;
  prompt: string;
  step: FlowStepResult;
  /** How often a flow has waited for something that was unavailable. */
  attempts: number;

  /** A function's random seed, its time at the start, and its time after each call. */
  seed: number[];
  clock: number;
  resumed: number;
  /** The digest of a call that a function made. */
  request: string;

  /** The position of an invoke's newest attempt. */
  attempt: string;
  /** The key under which a re-export client answers a question, and the MCP result that it awaits. */
  key: string;
  /** The later questions of its round, which that client is shown with it. */
  alongside: JsonObject;
  result: JsonObject | undefined;
}

export type ValueName = keyof JournalValues;
export type ValueEntry<Name extends ValueName = ValueName> = Name extends unknown
  ? { type: 'value'; position: string; name: Name; value: JournalValues[Name] }
  : never;

/**
 * What a run has done, in order. A `position` such as `2.0.1` names a place in the run, and is the
 * same when the run is replayed. A `started` call with no `result` may have run, and is never sent
 * again.
 */
export type JournalEntry =
  | { type: 'started'; position: string; path: string; arguments: JsonObject; external: boolean }
  | { type: 'result'; position: string; outcome: CallOutcome }
  | { type: 'card'; position: string; card: Card }
  | ValueEntry
  | { type: 'ended'; output?: unknown; error?: ErrorBody };

/**
 * Each write begins with this mark, since a run can be taken up by a later release. Entries before
 * the first mark are of format 1. Format 2 only added to it, so they are read as they are.
 */
export const journalMark = { format: 2 };

function isEntry(item: unknown): item is JournalEntry {
  const { format } = item as Partial<typeof journalMark>;
  if (format === undefined) return true;
  if (format <= journalMark.format) return false;
  throw new GangwayError(
    'unavailable',
    'This was stored by a newer release of Gangway. Try again once every server is upgraded.',
  );
}

/** The entries of one write, from its parsed JSON. */
export function entriesIn(write: unknown): JournalEntry[] {
  return (write as unknown[]).filter(isEntry);
}

/**
 * The text of each entry, or nothing for one that holds a call's arguments. It goes one at a time,
 * for a reader that lets other work in between.
 */
export function* entriesWithoutArguments(write: string): Generator<string | undefined> {
  for (const json of jsonItems(write)) {
    // Only its kind is read, so its numbers need not be exact.
    const item: unknown = JSON.parse(json);
    const isArguments =
      isEntry(item) &&
      (item.type === 'started' || (item.type === 'value' && item.name === 'arguments'));
    yield isArguments ? undefined : json;
  }
}

/** What a turn answers. `context` is what the user's page showed at the time. */
export interface TurnInput {
  parts: UserPart[];
  context?: JsonObject;
  files?: Attachment[];
}

/** The `input` of a turn. */
export function turnInput(parts: UserPart[], context?: JsonObject, files?: Attachment[]): string {
  return JSON.stringify({ parts, context, files: files?.length ? files : undefined });
}

export function readTurnInput(input: string): TurnInput {
  // Format 1 held the text alone.
  const stored = readJson(input) as TurnInput | { text: string };
  return 'parts' in stored ? stored : { parts: [{ type: 'text', text: stored.text }] };
}

/** Whether a stored message and a posted one say the same, in whichever parts and with whichever context. */
export function sameMessage(stored: TurnInput, posted: TurnInput): boolean {
  const [ours, theirs] = [stored.files ?? [], posted.files ?? []];
  // A request that resumes a turn gives no digests.
  const isSame = ({ filename, digest }: Attachment, at: number): boolean =>
    filename === ours[at]!.filename && (!digest || digest === ours[at]!.digest);
  return (
    messageText(stored.parts) === messageText(posted.parts) &&
    ours.length === theirs.length &&
    theirs.every(isSame)
  );
}

export interface RunRecord {
  id: string;
  kind: RunKind;
  /** The agent, the flow, or the invoked tool's path. */
  name: string;
  /** The message id or the idempotency key. */
  key: string;
  /** Of a turn that begins a branch: the place of the turn that it follows, or -1 for none. */
  parent?: number;
  /** Of a version that was posted under an earlier version's message id: that id. */
  postedAs?: string;
  status: RunStatus;
  /** Whether a runtime holds its claim. A `running` run that nobody holds can be taken over. */
  held: boolean;
  createdAt: string;
  /** JSON text. */
  input: string;
  /** The JSON text of each write that holds entries. Together they can be too long to read at once. */
  journal: string[];
  /** How many writes the journal holds. */
  writes: number;
}
