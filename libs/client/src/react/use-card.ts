import { useEffect, useState } from 'react';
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

/** The behaviour of one card, for any markup. Pass `turn.resume` as `onAnswered`. */
export function useCard(client: RuntimeClient, card: Card, onAnswered: () => void): CardControls {
  const consent = useConnect(client, card.connector ?? '');
  const [local, setLocal] = useState<Partial<Pick<CardControls, 'state' | 'answering' | 'error'>>>(
    {},
  );
  const state = card.state === 'pending' ? (local.state ?? card.state) : card.state;

  // Only the server's clock decides, so it is asked when this one says that the time is up.
  useEffect(() => {
    if (state !== 'pending') return;
    const timer = setTimeout(
      () => client.card(card.id).then(({ state }) => setLocal({ state }), reportUnlessPassing),
      Date.parse(card.expiresAt) - Date.now() + 1000,
    );
    return () => clearTimeout(timer);
  }, [client, card.id, card.expiresAt, state]);

  async function send(answer: CardAnswer): Promise<Card> {
    try {
      return await client.answerCard(card.id, answer);
    } catch (error) {
      // It expired, or was answered in another tab.
      if (hasCode(error, 'conflict')) return client.card(card.id);
      throw error;
    }
  }

  return {
    state,
    connect: consent.start,
    connecting: consent.waiting,
    answer(answer) {
      if (local.answering) return;
      setLocal({ answering: answer.action });
      send(answer).then(
        (settled) => {
          setLocal({ state: settled.state });
          onAnswered();
        },
        (error: Error) => setLocal({ error }),
      );
    },
    answering: local.answering,
    error: local.error ?? consent.error,
  };
}
