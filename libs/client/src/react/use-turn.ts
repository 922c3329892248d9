import { useEffect, useRef, useState } from 'react';
import type { Card } from '#contracts';
import { hasCode } from '../http.ts';
import type { RuntimeClient } from '../runtime-client.ts';
import { cardOf, type GangwayMessage } from './messages.ts';
import { useWhenConnected } from './use-when-connected.ts';

/** What `useTurn` needs of `useChat`'s result. */
export interface ChatHandle {
  id: string;
  messages: GangwayMessage[];
  status: 'submitted' | 'streaming' | 'ready' | 'error';
  error: Error | undefined;
  regenerate(options?: { body: object }): Promise<void>;
  setMessages(messages: GangwayMessage[]): void;
  stop(): Promise<void>;
}

export interface Turn {
  /** The cards that wait for the user. Those of earlier turns were cancelled. */
  cards: Card[];
  /** Whether an answer is on its way, which includes `reconnecting`. */
  busy: boolean;
  reconnecting: boolean;
  /** Goes on after a card was settled. No call that ran is repeated. */
  resume(): void;
  /** Stops the turn on the server. `useChat`'s own `stop` only stops listening. */
  stop(): Promise<void>;
}

/** What nobody asked for must never start a turn, even if the server has lost this one. */
const resumeOnly = { body: { resume: true } };

/** Together they outlast a runtime's restart. */
const reconnectDelaysMs = [300, 1000, 2000, 4000, 8000, 15_000];

/** Carries the newest turn of a `useChat` over cards and lost connections. */
export function useTurn(client: RuntimeClient, chat: ChatHandle): Turn {
  const { messages, status, error, regenerate } = chat;
  const last = messages.at(-1);
  const reply = last?.role === 'assistant' ? last : undefined;
  const turnId = messages.findLast((message) => message.role === 'user')?.id;
  const turnStatus = reply?.metadata?.status;
  const streaming = status === 'submitted' || status === 'streaming';
  const cards = (reply?.parts ?? [])
    .flatMap((part) => cardOf(part) ?? [])
    .filter((card) => card.state === 'pending');

  // A card can be settled while the stream is still open, so a resume waits for it to end.
  const [resumesAsked, setResumesAsked] = useState(0);
  const resumesHandled = useRef(0);
  const resume = (): void => setResumesAsked((count) => count + 1);
  useEffect(() => {
    if (streaming || resumesHandled.current === resumesAsked) return;
    resumesHandled.current = resumesAsked;
    if (turnStatus === 'waiting') void regenerate(resumeOnly);
  }, [resumesAsked, streaming, turnStatus, regenerate]);

  const [retries, setRetries] = useState({ turnId, count: 0 });
  const retried = retries.turnId === turnId ? retries.count : 0;
  const cutOff = reply ? turnStatus === 'running' : retried > 0 && hasCode(error, 'unavailable');
  const delay = !streaming && cutOff ? reconnectDelaysMs[retried] : undefined;
  useEffect(() => {
    if (delay === undefined) return;
    const timer = setTimeout(() => {
      setRetries({ turnId, count: retried + 1 });
      void regenerate(resumeOnly);
    }, delay);
    return () => clearTimeout(timer);
  }, [delay, turnId, retried, regenerate]);

  const reconnecting = delay !== undefined;
  const busy = streaming || reconnecting;

  // The server cannot stop a turn that it has not begun, so an early stop waits for that.
  const stopWhenBegun = useRef<string>(undefined);
  const begun = reply !== undefined;
  useEffect(() => {
    if (busy && !begun) return;
    if (begun && stopWhenBegun.current === turnId) client.stopTurn(chat.id).catch(reportError);
    stopWhenBegun.current = undefined;
  }, [busy, begun, turnId, client, chat.id]);

  async function stop(): Promise<void> {
    if (!begun) {
      stopWhenBegun.current = turnId;
      return;
    }
    await client.stopTurn(chat.id);
    resume();
  }

  const { setMessages, stop: stopListening } = chat;
  useEffect(
    () => client.onUserChanged(() => void stopListening().then(() => setMessages([]))),
    [client, setMessages, stopListening],
  );

  useWhenConnected(client, cards, resume);
  return { cards, busy, reconnecting, resume, stop };
}
