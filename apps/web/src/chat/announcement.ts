import { waitsFor } from '#client';
import type { Turn } from '#client/react';
import { cardTitle } from './cards/card-kinds.ts';

/** What a screen reader is told of a turn. Reading out each delta would drown everything else. */
export function announcement(turn: Turn): string {
  const [card] = turn.cards;
  const status = turn.reply?.metadata?.status;
  if (turn.reconnecting) return 'Reconnecting';
  if (card) return waitsFor(card) ? cardTitle(card) : `Waiting for you: ${cardTitle(card)}`;
  if (turn.busy) return 'Answering';
  if (status === 'stopped') return 'The answer has ended early';
  return status === 'done' ? 'The answer is ready' : '';
}
