import { useEffect, useEffectEvent, useState } from 'react';
import type { Card, CardAnswer, CardState } from '#contracts';
import { hasCode, reportUnlessPassing } from '../http.ts';
import type { RuntimeClient } from '../runtime-client.ts';
import { useConnect } from './use-connect.ts';

export interface CardControls {
  state: CardState;
  /** For a Connect card. Call it straight from a click. */
  connect(): void;
  /** Whether the user is away in the consent popup. */
  connecting: boolean;
  answer(answer: CardAnswer): void;
  /** The action on its way to the server. */
  answering?: CardAnswer['action'];
  error?: Error;
}

export interface CardsControls extends Omit<CardControls, 'state'> {
  /** The cards, each in its present state. */
  cards: Card[];
}

/** The behaviour of one card, for any markup. Pass `turn.resume` as `onAnswered`. */
export function useCard(client: RuntimeClient, card: Card, onAnswered: () => void): CardControls {
  const { cards, ...controls } = useCards(client, [card], onAnswered);
  return { ...controls, state: cards[0]!.state };
}

/** The same for cards that are shown as one. An answer goes to each that is pending. */
export function useCards(
  client: RuntimeClient,
  given: Card[],
  onAnswered: () => void,
): CardsControls {
  const [first] = given;
  const account = first?.kind === 'connect' ? first.accountId : undefined;
  const consent = useConnect(client, first?.connector ?? '', { account });
  const [learnt, setLearnt] = useState<Record<string, Card>>({});
  const [request, setRequest] = useState<Pick<CardControls, 'answering' | 'error'>>({});
  const cards = given.map((card) => (card.state === 'pending' && learnt[card.id]) || card);
  const pending = cards.filter(({ state }) => state === 'pending');
  function learn(card: Card): void {
    if (card.state !== 'pending') setLearnt((known) => ({ ...known, [card.id]: card }));
  }

  // Only the server's clock decides, so it is asked when this one says that the time is up.
  const expiry = Math.min(...pending.map(({ expiresAt }) => Date.parse(expiresAt)));
  const onExpiry = useEffectEvent(() => {
    for (const { id } of pending) client.card(id).then(learn, reportUnlessPassing);
  });
  useEffect(() => {
    if (expiry === Infinity) return;
    const timer = setTimeout(() => onExpiry(), expiry - Date.now() + 1000);
    return () => clearTimeout(timer);
  }, [expiry]);

  async function send({ id }: Card, answer: CardAnswer): Promise<Card> {
    try {
      return await client.answerCard(id, answer);
    } catch (error) {
      // It expired, or was answered in another tab.
      if (hasCode(error, 'conflict')) return client.card(id);
      throw error;
    }
  }

  async function answerAll(answer: CardAnswer): Promise<void> {
    setRequest({ answering: answer.action });
    const sent = await Promise.allSettled(pending.map((card) => send(card, answer)));
    for (const one of sent) if (one.status === 'fulfilled') learn(one.value);
    const failed = sent.find((one) => one.status === 'rejected');
    setRequest({ error: failed?.reason as Error | undefined });
    if (!failed) onAnswered();
  }

  return {
    cards,
    connect: consent.start,
    connecting: consent.waiting,
    answer: (answer) => void (request.answering || answerAll(answer)),
    answering: request.answering,
    error: request.error ?? consent.error,
  };
}
