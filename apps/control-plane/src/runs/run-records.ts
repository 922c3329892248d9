import type { RunRecord } from '#contracts';
import { maxHistoryLength, runClaimMs } from '#contracts/internal';
import { claimSql } from '../claims/claims.ts';

export type RunRow = Omit<RunRecord, 'createdAt'> & { createdAt: Date };

export const claimKey = (runId: string): string => `run:${runId}`;

/** Pieces of statements about the table `runs`. Each argument is an SQL expression. */
export const runSql = {
  claimKey: (runId = 'runs.id'): string => `('run:' || ${runId})`,
  isOpen: `runs.status IN ('running', 'waiting')`,
  isHeld: (): string => `(runs.status = 'running' AND ${claimSql.isHeld(runSql.claimKey())})`,
  journal: (after = '0'): string =>
    `(SELECT concat('[', string_agg(entries, ',' ORDER BY seq), ']')
      FROM run_writes WHERE run_id = runs.id AND seq >= ${after})`,
  /** The columns of a `RunRow`, with the writes from `after` on. */
  record: (after = '0'): string =>
    `runs.id, runs.kind, runs.name, runs.key, runs.status, ${runSql.isHeld()} AS held,
     runs.created_at, runs.input, runs.writes,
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

export function recordOf(row: RunRow): RunRecord {
  const { id, kind, name, key, status, held, createdAt, input, journal, writes } = row;
  return {
    id,
    kind,
    name,
    key,
    status,
    held,
    createdAt: createdAt.toISOString(),
    input,
    journal,
    writes,
  };
}

export function newRecord(
  id: string,
  { kind, name, key, input }: Pick<RunRecord, 'kind' | 'name' | 'key' | 'input'>,
  createdAt: Date,
): RunRecord {
  return recordOf({
    id,
    kind,
    name,
    key,
    input,
    createdAt,
    status: 'running',
    held: true,
    journal: '[]',
    writes: 0,
  });
}
