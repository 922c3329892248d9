import type { Call, GangwayPart } from '#client/react';

export type ReplyItem = { key: string } & ({ calls: Call[] } | { part: GangwayPart });

/** Puts calls that follow one another in one group. */
export function groupCalls(parts: GangwayPart[], calls: Call[]): ReplyItem[] {
  const byPart = new Map<GangwayPart, Call>(calls.map((call) => [call.part, call]));
  const items: ReplyItem[] = [];
  for (const [index, part] of parts.entries()) {
    if (part.type === 'step-start' || part.type === 'data-call') continue;
    const call = byPart.get(part);
    const previous = items.at(-1);
    if (call && previous && 'calls' in previous) previous.calls.push(call);
    else if (call) items.push({ key: String(index), calls: [call] });
    else {
      // A card keeps its key, and so what was typed into it, if a replay puts it elsewhere.
      const id = part.type.startsWith('data-') && 'id' in part && part.id;
      items.push({ key: id || String(index), part });
    }
  }
  return items;
}
