import type { ReactNode } from 'react';
import { useMatch } from 'react-router';
import { useAgents } from '../runtime/use-agents.ts';
import { useConversations } from './use-conversations.ts';

/** The open conversation's title, or else the project's name. */
export function ConversationTitle(): ReactNode {
  const id = useMatch('/c/:id')?.params.id;
  const title = useConversations().data?.find((conversation) => conversation.id === id)?.title;
  const projectName = useAgents().data?.project.displayName;
  return (
    <p className="conversation-title grow truncate">
      {title && <title>{`${title} · Gangway`}</title>}
      {title ?? projectName}
    </p>
  );
}
