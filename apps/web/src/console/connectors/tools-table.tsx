import { RefreshCw, Scissors, Wrench } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import {
  Alert,
  Badge,
  Button,
  Dialog,
  EmptyState,
  FormDialog,
  Panel,
  toast,
} from '../../ui/index.ts';
import { useMutate } from '../api/graphql.ts';
import {
  AcceptToolsDocument,
  PruneToolsDocument,
  RefreshToolsDocument,
  SetToolExposedDocument,
  ToolsDocument,
  type ConnectorDetailFragment,
  type ToolFragment,
  type ToolState,
} from '../generated/operations.ts';
import { ActionButton, ActionSwitch } from '../parts/actions.tsx';
import { useDialogs } from '../parts/dialogs.tsx';
import { Diff, Json, Named, StateBadge, ToolPath, type States } from '../parts/display.tsx';
import { Choice, NoMatch, stateOptions, useSearch } from '../parts/filters.tsx';
import { actionsColumn, PagedTable } from '../parts/paging.tsx';
import { plural, usedBy } from '../parts/text.ts';

type Shown = ToolState | 'pending';

const toolStates: States<Shown> = {
  active: ['Active', 'success'],
  pending: ['To review', 'warning'],
  missing: ['Missing', 'danger'],
  conflict: ['Conflict', 'danger'],
};

export function ToolsTable({ connector }: { connector: ConnectorDetailFragment }): ReactNode {
  const mutate = useMutate();
  const { open, confirm } = useDialogs();
  const { name: slug, toolCounts: counts, status } = connector;
  const [search, searchBox] = useSearch('Find a tool');
  const [state, setState] = useState<Shown | ''>('');

  async function refresh(): Promise<void> {
    const refreshed = await mutate(RefreshToolsDocument, { connector: slug });
    if (refreshed.connector?.status.diagnosis)
      throw new Error('The tools could not be listed. The reason is at the top of the page.');
    if (!refreshed.staleListings) return toast('The tools are up to date.');
    const stale = plural(refreshed.staleListings, 'person’s list', 'people’s lists');
    toast(`Refreshed, but for ${stale}, which may still hold old tools.`, 'warning');
  }

  function prune(tool?: string): void {
    confirm({
      title: `Prune ${tool ?? plural(counts.missing, 'missing tool')}?`,
      description:
        'A pruned tool loses its history and its Exposed setting. This is refused while an agent lists its path.',
      submitLabel: 'Prune',
      action: () => mutate(PruneToolsDocument, { connector: slug, tool }, 'Pruned.'),
    });
  }

  async function expose({ name, dependants }: ToolFragment, exposed: boolean): Promise<unknown> {
    const action = (): Promise<unknown> =>
      mutate(SetToolExposedDocument, { connector: slug, tool: name, exposed });
    if (exposed || !dependants?.length) return action();
    confirm({
      title: `Hide ${name}?`,
      description: 'Nobody is offered it, and a flow or function that calls it fails.',
      warnings: usedBy(dependants),
      submitLabel: 'Hide',
      action,
    });
  }

  function review({ name, pending }: ToolFragment): void {
    const hashes = pending.map(({ hash }) => hash);
    open((props) => (
      <FormDialog
        wide
        title={`Review ${name}`}
        description="The server wrote this text, and models will read it. It is withheld until you accept it."
        submitLabel="Accept"
        onSubmit={() =>
          mutate(AcceptToolsDocument, { connector: slug, hashes }, `Accepted ${name}.`)
        }
        {...props}
      >
        {pending.map(({ hash, diff }) => (
          <Diff key={hash} diff={diff} />
        ))}
      </FormDialog>
    ));
  }

  function describe({ name, path, definition, conflictsWith }: ToolFragment): void {
    open((props) => (
      <Dialog wide title={name} description={<ToolPath path={path} />} {...props}>
        {conflictsWith && (
          <Alert tone="warning">It is not offered, as {conflictsWith} has the same path.</Alert>
        )}
        <p className="as-written">{definition.description}</p>
        <Json label="Input schema" value={definition.inputSchema} />
      </Dialog>
    ));
  }

  return (
    <Panel
      flush
      title="Tools"
      description={`${counts.exposed} of ${counts.active} exposed${counts.pending ? `, ${counts.pending} to review` : ''}. A tool that is not exposed is offered to nobody.`}
      actions={
        <>
          {counts.missing > 0 && (
            <Button icon={Scissors} onClick={() => prune()}>
              Prune missing
            </Button>
          )}
          <ActionButton icon={RefreshCw} disabled={connector.suspended} action={refresh}>
            Refresh tools
          </ActionButton>
        </>
      }
    >
      <div className="toolbar">
        {searchBox}
        <Choice
          label="Status"
          value={state}
          options={stateOptions(toolStates)}
          onChange={setState}
        />
      </div>
      <PagedTable
        // A listing that ends in the background brings other tools.
        key={status.state}
        follow
        label="Tools"
        query={ToolsDocument}
        variables={{
          slug,
          search,
          pending: state === 'pending',
          state: state === 'pending' ? null : state || null,
        }}
        select={(data) => data.connector?.tools}
        rowKey={({ name }) => name}
        empty={
          search || state ? (
            <NoMatch />
          ) : (
            <EmptyState icon={Wrench} title="No tools yet">
              {whyEmpty(connector)}
            </EmptyState>
          )
        }
        columns={[
          {
            header: 'Tool',
            cell: (tool) => (
              <Named
                name={tool.name}
                detail={tool.definition.description}
                onClick={() => describe(tool)}
              />
            ),
          },
          { header: 'Path', cell: ({ path }) => <ToolPath path={path} /> },
          {
            header: 'Status',
            cell: ({ state, pending, definition }) => (
              <span className="inline">
                <StateBadge states={toolStates} state={pending.length > 0 ? 'pending' : state} />
                {definition.readOnly && <Badge>Read-only</Badge>}
                {definition.destructive && <Badge tone="warning">Destructive</Badge>}
              </span>
            ),
          },
          {
            header: 'Exposed',
            cell: (tool) => (
              <ActionSwitch
                hideLabel
                label={`Expose ${tool.name}`}
                checked={tool.exposed}
                action={(on) => expose(tool, on)}
              />
            ),
          },
          {
            ...actionsColumn,
            cell: (tool) =>
              tool.state === 'missing' ? (
                <Button
                  size="small"
                  aria-label={`Prune ${tool.name}`}
                  onClick={() => prune(tool.name)}
                >
                  Prune
                </Button>
              ) : (
                tool.pending.length > 0 && (
                  <Button
                    size="small"
                    aria-label={`Review ${tool.name}`}
                    onClick={() => review(tool)}
                  >
                    Review
                  </Button>
                )
              ),
          },
        ]}
      />
    </Panel>
  );
}

function whyEmpty({ status }: ConnectorDetailFragment): string {
  if (status.state === 'disabled')
    return 'Press Refresh tools to choose among them before you enable it.';
  if (status.state === 'awaiting_user')
    return 'They are listed when the first person connects. Connect your own account under Authentication.';
  return status.state === 'listing'
    ? 'The server is being asked for them.'
    : 'The server has listed none.';
}
