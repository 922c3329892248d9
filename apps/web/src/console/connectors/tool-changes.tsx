import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, Dialog, EmptyState, Panel } from '../../ui/index.ts';
import { ToolChangesDocument, type ToolChangeKind } from '../generated/operations.ts';
import { useDialogs } from '../parts/dialogs.tsx';
import { Diff, Named, StateBadge, When, type States } from '../parts/display.tsx';
import { actionsColumn, PagedTable } from '../parts/paging.tsx';

const changeKinds: States<ToolChangeKind> = {
  added: ['Added', 'success'],
  changed: ['Changed', 'warning'],
  missing: ['Went missing', 'danger'],
  returned: ['Returned', 'accent'],
};

export function ToolChanges({ slug }: { slug: string }): ReactNode {
  const { open } = useDialogs();
  const show = (tool: string, diff: string): void =>
    open((props) => (
      <Dialog wide title={`Changes to ${tool}`} {...props}>
        <Diff diff={diff} />
      </Dialog>
    ));
  return (
    <Panel flush title="Tool changes" description="What the server has added, changed and removed.">
      <PagedTable
        label="Tool changes"
        query={ToolChangesDocument}
        variables={{ slug }}
        select={(data) => data.connector?.toolChanges}
        rowKey={({ id }) => id}
        empty={<EmptyState icon={History} title="No changes yet" />}
        columns={[
          { header: 'Tool', cell: ({ tool }) => <Named name={tool} /> },
          {
            header: 'Change',
            cell: ({ kind }) => <StateBadge states={changeKinds} state={kind} />,
          },
          { header: 'When', cell: ({ createdAt }) => <When value={createdAt} /> },
          {
            ...actionsColumn,
            cell: ({ tool, diff }) =>
              diff && (
                <Button
                  size="small"
                  aria-label={`Show diff of ${tool}`}
                  onClick={() => show(tool, diff)}
                >
                  Show diff
                </Button>
              ),
          },
        ]}
      />
    </Panel>
  );
}
