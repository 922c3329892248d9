import { useQueryClient } from '@tanstack/react-query';
import { CircleAlert, RotateCw, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button.tsx';
import { Spinner } from './spinner.tsx';
import type { Tone } from './tone.ts';

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  tone?: Tone;
  action?: ReactNode;
  children?: ReactNode;
}

export function EmptyState({
  icon: Icon,
  title,
  tone = 'neutral',
  action,
  children,
}: EmptyStateProps): ReactNode {
  return (
    <div className="state" role={tone === 'danger' ? 'alert' : undefined}>
      <span className="tile" data-tone={tone}>
        <Icon />
      </span>
      <p>
        <strong>{title}</strong>
      </p>
      {children && <p className="muted">{children}</p>}
      {action}
    </div>
  );
}

export function ErrorState({
  error,
  title = 'This could not be loaded',
  onRetry,
}: {
  error: Error;
  title?: string;
  onRetry?: () => void;
}): ReactNode {
  return (
    <EmptyState
      icon={CircleAlert}
      tone="danger"
      title={title}
      action={
        onRetry && (
          <Button icon={RotateCw} onClick={onRetry}>
            Try again
          </Button>
        )
      }
    >
      {error.message}
    </EmptyState>
  );
}

/** With `rows`, grey lines where a list will be. Otherwise a spinner. */
export function LoadingState({ rows }: { rows?: number }): ReactNode {
  return (
    <div
      className={`loading muted ${rows ? 'skeleton' : 'state'}`}
      role="status"
      aria-label="Loading"
    >
      {rows ? Array.from({ length: rows }, (_, row) => <span key={row} />) : <Spinner />}
    </div>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null };
  rows?: number;
  children: (data: Data) => ReactNode;
}

/** A query's data, or else its error or loading state. Data that it has outlasts a failed refresh. */
export function Loaded<Data>({ query, rows, children }: LoadedProps<Data>): ReactNode {
  const queries = useQueryClient();
  // What failed together, as when the network was away, is tried again together.
  const retry = (): Promise<void> =>
    queries.refetchQueries({ type: 'active', predicate: ({ state }) => state.status === 'error' });
  if (query.data !== undefined) return children(query.data);
  if (query.error) return <ErrorState error={query.error} onRetry={retry} />;
  return <LoadingState rows={rows} />;
}
