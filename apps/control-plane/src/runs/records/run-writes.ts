import { Injectable } from '@nestjs/common';
import { GangwayError, type RunKind } from '#contracts';
import { type ParsedRequest, runClaimMs } from '#contracts/internal';
import type { Principal } from '../../projects/callers/principals.ts';
import { addBatchSql, batchOf } from '../../oversight/audit/audit-batches.ts';
import { AuditFiling } from '../../oversight/audit/audit-filing.ts';
import { cardSql } from '../cards/card-records.ts';
import { claimSql } from '../../platform/claims/claims.ts';
import { Database } from '../../platform/database/database.ts';
import { ContentVault } from '../../platform/keys/content-vault.ts';
import { FlowOffers } from '../flows/flow-offers.ts';
import { runSql } from './run-records.ts';
import { journalField } from './run.entity.ts';

type Write = ParsedRequest<'runs.write'>;

interface Written {
  kind: RunKind;
  stopRequested: boolean;
}

const claim = { key: runSql.claimKey('$1::uuid'), version: '$2' };

/** `held` locks the claim, so nobody can take the run over until this has committed. */
const writeSql = (held: string, set = '', more = ''): string => `
  WITH held AS (${held}), run AS (
    UPDATE runs SET writes = writes + 1, length = length + $5, updated_at = now() ${set}
    FROM held WHERE id = $1 AND writes = $3 RETURNING id, kind, status, stop_requested
  ), journal AS (
    INSERT INTO run_writes (run_id, seq, version, sealed_entries) SELECT id, $3, $2, $4 FROM run
  ), audit AS (${addBatchSql('$6', 'FROM run')}) ${more}
  SELECT kind, stop_requested FROM run`;

const append = writeSql(claimSql.renew({ ...claim, ms: String(runClaimMs) }));

/** A run that is told to stop just as it pauses has nobody left to obey, so it ends here. */
const finish = writeSql(
  claimSql.release(claim),
  `, takeovers = 0, status = CASE WHEN stop_requested AND $7 = 'waiting' THEN 'stopped' ELSE $7 END`,
  `, cancelled AS (${cardSql.cancel(`run_id = (SELECT id FROM run WHERE status NOT IN ('running', 'waiting'))`)})`,
);

/** A repeated `started` entry may be acted on only while the claim lasts. */
const findRepeated = `
  SELECT kind, stop_requested FROM runs JOIN run_writes ON run_id = id
  WHERE id = $1 AND run_writes.version = $2 AND seq = $3
  AND ($4 OR EXISTS (SELECT FROM claims WHERE key = ${claim.key} AND version = $2))`;

@Injectable()
export class RunWrites {
  constructor(
    private readonly database: Database,
    private readonly offers: FlowOffers,
    private readonly filing: AuditFiling,
    private readonly content: ContentVault,
  ) {}

  /** Stores one write, and says whether the run should stop. */
  async write(principal: Principal, write: Write): Promise<boolean> {
    const { runId, version, seq, status } = write;
    if (principal.runId !== runId) {
      throw new GangwayError('forbidden', "Only a run's own token can write to it.");
    }
    await this.filing.admit(write.records.length);
    const entries = write.entries.slice(1, -1);
    const records = batchOf(write.records, (orgId) => orgId === principal.orgId);
    const sealed = entries
      ? await this.content.seal(journalField, principal, `${runId}/${seq}`, entries)
      : null;
    const values = [runId, version, seq, sealed, entries.length, records];
    let [run] = await (status
      ? this.database.prepared<Written>(finish, [...values, status])
      : this.database.prepared<Written>(append, values));
    run ??= (
      await this.database.query<Written>(findRepeated, [runId, version, seq, Boolean(status)])
    )[0];
    if (!run)
      throw new GangwayError('conflict', 'This run has ended, or passed to another runtime.');
    if ((status === 'waiting' || status === 'running') && run.kind === 'flow')
      this.offers.offerSoon(runId);
    return run.stopRequested || principal.barred !== undefined;
  }
}
