import type { ReactNode } from 'react';
import { MemberRuntime } from '../runtime/member-runtime.tsx';
import { useSession } from '../session/session.tsx';
import { ViewAsMenu } from '../shell/view-as-menu.tsx';
import { CenteredPage } from '../ui/index.ts';
import './links.css';

/** A page that an error from another door links to. It says whom it acts for. */
export function LinkedPage({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const { user, organisation, mockUser, project } = useSession();
  return (
    <CenteredPage title={title}>
      <MemberRuntime>{children}</MemberRuntime>
      <div className="linked-identity muted small">
        {mockUser ? (
          <ViewAsMenu />
        ) : (
          [user.email, organisation.name, project?.displayName].filter(Boolean).join(' · ')
        )}
      </div>
    </CenteredPage>
  );
}
