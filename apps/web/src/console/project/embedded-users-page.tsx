import { AppWindow, ScrollText, Trash2, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { Badge, EmptyState, MenuItem, MenuSeparator, Page, Panel } from '../../ui/index.ts';
import { useSession } from '../../session/session.tsx';
import { useMutate } from '../api/graphql.ts';
import { grantStates } from '../connectors/wording.ts';
import {
  DisconnectEmbeddedUserDocument,
  EmbeddedUsersDocument,
  EraseCustomerDocument,
  EraseEmbeddedUserDocument,
  type EmbeddedUsersQuery,
} from '../generated/operations.ts';
import { MoreMenu } from '../parts/actions.tsx';
import { useDialogs } from '../parts/dialogs.tsx';
import { Named, StateBadge, When } from '../parts/display.tsx';
import { NoMatch, useSearch } from '../parts/filters.tsx';
import { actionsColumn, PagedTable } from '../parts/paging.tsx';
import { personStates, SuspendItem } from '../people/person-actions.tsx';

export default function EmbeddedUsersPage(): ReactNode {
  const [search, searchBox] = useSearch('Find a user or customer');
  return (
    <Page
      title="Embedded users"
      description="People in your own product, which vouches for them with a service token."
    >
      <Panel flush>
        <div className="toolbar">{searchBox}</div>
        <PagedTable
          label="Embedded users"
          query={EmbeddedUsersDocument}
          variables={{ search }}
          select={(data) => data.embeddedUsers}
          rowKey={({ id }) => id}
          empty={
            search ? (
              <NoMatch />
            ) : (
              <EmptyState icon={AppWindow} title="No embedded users yet">
                Each shows here when your product first asks for their token.
              </EmptyState>
            )
          }
          columns={[
            {
              header: 'User',
              cell: ({ externalUserId }) => <Named avatar="round" name={externalUserId} />,
            },
            { header: 'Customer', cell: ({ customerId }) => customerId ?? '–' },
            {
              header: 'Connected to',
              cell: ({ connections }) => (
                <span className="tags">
                  {connections.length === 0 && '–'}
                  {connections.map(({ connector, state }, index) => (
                    <Badge key={index} tone={grantStates[state][1]}>
                      {connector}
                      {state !== 'connected' && `: ${grantStates[state][0]}`}
                    </Badge>
                  ))}
                </span>
              ),
            },
            {
              header: 'Status',
              cell: ({ suspended }) => (
                <StateBadge states={personStates} state={suspended ? 'suspended' : 'active'} />
              ),
            },
            { header: 'First seen', cell: ({ createdAt }) => <When value={createdAt} /> },
            { ...actionsColumn, cell: (user) => <UserMenu {...user} /> },
          ]}
        />
      </Panel>
    </Page>
  );
}

function UserMenu({
  id,
  externalUserId,
  customerId,
  suspended,
  connections,
}: EmbeddedUsersQuery['embeddedUsers']['nodes'][number]): ReactNode {
  const mutate = useMutate();
  const navigate = useNavigate();
  const { confirm } = useDialogs();
  const { orgAdmin } = useSession().user;
  const erased =
    'conversations, runs, memory and connected accounts are deleted for good. Audit records stay.';

  function disconnect(): void {
    confirm({
      title: `Disconnect ${externalUserId}?`,
      description: 'All their connected accounts are revoked. They can connect again.',
      submitLabel: 'Disconnect',
      action: () =>
        mutate(DisconnectEmbeddedUserDocument, { externalUserId, customerId }, 'Disconnected.'),
    });
  }

  function erase(): void {
    confirm({
      title: `Erase ${externalUserId}?`,
      description: `Their ${erased}`,
      submitLabel: 'Erase',
      action: () => mutate(EraseEmbeddedUserDocument, { externalUserId, customerId }, 'Erased.'),
    });
  }

  function eraseCustomer(customer: string): void {
    confirm({
      title: `Erase every user of ${customer}?`,
      description: `All their ${erased}`,
      submitLabel: 'Erase',
      typed: customer,
      action: () => mutate(EraseCustomerDocument, { customerId: customer }, 'Erased.'),
    });
  }

  return (
    <MoreMenu of={externalUserId}>
      <MenuItem icon={ScrollText} onSelect={() => navigate(`/console/audit?userId=${id}`)}>
        Activity
      </MenuItem>
      {orgAdmin && <SuspendItem id={id} name={externalUserId} suspended={suspended} />}
      <MenuItem icon={Unplug} disabled={connections.length === 0} onSelect={disconnect}>
        Disconnect accounts
      </MenuItem>
      <MenuSeparator />
      <MenuItem danger icon={Trash2} onSelect={erase}>
        Erase user
      </MenuItem>
      {customerId && (
        <MenuItem danger icon={Trash2} onSelect={() => eraseCustomer(customerId)}>
          Erase customer
        </MenuItem>
      )}
    </MoreMenu>
  );
}
