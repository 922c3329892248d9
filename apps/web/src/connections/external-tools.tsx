import { Plug } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Button, Loaded, Popover } from '../ui/index.ts';
import { ServerList } from './server-list.tsx';
import { useConnections, useTools } from './use-tools.ts';

export function ExternalTools({ agent }: { agent?: string }): ReactNode {
  return (
    <Popover
      label="External tools"
      trigger={
        <Button variant="ghost" size="small" icon={Plug}>
          External tools
        </Button>
      }
    >
      <div className="external-tools-header">
        <strong>External tools</strong>
        <Link className="small" to="/connections">
          All connections
        </Link>
      </div>
      <Servers agent={agent} />
    </Popover>
  );
}

function Servers({ agent }: { agent?: string }): ReactNode {
  const suspended = useConnections().data?.filter(({ closed }) => closed === 'suspended') ?? [];
  return (
    <Loaded query={useTools(agent)} rows={3}>
      {({ servers }) => (
        <ServerList
          servers={[
            ...servers.filter(({ slug }) => !suspended.some((one) => one.slug === slug)),
            ...suspended,
          ]}
        />
      )}
    </Loaded>
  );
}
