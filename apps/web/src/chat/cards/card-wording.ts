import type { Card, CardState } from '#contracts';

export function cardTitle(card: Card): string {
  if (card.kind === 'approval') return `Allow ${card.name}?`;
  if (card.kind === 'question') return `${card.displayName} has a question`;
  if (card.reason === 'more_access') return `${card.displayName} needs more access`;
  return `${card.reason === 'needs_reconnect' ? 'Reconnect' : 'Connect'} ${card.displayName}`;
}

export function cardOutcome(card: Card, state: CardState): string {
  const accepted = state === 'accepted';
  const ending = state === 'dismissed' ? 'skipped' : state;
  switch (card.kind) {
    case 'connect':
      return accepted
        ? `Connected to ${card.displayName}`
        : `Request to connect ${card.displayName} ${ending}`;
    case 'approval':
      return accepted ? `You approved ${card.name}` : `Request to run ${card.name} ${ending}`;
    case 'question':
      return accepted
        ? `You answered ${card.displayName}`
        : `Question from ${card.displayName} ${ending}`;
  }
}
