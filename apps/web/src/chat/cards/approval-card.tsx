import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { exactJson } from '#client';
import type { ApprovalRequest } from '#contracts';
import { CodeBlock } from '../../ui/index.ts';
import { AnswerButton } from './answer-button.tsx';
import type { CardBodyProps, CardKind } from './card-kind.ts';

export const approvalCard: CardKind<ApprovalRequest> = {
  icon: ShieldCheck,
  tone: 'warning',
  title: ({ name }) => `Allow ${name}?`,
  accepted: ({ name }) => `You approved ${name}`,
  subject: ({ name }) => `Request to run ${name}`,
  Body: ApprovalBody,
};

function ApprovalBody({ card, controls }: CardBodyProps<ApprovalRequest>): ReactNode {
  return (
    <>
      <p className="muted">
        It runs once{card.connector && ` on ${card.displayName}`}, with exactly these arguments.
      </p>
      <CodeBlock wrap label="Arguments" code={exactJson(card.arguments)} />
      <div className="row">
        <AnswerButton action="accept" controls={controls} label="Approve" />
        <AnswerButton action="decline" controls={controls} label="Deny" />
        <AnswerButton action="dismiss" controls={controls} />
      </div>
    </>
  );
}
