import { useQuery } from '@tanstack/react-query';
import { Inbox } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRuntime } from '../../runtime/runtime-provider.tsx';
import { NavItem } from '../../shell/app-shell.tsx';
import { Badge } from '../../ui/index.ts';

export const approvalsKey = 'approvals';
export const pollMs = 15_000;

/** Shown to those whom a rule names as approvers, with the number of calls that wait for them. */
export function ApprovalsItem(): ReactNode {
  const client = useRuntime();
  const { data } = useQuery({
    queryKey: [approvalsKey, 'count'],
    queryFn: () => client.approvals({ limit: 0 }),
    refetchInterval: ({ state }) => state.data?.approver === true && pollMs,
  });
  if (!data?.approver) return null;
  return (
    <NavItem to="/approvals" icon={Inbox}>
      Approvals{' '}
      {data.total > 0 && (
        <Badge tone="accent">
          {data.total}
          <span className="visually-hidden"> waiting</span>
        </Badge>
      )}
    </NavItem>
  );
}
