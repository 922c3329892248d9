import type { Journal } from '../../runs/journal.ts';
import type { Call } from './call.ts';

/** Whether the journal shows a call that was sent, or about to be, and has no known outcome. */
export function isInDoubt(journal: Journal, position: string): boolean {
  const last = journal
    .at(position)
    .findLast(
      (entry) => entry.type === 'started' || (entry.type === 'value' && entry.name === 'halted'),
    );
  return last?.type === 'started' && last.external;
}

/** Journals that a call which was about to be sent, or was turned away, has not run. */
export function markNotRun({ scope: { journal }, position, task }: Call): void {
  if (!task && isInDoubt(journal, position)) journal.setValue(position, 'halted', true);
}
