import { Check, CircleSlash } from 'lucide-react';
import { Suspense, useId, useRef, type ReactNode } from 'react';
import type { CardPlace } from '#client';
import { useCards, type CardControls } from '#client/react';
import type { Card } from '#contracts';
import { useRuntime } from '../../runtime/runtime-provider.tsx';
import { Alert, LoadingState } from '../../ui/index.ts';
import { cardOutcome, cardTitle, kindOf } from './card-kinds.ts';
import './cards.css';

interface CardViewProps {
  /** Shown as one card, and answered together. */
  cards: Card[];
  place?: CardPlace;
  /** Absent once a newer message has ended the card's turn, or is about to. */
  onAnswered?(): void;
}

export function CardView({ cards: given, place = 'chat', onAnswered }: CardViewProps): ReactNode {
  const { cards, ...controls } = useCards(useRuntime(), given, () => onAnswered?.());
  const frame = useRef<HTMLDivElement>(null);
  const open = cards.filter(({ state }) => state === 'pending' && onAnswered);

  // The frame outlasts the buttons, and keeps the keyboard's place in the page when they go.
  const answer: CardControls['answer'] = (chosen) => {
    frame.current?.focus({ preventScroll: true });
    controls.answer(chosen);
  };

  return (
    <div ref={frame} className="card-frame" tabIndex={-1}>
      {cards.map((card) => !open.includes(card) && <SettledCard key={card.id} card={card} />)}
      {open.length > 0 && (
        <OpenCard cards={open} place={place} controls={{ ...controls, state: 'pending', answer }} />
      )}
    </div>
  );
}

function SettledCard({ card }: { card: Card }): ReactNode {
  const accepted = card.state === 'accepted';
  return (
    <div className="settled-card" data-tone={accepted ? 'success' : 'neutral'}>
      {accepted ? <Check /> : <CircleSlash />}
      <span className="grow">{cardOutcome(card, card.state)}</span>
    </div>
  );
}

function OpenCard(props: { cards: Card[]; place: CardPlace; controls: CardControls }): ReactNode {
  const { cards, controls } = props;
  const card = cards[0]!;
  const titleId = useId();
  const { icon: Icon, tone, Body } = kindOf(card);
  return (
    <div className="card" role="group" aria-labelledby={titleId}>
      <span className="tile" data-tone={tone}>
        <Icon />
      </span>
      <p className="card-title" id={titleId}>
        <strong>{cardTitle(card, cards.length)}</strong>
      </p>
      <div className="card-body">
        <Suspense fallback={<LoadingState rows={2} />}>
          <Body card={card} {...props} />
        </Suspense>
        {controls.error && <Alert tone="danger">{controls.error.message}</Alert>}
      </div>
    </div>
  );
}
