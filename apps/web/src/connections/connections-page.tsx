import { type ReactNode, useState } from 'react';
import { parseRemotePath, type ToolList } from '#contracts';
import { Loaded, Page, Panel } from '../ui/index.ts';
import { ServerList } from './server-list.tsx';
import { useConnections, useTools } from './use-tools.ts';

export default function ConnectionsPage(): ReactNode {
  const connections = useConnections();
  const tools = useTools().data?.tools ?? [];
  return (
    <Page
      narrow
      title="Connections"
      description="The services that the assistant can use for you. "
    >
      <Panel flush>
        <Loaded query={connections} rows={3}>
          {(servers) => (
            <ServerList
              servers={servers}
              detail={({ slug }) => (
                <ServerTools
                  tools={tools.filter(({ path }) => parseRemotePath(path)?.slug === slug)}
                />
              )}
            />
          )}
        </Loaded>
      </Panel>
    </Page>
  );
}

function ServerTools({ tools }: Pick<ToolList, 'tools'>): ReactNode {
  const [open, setOpen] = useState(false);
  if (tools.length === 0) return null;
  return (
    <details className="server-tools" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{tools.length === 1 ? '1 tool' : `${tools.length} tools`}</summary>
      {open && (
        <dl>
          {tools.map(({ path, name, description }) => (
            <div key={path}>
              <dt>
                <code>{name}</code>
              </dt>
              <dd className="muted">{description}</dd>
            </div>
          ))}
        </dl>
      )}
    </details>
  );
}
