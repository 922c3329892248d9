import { Brain, Plug, ShieldCheck, SquarePen } from 'lucide-react';
import { lazy, type ReactNode } from 'react';
import { Navigate, Route, Routes } from 'react-router';
import { ApprovalsItem } from './approvals/approvals-item.tsx';
import { ConversationList } from '../conversations/conversation-list.tsx';
import { ConversationTitle } from '../conversations/conversation-title.tsx';
import { AppShell, NavItem } from '../shell/app-shell.tsx';
import { ChatPage } from './chat-page.tsx';

const AllowancesPage = lazy(() => import('../allowances/allowances-page.tsx'));
const ApprovalsPage = lazy(() => import('./approvals/approvals-page.tsx'));
const ConnectionsPage = lazy(() => import('../connections/connections-page.tsx'));
const MemoryPage = lazy(() => import('../memory/memory-page.tsx'));

interface ChatAppProps {
  /** Above and below the sidebar's own items. */
  header?: ReactNode;
  footer?: ReactNode;
  /** At the end of the bar. */
  actions?: ReactNode;
  defaultAgent?: string;
}

/** All that a user of the chat sees, in Gangway's own pages and in a host's frame alike. */
export function ChatApp({ header, footer, actions, defaultAgent }: ChatAppProps): ReactNode {
  const chat = <ChatPage defaultAgent={defaultAgent} />;
  return (
    <AppShell
      sidebar={
        <>
          {header}
          <NavItem to="/" end icon={SquarePen}>
            New chat
          </NavItem>
          <NavItem to="/connections" icon={Plug}>
            Connections
          </NavItem>
          <NavItem to="/memory" icon={Brain}>
            Memory
          </NavItem>
          <NavItem to="/allowances" icon={ShieldCheck}>
            Allowances
          </NavItem>
          <ApprovalsItem />
          <div className="sidebar-scroll">
            <ConversationList />
          </div>
          {footer}
        </>
      }
      bar={
        <>
          <ConversationTitle />
          {actions}
        </>
      }
    >
      <Routes>
        <Route path="/" element={chat} />
        <Route path="/c/:id" element={chat} />
        <Route path="/connections" element={<ConnectionsPage />} />
        <Route path="/memory" element={<MemoryPage />} />
        <Route path="/allowances" element={<AllowancesPage />} />
        <Route path="/approvals" element={<ApprovalsPage />} />
        <Route path="*" element={<Navigate replace to="/" />} />
      </Routes>
    </AppShell>
  );
}
