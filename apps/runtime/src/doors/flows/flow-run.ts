import type { Card, FlowRun, JsonObject, RunRecord } from '#contracts';
import { readJsonPausing } from '#contracts';
import { pauseIfLong } from '#server';
import type { Caller } from '../../platform/callers/caller.ts';
import { Journal } from '../../runs/journal.ts';

export async function flowRunOf(
  caller: Caller,
  record: RunRecord,
  linkTo: (card: Card) => string | undefined,
): Promise<FlowRun> {
  const { id, name, status, createdAt } = record;
  const journal = await Journal.read(caller, record);
  await pauseIfLong();
  const input = (await readJsonPausing(record.input, pauseIfLong)) as JsonObject;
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
