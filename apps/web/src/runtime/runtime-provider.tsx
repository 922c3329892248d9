import { QueryClientProvider } from '@tanstack/react-query';
import { createContext, use, useEffect, useState, type ReactNode } from 'react';
import { RuntimeClient, type RuntimeClientOptions } from '#client';
import { createQueryClient } from '../shell/query-client.ts';

const RuntimeContext = createContext<RuntimeClient | null>(null);

export function useRuntime(): RuntimeClient {
  const client = use(RuntimeContext);
  if (!client) throw new Error('useRuntime needs a RuntimeProvider around it.');
  return client;
}

/** One user's client and query cache. Give it a new `key` for another user or project. */
export function RuntimeProvider({
  children,
  onUserChanged,
  ...options
}: RuntimeClientOptions & { children: ReactNode; onUserChanged?: () => void }): ReactNode {
  const [client] = useState(() => new RuntimeClient(options));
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
      <QueryClientProvider client={queries}>{children}</QueryClientProvider>
    </RuntimeContext>
  );
}
