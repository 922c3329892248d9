import { Workflow } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { encode } from '#client';
import { Alert, Dialog, EmptyState, Loaded, Panel, Time } from '../../ui/index.ts';
import { useRead } from '../api/graphql.ts';
import { FlowRunDocument, FlowRunsDocument, type RunStatus } from '../generated/operations.ts';
import { useDialogs, type Closable } from '../parts/dialogs.tsx';
import { Facts, Json, Named, StateBadge, When } from '../parts/display.tsx';
import { Choice, NoMatch, stateOptions } from '../parts/filters.tsx';
import { PagedTable } from '../parts/paging.tsx';
import { isOpen, runStates, Steps } from './steps.tsx';

export function FlowRuns({ flow }: { flow: string }): ReactNode {
  const { open } = useDialogs();
  const [status, setStatus] = useState<RunStatus | ''>('');
  return (
    <Panel
      flush
      title="Runs"
      description="The last 30 days."
      actions={
        <Choice
          label="Status"
          value={status}
          options={stateOptions(runStates)}
          onChange={setStatus}
        />
      }
    >
      <PagedTable
        follow
        label="Runs"
        query={FlowRunsDocument}
        variables={{ flow, status: status || null }}
        select={(data) => data.flowRuns}
        pollWhile={({ flowRuns }) => flowRuns.nodes.some((run) => run.status === 'running')}
        rowKey={({ id }) => id}
        empty={
          status ? (
            <NoMatch />
          ) : (
            <EmptyState icon={Workflow} title="No runs yet">
              Each run shows here, step by step.
            </EmptyState>
          )
        }
        columns={[
          {
            header: 'Run',
            cell: ({ id, actor }) => (
              <Named
                name={`Run ${id.slice(-8)}`}
                detail={actor}
                onClick={() => open((props) => <RunDialog id={id} {...props} />)}
              />
            ),
          },
          { header: 'Status', cell: (run) => <StateBadge states={runStates} state={run.status} /> },
          { header: 'Started', cell: ({ createdAt }) => <When value={createdAt} /> },
          { header: 'Last step', cell: ({ updatedAt }) => <When value={updatedAt} /> },
        ]}
      />
    </Panel>
  );
}

function RunDialog({ id, onClose }: { id: string } & Closable): ReactNode {
  const query = useRead(
    FlowRunDocument,
    { id },
    { pollWhile: ({ flowRun }) => isOpen(flowRun?.status) },
  );
  return (
    <Dialog wide title={`Run ${id.slice(-8)}`} onClose={onClose}>
      <Loaded query={query} rows={4}>
        {({ flowRun: run }) =>
          run ? (
            <>
              <Facts
                facts={{
                  Status: <StateBadge states={runStates} state={run.status} />,
                  'Acting as': run.actor,
                  Started: <Time value={run.createdAt} />,
                  Calls: <Link to={encode`/console/audit?runId=${id}`}>In the audit log</Link>,
                }}
              />
              <Json label="Input" value={run.input} />
              <Steps steps={run.steps} />
              {run.waitingFor.length > 0 && (
                <Alert tone="warning">
                  Waiting for {run.actor}: {run.waitingFor.join(', ')}
                </Alert>
              )}
              {run.error && !run.steps.at(-1)?.error && (
                <Alert tone="danger">{run.error.message}</Alert>
              )}
            </>
          ) : (
            <Alert>This run is no longer kept.</Alert>
          )
        }
      </Loaded>
    </Dialog>
  );
}
