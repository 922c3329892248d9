import { useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import { type Card, GangwayError } from '#contracts';
import { hasCode, isPassing } from '../http.ts';
import type { RuntimeClient } from '../runtime-client.ts';
import type { ChatHandle } from './chat-handle.ts';
import { cardsOf, type GangwayMessage, type GangwayPart } from './messages.ts';
import { RecordReader } from './record-reader.ts';
import {
  caughtUp,
  endingWith,
  isOpen,
  newestExchange,
  newVersion,
  withDelivery,
} from './transcript.ts';
import { useCatchUp } from './use-catch-up.ts';
import { useSteadyMessages } from './use-steady-messages.ts';
import { useStop } from './use-stop.ts';
import { useWhenConnected } from './use-when-connected.ts';

export interface Turn {
  /** `useChat`'s messages, without the gap that it leaves while a reply is sent again. */
  messages: GangwayMessage[];
  /** The newest reply, unless a newer message is on its way. */
  reply?: GangwayMessage;
  /** The cards that wait for the user. */
  cards: Card[];
  /** Whether an answer is on its way, which includes `reconnecting` and `stopping`. */
  busy: boolean;
  /** The connection was lost, so the turn may be further than `reply` shows. */
  reconnecting: boolean;
  stopping: boolean;
  /** Why the turn has failed, or cannot be followed. */
  error?: Error;
  /** The server no longer has the conversation, so that `retry` cannot help. */
  deleted: boolean;
  /** Goes on after a card was settled. No call that ran is repeated. */
  resume(): void;
  /** Goes on after an `error`. No call that ran is repeated. */
  retry(): void;
  /** Sends a message with a `metadata.delivery` again. The server takes it once at most. */
  resend(messageId: string): void;
  /** Answers a user's message again, or with `parts` edits it. What followed stays as a version. */
  revise(messageId: string, parts?: GangwayPart[]): void;
  /** Stops the turn on the server. `useChat`'s own `stop` only stops listening. */
  stop(): Promise<void>;
}

/** What nobody asked for must never start a turn, even if the server has lost this one. */
const resumeOnly = { body: { resume: true } };

/** Whether a card that the page shows as open was answered elsewhere, or by a request that was cut. */
function wasAnswered(open: Card[], reply?: GangwayMessage): boolean {
  return cardsOf(reply).some(
    ({ id, state }) =>
      ['accepted', 'declined', 'dismissed'].includes(state) && open.some((card) => card.id === id),
  );
}

/** Keeps a `useChat` in step with the server's record, over cards, other tabs and lost connections. */
export function useTurn(client: RuntimeClient, chat: ChatHandle): Turn {
  const { regenerate, setMessages, stop: stopListening } = chat;
  const streaming = chat.status === 'submitted' || chat.status === 'streaming';
  const messages = useSteadyMessages(chat, streaming);
  const { prompt, reply } = newestExchange(messages);
  const { status, error: failure } = reply?.metadata ?? {};
  const cards = cardsOf(reply).filter((card) => card.state === 'pending');
  const undelivered = messages.at(-1)?.metadata?.delivery;
  const { stopping, stop } = useStop(client, chat, { prompt, reply }, streaming);

  // A request that failed may have arrived all the same, which only the record can say.
  const [checked, setChecked] = useState<Error>();
  const broke = chat.error?.message === failure?.message ? undefined : chat.error;
  const refusal = broke && !undelivered && !isPassing(broke) ? broke : undefined;
  const inDoubt = broke !== undefined && broke !== checked;
  const cutOff = !streaming && !refusal && (status === 'running' || (inDoubt && !undelivered));

  // The reply that is to go on once its stream has ended, and the last that was asked to.
  const owed = useRef<string>(undefined);
  const resumed = useRef<string>(undefined);
  function goOn(replyId?: string): void {
    [owed.current, resumed.current] = [undefined, replyId];
    void regenerate(resumeOnly);
  }
  const [resumesAsked, setResumesAsked] = useState(0);
  const onIdle = useEffectEvent(() => {
    if (status === 'waiting' && owed.current === reply?.id && !inDoubt && !stopping)
      goOn(reply?.id);
  });
  useEffect(() => {
    if (!streaming) onIdle();
  }, [resumesAsked, streaming]);

  const reader = useMemo(() => new RecordReader(client, chat.id), [client, chat.id]);
  async function read(signal: AbortSignal): Promise<void> {
    if (!messages.some(isPrompt)) return;
    const stored = await reader.read(messages, signal);
    signal.throwIfAborted();
    let moved = false;
    setMessages((now) => {
      moved = !streaming && now.at(-1)?.id !== messages.at(-1)?.id;
      if (moved) return now;
      return streaming ? caughtUp(now, stored, prompt?.id) : caughtUp(messages, stored);
    });
    if (streaming || moved) return;

    const newest = newestExchange(stored);
    const stands = newest.reply?.metadata?.status;
    const id = newest.reply?.id;
    if (wasAnswered(cards, newest.reply) || (inDoubt && resumed.current === id)) owed.current = id;
    setChecked(chat.error);
    // The reading shows that the user is signed in, and a turn that is over needs nothing more.
    const isOver = stands === 'done' || stands === 'stopped';
    const isRefused = refusal && !isOver && !hasCode(refusal, 'unauthenticated');
    if (broke && !isRefused && newest.prompt?.id === messages.findLast(isPrompt)?.id)
      chat.clearError?.();
    if (stopping && isOpen(newest.reply)) return client.stopTurn(chat.id, prompt?.id);
    const isDue = stands === 'running' || (stands === 'waiting' && owed.current === id);
    if (isDue && !isRefused) goOn(id);
  }
  const isBehind = cutOff || (!streaming && (inDoubt || stopping || undelivered === 'unconfirmed'));
  // A card can be answered in another tab, and a message that was given up on can still arrive.
  const isWatched = !streaming && (status === 'waiting' || undelivered !== undefined);
  const catchUp = useCatchUp({
    phase: `${chat.id} ${prompt?.id} ${streaming}`,
    need: isBehind ? 'behind' : isWatched ? 'watching' : 'none',
    cardsEnd: Math.max(0, ...cards.map(({ expiresAt }) => Date.parse(expiresAt))),
    read,
  });

  // A newer message has ended the turn before it, in a way that its stream never told.
  const onReply = useEffectEvent(() => {
    const isUnsure = (one: GangwayMessage): boolean =>
      isOpen(one) || one.metadata?.delivery === 'unconfirmed';
    if (messages.some((one) => one !== reply && isUnsure(one))) catchUp.now();
  });
  useEffect(() => {
    if (reply?.id) onReply();
  }, [reply?.id]);
  const onSettled = useEffectEvent(catchUp.forgetAttempts);
  useEffect(() => {
    if (!streaming && !isBehind) onSettled();
  }, [streaming, isBehind]);

  useEffect(
    () => client.onUserChanged(() => void stopListening().then(() => setMessages(() => []))),
    [client, setMessages, stopListening],
  );

  function resume(): void {
    owed.current = reply?.id;
    if (inDoubt) catchUp.now();
    setResumesAsked((count) => count + 1);
  }
  useWhenConnected(client, cards, resume);

  const reconnecting = cutOff && !catchUp.error;
  const busy = streaming || reconnecting || (stopping && !catchUp.error);
  return {
    ...{ messages, reply, cards, busy, reconnecting, stopping, resume },
    error: busy ? undefined : (catchUp.error ?? refusal ?? (failure && GangwayError.from(failure))),
    deleted: hasCode(catchUp.error, 'not_found'),
    retry() {
      if (catchUp.error) catchUp.now();
      else if (!streaming) void regenerate(resumeOnly);
    },
    resend(messageId) {
      const message = messages.find(({ id }) => id === messageId);
      if (streaming || !message?.metadata?.delivery) return;
      setMessages((now) => endingWith(now, withDelivery(message)));
      void regenerate();
    },
    revise(messageId, parts) {
      if (busy) return;
      let found = false;
      setMessages((now) => {
        const message = now.find((one) => one.id === messageId && isPrompt(one));
        found = message !== undefined;
        return message ? endingWith(now, newVersion(message, parts)) : now;
      });
      if (found) void regenerate();
    },
    stop: async () => stop(),
  };
}

function isPrompt({ role }: GangwayMessage): boolean {
  return role === 'user';
}
