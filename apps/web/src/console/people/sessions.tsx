import type { ReactNode } from 'react';
import { Badge, Loaded, Panel, Table } from '../../ui/index.ts';
import { useMutate, useRead } from '../api/graphql.ts';
import { EndSessionDocument, MySessionsDocument } from '../generated/operations.ts';
import { ActionButton } from '../parts/actions.tsx';
import { Named, When } from '../parts/display.tsx';
import { actionsColumn } from '../parts/paging.tsx';

export function Sessions(): ReactNode {
  const mutate = useMutate();
  const query = useRead(MySessionsDocument, {});
  const end = (id: string | null, done: string) => () => mutate(EndSessionDocument, { id }, done);
  return (
    <Panel
      flush
      title="Sessions"
      description="The browsers where you are signed in. Ending a session stops what it has running."
      actions={
        query.data?.mySessions.some(({ current }) => !current) && (
          <ActionButton action={end(null, 'Your other sessions have ended.')}>
            End all others
          </ActionButton>
        )
      }
    >
      <Loaded query={query}>
        {({ mySessions }) => (
          <div className="listing">
            <Table
              label="Sessions"
              rows={mySessions}
              rowKey={({ id }) => id}
              columns={[
                {
                  header: 'Browser',
                  cell: ({ browser, address }) => (
                    <Named name={browser ?? 'Unknown browser'} detail={address} />
                  ),
                },
                { header: 'Signed in', cell: ({ createdAt }) => <When value={createdAt} /> },
                { header: 'Ends', cell: ({ expiresAt }) => <When value={expiresAt} /> },
                {
                  ...actionsColumn,
                  cell: ({ id, browser, current }) =>
                    current ? (
                      <Badge tone="success">This browser</Badge>
                    ) : (
                      <ActionButton
                        size="small"
                        aria-label={`End the session in ${browser ?? 'an unknown browser'}`}
                        action={end(id, 'That session has ended.')}
                      >
                        End
                      </ActionButton>
                    ),
                },
              ]}
            />
          </div>
        )}
      </Loaded>
    </Panel>
  );
}
