import { useInfiniteQuery, type UseInfiniteQueryResult } from '@tanstack/react-query';
import type { ConversationSummary } from '#contracts';
import { useRuntime } from '../runtime/runtime-provider.tsx';

export function useConversations(): UseInfiniteQueryResult<ConversationSummary[]> {
  const client = useRuntime();
  return useInfiniteQuery({
    queryKey: ['conversations'],
    queryFn: ({ pageParam }) => client.conversations(pageParam),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor,
    select: ({ pages }) => pages.flatMap((page) => page.conversations),
  });
}
