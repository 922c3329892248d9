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
  lost: 'Its secrets do not come back. A connection starts disabled, without its accounts or its choice of exposed tools.',
};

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
                detail={revision.source === null ? 'Deleted' : origins[revision.origin]}
                onClick={() =>
                  open((props) => (
                    <Dialog
                      wide
                      title={`Changes in version ${revision.version}`}
                      description={`By ${revision.author}`}
                      {...props}
                    >
                      {revision.diff.includes('@@') ? (
                        <Diff diff={revision.diff} />
                      ) : (
                        <p>The text is the same. Only a secret changed.</p>
                      )}
                    </Dialog>
                  ))
                }
              />
            ),
          },
          { header: 'By', cell: ({ author }) => author },
          { header: 'When', cell: ({ createdAt }) => <When value={createdAt} /> },
          {
            ...actionsColumn,
            cell: (revision) =>
              revision.version === version ? (
                <Badge tone="accent">Current</Badge>
              ) : (
                revision.source !== null && (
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
