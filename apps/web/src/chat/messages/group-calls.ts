import { type Call, cardOf, type GangwayPart } from '#client/react';
import type { Card } from '#contracts';

export type ReplyItem = { key: string } & (
  { calls: Call[] } | { cards: Card[] } | { part: GangwayPart }
);

/** Puts calls that follow one another in one group, and the guard's cards of one step in another. */
export function groupCalls(parts: GangwayPart[], calls: Call[]): ReplyItem[] {
  const byPart = new Map<GangwayPart, Call>(calls.map((call) => [call.part, call]));
  const items: ReplyItem[] = [];
  let held: Card[] = [];
  for (const [index, part] of parts.entries()) {
    if (part.type === 'step-start') held = [];
    if (part.type === 'step-start' || part.type === 'data-call') continue;
    const [call, card] = [byPart.get(part), cardOf(part)];
    const previous = items.at(-1);
    if (call && previous && 'calls' in previous) previous.calls.push(call);
    else if (call) items.push({ key: String(index), calls: [call] });
    else if (card) {
      const cards = card.kind === 'approval' && card.sources ? held : [];
      // A card keeps its key, and so what was typed into it, if a replay puts it elsewhere.
      if (cards.push(card) === 1) items.push({ key: card.id, cards });
    } else items.push({ key: String(index), part });
  }
  return items;
}
