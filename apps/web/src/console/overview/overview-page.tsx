import { Check } from 'lucide-react';
import { lazy, type ReactNode } from 'react';
import { useSession } from '../../session/session.tsx';
import { Badge, LinkButton, Loaded, Page, Panel } from '../../ui/index.ts';
import { useRead } from '../api/graphql.ts';
import { ConnectorsTable } from '../connectors/connectors-page.tsx';
import { SetupDocument } from '../generated/operations.ts';
import { Setting } from '../parts/display.tsx';
import { UsageSummary } from '../usage/usage-summary.tsx';

const MockUserTools = lazy(() => import('./mock-user-tools.tsx'));

export default function OverviewPage(): ReactNode {
  const { project, organisation, dev, mockUser } = useSession();
  return (
    <Page
      title="Overview"
      description={
        dev
          ? 'Under gangway dev. Saving a file replaces what was edited here for that resource.'
          : `${project?.displayName} in ${organisation.name}`
      }
    >
      <Loaded query={useRead(SetupDocument, {})} rows={4}>
        {({ models, connectors, calls }) => {
          const done = [
            models.nodes.length > 0,
            connectors.nodes.some(({ enabled }) => enabled),
            calls.nodes.length > 0,
          ];
          return calls.nodes.length > 0 ? (
            <UsageSummary brief days={30} />
          ) : (
            !dev && <Steps done={done} />
          );
        }}
      </Loaded>
      <Panel
        flush
        title="MCP Connections"
        actions={
          <LinkButton size="small" to="/console/connectors">
            Manage
          </LinkButton>
        }
      >
        <ConnectorsTable />
      </Panel>
      {mockUser && <MockUserTools />}
    </Page>
  );
}

const steps = [
  {
    title: 'Add a model',
    description: 'Agents need one to answer. Name it default.',
    to: '/console/models',
    action: 'Go to models',
  },
  {
    title: 'Connect an MCP server',
    description: 'Add it, set who may use which tool, and enable it.',
    to: '/console/connectors',
    action: 'Go to connections',
  },
  {
    title: 'Call a first tool',
    description: 'Ask for something in the chat. Then invite your team, under People.',
    to: '/',
    action: 'Go to the chat',
  },
];

function Steps({ done }: { done: boolean[] }): ReactNode {
  return (
    <Panel flush title="Get started">
      <ol className="plain-list item-list steps">
        {steps.map(({ to, action, ...step }, index) => (
          <Setting key={to} {...step}>
            {done[index] ? (
              <Badge tone="success">
                <Check />
                Done
              </Badge>
            ) : (
              <LinkButton to={to} variant={index === done.indexOf(false) ? 'primary' : 'secondary'}>
                {action}
              </LinkButton>
            )}
          </Setting>
        ))}
      </ol>
    </Panel>
  );
}
