import type { JsonObject } from './json.ts';
import type { CallOutcome } from './tools.ts';

export type UserPart = { type: 'text'; text: string };

export function messageText(parts: readonly UserPart[]): string {
  return parts.map(({ text }) => text).join('\n');
}

/** `meta` is what a provider wants back with the part, such as a thought signature. */
export interface TextPart {
  type: 'text' | 'reasoning';
  text: string;
  meta?: JsonObject;
}

export interface CallPart {
  type: 'call';
  id: string;
  alias: string;
  arguments: JsonObject;
  /** What is wrong with the arguments. Such a call must not run. */
  malformed?: string;
  meta?: JsonObject;
}

/**
 * What a call's alias stood for among the tools that its step was offered. It is stored, so that a
 * resumed turn calls what the model was shown, whatever the alias means by then.
 */
export type CallTarget =
  | { kind: 'tool'; path: string; name: string; server?: string; readOnly?: boolean; linked?: true }
  | { kind: 'connect'; connector: string }
  | { kind: 'not_offered' }
  /** What `search_tools` or `read_result` found. */
  | { kind: 'search' | 'read'; outcome: CallOutcome }
  /** Answered without running anything. `definition` shows the model what the tool takes. */
  | { kind: 'not_run'; outcome: CallOutcome; definition?: string };

export interface StepCall extends CallPart {
  target: CallTarget;
  /** The call that is made, where the model wrote it inside `call_tool` or it had to be mended. */
  meant?: Pick<CallPart, 'alias' | 'arguments'>;
}

/** The small things in a prompt that change. A change is appended to the prompt as a note. */
export interface Facts {
  date: string;
  /** How many memories the user has, and a digest of their ids. Their text is not copied here. */
  memories: number;
  memoryKey: string;
  /** The slugs of the servers that are unavailable. */
  down: string[];
  /** By slug, where the user has several accounts: their names, the default first. */
  accounts?: Record<string, string[]>;
}

/** Calls that changed something, or may have. Older ones are counted without their arguments. */
export interface PastWrite {
  alias: string;
  outcome: 'ran' | 'reported an error' | 'may have run';
  arguments?: string;
  times: number;
}

/** Stands for the messages that compaction took out. */
export interface Summary {
  text: string;
  writes: PastWrite[];
  /** The text files of those messages, which `read_result` can still read. */
  files?: string[];
}

/**
 * All that a prompt depends on, beside the history. Within one epoch, each request is the last one
 * plus more. A place counts the turns before in 100,000s, and the turn's steps from 1.
 */
export interface Epoch {
  /** Digests of the model's settings, and of the instructions and tools that start the prompt. */
  model: string;
  prefix: string;
  facts: Facts;
  /** In tokens. It is below the model's own if this conversation has been refused at that. */
  window: number;
  /** The provider has refused a tool's definition, so none is put in the `tools` array. */
  onDemand?: boolean;
  /** How much of one step's results the model is sent. */
  resultBytes: number;
  /** The place of its first step, and those from which messages, reasoning and pictures are sent. */
  start: number;
  messagesFrom: number;
  reasoningFrom: number;
  picturesFrom: number;
  /** The ids of the attachments that the model is not sent. */
  withheld?: string[];
  summary?: Summary;
}

/** One answer of a model, as the journal stores it. */
export interface Step {
  /** The provider and its name for the model. No other model is sent its reasoning or `meta`. */
  origin: string;
  /** The model's display name. */
  model: string;
  parts: (TextPart | StepCall)[];
  notice?: 'output_limit' | 'content_filter' | 'step_limit';
  /** Says that the user's own budget was low, and when it resets. */
  budgetWarning?: string;
  /** The names of the attachments that its request was the first to go without. */
  unread?: string[];
  /** Set if its request began an epoch, or else if the request noted new facts. */
  epoch?: Epoch;
  facts?: Facts;
}
