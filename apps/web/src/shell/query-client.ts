import { QueryClient, replaceEqualDeep } from '@tanstack/react-query';
import { hasCode } from '#client';

/** The library's merge takes an exact number that has changed for an object, and copies it as one. */
function keepUnchanged(before: unknown, after: unknown): unknown {
  const merged = replaceEqualDeep(before, after);
  return JSON.stringify(merged) === JSON.stringify(after) ? merged : after;
}

export function createQueryClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      // `always`, as a local server is still there when the browser says that it is offline.
      queries: {
        networkMode: 'always',
        structuralSharing: keepUnchanged,
        retry: (failures, error) => failures < 2 && hasCode(error, 'unavailable'),
      },
      mutations: { networkMode: 'always' },
    },
  });
}
