import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { AgentList } from '#contracts';
import { useRuntime } from './runtime-provider.tsx';

export type Agent = AgentList['agents'][number];

export function useAgents(): UseQueryResult<AgentList> {
  const client = useRuntime();
  return useQuery({ queryKey: ['agents'], queryFn: () => client.agents(), staleTime: 5000 });
}
