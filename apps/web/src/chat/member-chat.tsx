import { SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { Navigate, useNavigate } from 'react-router';
import { MemberRuntime, NoAiAccess } from '../runtime/member-runtime.tsx';
import { useSession } from '../session/session.tsx';
import { AccountMenu } from '../shell/account-menu.tsx';
import { AppShell, NavItem } from '../shell/app-shell.tsx';
import { ProjectMenu } from '../shell/project-menu.tsx';
import { ViewAsMenu } from '../shell/view-as-menu.tsx';
import { ChatApp } from './chat-app.tsx';

/** The chat for someone who signed in to Gangway itself. */
export default function MemberChat(): ReactNode {
  const { user, projects, project } = useSession();
  const navigate = useNavigate();
  if (projects.length === 0 && user.orgAdmin) return <Navigate replace to="/console" />;

  const header = <ProjectMenu home="/" projects={projects} />;
  const footer = (
    <>
      {(user.orgAdmin || projects.some(({ admin }) => admin)) && (
        <NavItem to="/console" icon={SlidersHorizontal}>
          Console
        </NavItem>
      )}
      <AccountMenu />
    </>
  );
  if (!project?.aiAccess) {
    return (
      <AppShell
        sidebar={
          <>
            {header}
            <div className="sidebar-scroll" />
            {footer}
          </>
        }
      >
        <NoAiAccess />
      </AppShell>
    );
  }
  return (
    <MemberRuntime>
      <ChatApp
        header={header}
        footer={footer}
        actions={<ViewAsMenu onChange={() => navigate('/')} />}
      />
    </MemberRuntime>
  );
}
