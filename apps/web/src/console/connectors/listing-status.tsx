import type { ReactNode } from 'react';
import { Alert, Badge, Button, Panel } from '../../ui/index.ts';
import { useMutate } from '../api/graphql.ts';
import {
  UpdateConnectorDocument,
  type ConnectorDetailFragment,
  type ListenerState,
} from '../generated/operations.ts';
import { ActionSwitch } from '../parts/actions.tsx';
import { useDialogs } from '../parts/dialogs.tsx';
import { Facts, When } from '../parts/display.tsx';
import { ChooseOperations } from './rest/choose-operations.tsx';

type Status = ConnectorDetailFragment['status'];

const listeners: Record<ListenerState, string> = {
  off: 'Off',
  starting: 'Starting',
  listening: 'Listening',
  unsupported: 'Not offered by the server',
};

export function serverName(server: Status['server']): string | null {
  return server && `${server.title ?? server.name} ${server.version ?? ''}`;
}

export function ListingStatus({ connector }: { connector: ConnectorDetailFragment }): ReactNode {
  const mutate = useMutate();
  const { open } = useDialogs();
  const { name: slug, version, status, perUser, liveUpdates, openapi } = connector;
  if (openapi) {
    const choose = () =>
      open((props) => <ChooseOperations {...{ slug, version, openapi }} {...props} />);
    return (
      <Panel title="OpenAPI document" actions={<Button onClick={choose}>Choose operations</Button>}>
        <Facts
          facts={{
            API: serverName(status.server) ?? '–',
            Format: status.protocolVersion ?? '–',
            From: openapi,
            'Last read': <When value={status.listedAt} />,
          }}
        />
      </Panel>
    );
  }
  return (
    <Panel>
      <Facts
        facts={{
          Server: serverName(status.server) ?? '–',
          Protocol: status.protocolVersion ?? '–',
          'Last listed': <When value={status.listedAt} />,
          'Live updates': perUser ? (
            <span className="muted">Not with a list for each person</span>
          ) : (
            <span className="inline">
              <ActionSwitch
                hideLabel
                label="Live updates"
                checked={liveUpdates}
                action={(on) =>
                  mutate(UpdateConnectorDocument, { slug, input: { liveUpdates: on } })
                }
              />
              {listeners[status.listener]}
            </span>
          ),
        }}
      />
    </Panel>
  );
}

export function Diagnosis({
  diagnosis: { code, step, message },
}: {
  diagnosis: NonNullable<Status['diagnosis']>;
}): ReactNode {
  return (
    <Alert tone="danger">
      <p>{message}</p>
      <p className="small">
        <code>{code}</code> at the step <code>{step}</code>
      </p>
    </Alert>
  );
}

export function ListingNotes({ notes }: Pick<Status, 'notes'>): ReactNode {
  if (notes.length === 0) return null;
  return (
    <Panel
      flush
      title="Set aside and repaired"
      description="What was wrong with the server’s list. The other tools are unaffected."
    >
      <ul className="plain-list item-list">
        {notes.map(({ tool, setAside, reason }, index) => (
          <li key={index}>
            <Badge tone={setAside ? 'danger' : 'warning'}>
              {setAside ? 'Set aside' : 'Repaired'}
            </Badge>
            {tool && <code className="truncate">{tool}</code>}
            <span className="muted">{reason}</span>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
