import {
  AppWindow,
  Building2,
  ChartColumn,
  CircleUser,
  Coins,
  House,
  MessageSquare,
  Plug,
  ScrollText,
  Settings,
  ShieldCheck,
  Users,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useSession } from '../session/session.tsx';
import { AccountMenu } from '../shell/account-menu.tsx';
import { NavGroup, NavItem } from '../shell/app-shell.tsx';
import { ProjectMenu } from '../shell/project-menu.tsx';
import { kinds } from './parts/resource-kinds.ts';

export function Sidebar(): ReactNode {
  const { user, project, projects } = useSession();
  const managed = projects.filter(({ admin }) => admin);
  return (
    <>
      <ProjectMenu home="/console" projects={managed.length > 0 ? managed : projects} />
      <div className="sidebar-scroll console-nav">
        {project?.admin && (
          <>
            <NavItem end to="/console" icon={House}>
              Overview
            </NavItem>
            <NavItem to="/console/connectors" icon={Plug}>
              MCP Connections
            </NavItem>
            {kinds.map(({ path, icon, title }) => (
              <NavItem key={path} to={`/console/${path}`} icon={icon}>
                {title}
              </NavItem>
            ))}
            <NavItem to="/console/settings" icon={Settings}>
              Project settings
            </NavItem>
            <NavGroup label="Oversight">
              <NavItem to="/console/access" icon={ShieldCheck}>
                Access
              </NavItem>
              <NavItem to="/console/audit" icon={ScrollText}>
                Audit log
              </NavItem>
              <NavItem to="/console/usage" icon={ChartColumn}>
                Usage
              </NavItem>
              <NavItem to="/console/spend" icon={Coins}>
                Spend
              </NavItem>
              <NavItem to="/console/embedded-users" icon={AppWindow}>
                Embedded users
              </NavItem>
            </NavGroup>
          </>
        )}
        {user.orgAdmin && (
          <NavGroup label="Organisation">
            <NavItem to="/console/people" icon={Users}>
              People
            </NavItem>
            <NavItem to="/console/organisation-audit" icon={ScrollText}>
              Organisation audit
            </NavItem>
            <NavItem to="/console/organisation" icon={Building2}>
              Organisation settings
            </NavItem>
          </NavGroup>
        )}
        {!user.orgAdmin && !project?.admin && (
          <NavItem to="/console/account" icon={CircleUser}>
            Account and tokens
          </NavItem>
        )}
      </div>
      <NavItem end to="/" icon={MessageSquare}>
        Open the chat
      </NavItem>
      <AccountMenu />
    </>
  );
}
