import type { UIMessage } from 'ai';
import type { Card, ChatDataParts, ChatMetadata } from '#contracts';

export type GangwayMessage = UIMessage<ChatMetadata, ChatDataParts>;
export type GangwayPart = GangwayMessage['parts'][number];

/** The card that a part of a message holds, if it holds one. */
export function cardOf(part: GangwayPart): Card | undefined {
  const isCard =
    part.type === 'data-connect' || part.type === 'data-approval' || part.type === 'data-question';
  return isCard ? part.data : undefined;
}
