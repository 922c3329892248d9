import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useSession } from '../../session/session.tsx';
import { Badge } from '../../ui/index.ts';
import type { ObstacleFragment, ObstacleKind, Verdict } from '../generated/operations.ts';
import { pageOfResource } from '../parts/resource-kinds.ts';
import { VerdictBadge } from './verdicts.tsx';

/** What to do about each, and the tab of its resource that it is done on. */
const remedies: Record<ObstacleKind, [label: string, tab?: string]> = {
  person: ['Open People'],
  suspended: ['Resume it'],
  disabled: ['Enable it'],
  anonymous: ['See its authentication', 'authentication'],
  policy: ['Edit the policy', 'policy'],
  tool_list: ['Edit its tools'],
  not_exposed: ['Expose it', 'tools'],
  in_review: ['Review it', 'tools'],
  not_listed: ['See its tools', 'tools'],
  not_connected: ['See who has connected', 'accounts'],
  account: ['Open the connection'],
};

export function MendLink({
  obstacle: { kind, resource },
}: {
  obstacle: ObstacleFragment;
}): ReactNode {
  const { user } = useSession();
  const [label, tab] = remedies[kind];
  if (resource)
    return <Link to={pageOfResource(resource) + (tab ? `?tab=${tab}` : '')}>{label}</Link>;
  const page = kind === 'person' ? 'people' : 'organisation';
  return user.orgAdmin && <Link to={`/console/${page}`}>{label}</Link>;
}

/** A tool that the rules allow is not shown as allowed while something else is in the way. */
export function AnswerBadge({
  decision,
  obstacle,
}: {
  decision: Verdict;
  obstacle: ObstacleFragment | null;
}): ReactNode {
  if (!obstacle || decision === 'deny') return <VerdictBadge verdict={decision} />;
  return (
    <Badge dot tone="warning">
      {obstacle.kind === 'not_connected' ? 'Not connected' : 'Not offered'}
    </Badge>
  );
}
