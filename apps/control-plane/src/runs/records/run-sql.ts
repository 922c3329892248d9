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
  /** For `splitWrites`. A long run has none, and its writes are read as rows. */
  journal: Buffer | null;
}

/** A write with no entries has an empty value. */
export interface StoredWrite {
  seq: number;
  value: Buffer;
}

/** The driver reads a value at once, as twice as many hex digits. */
export const longestValue = 2 * 1024 * 1024;

export const claimKey = (runId: string): string => `run:${runId}`;

/** Pieces of statements about `runs` that several stores use. Each argument is an SQL expression. */
export const runSql = {
  claimKey: (runId = 'runs.id'): string => `('run:' || ${runId})`,
  isHeld: (): string => `(runs.status = 'running' AND ${claimSql.isHeld(runSql.claimKey())})`,
  isKept: `(runs.status = 'waiting' AND coalesce(runs.kept_until > now(), false))`,
  /** The columns of a `RunRow`, with the writes from `after` on. */
  record: (after = '0'): string =>
    `runs.id, runs.kind, runs.name, runs.key, runs.status, ${runSql.isHeld()} AS held,
     runs.parent, runs.posted_as, runs.created_at, runs.fault, ${storedContent(inputField)} AS input, runs.writes,
     CASE WHEN runs.length <= ${longestValue} THEN ${joinedWrites(after)} END AS journal`,
  /** The rows of a run's `StoredWrite`s from `after` on. */
  writes: (runId: string, after: string): string =>
    `SELECT seq, coalesce(${storedContent(journalField)}, '') AS value
     FROM run_writes WHERE run_id = ${runId} AND seq >= ${after}`,
  /** Of the turns that meet a condition, the newest that fit one reply: `turn`, and a `RunRow`. */
  newestTurns: (condition: string): string =>
    `SELECT runs.turn, ${runSql.record()} FROM (
       SELECT *, sum(length) OVER (ORDER BY runs.turn DESC) - length AS newer FROM runs WHERE ${condition}
     ) runs WHERE newer <= ${maxHistoryLength}`,
  /** Adds the turn for which the query named `turn` has made a place. */
  addTurn: (): string =>
    `INSERT INTO runs (id, org_id, project_id, user_id, conversation_id, turn, kind, name, key, sealed_input, length, subject,
       parent, replaces, posted_as)
     SELECT :id, :orgId, :projectId, :userId, conversation_id, place, 'turn', :name, :key, :input, :length, :subject,
       :parent::integer, :replaces::integer, :postedAs::text
     FROM turn RETURNING id, org_id, created_at`,
  /** Counts the write `:seq`, if it is the next, and if the query named `held` has a row. */
  countWrite: (set: string): string =>
    `UPDATE runs SET writes = writes + 1, length = length + :length, updated_at = now() ${set}
     FROM held WHERE id = :runId AND writes = :seq RETURNING id, kind, name, status, stop_requested, unattended`,
  /** Claims for `:node` the run that the query named `run` has just made. */
  claimNew: (): string =>
    claimSql.acquire(
      { key: runSql.claimKey('run.id'), orgId: 'run.org_id', owner: ':node', ms: `${runClaimMs}` },
      'FROM run',
    ),
};

/** One value and not an array, which the driver would read a character at a time. */
function joinedWrites(after: string): string {
  return `(SELECT coalesce(string_agg(int4send(seq) || int4send(length(value)) || value, '' ORDER BY seq), '')
    FROM (${runSql.writes('runs.id', after)}) writes)`;
}

/** Undoes `joinedWrites`. */
export function splitWrites(journal: Buffer): StoredWrite[] {
  const writes = [];
  for (let at = 0; at < journal.length;) {
    const end = at + 8 + journal.readInt32BE(at + 4);
    writes.push({ seq: journal.readInt32BE(at), value: journal.subarray(at + 8, end) });
    at = end;
  }
  return writes;
}
