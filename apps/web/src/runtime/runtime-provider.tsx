import { QueryClientProvider } from '@tanstack/react-query';
import { createContext, use, useEffect, useState, type ReactNode } from 'react';
import { RuntimeClient, type RuntimeClientOptions } from '#client';
import { createQueryClient } from '../shell/query-client.ts';
import { Drafts } from '../ui/drafts.ts';

const RuntimeContext = createContext<RuntimeClient | null>(null);

export function useRuntime(): RuntimeClient {
  const client = use(RuntimeContext);
  if (!client) throw new Error('useRuntime needs a RuntimeProvider around it.');
  return client;
}

const DraftsContext = createContext(new Drafts());

export function useDrafts(): Drafts {
  return use(DraftsContext);
}

interface RuntimeProviderProps extends RuntimeClientOptions {
  /** Names the user and project. Without it, drafts are kept in memory alone. */
  owner?: string;
  onUserChanged?(): void;
  children: ReactNode;
}

/** One user's client, drafts and query cache. Give it a new `key` for another user or project. */
export function RuntimeProvider({
  children,
  owner,
  onUserChanged,
  ...options
}: RuntimeProviderProps): ReactNode {
  const [client] = useState(() => new RuntimeClient(options));
  const [drafts] = useState(() => new Drafts(owner));
  const [queries] = useState(createQueryClient);
  useEffect(
    () =>
      client.onConnectionsChanged(
        () => void queries.invalidateQueries({ queryKey: ['connections'] }),
      ),
    [client, queries],
  );
  useEffect(() => onUserChanged && client.onUserChanged(onUserChanged), [client, onUserChanged]);
  return (
    <RuntimeContext value={client}>
      <QueryClientProvider client={queries}>
        <DraftsContext value={drafts}>{children}</DraftsContext>
      </QueryClientProvider>
    </RuntimeContext>
  );
}
