import { Plug, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { encode } from '#client';
import { Badge, Button, EmptyState, Page, Panel } from '../../ui/index.ts';
import { ConnectorsDocument } from '../generated/operations.ts';
import { useDialogs } from '../parts/dialogs.tsx';
import { Named, StateBadge } from '../parts/display.tsx';
import { PagedTable } from '../parts/paging.tsx';
import { AccessSummary } from '../policy/verdicts.tsx';
import { DeletedList } from '../resources/deleted.tsx';
import { AddConnector } from './add-connector.tsx';
import { AddRestApi } from './add-rest-api.tsx';
import { authLabels, connectorStates } from './wording.ts';

export default function ConnectorsPage(): ReactNode {
  const { open } = useDialogs();
  return (
    <Page
      title="MCP Connections"
      description="External MCP servers and REST APIs whose tools your agents can use."
      actions={
        <>
          <Button onClick={() => open((props) => <AddRestApi {...props} />)}>Add REST API</Button>
          <Button
            variant="primary"
            icon={Plus}
            onClick={() => open((props) => <AddConnector {...props} />)}
          >
            Add connection
          </Button>
        </>
      }
    >
      <Panel flush>
        <ConnectorsTable />
      </Panel>
      <DeletedList kind="connector" list="/console/connectors" />
    </Page>
  );
}

export function ConnectorsTable(): ReactNode {
  return (
    <PagedTable
      label="Connections"
      query={ConnectorsDocument}
      variables={{}}
      select={(data) => data.connectors}
      pollWhile={({ connectors }) =>
        connectors.nodes.some(({ status }) => status.state === 'listing')
      }
      rowKey={({ slug }) => slug}
      empty={
        <EmptyState icon={Plug} title="No connections yet">
          Add Linear, GitHub, Sentry, Notion, Slack, Atlassian or any other MCP server, or a REST
          API.
        </EmptyState>
      }
      columns={[
        {
          header: 'Connection',
          cell: ({ slug, displayName, url, command }) => (
            <Named
              avatar="square"
              name={displayName}
              detail={command ?? url}
              to={encode`/console/connectors/${slug}`}
            />
          ),
        },
        {
          header: 'Status',
          cell: ({ status, openapi }) => (
            <>
              <StateBadge states={connectorStates({ openapi })} state={status.state} />
              {status.diagnosis && (
                <div className="muted small truncate cell" title={status.diagnosis.message}>
                  {status.diagnosis.message}
                </div>
              )}
            </>
          ),
        },
        {
          header: 'Tools exposed',
          cell: ({ toolCounts: { active, exposed, pending }, instructions }) => (
            <span className="inline nowrap">
              {active ? `${exposed} of ${active}` : '–'}
              {pending > 0 && <Badge tone="warning">{pending} to review</Badge>}
              {instructions.some((text) => text.pending) && (
                <Badge tone="warning">Instructions to review</Badge>
              )}
            </span>
          ),
        },
        {
          header: 'Authentication',
          cell: ({ auth }) => <div className="muted wrap-cell">{authLabels[auth]}</div>,
        },
        { header: 'Access', cell: ({ security }) => <AccessSummary security={security} /> },
      ]}
    />
  );
}
