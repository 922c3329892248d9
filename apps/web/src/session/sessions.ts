import { useQuery, useQueryClient, type UseQueryResult } from '@tanstack/react-query';
import { useEffect } from 'react';
import { request, requestJson } from '#client';
import { sessionHeaders, type SessionSummary } from '#contracts';
import { forgetDrafts } from '../ui/drafts.ts';

const otherTabs = new BroadcastChannel('gangway:sessions');

/** Has the other tabs look again at who is signed in. */
export function announceSessions(): void {
  otherTabs.postMessage(null);
}

/** Every organisation that this browser is signed in to. */
export function useSessions(): UseQueryResult<SessionSummary[]> {
  const queries = useQueryClient();
  useEffect(() => {
    const reread = (): void => void queries.invalidateQueries({ queryKey: ['session'] });
    otherTabs.addEventListener('message', reread);
    return () => otherTabs.removeEventListener('message', reread);
  }, [queries]);
  return useQuery({
    queryKey: ['session', 'all'],
    queryFn: async () =>
      (await requestJson<{ sessions: SessionSummary[] }>('/v1/sessions')).sessions,
  });
}

export function headersOf({ organisation, user }: SessionSummary): Record<string, string> {
  return { [sessionHeaders.organisation]: organisation.slug, [sessionHeaders.member]: user.id };
}

/** Ends one session, or else all. A full page load leaves nothing of the person in memory. */
export async function signOut(session?: SessionSummary): Promise<void> {
  await request('/v1/session', {
    method: 'DELETE',
    headers: session && headersOf(session),
    body: {},
  });
  forgetDrafts();
  announceSessions();
  location.assign('/');
}
