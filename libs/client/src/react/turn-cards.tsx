/** @jsxRuntime automatic */
import type { ReactNode } from 'react';
import type { Card } from '#contracts';
import { approvalCovers, approvalReason } from '../approval-words.ts';
import { waitsFor } from '../approver-words.ts';
import { exactJson, exactText } from '../exact-json.ts';
import type { RuntimeClient } from '../runtime-client.ts';
import { useCard } from './use-card.ts';
import type { Turn } from './use-turn.ts';

interface TurnCardsProps {
  client: RuntimeClient;
  turn: Turn;
}

/**
 * The cards that a turn waits for, unstyled, each with the class `gangway-card`. A server's
 * question can only be put off here: answering one takes a form of your own, on `useCard`.
 */
export function TurnCards({ client, turn }: TurnCardsProps): ReactNode {
  return turn.cards.map((card) => (
    <PlainCard key={card.id} client={client} turn={turn} card={card} />
  ));
}

function PlainCard({ client, turn, card }: TurnCardsProps & { card: Card }): ReactNode {
  const { state, connect, connecting, answer, error } = useCard(client, card, turn.resume);
  if (state !== 'pending') return null;
  const reason = card.kind === 'approval' && approvalReason([card]);
  const approvers = waitsFor(card);
  return (
    <div className="gangway-card" data-kind={card.kind} role="group" aria-label={card.displayName}>
      {card.kind === 'connect' && (
        <>
          <p>
            {connecting
              ? 'Finish signing in in the other window.'
              : `Connect your ${card.displayName} account${card.account ? ` "${card.account}"` : ''} to go on.`}
          </p>
          <button type="button" onClick={connect}>
            Connect
          </button>
        </>
      )}
      {card.kind === 'approval' && approvers && (
        <>
          <p>
            {exactText(card.name)} on {exactText(card.displayName)} waits for {approvers}, until{' '}
            {new Date(card.expiresAt).toLocaleString()}.
          </p>
          <pre>{exactJson(card.arguments)}</pre>
        </>
      )}
      {card.kind === 'approval' && !approvers && (
        <>
          <p>
            Allow {exactText(card.name)} on {exactText(card.displayName)}
            {card.account && ` as ${exactText(card.account)}`}?
          </p>
          {reason && <p>{reason}</p>}
          <pre>{exactJson(card.arguments)}</pre>
          <button type="button" onClick={() => answer({ action: 'accept' })}>
            Approve
          </button>
          <button type="button" onClick={() => answer({ action: 'decline' })}>
            Deny
          </button>
          {card.covers && (
            <div>
              <p>Or approve, and stop asking about: {approvalCovers([card]).join('; ')}.</p>
              <button
                type="button"
                onClick={() => answer({ action: 'accept', remember: 'conversation' })}
              >
                Allow for this chat
              </button>
              <button
                type="button"
                onClick={() => answer({ action: 'accept', remember: 'always' })}
              >
                Always allow
              </button>
            </div>
          )}
        </>
      )}
      {card.kind === 'question' && (
        <p>
          {card.displayName} asks: {card.question.message}
        </p>
      )}
      <button type="button" onClick={() => answer({ action: 'dismiss' })}>
        {approvers ? 'Withdraw' : 'Not now'}
      </button>
      {error && <p role="alert">{error.message}</p>}
    </div>
  );
}
