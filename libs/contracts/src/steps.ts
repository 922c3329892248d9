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
  | { kind: 'tool'; path: string; name: string; server?: string }
  | { kind: 'connect'; connector: string }
  | { kind: 'search'; found: string[]; outcome: CallOutcome }
  | { kind: 'not_offered' }
  /** Answered without running anything. */
  | { kind: 'not_run'; outcome: CallOutcome };

export type StepCall = CallPart & { target: CallTarget };

/** One answer of a model, as the journal stores it. */
export interface Step {
  origin: string;
  /** The model's display name. */
  model: string;
  parts: (TextPart | StepCall)[];
  notice?: 'output_limit' | 'content_filter' | 'step_limit';
}
