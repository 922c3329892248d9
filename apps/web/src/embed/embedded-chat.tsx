import { PanelsTopLeft } from 'lucide-react';
import { use, useEffect, useReducer, type ReactNode } from 'react';
import { MemoryRouter, useLocation, useNavigate } from 'react-router';
import { ChatApp } from '../chat/chat-app.tsx';
import { HostContext } from '../chat/host-link.ts';
import { RuntimeProvider } from '../runtime/runtime-provider.tsx';
import { EmptyState } from '../ui/index.ts';
import { meetHost, type Host } from './host.ts';

const hostMet = meetHost();

/** The chat in a host's frame. It uses no cookie and no storage, and leaves the host's history alone. */
export default function EmbeddedChat(): ReactNode {
  if (self === top) {
    return (
      <EmptyState icon={PanelsTopLeft} title="This page belongs in a frame">
        Add it to your site with the script <code>/embed.js</code>.
      </EmptyState>
    );
  }
  return <HostedChat host={use(hostMet)} />;
}

/** When another user signs in to the host, nothing of the one before stays. */
function HostedChat({ host }: { host: Host }): ReactNode {
  const [earlierUsers, startAfresh] = useReducer((count: number) => count + 1, 0);
  return (
    <MemoryRouter key={earlierUsers} initialEntries={[earlierUsers ? '/' : host.start.path]}>
      <HostNavigation host={host} />
      <RuntimeProvider
        getToken={host.getToken}
        hostOrigin={host.origin}
        onUserChanged={startAfresh}
      >
        <HostContext value={host}>
          <ChatApp defaultAgent={host.start.agent} />
        </HostContext>
      </RuntimeProvider>
    </MemoryRouter>
  );
}

function HostNavigation({ host }: { host: Host }): ReactNode {
  const { pathname } = useLocation();
  useEffect(() => host.navigated(pathname), [host, pathname]);
  const navigate = useNavigate();
  useEffect(() => host.onNewChat(() => void navigate('/')), [host, navigate]);
  return null;
}
