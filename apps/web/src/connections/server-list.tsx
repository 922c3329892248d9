import { Plug } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { EmptyState } from '../ui/index.ts';
import { ConnectionRow } from './connection-row.tsx';

type Server = ComponentProps<typeof ConnectionRow>['server'];

interface ServerListProps {
  servers: Server[];
  /** What to show under a server. */
  detail?: (server: Server) => ReactNode;
}

export function ServerList({ servers, detail }: ServerListProps): ReactNode {
  if (servers.length === 0) {
    return (
      <EmptyState icon={Plug} title="No external tools">
        Servers that an admin opens to you will be listed here.
      </EmptyState>
    );
  }
  return (
    <ul className="plain-list item-list">
      {servers.map((server) => (
        <ConnectionRow key={server.slug} server={server}>
          {detail?.(server)}
        </ConnectionRow>
      ))}
    </ul>
  );
}
