import { useChat } from '@ai-sdk/react';
import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useState } from 'react';
import { useNavigate, useParams } from 'react-router';
import { encode } from '#client';
import { GangwayTransport, useTurn, type GangwayMessage, type Turn } from '#client/react';
import type { Conversation } from '#contracts';
import { useRuntime } from '../runtime/runtime-provider.tsx';

/** Deltas are gathered for a few frames, so that a fast model costs no more to draw than a slow one. */
const drawEveryMs = 40;

export interface LiveConversation {
  messages: GangwayMessage[];
  turn: Turn;
  /** Why the newest turn has no whole answer. */
  failure?: string;
  send(text: string, agent?: string): void;
  retry(): void;
}

export function useConversation(
  id: string,
  stored: Conversation<GangwayMessage> | null,
  agent: string | undefined,
): LiveConversation {
  const client = useRuntime();
  const chat = useChat<GangwayMessage>({
    id,
    messages: stored?.messages,
    transport: new GangwayTransport(client, { agent }),
    throttle: drawEveryMs,
  });
  const turn = useTurn(client, chat);
  const messages = useSteadyMessages(chat.messages, chat.status === 'ready');
  const last = messages.at(-1);

  // Posting the message again joins the turn wherever it runs, or replays it if it has just ended.
  const rejoin = useEffectEvent(() => {
    if (stored?.status === 'running') void chat.regenerate({ body: { resume: true } });
  });
  useEffect(() => rejoin(), []);

  useListed(id, last?.role === 'assistant' ? last.id : undefined);

  const cutOff =
    last?.metadata?.status === 'running'
      ? 'The connection was lost before the answer ended.'
      : undefined;
  return {
    messages,
    turn,
    failure: turn.busy
      ? undefined
      : (last?.metadata?.error?.message ?? cutOff ?? chat.error?.message),
    send: (text, chosen = agent) => void chat.sendMessage({ text }, { body: { agent: chosen } }),
    retry: () => void chat.regenerate(),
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

/** A resume drops the reply and replays it. What was shown stays until the replay has caught up. */
function useSteadyMessages(messages: GangwayMessage[], settled: boolean): GangwayMessage[] {
  const [shown, setShown] = useState(messages);
  if (shown !== messages && (settled || !isBehind(messages, shown))) setShown(messages);
  return shown;
}

function isBehind(messages: GangwayMessage[], shown: GangwayMessage[]): boolean {
  const reply = shown.at(-1);
  if (reply?.role !== 'assistant' || reply.metadata?.status === 'failed') return false;
  const last = messages.at(-1);
  if (last?.id !== reply.id) return last?.id === shown.at(-2)?.id;
  return last.metadata?.status === 'running' && last.parts.length < reply.parts.length;
}
