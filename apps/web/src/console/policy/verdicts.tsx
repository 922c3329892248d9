import { Check, Hand, Minus, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../../ui/index.ts';
import type { Verdict } from '../generated/operations.ts';
import { StateBadge, type States } from '../parts/display.tsx';

export const verdicts: States<Verdict> = {
  allow: ['Allowed', 'success'],
  ask: ['Asks first', 'warning'],
  deny: ['Denied', 'danger'],
};

export const verdictIcons: Record<Verdict, LucideIcon> = { allow: Check, ask: Hand, deny: Minus };

export function VerdictBadge({ verdict }: { verdict: Verdict }): ReactNode {
  return <StateBadge states={verdicts} state={verdict} />;
}

export function AccessSummary({
  security,
}: {
  security: { access: string | null } | null;
}): ReactNode {
  if (!security) return <Badge>No rules</Badge>;
  return security.access ? (
    <Badge tone="accent">By policy</Badge>
  ) : (
    <Badge tone="warning">Nobody</Badge>
  );
}
