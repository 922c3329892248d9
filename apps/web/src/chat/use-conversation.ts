import { useChat } from '@ai-sdk/react';
import { useQueryClient } from '@tanstack/react-query';
import type { FileUIPart } from 'ai';
import { use, useEffect, useEffectEvent, useRef, useState } from 'react';
import { useNavigate, useParams } from 'react-router';
import { encode } from '#client';
import { GangwayTransport, useTurn, type GangwayMessage, type Turn } from '#client/react';
import type { Conversation, RunStatus } from '#contracts';
import { useDrafts, useRuntime } from '../runtime/runtime-provider.tsx';
import { HostContext, useHostEvents } from './host-link.ts';
import { startAfresh, useKeptUnsent, withUnsent } from './unsent.ts';

/** Deltas are gathered for a few frames, so that a fast model costs no more to draw than a slow one. */
const drawEveryMs = 40;

export interface LiveConversation {
  turn: Turn;
  /** Why the newest message was not sent. */
  refusal?: string;
  send(text: string, agent?: string, files?: FileUIPart[]): void;
  discard(messageId: string): void;
  /** Shows another version of the conversation, for the next message to follow. */
  goOnFrom(messages: GangwayMessage[]): void;
}

export function useConversation(
  id: string,
  stored: Conversation<GangwayMessage> | null,
  agent: string | undefined,
): LiveConversation {
  const client = useRuntime();
  const drafts = useDrafts();
  const [initial] = useState(() => (stored ? withUnsent(drafts, stored) : startAfresh(drafts)));
  const chat = useChat<GangwayMessage>({
    id,
    messages: initial,
    transport: new GangwayTransport(client, { agent, context: use(HostContext)?.context }),
    throttle: drawEveryMs,
  });
  const turn = useTurn(client, chat);

  useKeptUnsent(turn.messages);
  useListed(id, turn.reply?.id);
  useTitled(id, !stored && turn.messages.length === 2 && turn.reply?.metadata?.status);
  useHostEvents(id, turn);

  return {
    turn,
    refusal: chat.error?.message,
    send: (text, chosen = agent, files = []) =>
      void chat.sendMessage(text ? { text, files } : { files }, { body: { agent: chosen } }),
    goOnFrom: (messages) =>
      chat.setMessages((now) => [...messages, ...now.filter(({ metadata }) => metadata?.delivery)]),
    discard(messageId) {
      chat.setMessages((messages) => messages.filter((message) => message.id !== messageId));
      chat.clearError();
    },
  };
}

/** A reply shows that the server has the conversation, which can then be linked to and listed. */
function useListed(id: string, replyId: string | undefined): void {
  const queries = useQueryClient();
  const navigate = useNavigate();
  const linked = useParams().id === id;
  const onReply = useEffectEvent(() => {
    if (!linked) void navigate(encode`/c/${id}`, { replace: true });
    void queries.invalidateQueries({ queryKey: ['conversations'] });
  });
  useEffect(() => {
    if (replyId) onReply();
  }, [replyId]);
}

/** Asks once for a title, when the first answer of a new chat has ended or waits. */
function useTitled(id: string, first: RunStatus | undefined | false): void {
  const client = useRuntime();
  const queries = useQueryClient();
  const asked = useRef(false);
  useEffect(() => {
    if (asked.current || (first !== 'done' && first !== 'waiting')) return;
    asked.current = true;
    client.titleConversation(id).then(
      () => queries.invalidateQueries({ queryKey: ['conversations'] }),
      // The start of its first message serves as well.
      () => undefined,
    );
  }, [client, queries, id, first]);
}
