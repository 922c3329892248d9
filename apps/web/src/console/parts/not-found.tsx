import { FileQuestion, Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState, LinkButton } from '../../ui/index.ts';

export function NotFound({ what, back = '/console' }: { what: string; back?: string }): ReactNode {
  return (
    <EmptyState
      icon={FileQuestion}
      title={`There is no such ${what}`}
      action={<LinkButton to={back}>Go back</LinkButton>}
    >
      It may have been deleted, or belong to a project that you do not manage.
    </EmptyState>
  );
}

export function NotYours({ role }: { role: string }): ReactNode {
  return (
    <EmptyState
      icon={Lock}
      title={`This page is for ${role}`}
      action={<LinkButton to="/console">Go back</LinkButton>}
    >
      Ask an admin of your organisation for that role.
    </EmptyState>
  );
}
