import type { GangwayMessage, Turn } from '#client/react';
import { cardTitle } from './cards/card-kinds.ts';

/** What a screen reader is told of a turn. Reading out each delta would drown everything else. */
export function announcement(last: GangwayMessage | undefined, turn: Turn): string {
  const [card] = turn.cards;
  if (card) return `Waiting for you: ${cardTitle(card)}`;
  if (turn.busy) return 'Answering';
  if (last?.metadata?.status === 'stopped') return 'The answer has ended early';
  return last?.metadata?.status === 'done' ? 'The answer is ready' : '';
}
