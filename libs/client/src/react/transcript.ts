import { generateId } from 'ai';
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

function differs({ parts }: GangwayMessage, was?: GangwayMessage): boolean {
  return !!was && parts !== was.parts && JSON.stringify(parts) !== JSON.stringify(was.parts);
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
    // An edit by `useChat` itself keeps the message's id, but not its reply.
    const earlier = differs(message, before.get(message.id)) ? undefined : before.get(id);
    const reply = now.get(id) ?? earlier;
    if (reply) return [withDelivery(message), fuller(reply, earlier)];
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

/** The index of the first shown message of which the record has another version, or the length. */
function forkOf(shown: GangwayMessage[], stored: GangwayMessage[]): number {
  const recorded = byId(stored);
  const others = new Set(stored.flatMap(({ metadata }) => metadata?.versions ?? []));
  const fork = shown.findIndex(
    ({ id, metadata }) =>
      !recorded.has(id) && (others.has(id) || metadata?.versions?.some((one) => recorded.has(one))),
  );
  return fork < 0 ? shown.length : fork;
}

function withVersions(own: GangwayMessage, stored: GangwayMessage): GangwayMessage {
  const versions = stored.metadata?.versions;
  if (!versions || versions.join() === own.metadata?.versions?.join()) return own;
  return { ...own, metadata: { ...own.metadata, versions } };
}

/** Puts a message last, and takes out what it replaces. Those that were never sent are kept. */
export function endingWith(messages: GangwayMessage[], last: GangwayMessage): GangwayMessage[] {
  const from = messages.findIndex(({ id }) => replyId(id) === last.metadata?.replaces);
  const kept = messages.filter(
    ({ id, metadata }, index) => id !== last.id && (from < 0 || index < from || metadata?.delivery),
  );
  return [...kept, last];
}

/** A new version of a stored message. It has an id of its own, so it is taken once at most. */
export function newVersion(of: GangwayMessage, parts = of.parts): GangwayMessage {
  const id = generateId();
  const versions = [...(of.metadata?.versions ?? [of.id]), id];
  return { id, role: 'user', parts, metadata: { replaces: replyId(of.id), versions } };
}

/**
 * The page's messages, corrected by the server's. Those that only the page has keep their place.
 * `live` is the message whose reply is being streamed, which is newer than any record.
 */
export function caughtUp(
  all: GangwayMessage[],
  stored: GangwayMessage[],
  live?: string,
): GangwayMessage[] {
  const fork = forkOf(all, stored);
  if (fork < all.length && live !== undefined) return all;
  // The record has another version from there on.
  const shown = all.filter(({ metadata }, index) => index < fork || metadata?.delivery);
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
      if (own && (own.role === 'user' || isLive(own.id)))
        merged.push(withVersions(withDelivery(own), message));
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
