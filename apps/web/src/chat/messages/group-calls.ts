import type { DynamicToolUIPart } from 'ai';
import type { GangwayPart } from '#client/react';
import type { ChatDataParts } from '#contracts';

export interface Call {
  part: DynamicToolUIPart;
  about?: ChatDataParts['call'];
}

export type ReplyItem = { key: string } & ({ calls: Call[] } | { part: GangwayPart });

/** Puts calls that follow one another in one group, each with what its `data-call` part says. */
export function groupCalls(parts: GangwayPart[]): ReplyItem[] {
  const abouts = new Map(
    parts.flatMap((part) =>
      part.type === 'data-call' ? [[part.data.toolCallId, part.data] as const] : [],
    ),
  );
  const items: ReplyItem[] = [];
  for (const [index, part] of parts.entries()) {
    if (part.type === 'step-start' || part.type === 'data-call') continue;
    if (part.type !== 'dynamic-tool') {
      // A card keeps its key, and so what was typed into it, if a replay puts it elsewhere.
      items.push({
        key: (part.type.startsWith('data-') && 'id' in part && part.id) || String(index),
        part,
      });
      continue;
    }
    const call = { part, about: abouts.get(part.toolCallId) };
    const previous = items.at(-1);
    if (previous && 'calls' in previous) previous.calls.push(call);
    else items.push({ key: String(index), calls: [call] });
  }
  return items;
}
