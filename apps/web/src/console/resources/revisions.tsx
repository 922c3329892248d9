import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge, Button, Dialog, EmptyState, Panel } from '../../ui/index.ts';
import { useMutate } from '../api/graphql.ts';
import {
  RevisionsDocument,
  RollBackDocument,
  type EditableFragment,
} from '../generated/operations.ts';
import { useDialogs } from '../parts/dialogs.tsx';
import { Diff, Named, When } from '../parts/display.tsx';
import { actionsColumn, PagedTable } from '../parts/paging.tsx';

const origins: Record<string, string> = {
  deploy: 'Deploy',
  api: 'Console or API',
  rollback: 'Rollback',
};

export function Revisions({
  resource: { kind, name, version },
}: {
  resource: EditableFragment;
}): ReactNode {
  const mutate = useMutate();
  const { open, confirm } = useDialogs();

  function rollBack(toVersion: number): void {
    confirm({
      title: `Roll back to version ${toVersion}?`,
      description:
        'It is saved as a new version, with its policy, and holds at once. No earlier secret comes back.',
      submitLabel: 'Roll back',
      action: () =>
        mutate(
          RollBackDocument,
          { kind, name, version, toVersion },
          `Rolled back to version ${toVersion}.`,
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
                  <Button
                    size="small"
                    aria-label={`Roll back to version ${revision.version}`}
                    onClick={() => rollBack(revision.version)}
                  >
                    Roll back
                  </Button>
                )
              ),
          },
        ]}
      />
    </Panel>
  );
}
