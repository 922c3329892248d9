import { useEffect, useEffectEvent, useRef } from 'react';
import { cardLifeMs, type Card } from '#contracts';
import { reportUnlessPassing } from '../http.ts';
import type { ConnectionChange, RuntimeClient } from '../runtime-client.ts';

/** A Connect card needs no answer: a new grant settles it, from wherever it was made. */
export function useWhenConnected(
  client: RuntimeClient,
  cards: Card[],
  onConnected: () => void,
): void {
  const connectCards = cards.filter((card) => card.kind === 'connect');
  const cardIds = connectCards.map((card) => card.id).join();
  // Once per grant, or a grant that does not satisfy the server would cause a loop.
  const usedGrants = useRef(new Set<string>());

  const onChange = useEffectEvent(({ slug, connected }: ConnectionChange) => {
    if (connected && connectCards.some((card) => card.connector === slug)) onConnected();
  });

  /** Finds a grant that was made during the card's life in another tab, or across a reload. */
  const lookForGrants = useEffectEvent(() => {
    for (const { id, connector, accountId, expiresAt } of connectCards) {
      client.connection(connector).then((server) => {
        const grant = accountId
          ? server.accounts?.find((one) => one.id === accountId)
          : server.grant;
        if (!grant) return;
        const lifeLeftMs = Date.parse(expiresAt) - Date.parse(grant.connectedAt);
        const key = `${id} ${grant.connectedAt}`;
        if (lifeLeftMs < 0 || lifeLeftMs > cardLifeMs || usedGrants.current.has(key)) return;
        usedGrants.current.add(key);
        onConnected();
      }, reportUnlessPassing);
    }
  });

  useEffect(() => {
    if (!cardIds) return;
    const unsubscribe = client.onConnectionsChanged((change) => onChange(change));
    const onFocus = (): void => lookForGrants();
    addEventListener('focus', onFocus);
    addEventListener('online', onFocus);
    lookForGrants();
    return () => {
      unsubscribe();
      removeEventListener('focus', onFocus);
      removeEventListener('online', onFocus);
    };
  }, [client, cardIds]);
}
