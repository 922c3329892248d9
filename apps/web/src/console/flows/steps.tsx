import type { ReactNode } from 'react';
import { Alert } from '../../ui/index.ts';
import type { RunStatus } from '../generated/operations.ts';
import { Json, StateBadge, type States } from '../parts/display.tsx';

export const runStates: States<RunStatus> = {
  running: ['Running', 'accent'],
  waiting: ['Waiting', 'warning'],
  done: ['Done', 'success'],
  failed: ['Failed', 'danger'],
  stopped: ['Stopped', 'neutral'],
};

const stepStates: States<string> = {
  ...runStates,
  skipped: ['Skipped', 'neutral'],
  ahead: ['Not started', 'neutral'],
};

export const isOpen = (status?: string): boolean => status === 'running' || status === 'waiting';

export interface Step {
  id: string;
  status: string;
  /** The tool or agent that it calls. */
  calls?: string;
  output?: unknown;
  error?: { message: string } | null;
  cards?: ReactNode;
}

export function Steps({ steps }: { steps: Step[] }): ReactNode {
  return (
    <ol className="plain-list timeline" aria-label="Steps">
      {steps.map(({ id, status, calls, output, error, cards }) => (
        <li key={id} className="stack tight">
          <div className="row">
            <strong>{id}</strong>
            <StateBadge states={stepStates} state={status} />
            {calls && <span className="muted small">{calls}</span>}
          </div>
          {output != null && <Json label={`Output of ${id}`} value={output} />}
          {error && <Alert tone="danger">{error.message}</Alert>}
          {cards}
        </li>
      ))}
    </ol>
  );
}
