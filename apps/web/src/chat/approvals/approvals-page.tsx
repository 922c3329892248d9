import { useInfiniteQuery, useMutation, useQueryClient } from '@tanstack/react-query';
import { Inbox } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { exactText, waitsFor } from '#client';
import { type Approval, type ApprovalAnswer, maxReasonLength } from '#contracts';
import { AskedCall, titleOf } from '../cards/approval-card.tsx';
import { decisionsOf } from '../cards/approvers-card.tsx';
import { useRuntime } from '../../runtime/runtime-provider.tsx';
import {
  Button,
  EmptyState,
  Field,
  Loaded,
  Page,
  Panel,
  Textarea,
  Time,
  toastError,
} from '../../ui/index.ts';
import { approvalsKey, pollMs } from './approvals-item.tsx';
import '../cards/cards.css';

export default function ApprovalsPage(): ReactNode {
  const client = useRuntime();
  const query = useInfiniteQuery({
    queryKey: [approvalsKey, 'list'],
    queryFn: ({ pageParam }) => client.approvals({ cursor: pageParam }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ nextCursor }) => nextCursor,
    refetchInterval: pollMs,
    gcTime: 0,
  });
  // A request that is settled keeps its place, so that no other one slides under the pointer.
  const [shown, setShown] = useState<Approval[]>([]);
  const listed = query.data?.pages.flatMap((page) => page.approvals) ?? [];
  const added = listed.filter(({ id }) => !shown.some((one) => one.id === id));
  if (added.length > 0) setShown([...shown, ...added]);
  return (
    <Page
      narrow
      title="Approvals"
      description="Other people’s calls that wait for your decision. An approved call runs once, as its caller, with exactly these arguments."
    >
      <Loaded query={query} rows={3}>
        {({ pages }) => {
          if (shown.length > 0) {
            return shown.map((first) => {
              const now = listed.find(({ id }) => id === first.id);
              return <Request key={first.id} approval={now ?? first} waits={now !== undefined} />;
            });
          }
          return (
            <Panel>
              <EmptyState icon={Inbox} title="Nothing waits for you">
                {pages[0]!.approver
                  ? 'A call that needs your approval will be listed here.'
                  : 'No rule of this project names you as an approver.'}
              </EmptyState>
            </Panel>
          );
        }}
      </Loaded>
      {query.hasNextPage && (
        <Button loading={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
          Show more
        </Button>
      )}
    </Page>
  );
}

function outcomeOf(decided?: Approval): string {
  if (!decided) return 'This request no longer waits for you.';
  if (decided.state === 'pending') return `You approved. It also needs ${waitsFor(decided)}.`;
  return decided.state === 'accepted' ? 'You approved this call.' : 'You denied this call.';
}

function Request({ approval, waits }: { approval: Approval; waits: boolean }): ReactNode {
  const client = useRuntime();
  const queries = useQueryClient();
  const [reason, setReason] = useState('');
  const decide = useMutation({
    mutationFn: (action: ApprovalAnswer['action']) =>
      client.decideApproval(approval.id, { action, reason }),
    onError: toastError,
    onSettled: () => void queries.invalidateQueries({ queryKey: [approvalsKey] }),
  });
  const open = waits && !decide.data;
  // The row outlasts its buttons, and keeps the keyboard's place in the page when they go.
  const answers = useRef<HTMLDivElement>(null);
  const answer = (action: ApprovalAnswer['action'], label: string): ReactNode => (
    <Button
      variant={action === 'accept' ? 'primary' : 'secondary'}
      loading={decide.isPending && decide.variables === action}
      onClick={() => {
        answers.current?.focus({ preventScroll: true });
        if (!decide.isPending) decide.mutate(action);
      }}
    >
      {label}
    </Button>
  );
  return (
    <Panel
      title={titleOf(approval)}
      description={
        <>
          Asked by <bdi>{exactText(approval.requestedBy ?? 'a colleague')}</bdi>. It expires on{' '}
          <Time value={approval.expiresAt} />.
        </>
      }
    >
      <div className="stack approval-request">
        <AskedCall request={approval} titled={false} />
        {approval.decisions && <p className="muted">{decisionsOf(approval)}</p>}
        <Field label="Reason" hint="Optional. The caller and their assistant see it.">
          <Textarea
            rows={2}
            disabled={!open}
            maxLength={maxReasonLength}
            value={reason}
            onChange={({ target }) => setReason(target.value)}
          />
        </Field>
        <div ref={answers} className="row approval-answers" tabIndex={-1}>
          {open && answer('accept', 'Approve')}
          {open && answer('decline', 'Deny')}
          <strong role="status">{!open && outcomeOf(decide.data)}</strong>
        </div>
      </div>
    </Panel>
  );
}
