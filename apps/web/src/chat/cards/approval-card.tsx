import { ChevronRight, ShieldCheck } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import { approvalCovers, approvalReason, exactJson, exactText, isMemory } from '#client';
import type { ApprovalRequest } from '#contracts';
import { Badge, Button, CodeBlock } from '../../ui/index.ts';
import { AnswerButton } from './answer-button.tsx';
import { ArgumentList } from './argument-list.tsx';
import type { CardBodyProps, CardKind } from './card-kind.ts';

export const titleOf = ({ title, name }: ApprovalRequest): string =>
  exactText(title?.trim() || name);

export const approvalCard: CardKind<ApprovalRequest> = {
  icon: ShieldCheck,
  tone: 'warning',
  title: (request) => (isMemory(request) ? 'Save this memory?' : `Allow ${titleOf(request)}?`),
  accepted: ({ name }) => `You approved ${exactText(name)}`,
  subject: ({ name }) => `Request to run ${exactText(name)}`,
  Body: ApprovalBody,
};

function ApprovalBody(props: CardBodyProps<ApprovalRequest>): ReactNode {
  const { cards, place, controls } = props;
  const several = cards.length > 1;
  const reason = approvalReason(cards, place);
  return (
    <>
      <p className={reason ? undefined : 'muted'}>
        {reason ?? 'If you approve, it runs once, with exactly these arguments.'}
      </p>
      {cards.map((card) => (
        <AskedCall key={card.id} request={card} titled={several} />
      ))}
      <div className="row">
        <AnswerButton
          action="accept"
          controls={controls}
          label={several ? 'Approve all' : 'Approve'}
        />
        <AnswerButton action="decline" controls={controls} label={several ? 'Deny all' : 'Deny'} />
        <AnswerButton action="dismiss" controls={controls} />
      </div>
      {cards.every(({ covers }) => covers) && <LastingAnswers {...props} />}
    </>
  );
}

/** A server writes the title, so the name that is really called always shows too. */
export function AskedCall({
  request,
  titled,
}: {
  request: ApprovalRequest;
  titled: boolean;
}): ReactNode {
  const { name, title, connector, displayName, account, readOnly } = request;
  return (
    <div className="asked-call">
      <div className="row">
        <p className="grow">
          {titled && title && <strong>{titleOf(request)}</strong>}
          <code>{exactText(name)}</code>
          {connector && (
            <>
              {' '}
              at <bdi>{exactText(displayName)}</bdi>
            </>
          )}
          {account && (
            <>
              {' '}
              as <bdi>{exactText(account)}</bdi>
            </>
          )}
        </p>
        {connector && readOnly === false && <Badge tone="warning">Can make changes</Badge>}
      </div>
      {Object.keys(request.arguments).length > 0 ? (
        <ArgumentList of={request.arguments} />
      ) : (
        <p className="muted">No arguments</p>
      )}
      <details>
        <summary>
          <ChevronRight className="chevron" />
          Exact JSON
        </summary>
        <CodeBlock wrap label="Arguments" code={exactJson(request.arguments)} />
      </details>
    </div>
  );
}

function LastingAnswers({ cards, place, controls }: CardBodyProps<ApprovalRequest>): ReactNode {
  const coversId = useId();
  const labels = { conversation: `Allow for this ${place}`, always: 'Always allow' };
  return (
    <div className="lasting-answers">
      <div id={coversId} className="muted small">
        Or approve, and stop asking about:
        <ul>
          {approvalCovers(cards).map((sentence) => (
            <li key={sentence}>{sentence}</li>
          ))}
        </ul>
      </div>
      <div className="row">
        {(['conversation', 'always'] as const).map((remember) => (
          <Button
            key={remember}
            size="small"
            aria-describedby={coversId}
            onClick={() => controls.answer({ action: 'accept', remember })}
          >
            {labels[remember]}
          </Button>
        ))}
      </div>
    </div>
  );
}
