import { Check, CircleSlash } from 'lucide-react';
import { Suspense, useId, useRef, type ReactNode } from 'react';
import { useCard, type CardControls } from '#client/react';
import type { Card } from '#contracts';
import { useRuntime } from '../../runtime/runtime-provider.tsx';
import { Alert, LoadingState } from '../../ui/index.ts';
import { cardOutcome, cardTitle, kindOf } from './card-kinds.ts';
import './cards.css';

interface CardViewProps {
  card: Card;
  /** Absent once a newer message has ended the card's turn, or is about to. */
  onAnswered?(): void;
}

export function CardView({ card, onAnswered }: CardViewProps): ReactNode {
  const controls = useCard(useRuntime(), card, () => onAnswered?.());
  const titleId = useId();
  const frame = useRef<HTMLDivElement>(null);
  const { icon: Icon, tone, Body } = kindOf(card);

  // The frame outlasts the buttons, and keeps the keyboard's place in the page when they go.
  const answer: CardControls['answer'] = (given) => {
    frame.current?.focus({ preventScroll: true });
    controls.answer(given);
  };

  if (controls.state !== 'pending' || !onAnswered) {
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
      <span className="tile" data-tone={tone}>
        <Icon />
      </span>
      <p className="card-title" id={titleId}>
        <strong>{cardTitle(card)}</strong>
      </p>
      <div className="card-body">
        <Suspense fallback={<LoadingState rows={2} />}>
          <Body card={card} controls={{ ...controls, answer }} />
        </Suspense>
        {controls.error && <Alert tone="danger">{controls.error.message}</Alert>}
      </div>
    </div>
  );
}
