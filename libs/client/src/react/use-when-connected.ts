import { useEffect, useEffectEvent, useRef } from 'react';
import { cardLifeMs, type Card } from '#contracts';
import type { RuntimeClient } from '../runtime-client.ts';

/** A Connect card needs no answer: a grant made during its life, from anywhere, settles it. */
export function useWhenConnected(
  client: RuntimeClient,
  cards: Card[],
  onConnected: () => void,
): void {
  const connectCards = cards.filter((card) => card.kind === 'connect');
  const cardIds = connectCards.map((card) => card.id).join();
  // Once per grant, or a grant that does not satisfy the server would cause a loop.
  const usedGrants = useRef(new Set<string>());

  const check = useEffectEvent(() => {
    for (const { id, connector, expiresAt } of connectCards) {
      const shownAt = Date.parse(expiresAt) - cardLifeMs;
      client.connection(connector).then(({ grant }) => {
        const connectedAt = Date.parse(grant?.connectedAt ?? '');
        if (!(connectedAt >= shownAt && connectedAt <= Date.parse(expiresAt))) return;
        const key = `${id} ${connectedAt}`;
        if (usedGrants.current.has(key)) return;
        usedGrants.current.add(key);
        onConnected();
      }, reportError);
    }
  });

  useEffect(() => {
    if (!cardIds) return;
    const onChange = (): void => check();
    const unsubscribe = client.onConnectionsChanged(onChange);
    addEventListener('focus', onChange);
    onChange();
    return () => {
      unsubscribe();
      removeEventListener('focus', onChange);
    };
  }, [client, cardIds]);
}
