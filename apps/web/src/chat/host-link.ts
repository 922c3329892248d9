import { createContext, use, useEffect, useEffectEvent, useState } from 'react';
import type { ChatEvent } from '#client';
import { callsOf, type Turn } from '#client/react';
import type { JsonObject } from '#contracts';

/** What the chat gets from the page around its frame, and tells it. */
export interface HostLink {
  context(): JsonObject | undefined;
  emit(event: ChatEvent): void;
}

export const HostContext = createContext<HostLink | undefined>(undefined);

/** Each event that the newest turn stands for, under a key that is the same on a replay. */
function eventsOf(conversationId: string, { reply }: Turn): Map<string, ChatEvent> {
  const events = new Map<string, ChatEvent>();
  if (!reply) return events;
  for (const { about } of callsOf(reply)) {
    if (!about || about.state === 'running' || about.state === 'waiting') continue;
    const { toolCallId, path, name, state } = about;
    events.set(`${reply.id} ${toolCallId}`, { type: 'call', conversationId, path, name, state });
  }
  const status = reply.metadata?.status;
  if (status) events.set(reply.id, { type: 'turn', conversationId, status });
  return events;
}

/** Tells the host of each change once. What had happened before the conversation opened is no news. */
export function useHostEvents(conversationId: string, turn: Turn): void {
  const host = use(HostContext);
  const [told] = useState(() => eventsOf(conversationId, turn));
  const tell = useEffectEvent(() => {
    for (const [key, event] of host ? eventsOf(conversationId, turn) : []) {
      if (JSON.stringify(told.get(key)) === JSON.stringify(event)) continue;
      told.set(key, event);
      host?.emit(event);
    }
  });
  useEffect(() => tell(), [turn.reply]);
}
