import { Activity, Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { isConnectable } from '#contracts';
import { Alert, Dialog, Loaded, Page } from '../../ui/index.ts';
import { useMutate, useRead } from '../api/graphql.ts';
import {
  type ConnectorDetailFragment,
  ConnectorDocument,
  ProbeDocument,
  RefreshToolsDocument,
  SuspendConnectorDocument,
  UpdateConnectorDocument,
} from '../generated/operations.ts';
import { ActionButton, ActionSwitch } from '../parts/actions.tsx';
import { useDialogs } from '../parts/dialogs.tsx';
import { BackLink, Facts, StateBadge } from '../parts/display.tsx';
import { usedBy } from '../parts/text.ts';
import { DeletedPage } from '../resources/deleted.tsx';
import { KeysForm } from '../resources/keys-form.tsx';
import { ResourceMenu, ResourceTabs } from '../resources/resource-tabs.tsx';
import { Revisions } from '../resources/revisions.tsx';
import { Authentication } from './authentication.tsx';
import { DefaultChatHint } from './default-chat.tsx';
import { Grants } from './grants.tsx';
import { Diagnosis, ListingNotes, ListingStatus, serverName } from './listing-status.tsx';
import { ServerInstructions } from './server-instructions.tsx';
import { ToolChanges } from './tool-changes.tsx';
import { ToolsTable } from './tools-table.tsx';
import { connectorStates } from './wording.ts';

const list = '/console/connectors';

export default function ConnectorPage(): ReactNode {
  const { slug = '' } = useParams();
  const query = useRead(
    ConnectorDocument,
    { slug },
    {
      follow: true,
      pollWhile: ({ connector }) =>
        connector?.status.state === 'listing' || connector?.status.listener === 'starting',
    },
  );
  return (
    <Loaded query={query}>
      {({ connector }) =>
        connector ? (
          <Connector connector={connector} />
        ) : (
          <DeletedPage
            kind="connector"
            name={slug}
            noun="connection"
            list={list}
            listTitle="MCP Connections"
          />
        )
      }
    </Loaded>
  );
}

function Connector({ connector }: { connector: ConnectorDetailFragment }): ReactNode {
  const mutate = useMutate();
  const { open, confirm } = useDialogs();
  const { name: slug, displayName, enabled, suspended, status } = connector;

  async function setEnabled(on: boolean): Promise<unknown> {
    const action = (): Promise<unknown> =>
      mutate(UpdateConnectorDocument, { slug, input: { enabled: on } });
    if (on || connector.dependants.length === 0) return action();
    confirm({
      title: `Disable ${displayName}?`,
      description: 'Nobody gets its tools, and a flow or function that calls one fails.',
      warnings: usedBy(connector.dependants),
      submitLabel: 'Disable',
      action,
    });
  }

  async function runProbe(): Promise<void> {
    const { probe } = await mutate(ProbeDocument, { connector: slug });
    if (!probe) return;
    open((props) => (
      <Dialog
        title={`Probe of ${displayName}`}
        description={
          connector.openapi
            ? 'No call was made, so the credential is untested.'
            : 'A handshake and a listing. No tool was called.'
        }
        {...props}
      >
        {probe.diagnosis ? (
          <Diagnosis diagnosis={probe.diagnosis} />
        ) : (
          <Alert tone="success">
            {connector.openapi ? 'The document was read.' : 'The server answered.'}
          </Alert>
        )}
        <Facts
          facts={{
            Server: serverName(probe.server),
            Protocol: probe.protocolVersion,
            'Tools offered': probe.toolsOffered,
            'Tools exposed': probe.toolsExposed,
          }}
        />
        <ListingNotes notes={probe.notes} />
      </Dialog>
    ));
    // The badge shows the last listing, which a probe is not. One's own account says nothing of it.
    const isPersonal = connector.perUser && probe.diagnosis?.code === 'auth_expired';
    const disagrees = probe.diagnosis ? status.state === 'connected' : Boolean(status.diagnosis);
    if (enabled && disagrees && !isPersonal)
      await mutate(RefreshToolsDocument, { connector: slug });
  }

  return (
    <Page
      title={displayName}
      description={
        <span className="inline">
          <StateBadge states={connectorStates(connector)} state={status.state} />
          <span className="truncate">{connector.command ?? connector.url}</span>
        </span>
      }
      actions={
        <>
          <ActionSwitch label="Enabled" checked={enabled} action={setEnabled} />
          <ActionButton icon={Activity} action={runProbe}>
            Run probe
          </ActionButton>
          <ActionButton
            icon={suspended ? Play : Pause}
            action={() => mutate(SuspendConnectorDocument, { slug, suspended: !suspended })}
          >
            {suspended ? 'Resume' : 'Suspend'}
          </ActionButton>
          <ResourceMenu
            resource={connector}
            list={list}
            consequence="Its tools stop working, and every connected account is revoked. To stop it for a while, suspend it."
          />
        </>
      }
    >
      <BackLink to={list}>MCP Connections</BackLink>
      {suspended && (
        <Alert tone="danger">
          Suspended: no call reaches this server. Accounts stay connected, and a deploy does not
          lift this.
        </Alert>
      )}
      {!enabled && (
        <Alert tone="accent">
          Nobody gets its tools yet. Set its authentication and policy, then turn on Enabled.
        </Alert>
      )}
      <DefaultChatHint toolsPath={connector.toolsPath} />
      {status.diagnosis && <Diagnosis diagnosis={status.diagnosis} />}
      {status.warnings.map((warning) => (
        <Alert key={warning} tone="warning">
          {warning}
        </Alert>
      ))}
      <ResourceTabs
        resource={connector}
        tabs={{
          Tools: (
            <>
              <ListingStatus connector={connector} />
              <ServerInstructions connector={connector} />
              <ToolsTable connector={connector} />
              <ListingNotes notes={status.notes} />
            </>
          ),
          Authentication: <Authentication connector={connector} />,
          Accounts: isConnectable(connector) && <Grants connector={connector} />,
          Policy: true,
          Settings: <KeysForm title="Settings" resource={connector} />,
          Source: true,
          History: (
            <>
              <Revisions resource={connector} />
              <ToolChanges slug={slug} />
            </>
          ),
        }}
      />
    </Page>
  );
}
