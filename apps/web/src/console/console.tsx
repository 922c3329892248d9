import { lazy, type ReactNode } from 'react';
import { Navigate, Outlet, Route, Routes, useLocation } from 'react-router';
import { encode } from '#client';
import { useSession } from '../session/session.tsx';
import { AppShell } from '../shell/app-shell.tsx';
import { Suspensions } from './organisation/suspensions.tsx';
import { DialogHost } from './parts/dialogs.tsx';
import { NotFound, NotYours } from './parts/not-found.tsx';
import { kinds } from './parts/resource-kinds.ts';
import { Sidebar } from './sidebar.tsx';
import './console.css';

const Access = lazy(() => import('./policy/access-page.tsx'));
const Account = lazy(() => import('./people/account-page.tsx'));
const Audit = lazy(() => import('./audit/audit-page.tsx'));
const Connector = lazy(() => import('./connectors/connector-page.tsx'));
const Connectors = lazy(() => import('./connectors/connectors-page.tsx'));
const EmbeddedUsers = lazy(() => import('./project/embedded-users-page.tsx'));
const Organisation = lazy(() => import('./organisation/organisation-page.tsx'));
const Overview = lazy(() => import('./overview/overview-page.tsx'));
const People = lazy(() => import('./people/people-page.tsx'));
const Person = lazy(() => import('./people/person-page.tsx'));
const Resource = lazy(() => import('./resources/resource-page.tsx'));
const Resources = lazy(() => import('./resources/resources-page.tsx'));
const Settings = lazy(() => import('./project/settings-page.tsx'));
const Spend = lazy(() => import('./usage/spend-page.tsx'));
const Usage = lazy(() => import('./usage/usage-page.tsx'));

function scrollToTop(page: HTMLElement | null): void {
  page?.parentElement?.scrollTo({ top: 0 });
}

export default function Console(): ReactNode {
  const { project, user } = useSession();
  const { pathname } = useLocation();
  return (
    <DialogHost key={project?.slug}>
      <AppShell sidebar={<Sidebar />}>
        {/* Each page starts afresh, so that none shows or saves the state of the one before. */}
        <div className="console" key={pathname} ref={scrollToTop}>
          <Suspensions />
          <Routes>
            <Route index element={project?.admin ? <Overview /> : <Elsewhere />} />
            <Route
              element={project?.admin ? <Outlet /> : <NotYours role="an admin of this project" />}
            >
              <Route path="connectors" element={<Connectors />} />
              <Route path="connectors/:slug" element={<Connector />} />
              {kinds.map((kind) => (
                <Route key={kind.path} path={kind.path}>
                  <Route index element={<Resources kind={kind} />} />
                  <Route path=":name" element={<Resource kind={kind} />} />
                </Route>
              ))}
              <Route path="access" element={<Access />} />
              <Route path="audit" element={<Audit />} />
              <Route path="usage" element={<Usage />} />
              <Route path="spend" element={<Spend />} />
              <Route path="embedded-users" element={<EmbeddedUsers />} />
              <Route path="settings" element={<Settings />} />
            </Route>
            <Route
              element={
                user.orgAdmin ? <Outlet /> : <NotYours role="an admin of the organisation" />
              }
            >
              <Route path="people" element={<People />} />
              <Route path="people/:id" element={<Person />} />
              <Route path="organisation" element={<Organisation />} />
              <Route path="organisation-audit" element={<Audit wholeOrganisation />} />
            </Route>
            <Route path="account" element={<Account />} />
            <Route path="*" element={<NotFound what="page" />} />
          </Routes>
        </div>
      </AppShell>
    </DialogHost>
  );
}

/** The start for someone who does not manage the chosen project. */
function Elsewhere(): ReactNode {
  const { projects, user } = useSession();
  const managed = projects.find(({ admin }) => admin);
  if (managed) return <Navigate replace to={encode`/console?project=${managed.slug}`} />;
  return (
    <Navigate
      replace
      to={user.orgAdmin ? '/console/organisation?tab=projects' : '/console/account'}
    />
  );
}
