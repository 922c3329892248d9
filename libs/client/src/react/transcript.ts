import { type Conversation, replyId } from '#contracts';
import type { Delivery, GangwayMessage } from './messages.ts';

/** A user's message that the server has, or that is on its way, and its reply so far. */
export interface Exchange {
  prompt?: GangwayMessage;
  reply?: GangwayMessage;
}

export function newestExchange(messages: GangwayMessage[]): Exchange {
  const at = messages.findLastIndex(({ role, metadata }) => role === 'user' && !metadata?.delivery);
  const next = at < 0 ? undefined : messages[at + 1];
  return { prompt: messages[at], reply: next?.role === 'assistant' ? next : undefined };
}

export function isOpen(reply?: GangwayMessage): boolean {
  return reply?.metadata?.status === 'running' || reply?.metadata?.status === 'waiting';
}

export function withDelivery(prompt: GangwayMessage, delivery?: Delivery): GangwayMessage {
  if (prompt.metadata?.delivery === delivery) return prompt;
  return { ...prompt, metadata: { ...prompt.metadata, delivery } };
}

/** Grows with each delta, part and outcome of a reply. */
function extent({ parts }: GangwayMessage): number {
  return parts.reduce((sum, part) => {
    if (part.type === 'dynamic-tool') return sum + (part.state.startsWith('output') ? 2 : 1);
    return sum + 1 + ('text' in part ? part.text.length : 0);
  }, 0);
}

/** A running reply is replayed from its start, and what was shown stays until it has caught up. */
function fuller(reply: GangwayMessage, shown?: GangwayMessage): GangwayMessage {
  if (!shown || shown === reply || reply.metadata?.status !== 'running') return reply;
  return extent(reply) < extent(shown) ? { ...reply, parts: shown.parts } : reply;
}

function byId(messages: GangwayMessage[]): Map<string, GangwayMessage> {
  return new Map(messages.map((message) => [message.id, message]));
}

/**
 * `useChat`'s messages, with the replies that it dropped to ask for them again, and with a mark on
 * each message that got no reply. Gives `messages` itself if there is nothing to change.
 */
export function steadied(
  messages: GangwayMessage[],
  shown: GangwayMessage[],
  sending: boolean,
): GangwayMessage[] {
  const [now, before] = [byId(messages), byId(shown)];
  const replies = new Set(messages.map(({ id }) => replyId(id)));
  const steady = messages.flatMap((message, index) => {
    // A reply goes beside its message, which need not be where `useChat` appended it.
    if (message.role !== 'user') return replies.has(message.id) ? [] : [message];
    const id = replyId(message.id);
    const reply = now.get(id) ?? before.get(id);
    if (reply) return [withDelivery(message), fuller(reply, before.get(id))];
    const next = messages[index + 1];
    const answeredLocally = next?.role === 'assistant' && !replies.has(next.id);
    if (answeredLocally || message.metadata?.delivery === 'not_sent') return [message];
    return [withDelivery(message, sending && !next ? undefined : 'unconfirmed')];
  });
  const same = steady.length === messages.length && steady.every((one, at) => one === messages[at]);
  return same ? messages : steady;
}

/** A stored conversation's messages, with an empty reply for a turn that is still running. */
export function messagesOf({ messages }: Conversation<GangwayMessage>): GangwayMessage[] {
  const last = messages.at(-1);
  if (last?.role !== 'user') return messages;
  const metadata = { status: 'running' } as const;
  return [...messages, { id: replyId(last.id), role: 'assistant', parts: [], metadata }];
}

/**
 * The page's messages, corrected by the server's. Those that only the page has keep their place.
 * `live` is the message whose reply is being streamed, which is newer than any record.
 */
export function caughtUp(
  shown: GangwayMessage[],
  stored: GangwayMessage[],
  live?: string,
): GangwayMessage[] {
  const [local, recorded] = [byId(shown), byId(stored)];
  const isLive = (id: string): boolean => live !== undefined && [live, replyId(live)].includes(id);
  const merged: GangwayMessage[] = [];
  // What precedes the page's first message was left out on purpose.
  let next = Math.max(
    stored.findIndex(({ id }) => local.has(id)),
    0,
  );
  const takeUpTo = (end: number): void => {
    for (; next < end; next++) {
      const message = stored[next]!;
      const own = local.get(message.id);
      if (own && (own.role === 'user' || isLive(own.id))) merged.push(withDelivery(own));
      else if (!isLive(message.id)) merged.push(fuller(message, own));
    }
  };

  const lastShared = shown.findLastIndex(({ id }) => recorded.has(id));
  for (const [index, message] of shown.entries()) {
    if (recorded.has(message.id)) {
      takeUpTo(stored.indexOf(recorded.get(message.id)!) + 1);
      continue;
    }
    const unconfirmed = message.metadata?.delivery === 'unconfirmed';
    // A message that was not sent stays beside the composer, below what another tab has added.
    if (index > lastShared && (message.metadata?.delivery || isLive(message.id)))
      takeUpTo(stored.length);
    merged.push(unconfirmed ? withDelivery(message, 'not_sent') : message);
  }
  takeUpTo(stored.length);
  return merged;
}
