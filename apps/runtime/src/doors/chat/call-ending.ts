import type { CallEnding, CallOutcome, Card, ErrorBody, StepCall } from '#contracts';

/** What the journal has said of a call that has no outcome yet. */
export interface OpenCall {
  call: StepCall;
  /** `halted` means that its server turned it away or gave it back. */
  stage: 'new' | 'started' | 'halted';
  /** The last card that it raised. */
  card?: Card;
}

function isRefused({ stage, card }: OpenCall): boolean {
  const saidNo = card?.state === 'declined' || card?.state === 'dismissed';
  return saidNo && stage !== 'started' && card.kind !== 'question';
}

export function endingOf(open: OpenCall, outcome: CallOutcome): CallEnding {
  if ('result' in outcome) return outcome.result.isError ? 'failed' : 'done';
  const { stage, call } = open;
  const { code } = outcome.error;
  if (isRefused(open)) return 'declined';
  if (stage === 'new') return 'not_sent';
  if (code === 'outcome_unknown') return onlyReads(call) ? 'failed' : 'may_have_run';
  return stage === 'halted' && (code === 'unreachable' || code === 'conflict')
    ? 'not_sent'
    : 'failed';
}

function onlyReads({ target }: StepCall): boolean {
  return target.kind === 'tool' && target.readOnly === true;
}

/**
 * Why a call has no result, for the person. The journal's own message is for a model or an admin,
 * and can name a server's address.
 */
export function reasonOf(open: OpenCall, { code, message }: ErrorBody): string {
  if (isRefused(open)) return 'You did not allow this call, so it did not run.';
  const { target } = open.call;
  const server = target.kind === 'tool' && target.server;
  if (!server) return message;
  switch (code) {
    case 'outcome_unknown':
      if (open.stage === 'new') return message;
      return onlyReads(open.call)
        ? `No answer came from ${server}.`
        : `The call was sent, but no answer came from ${server}. It may have run, so check before you repeat it.`;
    case 'unreachable':
      return `${server} could not be reached, so the call did not run. Try again later.`;
    case 'config_error':
    case 'auth_expired':
      return `${server} cannot be used for this as it is set up. Ask an admin to check it.`;
    default:
      return message;
  }
}
