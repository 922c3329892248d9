import { useEffect, useState, type ReactNode } from 'react';
import { encode, type ConversationFilter } from '#client';
import type { ConversationSummary } from '#contracts';
import { NavGroup, NavItem } from '../shell/app-shell.tsx';
import { Button, Input, Loaded } from '../ui/index.ts';
import { ConversationMenu } from './conversation-menu.tsx';
import { useConversations } from './use-conversations.ts';
import './conversations.css';

const typingMs = 250;
const dayMs = 24 * 60 * 60_000;

function periodOf({ updatedAt }: ConversationSummary): string {
  const daysAgo = (new Date().setHours(0, 0, 0, 0) - Date.parse(updatedAt)) / dayMs;
  if (daysAgo <= 0) return 'Today';
  if (daysAgo <= 1) return 'Yesterday';
  return daysAgo <= 7 ? 'Last 7 days' : 'Earlier';
}

export function ConversationList(): ReactNode {
  const [typed, setTyped] = useState('');
  const [search, setSearch] = useState('');
  useEffect(() => {
    const timer = setTimeout(setSearch, typingMs, typed.trim());
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <>
      <Input
        type="search"
        aria-label="Search conversations"
        placeholder="Search conversations"
        maxLength={200}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      {search ? (
        <Section
          filter={{ search }}
          groupOf={() => 'Found'}
          empty="No conversation has all of these words. Only whole words are found."
        />
      ) : (
        <>
          <Section filter={{ pinned: true }} groupOf={() => 'Pinned'} />
          <Section
            groupOf={(conversation) => (conversation.pinned ? undefined : periodOf(conversation))}
            empty="Your conversations will be listed here."
          />
        </>
      )}
    </>
  );
}

interface SectionProps {
  filter?: ConversationFilter;
  /** The heading of a conversation, or nothing to leave it out. */
  groupOf(conversation: ConversationSummary): string | undefined;
  /** Without it, the section takes no room until it has something to list. */
  empty?: string;
}

function Section({ filter, groupOf, empty }: SectionProps): ReactNode {
  const query = useConversations(filter);
  if (!empty && query.isPending) return null;
  return (
    <Loaded query={query} rows={4}>
      {({ conversations, incomplete }) => (
        <>
          {[...Map.groupBy(conversations, groupOf)].map(
            ([label, group]) =>
              label && (
                <NavGroup key={label} label={label}>
                  {group.map((conversation) => (
                    <ConversationItem key={conversation.id} {...conversation} />
                  ))}
                </NavGroup>
              ),
          )}
          {(incomplete || (empty && conversations.length === 0)) && (
            <p className="nav-label">{incomplete ? 'Searching older conversations…' : empty}</p>
          )}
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
