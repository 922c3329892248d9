import type { ReactNode } from 'react';
import { encode } from '#client';
import type { ConversationSummary } from '#contracts';
import { NavGroup, NavItem } from '../shell/app-shell.tsx';
import { Button, Loaded } from '../ui/index.ts';
import { ConversationMenu } from './conversation-menu.tsx';
import { useConversations } from './use-conversations.ts';
import './conversations.css';

const dayMs = 24 * 60 * 60_000;

function periodOf({ updatedAt }: ConversationSummary): string {
  const daysAgo = (new Date().setHours(0, 0, 0, 0) - Date.parse(updatedAt)) / dayMs;
  if (daysAgo <= 0) return 'Today';
  if (daysAgo <= 1) return 'Yesterday';
  return daysAgo <= 7 ? 'Last 7 days' : 'Earlier';
}

export function ConversationList(): ReactNode {
  const query = useConversations();
  return (
    <Loaded query={query} rows={4}>
      {(conversations) => (
        <>
          {conversations.length === 0 && (
            <p className="nav-label">Your conversations will be listed here.</p>
          )}
          {[...Map.groupBy(conversations, periodOf)].map(([period, group]) => (
            <NavGroup key={period} label={period}>
              {group.map((conversation) => (
                <ConversationItem key={conversation.id} {...conversation} />
              ))}
            </NavGroup>
          ))}
          {query.hasNextPage && (
            <Button
              variant="ghost"
              size="small"
              loading={query.isFetchingNextPage}
              onClick={() => query.fetchNextPage()}
            >
              Show older
            </Button>
          )}
        </>
      )}
    </Loaded>
  );
}

function ConversationItem(conversation: ConversationSummary): ReactNode {
  const { id, title } = conversation;
  return (
    <div className="conversation-item">
      <NavItem to={encode`/c/${id}`} title={title}>
        {title}
      </NavItem>
      <ConversationMenu conversation={conversation} label={`Options for ${title}`} />
    </div>
  );
}
