import { Plug } from 'lucide-react';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { ConnectionRow } from '../connections/connection-row.tsx';
import { useConnections } from '../connections/use-tools.ts';
import { Alert, EmptyState, Loaded, Panel } from '../ui/index.ts';
import { LinkedPage } from './linked-page.tsx';

export default function ConnectPage(): ReactNode {
  return (
    <LinkedPage title="Connect your account">
      <LinkedConnection slug={useParams().slug!} />
    </LinkedPage>
  );
}

function LinkedConnection({ slug }: { slug: string }): ReactNode {
  return (
    <Loaded query={useConnections()}>
      {(servers) => {
        const server = servers.find((candidate) => candidate.slug === slug);
        if (!server) {
          return (
            <EmptyState icon={Plug} title="No such server">
              Check the link, or ask an admin for access.
            </EmptyState>
          );
        }
        return (
          <>
            <Panel flush>
              <ul className="plain-list item-list">
                <ConnectionRow server={server} />
              </ul>
            </Panel>
            {server.accounts?.every(({ state }) => state === 'connected') && !server.closed && (
              <Alert tone="success">You can close this page and try again where you were.</Alert>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
