import type { Card, FlowRun, JsonObject, RunRecord } from '#contracts';
import { journalEntries, readJson } from '#contracts';
import { type Holder, inTurns, pauseIfLong } from '#server';
import { Journal } from '../../runs/journal.ts';

export async function flowRunOf(
  holder: Holder,
  record: RunRecord,
  linkTo: (card: Card) => string,
): Promise<FlowRun> {
  const { id, name, status, createdAt } = record;
  // Each step may hold a copy of the input as its arguments, which are not shown.
  const journal = new Journal();
  for await (const entry of inTurns(holder, journalEntries(record.journal))) {
    if (entry.type === 'value' ? entry.name === 'step' : entry.type !== 'started')
      journal.append(entry);
  }
  await pauseIfLong();
  const input = readJson(record.input) as JsonObject;
  await pauseIfLong();
  const open = status === 'running' || status === 'waiting';
  return {
    id,
    flow: name,
    status,
    createdAt,
    input,
    steps: journal.entries.flatMap((entry) =>
      entry.type === 'value' && entry.name === 'step' && /^\d+$/.test(entry.position)
        ? [entry.value]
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
