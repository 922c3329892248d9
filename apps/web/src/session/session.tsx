import { useQuery, useQueryClient } from '@tanstack/react-query';
import { createContext, use, useEffect, useState, type ReactNode } from 'react';
import { Navigate, Outlet, useLocation, useSearchParams } from 'react-router';
import { encode, requestJson } from '#client';
import type { SessionSummary, WebSession } from '#contracts';
import { setPreference, usePreference } from '../ui/use-preference.ts';
import { Alert, CenteredPage, LinkButton, Loaded } from '../ui/index.ts';
import { headersOf, useSessions } from './sessions.ts';

export interface Session extends WebSession {
  /** The chosen project. There is none in an organisation without projects. */
  project?: WebSession['projects'][number];
  selectProject(slug: string): void;
  mockUser?: NonNullable<WebSession['dev']>['mockUsers'][number];
  selectMockUser(email: string): void;
  /** The browser's sessions in other organisations. */
  others: SessionSummary[];
  /** A request to the control plane, which is refused unless it is still this organisation and person. */
  post<Reply>(path: string, body: object): Promise<Reply>;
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
export function SessionGate({ slug }: { slug: string }): ReactNode {
  const { pathname, search } = useLocation();
  const query = useSessions();
  const current = query.data?.find(({ organisation }) => organisation.slug === slug);
  // Caches, drafts and dialogs are those of the first person that this page showed.
  const [first, setFirst] = useState(current);
  if (current && !first) setFirst(current);
  return (
    <Loaded query={query}>
      {(sessions) => {
        if (!current) return <Navigate replace to={encode`/sign-in?next=${pathname + search}`} />;
        if (first && first.user.id !== current.user.id)
          return <Replaced before={first} now={current} />;
        return <Member summary={current} others={sessions.filter((other) => other !== current)} />;
      }}
    </Loaded>
  );
}

function Replaced({ before, now }: { before: SessionSummary; now: SessionSummary }): ReactNode {
  return (
    <CenteredPage title="Someone else has signed in">
      <Alert tone="warning">
        This tab was open for {before.user.email}. This browser is now signed in to{' '}
        {now.organisation.name} as {now.user.email}. Nothing from this tab was sent in their name.
      </Alert>
      <LinkButton reloadDocument variant="primary" to="/">
        Continue as {now.user.email}
      </LinkButton>
    </CenteredPage>
  );
}

function Member({
  summary,
  others,
}: {
  summary: SessionSummary;
  others: SessionSummary[];
}): ReactNode {
  const query = useQuery({
    queryKey: ['session', summary.user.id],
    queryFn: () => requestJson<WebSession>('/v1/session', { headers: headersOf(summary) }),
    staleTime: 5000,
  });
  return (
    <Loaded query={query}>{(session) => <SignedIn session={session} others={others} />}</Loaded>
  );
}

function SignedIn({
  session,
  others,
}: {
  session: WebSession;
  others: SessionSummary[];
}): ReactNode {
  const queries = useQueryClient();
  const refresh = (): Promise<void> => queries.invalidateQueries({ queryKey: ['session'] });
  const post: Session['post'] = (path, body) =>
    requestJson(path, { method: 'POST', headers: headersOf(session), body });

  const projectPreference = `project:${session.organisation.slug}`;
  const linkedSlug = useSearchParams()[0].get('project');
  const [chosenSlug, selectProject] = usePreference(projectPreference);
  const [chosenEmail, selectMockUser] = usePreference('mock-user');
  useEffect(() => {
    if (linkedSlug) setPreference(projectPreference, linkedSlug);
  }, [projectPreference, linkedSlug]);

  // A link to a project that is out of reach must not act on another one.
  const { projects, dev } = session;
  const project = linkedSlug
    ? projects.find(({ slug }) => slug === linkedSlug)
    : (projects.find(({ slug }) => slug === chosenSlug) ?? projects[0]);
  const mockUser = dev?.mockUsers.find(({ email }) => email === chosenEmail) ?? dev?.mockUsers[0];

  return (
    <SessionContext
      value={{
        ...session,
        project,
        selectProject,
        mockUser,
        selectMockUser,
        others,
        post,
        refresh,
      }}
    >
      <Outlet />
    </SessionContext>
  );
}
