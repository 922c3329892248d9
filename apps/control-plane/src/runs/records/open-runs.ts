import {
  entriesWithoutArguments,
  type ErrorBody,
  type JournalEntry,
  type RunRecord,
  turnInput,
} from '#contracts';
import { inTurns, takeTurnFor } from '#server';
import type { ContentVault, Owner } from '../../platform/keys/content-vault.ts';
import type { RunRow, StoredWrite } from './run-sql.ts';
import { inputField, journalField, type RunFault } from './run.entity.ts';

export type OpenedRun = RunRecord & { fault?: RunFault };

export const faultErrors: Record<RunFault, ErrorBody> = {
  damaged: {
    code: 'outcome_unknown',
    message:
      'Part of what was stored of this is damaged, so it cannot go on. Calls that it does not show may have run.',
  },
  abandoned: {
    code: 'outcome_unknown',
    message:
      'This was ended, since one runtime after another took it up and could not go on with it. ' +
      'Calls that it does not show may have run. An operator can find the cause in the logs.',
  },
  restored: {
    code: 'outcome_unknown',
    message:
      'This cannot go on: since it began, the database was restored, failed over or was long down. ' +
      'Calls that it does not show may have run, so check before you ask again.',
  },
};

const lostMessage = turnInput([{ type: 'text', text: '[This message is damaged.]' }]);

export interface Reading {
  /** The number of writes that the row's journal leaves out. */
  after?: number;
  /** A flow then comes without its calls' arguments, which can be megabytes each. */
  forShow?: boolean;
}

async function withoutArguments({ orgId }: Owner, write: string): Promise<string> {
  await takeTurnFor([orgId], write.length);
  const kept: string[] = [];
  for await (const json of inTurns([orgId], entriesWithoutArguments(`[${write}]`)))
    if (json) kept.push(json);
  return kept.join();
}

/** What is damaged is left out of its run, which then says so. */
export async function openRun(
  content: ContentVault,
  owner: Owner,
  row: RunRow,
  stored: StoredWrite[],
  { after = 0, forShow }: Reading = {},
): Promise<OpenedRun> {
  const { id, kind, name, key, status, held, writes } = row;
  const input = await content.open(inputField, owner, id, row.input);
  let whole = input !== undefined && stored.length >= writes - after;
  const entries: string[] = [];
  for (const { seq, value } of stored.filter(({ value }) => value.length)) {
    const text = await content.open(journalField, owner, `${id}/${seq}`, value);
    if (text === undefined) whole = false;
    else entries.push(forShow && kind === 'flow' ? await withoutArguments(owner, text) : text);
  }
  // A runtime that holds the run has all of it in memory.
  const fault = row.fault ?? (whole || held ? undefined : 'damaged');
  if (fault)
    entries.push(
      JSON.stringify({ type: 'ended', error: faultErrors[fault] } satisfies JournalEntry),
    );
  return {
    ...{ id, kind, name, key, held, writes, fault },
    ...{ parent: row.parent ?? undefined, postedAs: row.postedAs ?? undefined },
    // Of turns, only one that failed shows why it ended.
    status: !fault ? status : kind === 'turn' ? 'failed' : 'stopped',
    createdAt: row.createdAt.toISOString(),
    input: input ?? (kind === 'turn' ? lostMessage : '{}'),
    journal: entries.filter(Boolean).map((text) => `[${text}]`),
  };
}
