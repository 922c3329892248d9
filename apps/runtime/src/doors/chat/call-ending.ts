import type { CallEnding, CallOutcome, Card, ErrorBody, StepCall } from '#contracts';
import { failureText, onlyReads } from '../../agents/history/step.ts';

/** What the journal has said of a call that has no outcome yet. */
export interface OpenCall {
  call: StepCall;
  /** `halted` means that its server turned it away or gave it back. */
  stage: 'new' | 'started' | 'halted';
  /** The last card that it raised. */
  card?: Card;
  /** The name of its account, if the user has several there. */
  account?: string;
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

/** Why a call has no result, for the person. A connector's diagnosis is for its admin. */
export function reasonOf(open: OpenCall, error: ErrorBody): string {
  const { call, stage } = open;
  if (isRefused(open) && open.card?.kind === 'approval' && open.card.approvers)
    return error.message;
  if (isRefused(open)) return 'You did not allow this call, so it did not run.';
  const server = call.target.kind === 'tool' && call.target.server;
  if (server && (error.code === 'config_error' || error.code === 'auth_expired'))
    return `${server} cannot be used for this as it is set up. Ask an admin to check it.`;
  // Its turn ended first.
  if (stage === 'new' && error.code === 'outcome_unknown') return error.message;
  return failureText(call, error);
}
