import type { UIMessage } from 'ai';
import type { Card, ChatDataParts, ChatMetadata } from '#contracts';

/** Marks a user's message that got no reply. It is `not_sent` once the server's record lacks it. */
export type Delivery = 'unconfirmed' | 'not_sent';

/** `replaces` is the id of the answer in whose place a new version of a message was sent. */
export type GangwayMessage = UIMessage<
  ChatMetadata & { delivery?: Delivery; replaces?: string },
  ChatDataParts
>;
export type GangwayPart = GangwayMessage['parts'][number];

const cardParts: Record<`data-${Card['kind']}`, true> = {
  'data-approval': true,
  'data-connect': true,
  'data-question': true,
};

/** The card that a part of a message holds, if it holds one. */
export function cardOf(part: GangwayPart): Card | undefined {
  return part.type in cardParts && 'data' in part ? (part.data as Card) : undefined;
}

export function cardsOf(message?: GangwayMessage): Card[] {
  return message?.parts.flatMap((part) => cardOf(part) ?? []) ?? [];
}
