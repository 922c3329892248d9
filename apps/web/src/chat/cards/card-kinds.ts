import type { Card, CardRequest, CardState } from '#contracts';
import { approvalCard } from './approval-card.tsx';
import { approversCard, decisionsOf } from './approvers-card.tsx';
import type { CardKind } from './card-kind.ts';
import { connectCard } from './connect-card.tsx';
import { questionCard } from './question-card.ts';

const cardKinds: { [Request in CardRequest as Request['kind']]: CardKind<Request> } = {
  approval: approvalCard,
  connect: connectCard,
  question: questionCard,
};

export function kindOf(card: Card): CardKind<CardRequest> {
  const forOthers = card.kind === 'approval' && card.approvers;
  return (forOthers ? approversCard : cardKinds[card.kind]) as CardKind<CardRequest>;
}

/** Only approvals are shown several as one. */
export function cardTitle(card: Card, count = 1): string {
  return count > 1 ? `Allow these ${count} calls?` : kindOf(card).title(card);
}

export function cardOutcome(card: Card, state: CardState): string {
  const kind = kindOf(card);
  if (state === 'accepted') return kind.accepted(card);
  if (card.kind === 'approval' && card.approvers) {
    if (state === 'declined') return decisionsOf(card);
    if (state === 'dismissed') return `${kind.subject(card)} withdrawn`;
  }
  if (state === 'pending') return `${kind.subject(card)}: checking what became of it`;
  return `${kind.subject(card)} ${state === 'dismissed' ? 'skipped' : state}`;
}
