import { useInfiniteQuery, type UseInfiniteQueryResult } from '@tanstack/react-query';
import type { ConversationFilter } from '#client';
import type { ConversationPage } from '#contracts';
import { useRuntime } from '../runtime/runtime-provider.tsx';

const searchOnMs = 300;

/** The pages that have been read, as one. */
export function useConversations(
  filter: ConversationFilter = {},
): UseInfiniteQueryResult<ConversationPage> {
  const client = useRuntime();
  return useInfiniteQuery({
    queryKey: ['conversations', filter],
    queryFn: ({ pageParam }) => client.conversations(pageParam, filter),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor,
    // An answer can end at any time, so no search is kept for later.
    ...(filter.search && { gcTime: 0 }),
    refetchInterval: ({ state }) => (state.data?.pages[0]?.incomplete ? searchOnMs : false),
    select: ({ pages }) => ({
      conversations: pages.flatMap((page) => page.conversations),
      incomplete: pages[0]?.incomplete,
    }),
  });
}
