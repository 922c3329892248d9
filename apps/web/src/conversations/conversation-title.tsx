import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useMatch } from 'react-router';
import type { ConversationSummary } from '#contracts';
import { useRuntime } from '../runtime/runtime-provider.tsx';
import { useAgents } from '../runtime/use-agents.ts';
import { ConversationMenu } from './conversation-menu.tsx';
import { useConversations } from './use-conversations.ts';

/** The list is read a page at a time, so an older conversation is read by itself. */
function useSummary(id: string | undefined): ConversationSummary | undefined {
  const client = useRuntime();
  const list = useConversations();
  const listed = list.data?.conversations.find((conversation) => conversation.id === id);
  const { data } = useQuery({
    queryKey: ['conversations', id],
    queryFn: () => client.conversation(id!, { newest: true }),
    enabled: id !== undefined && !listed && !list.isPending,
  });
  return listed ?? data;
}

/** The open conversation's title and menu, or else the project's name. */
export function ConversationTitle(): ReactNode {
  const conversation = useSummary(useMatch('/c/:id')?.params.id);
  const projectName = useAgents().data?.project.displayName;
  return (
    <>
      <p className="conversation-title grow truncate">
        {conversation && <title>{`${conversation.title} · Gangway`}</title>}
        {conversation?.title ?? projectName}
      </p>
      {conversation && (
        <ConversationMenu
          key={conversation.id}
          conversation={conversation}
          label="Conversation options"
        />
      )}
    </>
  );
}
