import { useQuery } from '@tanstack/react-query';
import { createContext, use, useEffect, type ReactNode } from 'react';
import { Navigate, Outlet, useLocation, useSearchParams } from 'react-router';
import { encode, hasCode, requestJson } from '#client';
import type { WebSession } from '#contracts';
import { setPreference, usePreference } from '../shell/use-preference.ts';
import { Loaded } from '../ui/index.ts';

export interface Session extends WebSession {
  /** The chosen project. There is none in an organisation without projects. */
  project?: WebSession['projects'][number];
  selectProject(slug: string): void;
  mockUser?: NonNullable<WebSession['dev']>['mockUsers'][number];
  selectMockUser(email: string): void;
  /** Reads the session again, as after making a project. */
  refresh(): Promise<unknown>;
}

const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error('useSession needs a SessionGate around it.');
  return session;
}

/** Shows its routes to a signed-in member, and sends anyone else to sign in and come back. */
export function SessionGate(): ReactNode {
  const { pathname, search } = useLocation();
  const query = useQuery({
    queryKey: ['session'],
    queryFn: () => requestJson<WebSession>('/v1/session'),
    staleTime: 5000,
  });
  if (hasCode(query.error, 'unauthenticated')) {
    return <Navigate replace to={encode`/sign-in?next=${pathname + search}`} />;
  }
  return (
    <Loaded query={query}>
      {(session) => <SignedIn session={session} refresh={query.refetch} />}
    </Loaded>
  );
}

function SignedIn({
  session,
  refresh,
}: {
  session: WebSession;
  refresh: Session['refresh'];
}): ReactNode {
  const linkedSlug = useSearchParams()[0].get('project');
  const [chosenSlug, selectProject] = usePreference('project');
  const [chosenEmail, selectMockUser] = usePreference('mock-user');
  useEffect(() => {
    if (linkedSlug) setPreference('project', linkedSlug);
  }, [linkedSlug]);

  // A link to a project that is out of reach must not act on another one.
  const { projects, dev } = session;
  const project = linkedSlug
    ? projects.find(({ slug }) => slug === linkedSlug)
    : (projects.find(({ slug }) => slug === chosenSlug) ?? projects[0]);
  const mockUser = dev?.mockUsers.find(({ email }) => email === chosenEmail) ?? dev?.mockUsers[0];

  return (
    <SessionContext
      value={{ ...session, project, selectProject, mockUser, selectMockUser, refresh }}
    >
      <Outlet />
    </SessionContext>
  );
}
