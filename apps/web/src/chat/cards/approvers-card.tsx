import { Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import { decisionInWords, exactText, waitsFor } from '#client';
import type { ApprovalRequest, Card } from '#contracts';
import { Button, Time } from '../../ui/index.ts';
import { AskedCall } from './approval-card.tsx';
import type { CardBodyProps, CardKind } from './card-kind.ts';

/** The caller's side of an approval that someone else decides. */
export const approversCard: CardKind<ApprovalRequest> = {
  icon: Hourglass,
  tone: 'warning',
  title: (card) => `Waiting for ${waitsFor(card)}`,
  accepted: decisionsOf,
  subject: ({ name }) => `Request to run ${exactText(name)}`,
  Body: WaitingBody,
};

export function decisionsOf({ decisions = [], name }: Card<ApprovalRequest>): string {
  return decisions.map((decision) => decisionInWords(decision, name)).join('; ');
}

function WaitingBody({ card, place, controls }: CardBodyProps<ApprovalRequest>): ReactNode {
  return (
    <>
      <p>
        This call runs only if they approve it by <Time value={card.expiresAt} />. You can close
        this page meanwhile.
        {place === 'chat' && ' A new message in this chat withdraws the request.'}
      </p>
      <AskedCall request={card} titled />
      {card.decisions && <p className="muted">{decisionsOf(card)}</p>}
      <div className="row">
        <Button
          loading={controls.answering === 'dismiss'}
          onClick={() => controls.answer({ action: 'dismiss' })}
        >
          Withdraw
        </Button>
      </div>
    </>
  );
}
