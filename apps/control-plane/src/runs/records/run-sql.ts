import type { RunRecord } from '#contracts';
import { maxHistoryLength, runClaimMs } from '#contracts/internal';
import { claimSql } from '../../platform/claims/claim.store.ts';
import { storedContent } from '../../platform/keys/content-column.ts';
import { inputField, journalField, type RunFault } from './run.entity.ts';

export interface RunRow extends Omit<
  RunRecord,
  'createdAt' | 'input' | 'journal' | 'parent' | 'postedAs'
> {
  parent: number | null;
  postedAs: string | null;
  createdAt: Date;
  fault: RunFault | null;
  input: Buffer | null;
  /** For `splitWrites`. */
  journal: Buffer | null;
}

export const claimKey = (runId: string): string => `run:${runId}`;

/** Pieces of statements about `runs` that several stores use. Each argument is an SQL expression. */
export const runSql = {
  claimKey: (runId = 'runs.id'): string => `('run:' || ${runId})`,
  isHeld: (): string => `(runs.status = 'running' AND ${claimSql.isHeld(runSql.claimKey())})`,
  /** The columns of a `RunRow`, with the writes from `after` on. */
  record: (after = '0'): string =>
    `runs.id, runs.kind, runs.name, runs.key, runs.status, ${runSql.isHeld()} AS held,
     runs.parent, runs.posted_as, runs.created_at, runs.fault, ${storedContent(inputField)} AS input, runs.writes,
     ${joinedWrites(after)} AS journal`,
  /** Of the turns that meet a condition, the newest that fit one reply: `turn`, and a `RunRow`. */
  newestTurns: (condition: string): string =>
    `SELECT runs.turn, ${runSql.record()} FROM (
       SELECT *, sum(length) OVER (ORDER BY runs.turn DESC) - length AS newer FROM runs WHERE ${condition}
     ) runs WHERE newer <= ${maxHistoryLength}`,
  /** Claims for `:node` the run that the query named `run` has just made. */
  claimNew: (): string =>
    claimSql.acquire(
      { key: runSql.claimKey('run.id'), orgId: 'run.org_id', owner: ':node', ms: `${runClaimMs}` },
      'FROM run',
    ),
};

/** One value and not an array, which the driver would read a character at a time. */
function joinedWrites(after: string): string {
  return `(SELECT string_agg(int4send(seq) || int4send(length(stored)) || stored, '' ORDER BY seq)
    FROM (SELECT seq, coalesce(${storedContent(journalField)}, '') AS stored
          FROM run_writes WHERE run_id = runs.id AND seq >= ${after}) writes)`;
}

/** Undoes `joinedWrites`. A write with no entries has an empty value. */
export function splitWrites(journal: Buffer | null): { seq: number; value: Buffer }[] {
  const writes = [];
  for (let at = 0; journal && at < journal.length;) {
    const end = at + 8 + journal.readInt32BE(at + 4);
    writes.push({ seq: journal.readInt32BE(at), value: journal.subarray(at + 8, end) });
    at = end;
  }
  return writes;
}
