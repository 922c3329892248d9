import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { CardPlace } from '#client';
import type { CardControls } from '#client/react';
import type { Card, CardRequest } from '#contracts';
import type { Tone } from '../../ui/index.ts';

export interface CardBodyProps<Request extends CardRequest> {
  card: Card<Request>;
  /** All that the answer goes to, of which `card` is the first. */
  cards: Card<Request>[];
  place: CardPlace;
  controls: CardControls;
}

/** How the page shows one kind of card. */
export interface CardKind<Request extends CardRequest> {
  icon: LucideIcon;
  tone: Tone;
  title(card: Card<Request>): string;
  /** What stands in its place once it is accepted. */
  accepted(card: Card<Request>): string;
  /** Its name in a sentence that goes on with "declined" or "expired". */
  subject(request: Request): string;
  Body: ComponentType<CardBodyProps<Request>>;
}
