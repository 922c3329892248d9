import { useEffect } from 'react';
import { useParams } from 'react-router';
import { messagesOf, type GangwayMessage } from '#client/react';
import type { Conversation } from '#contracts';
import { useDrafts } from '../runtime/runtime-provider.tsx';
import { draftNames, type Drafts } from '../ui/drafts.ts';
import { textOf } from './messages/text-of.ts';

function readUnsent(drafts: Drafts, conversationId?: string): GangwayMessage[] {
  return JSON.parse(drafts.get(draftNames.unsent(conversationId)) || '[]') as GangwayMessage[];
}

/** A stored conversation's messages, and after them those that never reached the server. */
export function withUnsent(drafts: Drafts, stored: Conversation<GangwayMessage>): GangwayMessage[] {
  const messages = messagesOf(stored);
  const unsent = readUnsent(drafts, stored.id);
  return [...messages, ...unsent.filter((one) => !messages.some(({ id }) => id === one.id))];
}

/** A new chat is empty. What the last one could not send goes back into the composer. */
export function startAfresh(drafts: Drafts): GangwayMessage[] {
  const texts = [...readUnsent(drafts).map(textOf), drafts.get(draftNames.composer())];
  drafts.set(draftNames.composer(), texts.filter(Boolean).join('\n\n'));
  drafts.set(draftNames.unsent(), '');
  return [];
}

export function useKeptUnsent(messages: GangwayMessage[]): void {
  const drafts = useDrafts();
  const { id } = useParams();
  const unsent = messages.filter(({ metadata }) => metadata?.delivery);
  const hasBegun = unsent.length < messages.length;
  const text = unsent.length > 0 ? JSON.stringify(unsent) : '';
  useEffect(() => {
    drafts.set(draftNames.unsent(id), id || !hasBegun ? text : '');
  }, [drafts, id, hasBegun, text]);
}
