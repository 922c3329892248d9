import type { ReactNode } from 'react';
import { Panel, Table } from '../../ui/index.ts';
import type { PreviewPolicyQuery, Verdict } from '../generated/operations.ts';
import { Named, StateBadge, type States } from '../parts/display.tsx';
import { Pager, type Cursor } from '../parts/paging.tsx';
import { nameOfKey, plural } from '../parts/text.ts';

type Preview = PreviewPolicyQuery['previewPolicy'];
type Change = NonNullable<Preview['users']>['nodes'][number]['changes'][number];

const effects: States<string> = {
  gains: ['Gains', 'success'],
  gainsAsking: ['Gains, with approval', 'success'],
  unasked: ['No longer asked', 'accent'],
  asked: ['Now asked', 'warning'],
  askedElsewhere: ['Other approver', 'warning'],
  loses: ['Loses', 'danger'],
};
const namesShown = 12;

function effectOf(before: Verdict, after: Verdict): string {
  if (after === 'deny') return 'loses';
  if (before === 'deny') return after === 'ask' ? 'gainsAsking' : 'gains';
  if (before === after) return 'askedElsewhere';
  return after === 'ask' ? 'asked' : 'unasked';
}

const entranceName = (key: string): string => (key === 'api' ? 'the invoke API' : nameOfKey(key));

export function PolicyPreview({
  preview,
  cursor,
  busy,
}: {
  preview: Preview;
  cursor: Cursor;
  busy: boolean;
}): ReactNode {
  const { users, affectedUsers, checkedUsers } = preview;
  const checked = plural(checkedUsers ?? 0, 'person', 'people');
  return (
    <div className="listing" aria-busy={busy}>
      <Panel
        flush
        title="If you save"
        description={
          <span role="status">
            {affectedUsers
              ? `Tools change for ${affectedUsers.toLocaleString()} of ${checked}.`
              : `No tool changes for the ${checked} checked.`}{' '}
            Every agent, flow and door is checked. Embedded users are not. A tool counts as asked if
            some of its calls ask, and as lost only if all are denied.
          </span>
        }
      >
        {users && users.nodes.length > 0 && (
          <>
            <Table
              label="Who gains and loses"
              rows={users.nodes}
              rowKey={({ user }) => user.id}
              columns={[
                {
                  header: 'Person',
                  cell: ({ user }) => (
                    <Named name={user.name ?? user.email} detail={user.name && user.email} />
                  ),
                },
                { header: 'Change', cell: ({ changes }) => <Changes changes={changes} /> },
              ]}
            />
            <Pager label="People affected" cursor={cursor} pageInfo={users.pageInfo} />
          </>
        )}
      </Panel>
    </div>
  );
}

function Changes({ changes }: { changes: Change[] }): ReactNode {
  const grouped = Map.groupBy(
    changes,
    ({ before, after, approvers, through }) =>
      `${effectOf(before, after)} ${approvers} ${through.join()}`,
  );
  return (
    <div className="stack tight">
      {[...grouped].map(([key, group]) => (
        <div key={key} className="row">
          <StateBadge states={effects} state={effectOf(group[0]!.before, group[0]!.after)} />
          <code>
            {group
              .slice(0, namesShown)
              .map(({ tool }) => tool?.name ?? 'access')
              .join(', ')}
          </code>
          {group.length > namesShown && (
            <span className="muted">and {group.length - namesShown} more</span>
          )}
          {group[0]!.after === 'ask' && (
            <span className="small">approved by {group[0]!.approvers ?? 'themselves'}</span>
          )}
          <span className="muted small">
            through {group[0]!.through.map(entranceName).join(', ')}
          </span>
        </div>
      ))}
    </div>
  );
}
