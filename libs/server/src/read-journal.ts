import { entriesIn, type JournalEntry, readJsonPausing, type RunRecord } from '#contracts';
import type { Holder } from './fair-pool.ts';
import { pauseIfLong, takeTurnFor } from './main-thread.ts';

export function journalLength({ journal }: Pick<RunRecord, 'journal'>): number {
  return journal.reduce((length, write) => length + write.length, 0);
}

/** A long journal is read one write to a turn. */
export async function readJournal(holder: Holder, record: RunRecord): Promise<JournalEntry[]> {
  const length = journalLength(record);
  const writes: JournalEntry[][] = [];
  for (const write of record.journal) {
    await takeTurnFor(holder, length);
    writes.push(entriesIn(await readJsonPausing(write, pauseIfLong)));
  }
  return writes.flat();
}
