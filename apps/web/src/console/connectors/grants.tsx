import { Link2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Alert, Button, EmptyState, Panel, Time, toast } from '../../ui/index.ts';
import { useMutate } from '../api/graphql.ts';
import {
  DisconnectDocument,
  GrantsDocument,
  type ConnectorDetailFragment,
  type GrantFragment,
  type GrantState,
} from '../generated/operations.ts';
import { useDialogs } from '../parts/dialogs.tsx';
import { Facts, Named, StateBadge, Tags, When } from '../parts/display.tsx';
import { Choice, NoMatch, stateOptions } from '../parts/filters.tsx';
import { actionsColumn, PagedTable } from '../parts/paging.tsx';
import { grantStates } from './wording.ts';

interface GrantProps {
  connector: ConnectorDetailFragment;
  grant: GrantFragment;
}

export function Grants({ connector }: { connector: ConnectorDetailFragment }): ReactNode {
  const [state, setState] = useState<GrantState | ''>('');
  return (
    <Panel
      flush
      title="Connected accounts"
      description="Each is used only for its own person’s calls. Nobody can read its tokens."
      actions={
        <Choice
          label="Status"
          value={state}
          options={stateOptions(grantStates)}
          onChange={setState}
        />
      }
    >
      <PagedTable
        label="Accounts"
        query={GrantsDocument}
        variables={{ connector: connector.name, state: state || null }}
        select={(data) => data.grants}
        rowKey={({ accountId }) => accountId}
        empty={
          state ? (
            <NoMatch />
          ) : (
            <EmptyState icon={Link2} title="Nobody has connected yet">
              The chat asks each person to connect when it first needs this server.
            </EmptyState>
          )
        }
        columns={[
          {
            header: 'Person',
            cell: ({ connectedBy, name, account }) => (
              <Named
                avatar="round"
                name={connectedBy ?? 'Unknown'}
                detail={[name, account && `Signed in as ${account}`].filter(Boolean).join(' · ')}
              />
            ),
          },
          {
            header: 'Status',
            cell: (grant) => (
              <>
                <StateBadge states={grantStates} state={grant.state} />
                {grant.problem && <p className="muted small wrap-cell">{grant.problem}</p>}
              </>
            ),
          },
          { header: 'Scopes', cell: ({ scopes }) => <Tags names={scopes} /> },
          { header: 'Connected', cell: ({ connectedAt }) => <When value={connectedAt} /> },
          { ...actionsColumn, cell: (grant) => <Disconnect connector={connector} grant={grant} /> },
        ]}
      />
    </Panel>
  );
}

export function SharedGrant({ connector, grant }: GrantProps): ReactNode {
  return (
    <>
      {grant.connectedByRemovedUser && (
        <Alert tone="warning">
          The person who connected this account has been removed, and calls still act as it.
          Reconnect with another.
        </Alert>
      )}
      {grant.wantedScopes.length > 0 && (
        <Alert tone="warning">
          The server has asked for more access ({grant.wantedScopes.join(', ')}). Reconnect to give
          it.
        </Alert>
      )}
      {grant.problem && <Alert tone="danger">{grant.problem}</Alert>}
      <Facts
        facts={{
          Status: <StateBadge states={grantStates} state={grant.state} />,
          Account: grant.account,
          'Connected by': grant.connectedBy,
          Since: <Time value={grant.connectedAt} />,
          Lapses: grant.lapsesAt && <Time value={grant.lapsesAt} />,
        }}
      />
      <div>
        <Disconnect connector={connector} grant={grant} />
      </div>
    </>
  );
}

function Disconnect({
  connector: { name, displayName },
  grant: { userId, accountId, connectedBy, name: accountName, account },
}: GrantProps): ReactNode {
  const mutate = useMutate();
  const { confirm } = useDialogs();
  const which = accountName ?? account;
  const person = which && which !== connectedBy ? `${connectedBy} (${which})` : connectedBy;
  const whose = userId ? person : 'the shared account';

  async function action(): Promise<void> {
    const { revocation } = await mutate(DisconnectDocument, { connector: name, userId, accountId });
    if (revocation === 'failed' || revocation === 'unsupported')
      toast(
        `Disconnected, but ${displayName} did not revoke the access. Remove it in its settings too.`,
        'warning',
      );
    else toast('Disconnected.');
  }

  const description = `The tokens are deleted, and ${displayName} is asked to revoke them. Calls as this account need a new sign-in.`;
  return (
    <Button
      size="small"
      aria-label={`Disconnect ${whose}`}
      onClick={() =>
        confirm({ title: `Disconnect ${whose}?`, description, submitLabel: 'Disconnect', action })
      }
    >
      Disconnect
    </Button>
  );
}
