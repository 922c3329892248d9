import { type Card, cardLifeMs } from '#contracts';
import type { OperationRequest } from '#contracts/internal';

/** What the store must know of a run that pauses for these cards, if any is out of the ordinary. */
export function longWait(cards: Card[]): OperationRequest<'runs.write'>['wait'] {
  const long = cards
    .filter((card) => card.kind === 'approval')
    .filter(
      ({ state, approvers, waitsMs = 0 }) =>
        state === 'pending' && (approvers ?? waitsMs > cardLifeMs),
    );
  if (long.length === 0) return undefined;
  // An approval that comes at the last moment can still be used for a card's life.
  const end = Math.max(...long.map(({ expiresAt }) => Date.parse(expiresAt))) + 2 * cardLifeMs;
  return {
    keptUntil: new Date(end).toISOString(),
    forApprovers: long.some(({ approvers }) => approvers),
  };
}
