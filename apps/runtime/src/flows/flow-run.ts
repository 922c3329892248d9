import type { Card, FlowRun, FlowStepResult, JsonObject, RunRecord } from '#contracts';
import { Journal } from '../runs/journal.ts';

/** The name of the journal value that holds a step's result. */
export const stepValue = 'step';

export function flowRunOf(record: RunRecord, linkTo: (card: Card) => string): FlowRun {
  const { id, name, status, createdAt } = record;
  const journal = Journal.parse(record);
  const open = status === 'running' || status === 'waiting';
  return {
    id,
    flow: name,
    status,
    createdAt,
    input: JSON.parse(record.input) as JsonObject,
    steps: journal.entries.flatMap((entry) =>
      entry.type === 'value' && entry.name === stepValue && /^\d+$/.test(entry.position)
        ? [entry.value as FlowStepResult]
        : [],
    ),
    cards: journal
      .cards()
      .filter((card) => open && card.state === 'pending')
      .map((card) => ({ ...card, url: linkTo(card) })),
    output: journal.ending?.output,
    error: journal.ending?.error,
  };
}
