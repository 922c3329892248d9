import { useInfiniteQuery, useMutation, useQueryClient } from '@tanstack/react-query';
import { Inbox } from 'lucide-react';
import { useState, type ReactNode } from 'react';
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
  toast,
  toastError,
} from '../../ui/index.ts';
import { keepFocus } from '../../ui/keep-focus.ts';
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
  return (
    <Page
      narrow
      title="Approvals"
      description="Other people’s calls that wait for your decision. An approved call runs once, as its caller, with exactly these arguments."
    >
      <Loaded query={query} rows={3}>
        {({ pages }) => {
          const approvals = pages.flatMap((page) => page.approvals);
          if (approvals.length > 0)
            return approvals.map((approval) => <Request key={approval.id} approval={approval} />);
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

function Request({ approval }: { approval: Approval }): ReactNode {
  const client = useRuntime();
  const queries = useQueryClient();
  const [reason, setReason] = useState('');
  const decide = useMutation({
    mutationFn: (action: ApprovalAnswer['action']) =>
      client.decideApproval(approval.id, { action, reason }),
    onSuccess(decided) {
      if (decided.state === 'pending') toast(`Approved. It also needs ${waitsFor(decided)}.`);
      else toast(decided.state === 'accepted' ? 'Approved.' : 'Denied.');
    },
    onError: toastError,
    async onSettled() {
      await queries.invalidateQueries({ queryKey: [approvalsKey] });
      requestAnimationFrame(keepFocus);
    },
  });
  const answer = (action: ApprovalAnswer['action'], label: string): ReactNode => (
    <Button
      variant={action === 'accept' ? 'primary' : 'secondary'}
      loading={decide.isPending && decide.variables === action}
      onClick={() => decide.isPending || decide.mutate(action)}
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
            maxLength={maxReasonLength}
            value={reason}
            onChange={({ target }) => setReason(target.value)}
          />
        </Field>
        <div className="row">
          {answer('accept', 'Approve')}
          {answer('decline', 'Deny')}
        </div>
      </div>
    </Panel>
  );
}
