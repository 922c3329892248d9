import type { RunRecord } from '#contracts';
import { maxHistoryLength, runClaimMs } from '#contracts/internal';
import { claimSql } from '../../platform/claims/claims.ts';
import { storedContent } from '../../platform/keys/content-column.ts';
import { inputField, journalField, type RunFault } from './run.entity.ts';

export interface RunRow extends Omit<RunRecord, 'createdAt' | 'input' | 'journal'> {
  createdAt: Date;
  fault: RunFault | null;
  input: Buffer | null;
  /** For `splitWrites`. */
  journal: Buffer | null;
}

export const claimKey = (runId: string): string => `run:${runId}`;

/** Pieces of statements about the table `runs`. Each argument is an SQL expression. */
export const runSql = {
  claimKey: (runId = 'runs.id'): string => `('run:' || ${runId})`,
  isOpen: `runs.status IN ('running', 'waiting')`,
  isHeld: (): string => `(runs.status = 'running' AND ${claimSql.isHeld(runSql.claimKey())})`,
  /** One value and not an array, which the driver would read a character at a time. */
  journal: (after = '0'): string =>
    `(SELECT string_agg(int4send(seq) || int4send(length(stored)) || stored, '' ORDER BY seq)
      FROM (SELECT seq, coalesce(${storedContent(journalField)}, '') AS stored
            FROM run_writes WHERE run_id = runs.id AND seq >= ${after}) writes)`,
  /** The columns of a `RunRow`, with the writes from `after` on. */
  record: (after = '0'): string =>
    `runs.id, runs.kind, runs.name, runs.key, runs.status, ${runSql.isHeld()} AS held,
     runs.created_at, runs.fault, ${storedContent(inputField)} AS input, runs.writes,
     ${runSql.journal(after)} AS journal`,
  /** Of the turns that meet a condition, the newest that fit one reply: `turn`, and a `RunRow`. */
  newestTurns: (condition: string): string =>
    `SELECT runs.turn, ${runSql.record()} FROM (
       SELECT *, sum(length) OVER (ORDER BY runs.turn DESC) - length AS newer FROM runs WHERE ${condition}
     ) runs WHERE newer <= ${maxHistoryLength}`,
  /** Claims the run that the query named `run` has just made. */
  claimNew: (owner: string): string =>
    claimSql.acquire(
      { key: runSql.claimKey('run.id'), orgId: 'run.org_id', owner, ms: String(runClaimMs) },
      'FROM run',
    ),
};

/** The writes in what `runSql.journal` gives. One with no entries has an empty value. */
export function splitWrites(journal: Buffer | null): { seq: number; value: Buffer }[] {
  const writes = [];
  for (let at = 0; journal && at < journal.length;) {
    const end = at + 8 + journal.readInt32BE(at + 4);
    writes.push({ seq: journal.readInt32BE(at), value: journal.subarray(at + 8, end) });
    at = end;
  }
  return writes;
}

export function newRecord(
  id: string,
  { kind, name, key, input }: Pick<RunRecord, 'kind' | 'name' | 'key' | 'input'>,
  createdAt: Date,
): RunRecord {
  return {
    id,
    kind,
    name,
    key,
    input,
    createdAt: createdAt.toISOString(),
    status: 'running',
    held: true,
    journal: '[]',
    writes: 0,
  };
}
