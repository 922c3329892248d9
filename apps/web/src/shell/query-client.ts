import { QueryClient } from '@tanstack/react-query';
import { hasCode } from '#client';

export function createQueryClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      // `always`, as a local server is still there when the browser says that it is offline.
      queries: {
        networkMode: 'always',
        retry: (failures, error) => failures < 2 && hasCode(error, 'unavailable'),
      },
      mutations: { networkMode: 'always' },
    },
  });
}
