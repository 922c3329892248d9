import type { ApprovalRequest, Card } from '#contracts';
import type { Call } from '../calls/call.ts';

export type ApprovalCard = Card<ApprovalRequest>;

/** The newest card that a call has raised for its caller, and for approvers, as last seen. */
export function approvalCards({ scope, position }: Call): {
  own?: ApprovalCard;
  others?: ApprovalCard;
} {
  const cards = new Map<string, ApprovalCard>();
  for (const entry of scope.journal.at(position)) {
    if (entry.type === 'card' && entry.card.kind === 'approval')
      cards.set(entry.card.id, entry.card);
  }
  const all = [...cards.values()];
  return {
    own: all.findLast(({ approvers }) => !approvers),
    others: all.findLast(({ approvers }) => approvers),
  };
}

/** The ids of those who approved a call: its approvers, or else its caller, now or to last. */
export function approversOf(call: Call): string[] | undefined {
  const { own, others } = approvalCards(call);
  if (others?.state === 'accepted') return others.decisions?.map(({ userId }) => userId);
  if (call.decision?.grounds?.approvers) return undefined;
  return own?.state === 'accepted' || call.allowed ? [call.scope.caller.userId] : undefined;
}

const unapproved = {
  declined: 'The user declined this call, so it did not run. Do not try it again unless they ask.',
  dismissed: 'The user chose "Not now", so this call did not run.',
  cancelled: 'The request for approval was cancelled, so this call did not run.',
  expired: 'The request for approval expired, so this call did not run.',
};

/** What the model, a program and the person are told of a card that was not accepted. */
export function refusalOf({ state, approvers, decisions }: ApprovalCard): string {
  const denial = decisions?.find(({ action }) => action === 'decline');
  if (denial) {
    const reason = denial.reason ? ` Their reason: ${JSON.stringify(denial.reason)}` : '';
    return `${denial.by} denied this call, so it did not run.${reason}`;
  }
  if (approvers && state === 'dismissed')
    return 'The request for approval was withdrawn, so this call did not run.';
  return unapproved[state as keyof typeof unapproved];
}
