import { AppWindow } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge, Button, EmptyState, Panel } from '../../ui/index.ts';
import { useMutate, type Given, type Operation } from '../api/graphql.ts';
import { RevokeClientDocument, type ClientPageFragment } from '../generated/operations.ts';
import { useDialogs } from '../parts/dialogs.tsx';
import { Named, When } from '../parts/display.tsx';
import { actionsColumn, PagedTable } from '../parts/paging.tsx';

interface ClientsProps<Variables> {
  description: string;
  query: Operation<{ clients: ClientPageFragment }, Variables>;
  variables: NoInfer<Given<Variables>>;
}

/** MCP clients that people have signed in. */
export function Clients<Variables>({
  description,
  query,
  variables,
}: ClientsProps<Variables>): ReactNode {
  const mutate = useMutate();
  const { confirm } = useDialogs();

  function revoke({ id, name, owner, server }: ClientPageFragment['nodes'][number]): void {
    confirm({
      title: `Revoke ${name}?`,
      description: `It stops using ${server} as ${owner} at once, until it is signed in again. Connected accounts stay.`,
      submitLabel: 'Revoke',
      action: () => mutate(RevokeClientDocument, { id }, `Revoked ${name}.`),
    });
  }

  return (
    <Panel flush title="MCP clients" description={description}>
      <PagedTable
        label="MCP clients"
        query={query}
        variables={variables}
        select={(data) => data.clients}
        rowKey={({ id }) => id}
        empty={<EmptyState icon={AppWindow} title="No client has signed in" />}
        columns={[
          { header: 'Client', cell: ({ name, host }) => <Named name={name} detail={host} /> },
          { header: 'Acts as', cell: ({ owner }) => owner },
          {
            header: 'MCP server',
            cell: ({ server, project }) => <Named name={server} detail={project} />,
          },
          { header: 'Signed in', cell: ({ createdAt }) => <When value={createdAt} /> },
          {
            header: 'Last renewed',
            cell: ({ permitted, refreshedAt }) =>
              permitted ? <When value={refreshedAt} /> : <Badge tone="warning">Not allowed</Badge>,
          },
          {
            ...actionsColumn,
            cell: (client) => (
              <Button
                size="small"
                aria-label={`Revoke ${client.name}`}
                onClick={() => revoke(client)}
              >
                Revoke
              </Button>
            ),
          },
        ]}
      />
    </Panel>
  );
}
