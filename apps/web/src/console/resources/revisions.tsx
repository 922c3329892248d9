import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge, Dialog, EmptyState, Panel } from '../../ui/index.ts';
import { useMutate, useSend } from '../api/graphql.ts';
import {
  PreviewRollBackDocument,
  RevisionsDocument,
  RollBackDocument,
  type EditableFragment,
} from '../generated/operations.ts';
import { ActionButton } from '../parts/actions.tsx';
import { useDialogs } from '../parts/dialogs.tsx';
import { Diff, Named, When } from '../parts/display.tsx';
import { actionsColumn, PagedTable } from '../parts/paging.tsx';
import { summaryOf } from './change-summary.ts';

const origins: Record<string, string> = {
  deploy: 'Deploy',
  api: 'Console or API',
  rollback: 'Rollback',
};

const rollingBack = {
  button: 'Roll back',
  action: 'Roll back to',
  done: 'Rolled back to',
  lost: 'No earlier secret comes back.',
};
const restoring = {
  button: 'Restore',
  action: 'Restore',
  done: 'Restored',
  lost: 'Its secrets do not come back. A connection starts disabled, without its accounts. Tools that you hid stay hidden.',
};

function Summary({ lines, most }: { lines: string[]; most: number }): ReactNode {
  return (
    <ul className="plain-list change-summary">
      {lines.slice(0, most).map((line, index) => (
        <li key={index}>{line}</li>
      ))}
      {lines.length > most && <li className="muted">and {lines.length - most} more</li>}
    </ul>
  );
}

export function Revisions({
  resource: { kind, name, version },
}: {
  /** Version 0 is a resource that is not stored now. */
  resource: Pick<EditableFragment, 'kind' | 'name' | 'version'>;
}): ReactNode {
  const mutate = useMutate();
  const send = useSend();
  const { open, confirm } = useDialogs();

  const words = version ? rollingBack : restoring;

  async function rollBack(toVersion: number): Promise<void> {
    const { errors, warnings } = (await send(PreviewRollBackDocument, { kind, name, toVersion }))
      .previewRollBack;
    if (errors.length > 0) throw new Error(errors.map(({ message }) => message).join(' '));
    confirm({
      warnings: warnings?.map(({ message }) => message),
      title: `${words.action} version ${toVersion}?`,
      description: `It is saved as a new version, with its policy, and holds at once. ${words.lost}`,
      submitLabel: words.button,
      action: () =>
        mutate(
          RollBackDocument,
          { kind, name, version, toVersion },
          `${words.done} version ${toVersion}.`,
        ),
    });
  }

  return (
    <Panel flush title="Revisions" description="Every saved version, and who made it.">
      <PagedTable
        label="Revisions"
        query={RevisionsDocument}
        variables={{ kind, name }}
        select={(data) => data.revisions}
        rowKey={(revision) => String(revision.version)}
        empty={
          <EmptyState icon={History} title="No revisions">
            This is built in, and has not been edited.
          </EmptyState>
        }
        columns={[
          {
            header: 'Version',
            cell: (revision) => (
              <Named
                name={`Version ${revision.version}`}
                detail={origins[revision.origin]}
                onClick={() =>
                  open((props) => (
                    <Dialog
                      wide
                      title={`Changes in version ${revision.version}`}
                      description={`By ${revision.author}`}
                      {...props}
                    >
                      <Summary lines={summaryOf(kind, revision)} most={100} />
                      {revision.diff.includes('@@') && <Diff diff={revision.diff} />}
                    </Dialog>
                  ))
                }
              />
            ),
          },
          {
            header: 'Change',
            cell: (revision) => <Summary lines={summaryOf(kind, revision)} most={4} />,
          },
          {
            header: 'By',
            cell: ({ author, createdAt }) => (
              <Named name={author} detail={<When value={createdAt} />} />
            ),
          },
          {
            ...actionsColumn,
            cell: (revision) =>
              revision.version === version ? (
                <Badge tone="accent">Current</Badge>
              ) : (
                revision.keys !== null && (
                  <ActionButton
                    size="small"
                    aria-label={`${words.action} version ${revision.version}`}
                    action={() => rollBack(revision.version)}
                  >
                    {words.button}
                  </ActionButton>
                )
              ),
          },
        ]}
      />
    </Panel>
  );
}
