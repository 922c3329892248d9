import type { ReactNode } from 'react';
import type { OfferedServer } from '#contracts';
import { ConnectionRow } from '../connections/connection-row.tsx';
import { useConnections } from '../connections/use-tools.ts';
import { MemberRuntime } from '../runtime/member-runtime.tsx';
import { Panel } from '../ui/index.ts';

/** What a client would get. Many clients never read their list again, so accounts connect here. */
export function OfferedTools({ server }: { server: OfferedServer }): ReactNode {
  const { connectors, functions, builtIns } = server;
  const name = `${server.displayName} in ${server.projectName}`;
  return (
    <Panel
      flush
      title="What it gets"
      description={
        connectors.length + functions.length > 0 || builtIns
          ? `${name}, as far as your own permissions go. Admins may change what it holds.`
          : `${name} has nothing for you yet. Admins may change that.`
      }
    >
      <ul className="plain-list item-list">
        <MemberRuntime projectSlug={server.project}>
          <Connectors connectors={connectors} />
        </MemberRuntime>
        {functions.length > 0 && (
          <Plain
            name="Functions"
            gets={`${functions.join(', ')}. A function can use any account that you have connected.`}
          />
        )}
        {builtIns && <Plain name="Gangway" gets="Its built-in tools, such as plans or memory" />}
      </ul>
    </Panel>
  );
}

function inWords({ tools, resources, prompts }: OfferedServer['connectors'][number]): string {
  const parts = [
    tools ? tools.length > 0 && `Tools: ${tools.join(', ')}` : 'All its tools that you may use',
    resources && 'Its resources',
    prompts && 'Its prompts',
  ];
  return parts.filter(Boolean).join(' · ');
}

function Connectors({ connectors }: Pick<OfferedServer, 'connectors'>): ReactNode {
  const { data: connections } = useConnections();
  return connectors.map((connector) => {
    const { slug, displayName } = connector;
    const connection = connections?.find((one) => one.slug === slug);
    if (!connection) return <Plain key={slug} name={displayName} gets={inWords(connector)} />;
    return (
      <ConnectionRow key={slug} server={connection}>
        <p className="offered-tools small">{inWords(connector)}</p>
      </ConnectionRow>
    );
  });
}

function Plain({ name, gets }: { name: string; gets: string }): ReactNode {
  return (
    <li>
      <strong>{name}</strong>
      <p className="offered-tools small">{gets}</p>
    </li>
  );
}
