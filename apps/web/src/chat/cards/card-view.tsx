import { Check, CircleSlash, MessageCircleQuestion, Plug, ShieldCheck } from 'lucide-react';
import { lazy, Suspense, useId, useRef, type ReactNode } from 'react';
import { exactJson } from '#client';
import { useCard, type CardControls } from '#client/react';
import type { ApprovalRequest, Card, ConnectRequest } from '#contracts';
import { useRuntime } from '../../runtime/runtime-provider.tsx';
import { Alert, Button, CodeBlock, LoadingState } from '../../ui/index.ts';
import { AnswerButton } from './answer-button.tsx';
import { cardOutcome, cardTitle } from './card-wording.ts';
import './cards.css';

const QuestionBody = lazy(() => import('./question-body.tsx'));

const icons = { connect: Plug, approval: ShieldCheck, question: MessageCircleQuestion };

export function CardView({ card, onAnswered }: { card: Card; onAnswered(): void }): ReactNode {
  const controls = useCard(useRuntime(), card, onAnswered);
  const titleId = useId();
  const frame = useRef<HTMLDivElement>(null);
  const Icon = icons[card.kind];

  // The frame outlasts the buttons, and keeps the keyboard's place in the page when they go.
  const answer: CardControls['answer'] = (given) => {
    frame.current?.focus({ preventScroll: true });
    controls.answer(given);
  };

  if (controls.state !== 'pending') {
    return (
      <div
        ref={frame}
        className="settled-card"
        tabIndex={-1}
        data-tone={controls.state === 'accepted' ? 'success' : 'neutral'}
      >
        {controls.state === 'accepted' ? <Check /> : <CircleSlash />}
        <span className="grow">{cardOutcome(card, controls.state)}</span>
      </div>
    );
  }
  return (
    <div ref={frame} className="card" tabIndex={-1} role="group" aria-labelledby={titleId}>
      <span className="tile" data-tone={card.kind === 'approval' ? 'warning' : 'accent'}>
        <Icon />
      </span>
      <p className="card-title" id={titleId}>
        <strong>{cardTitle(card)}</strong>
      </p>
      <div className="card-body">
        {card.kind === 'connect' && <ConnectBody card={card} controls={{ ...controls, answer }} />}
        {card.kind === 'approval' && (
          <ApprovalBody card={card} controls={{ ...controls, answer }} />
        )}
        {card.kind === 'question' && (
          <Suspense fallback={<LoadingState rows={2} />}>
            <QuestionBody card={card} controls={{ ...controls, answer }} />
          </Suspense>
        )}
        {controls.error && <Alert tone="danger">{controls.error.message}</Alert>}
      </div>
    </div>
  );
}

const connectReasons = {
  not_connected:
    'Sign in so that the assistant can use it as you. The answer then goes on by itself.',
  needs_reconnect: 'Your sign-in has ended. Sign in again and the answer goes on by itself.',
  more_access: 'This step needs permissions that you have not given yet.',
};

function ConnectBody({
  card,
  controls,
}: {
  card: ConnectRequest;
  controls: CardControls;
}): ReactNode {
  const action = card.reason === 'more_access' ? 'Grant access' : 'Connect';
  return (
    <>
      <p className="muted" role="status">
        {controls.connecting
          ? 'Finish signing in in the other window.'
          : connectReasons[card.reason]}
      </p>
      {card.scopes?.length ? (
        <CodeBlock wrap label="Permissions" code={card.scopes.join('\n')} />
      ) : null}
      <div className="row">
        <Button variant={controls.connecting ? 'secondary' : 'primary'} onClick={controls.connect}>
          {controls.connecting ? 'Open the window again' : action}
        </Button>
        <AnswerButton action="dismiss" controls={controls} />
      </div>
    </>
  );
}

function ApprovalBody({
  card,
  controls,
}: {
  card: ApprovalRequest;
  controls: CardControls;
}): ReactNode {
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
