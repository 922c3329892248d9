import type { ReactNode } from 'react';
import type { OfferedServer } from '#contracts';
import { ConnectionRow } from '../connections/connection-row.tsx';
import { useConnections } from '../connections/use-tools.ts';
import { MemberRuntime } from '../runtime/member-runtime.tsx';
import { Panel } from '../ui/index.ts';

/** What a client would get. Many clients never read their list again, so accounts connect here. */
export function OfferedTools({ server }: { server: OfferedServer }): ReactNode {
  const { connectors, functions } = server;
  return (
    <Panel
      flush
      title="What it gets"
      description={
        connectors.length + functions.length > 0
          ? `${server.displayName} in ${server.projectName}, as far as your own permissions go. Admins may change what it holds.`
          : `${server.displayName} in ${server.projectName} has no connector or function for you yet.`
      }
    >
      <ul className="plain-list item-list">
        <MemberRuntime projectSlug={server.project}>
          <Connectors connectors={connectors} />
        </MemberRuntime>
        {functions.length > 0 && <Plain name="Functions" tools={functions} />}
      </ul>
    </Panel>
  );
}

const inWords = (tools?: string[]): string => tools?.join(', ') ?? 'All its tools that you may use';

function Connectors({ connectors }: Pick<OfferedServer, 'connectors'>): ReactNode {
  const { data: connections } = useConnections();
  return connectors.map(({ slug, displayName, tools }) => {
    const connection = connections?.find((one) => one.slug === slug);
    if (!connection) return <Plain key={slug} name={displayName} tools={tools} />;
    return (
      <ConnectionRow key={slug} server={connection}>
        <p className="offered-tools small">{inWords(tools)}</p>
      </ConnectionRow>
    );
  });
}

function Plain({ name, tools }: { name: string; tools?: string[] }): ReactNode {
  return (
    <li>
      <strong>{name}</strong>
      <p className="offered-tools small">{inWords(tools)}</p>
    </li>
  );
}
