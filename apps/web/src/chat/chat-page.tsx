import { useQuery } from '@tanstack/react-query';
import { generateId } from 'ai';
import { Lock } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Navigate, useLocation, useParams } from 'react-router';
import { hasCode } from '#client';
import type { GangwayMessage } from '#client/react';
import { useRuntime } from '../runtime/runtime-provider.tsx';
import { EmptyState, Loaded } from '../ui/index.ts';
import { Chat } from './chat.tsx';
import { useAgents } from '../runtime/use-agents.ts';

/** A new chat has its id from the start, so that its stream goes on when `/` becomes `/c/:id`. */
export function ChatPage({ defaultAgent }: { defaultAgent?: string }): ReactNode {
  const { id } = useParams();
  const { key: visit } = useLocation();
  const [draft, setDraft] = useState(() => ({ visit, id: generateId() }));
  if (!id && draft.visit !== visit) setDraft({ visit, id: generateId() });

  const chatId = id ?? draft.id;
  return (
    <ChatLoader key={chatId} id={chatId} stored={id !== undefined} defaultAgent={defaultAgent} />
  );
}

function ChatLoader({
  id,
  stored,
  defaultAgent,
}: {
  id: string;
  stored: boolean;
  defaultAgent?: string;
}): ReactNode {
  const client = useRuntime();
  const [hasHistory] = useState(stored);
  const agents = useAgents();
  // Read once for each visit. From then on the chat holds the messages.
  const history = useQuery({
    queryKey: ['history', id],
    queryFn: async () => (hasHistory ? client.conversation<GangwayMessage>(id) : null),
    initialData: hasHistory ? undefined : null,
    staleTime: Infinity,
    gcTime: 0,
  });
  if (hasCode(history.error, 'not_found')) return <Navigate replace to="/" />;

  return (
    <Loaded query={agents}>
      {(list) =>
        list.agents.length === 0 && !hasHistory ? (
          <EmptyState icon={Lock} title="No agent is open to you">
            Ask an admin for access to one of this project’s agents.
          </EmptyState>
        ) : (
          <Loaded query={history}>
            {(conversation) => (
              <Chat
                id={id}
                conversation={conversation}
                agentList={list}
                defaultAgent={defaultAgent}
              />
            )}
          </Loaded>
        )
      }
    </Loaded>
  );
}
