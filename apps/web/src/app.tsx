import { lazy, useLayoutEffect, type ReactNode } from 'react';
import { BrowserRouter, Route, Routes } from 'react-router';
import { organisationPath } from '#contracts';
import { pageOrganisation } from './session/addresses.ts';
import { ChooseOrganisation } from './session/choose-organisation.tsx';
import { SessionGate } from './session/session.tsx';
import { applyColorScheme, useColorScheme } from './shell/color-scheme.ts';

const loadChat = () => import('./chat/member-chat.tsx');
const MemberChat = lazy(loadChat);
const Console = lazy(() => import('./console/console.tsx'));
const SignIn = lazy(() => import('./console/sign-in/sign-in.tsx'));
const CardPage = lazy(() => import('./links/card-page.tsx'));
const AuthorizePage = lazy(() => import('./links/authorize-page.tsx'));
const ConnectPage = lazy(() => import('./links/connect-page.tsx'));

// Download the chat while the session is being read, not after.
if (/^\/o\/[^/]+(\/?$|\/c\/)/.test(location.pathname)) void loadChat();

export function App(): ReactNode {
  const [colorScheme] = useColorScheme();
  useLayoutEffect(() => applyColorScheme(colorScheme), [colorScheme]);
  return (
    <BrowserRouter basename={pageOrganisation && organisationPath(pageOrganisation)}>
      <Routes>
        <Route path="/sign-in/*" element={<SignIn />} />
        <Route
          element={
            pageOrganisation ? <SessionGate slug={pageOrganisation} /> : <ChooseOrganisation />
          }
        >
          <Route path="/console/*" element={<Console />} />
          <Route path="/cards/:id" element={<CardPage />} />
          <Route path="/authorize/:id" element={<AuthorizePage />} />
          <Route path="/connect/:slug" element={<ConnectPage />} />
          <Route path="/*" element={<MemberChat />} />
        </Route>
      </Routes>
    </BrowserRouter>
  );
}
