import type { CallTarget, JournalEntry, Step, StepCall, ToolResult } from '#contracts';
import type { CallReply, StepMessage } from '../models/model-request.ts';
import type { Journal } from '../runs/journal.ts';

export type { CallTarget, Step, StepCall };

/** What the person is told when a turn reaches a limit. */
export const notices = {
  output_limit: "The answer was cut short at the model's output limit.",
  content_filter: "The model's provider stopped the answer with its content filter.",
  step_limit:
    'The agent has taken all the steps that one message allows. Ask for less at once, or send another.',
  call_limit:
    'The agent has made all the external calls that one message allows. Send another to go on.',
};

/** The name of a step's `value` entry. */
export const stepValue = 'model';

export function stepIn(entry: JournalEntry): Step | undefined {
  return entry.type === 'value' && entry.name === stepValue ? entry.value : undefined;
}

/** Each call of the step at this position, with its own position. */
export function callsOf(step: Step, position: string): { call: StepCall; position: string }[] {
  return step.parts
    .filter((part) => part.type === 'call')
    .map((call, index) => ({ call, position: `${position}.${index}` }));
}

export function textOf(step: Step): string {
  return step.parts.map((part) => (part.type === 'text' ? part.text : '')).join('');
}

export function isBuiltIn(path: string): boolean {
  return path.startsWith('/lib/gangway/');
}

/** Why a call of a turn that has ended has no outcome. */
export function unfinished(mayHaveRun: boolean): string {
  return mayHaveRun
    ? 'The turn ended while this call was running. It may or may not have taken effect.'
    : 'The turn ended before this call was made. It did not run.';
}

function failure(text: string): ToolResult {
  return { content: [{ type: 'text', text }], isError: true };
}

function replyTo(call: StepCall, position: string, journal: Journal): CallReply {
  const { target } = call;
  const outcome = 'outcome' in target ? target.outcome : journal.outcome(position);
  if (!outcome) {
    const started = journal.at(position).some(({ type }) => type === 'started');
    return { call, result: failure(unfinished(started)), untrusted: false };
  }
  if ('error' in outcome) return { call, result: failure(outcome.error.message), untrusted: false };
  // A function may pass on what a server told it, and a search passes on descriptions.
  const untrusted = target.kind === 'tool' ? !isBuiltIn(target.path) : target.kind === 'search';
  return { call, result: outcome.result, untrusted };
}

/** The step as a model reads it later. Every call gets a reply, even one that never ended. */
export function stepMessage(step: Step, position: string, journal: Journal): StepMessage {
  const replies = callsOf(step, position).map((at) => replyTo(at.call, at.position, journal));
  return { role: 'assistant', origin: step.origin, parts: step.parts, replies };
}

/** The tools that a step found or called, with the most wanted last. */
export function pathsUsedBy(step: Step): string[] {
  return step.parts.flatMap((part) => {
    if (part.type !== 'call') return [];
    const { target } = part;
    if (target.kind === 'search') return target.found.toReversed();
    return target.kind === 'tool' ? [target.path] : [];
  });
}
