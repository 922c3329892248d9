import { Injectable } from '@nestjs/common';
import { type ParsedRequest, runClaimMs } from '#contracts/internal';
import { AuditBatches } from '../../oversight/audit/audit-batches.ts';
import { addBatchSql } from '../../oversight/audit/audit.store.ts';
import { claimSql } from '../../platform/claims/claim.store.ts';
import { Database } from '../../platform/database/database.ts';
import { ContentVault, type Owner } from '../../platform/keys/content-vault.ts';
import { cardSql } from '../cards/card.store.ts';
import { type OpenedRun, openRun, type Reading } from './open-runs.ts';
import { type RunRow, runSql, splitWrites, type StoredWrite } from './run-sql.ts';
import { journalField, type RunEntity } from './run.entity.ts';

type Written = Pick<RunEntity, 'kind' | 'name' | 'stopRequested' | 'unattended'> & {
  isRepeat?: true;
};

const claim = { key: runSql.claimKey(':runId::uuid'), version: ':version' };

/** `held` locks the claim, so nobody can take the run over until this has committed. */
const writeSql = (held: string, set = '', more = ''): string => `
  WITH held AS (${held}), run AS (${runSql.countWrite(set)}), journal AS (
    INSERT INTO run_writes (run_id, seq, version, sealed_entries) SELECT id, :seq, :version, :entries FROM run
  ), audit AS (${addBatchSql('FROM run')}) ${more}
  SELECT kind, name, stop_requested, unattended FROM run`;

const append = writeSql(claimSql.renew({ ...claim, ms: String(runClaimMs) }));

/** A run that is told to stop just as it pauses has no runtime left to stop it, so it ends here. */
const finish = writeSql(
  claimSql.release(claim),
  `, takeovers = 0, kept_until = :keptUntil, unattended = unattended OR :forApprovers,
     subject = CASE WHEN :status IN ('running', 'waiting') THEN subject ELSE '' END,
     status = CASE WHEN stop_requested AND :status = 'waiting' THEN 'stopped' ELSE :status END`,
  `, cancelled AS (${cardSql.cancel(`run_id = (SELECT id FROM run WHERE status NOT IN ('running', 'waiting'))`)})`,
);

/**
 * Finds a write that is stored already. Unless it released the claim, the claim must still hold:
 * the runtime goes on to send the calls that the write announces.
 */
const findRepeated = `
  SELECT kind, name, stop_requested, unattended, true AS is_repeat FROM runs JOIN run_writes ON run_id = id
  WHERE id = :runId AND run_writes.version = :version AND seq = :seq
  AND (:status::text IS NOT NULL OR EXISTS (SELECT FROM claims WHERE key = ${claim.key} AND version = :version))`;

const readWrites = `${runSql.writes(':id', ':after')} AND seq < :writes ORDER BY seq`;

/** The table `run_writes`. */
@Injectable()
export class JournalStore {
  constructor(
    private readonly database: Database,
    private readonly content: ContentVault,
    private readonly batches: AuditBatches,
  ) {}

  async open(owner: Owner, row: RunRow, reading: Reading = {}): Promise<OpenedRun> {
    const values = { id: row.id, writes: row.writes, after: reading.after ?? 0 };
    const stored = row.journal
      ? splitWrites(row.journal)
      : await this.database.query<StoredWrite>(readWrites, values);
    return openRun(this.content, owner, row, stored, reading);
  }

  /** One after another, so that a long history does not fill the thread pool. */
  openAll(owner: Owner, rows: RunRow[]): Promise<OpenedRun[]> {
    return Array.fromAsync(rows, (row) => this.open(owner, row));
  }

  /** Stores a write with its audit records, in one statement. Gives nothing if the claim is lost. */
  async write(owner: Owner, write: ParsedRequest<'runs.write'>): Promise<Written | undefined> {
    const { runId, version, seq, status } = write;
    const text = write.entries.slice(1, -1);
    const values = {
      ...{ runId, version, seq, status, length: text.length },
      ...{ keptUntil: write.wait?.keptUntil, forApprovers: write.wait?.forApprovers ?? false },
      ...(await this.batches.of(write.records, (orgId) => orgId === owner.orgId)),
      entries: text ? await this.content.seal(journalField, owner, `${runId}/${seq}`, text) : null,
    };
    const [run] = await this.database.prepared<Written>(status ? finish : append, values);
    return run ?? (await this.database.query<Written>(findRepeated, values))[0];
  }
}
