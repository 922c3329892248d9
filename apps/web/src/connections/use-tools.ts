import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ServerSummary, ToolList } from '#contracts';
import { useRuntime } from '../runtime/runtime-provider.tsx';

/** A first listing is on its way, and nothing announces its end. */
function whileListing(servers: ServerSummary[] | undefined): number | false {
  return servers?.some(({ status }) => status === 'listing') ? 1000 : false;
}

/** The servers and tools that the user gets with one agent. */
export function useTools(agent?: string): UseQueryResult<ToolList> {
  const client = useRuntime();
  return useQuery({
    queryKey: ['connections', 'tools', agent],
    queryFn: () => client.tools(agent),
    refetchInterval: ({ state }) => whileListing(state.data?.servers),
  });
}

/** Every server that the user may use, with any agent. */
export function useConnections(): UseQueryResult<ServerSummary[]> {
  const client = useRuntime();
  return useQuery({
    queryKey: ['connections', 'all'],
    queryFn: () => client.connections(),
    refetchInterval: ({ state }) => whileListing(state.data),
  });
}
