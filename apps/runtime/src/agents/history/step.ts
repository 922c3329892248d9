import type { ErrorBody, JournalEntry, Step, StepCall } from '#contracts';

/** What the person is told when a turn reaches a limit. */
export const notices = {
  output_limit: "The answer was cut short at the model's output limit.",
  content_filter: "The model's provider stopped the answer with its content filter.",
  step_limit:
    'The agent has taken all the steps that one message allows. Ask for less at once, or send another.',
  call_limit:
    'The agent has made all the external calls that one message allows. Send another to go on.',
};

export function unreadNotice(filenames: string[]): string {
  const names = new Intl.ListFormat('en').format(filenames.map((name) => `"${name}"`));
  return `The model answered without ${names}, which it cannot read, or cannot hold beside the rest of this chat.`;
}

export function stepIn(entry: JournalEntry): Step | undefined {
  return entry.type === 'value' && entry.name === 'model' ? entry.value : undefined;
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

export function onlyReads({ target }: StepCall): boolean {
  return target.kind === 'tool' && target.readOnly === true;
}

/** A failure of the network names an address and a socket's error, which a model would pass on. */
export function failureText(call: StepCall, { code, message }: ErrorBody): string {
  const server = call.target.kind === 'tool' && call.target.server;
  if (server && code === 'unreachable')
    return `${server} could not be reached, so the call did not run. Try again later.`;
  if (!server || code !== 'outcome_unknown') return message;
  return onlyReads(call)
    ? `No answer came from ${server}.`
    : `The call was sent, but no answer came from ${server}, so its outcome is unknown. It may have run: check before you repeat it.`;
}

/** Why a call of a turn that has ended has no outcome. */
export function unfinished(mayHaveRun: boolean): string {
  return mayHaveRun
    ? 'The turn ended while this call was running. It may or may not have taken effect.'
    : 'The turn ended before this call was made. It did not run.';
}
