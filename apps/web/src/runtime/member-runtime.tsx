import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { hasCode } from '#client';
import type { SessionTokenRequest, TokenReply } from '#contracts';
import { useSession } from '../session/session.tsx';
import { EmptyState } from '../ui/index.ts';
import { RuntimeProvider } from './runtime-provider.tsx';

/** The runtime as the signed-in member, or as the chosen mock user. */
export function MemberRuntime({
  invoke,
  projectSlug,
  children,
}: Pick<SessionTokenRequest, 'invoke'> & { projectSlug?: string; children: ReactNode }): ReactNode {
  const { user, project: chosen, projects, mockUser, post, refresh } = useSession();
  const project = projectSlug ? projects.find(({ slug }) => slug === projectSlug) : chosen;
  if (!project?.aiAccess) return <NoAiAccess />;

  const body: SessionTokenRequest = { project: project.slug, mockUser: mockUser?.email, invoke };
  async function getToken(): Promise<TokenReply> {
    try {
      return await post('/v1/session/runtime-token', body);
    } catch (error) {
      if (hasCode(error, 'unauthenticated')) void refresh();
      throw error;
    }
  }

  const owner = JSON.stringify([user.id, body]);
  return (
    <RuntimeProvider key={owner} owner={owner} getToken={getToken}>
      {children}
    </RuntimeProvider>
  );
}

export function NoAiAccess(): ReactNode {
  return (
    <EmptyState icon={Lock} title="You have no AI access here">
      Ask an admin of your organisation to give you AI access to a project.
    </EmptyState>
  );
}
