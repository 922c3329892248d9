import { useMutation } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import { messagesOf, type GangwayMessage } from '#client/react';
import type { Conversation } from '#contracts';
import { useRuntime } from '../runtime/runtime-provider.tsx';
import { toastError } from '../ui/index.ts';
import type { Revising } from './messages/revisable.tsx';
import type { LiveConversation } from './use-conversation.ts';

export interface Versions extends Revising {
  messages: GangwayMessage[];
  /** Leads to the messages before those. */
  cursor?: string;
  /** Whether they are of another version than the one that the conversation has reached. */
  isEarlier: boolean;
  showLatest(): void;
  /** Makes the version that is shown the one that the next message follows. */
  adopt(): void;
}

export function useVersions(
  id: string,
  stored: Conversation<GangwayMessage> | null,
  live: LiveConversation,
): Versions {
  const client = useRuntime();
  const [cursor, setCursor] = useState(stored?.nextCursor);
  const [earlier, setEarlier] = useState<Conversation<GangwayMessage>>();
  const { mutate: show } = useMutation({
    mutationFn: (version: string) => client.conversation<GangwayMessage>(id, { version }),
    onSuccess(branch, version) {
      const isLatest = live.turn.messages.some((message) => message.id === version);
      setEarlier(isLatest ? undefined : branch);
    },
    onError: toastError,
  });
  const shown = useMemo(() => earlier && messagesOf(earlier), [earlier]);

  function adopt(): void {
    if (!shown) return;
    live.goOnFrom(shown);
    setCursor(earlier?.nextCursor);
    setEarlier(undefined);
  }

  return {
    messages: shown ?? live.turn.messages,
    cursor: earlier ? earlier.nextCursor : cursor,
    isEarlier: shown !== undefined,
    busy: live.turn.busy,
    show,
    showLatest: () => setEarlier(undefined),
    adopt,
    revise(messageId, parts) {
      adopt();
      live.turn.revise(messageId, parts);
    },
  };
}
