import { Injectable, type OnModuleInit } from '@nestjs/common';
import { GangwayError, type RunRecord, type RunStatus } from '#contracts';
import { runClaimMs } from '#contracts/internal';
import { Lifecycle } from '#server';
import type { Principal, Subject } from '../access/principals.ts';
import { Cards } from '../cards/cards.ts';
import { Changes } from '../changes/changes.ts';
import { Claims } from '../claims/claims.ts';
import { Database } from '../database/database.ts';
import { sweep } from '../database/sweep.ts';
import { claimKey, recordOf, type RunRow, runSql } from './run-records.ts';

export interface RunRef {
  id: string;
  orgId: string;
}

/** An invoke's run is its idempotency key. A turn stays as long as its conversation. */
const keptFor = { invoke: '24 hours', flow: '30 days' };

const readRun = `SELECT ${runSql.record('$4')} FROM runs
  WHERE id = $1 AND user_id = $2 AND project_id = $3`;

function noSuchRun(): GangwayError {
  return new GangwayError('not_found', 'You have no such run. It may have expired.');
}

/**
 * Reads, takes up and ends stored runs. Whoever changes a run locks its claim first, then the run,
 * then its cards. An attempt to acquire the claim locks it too, even when it is held.
 */
@Injectable()
export class Runs implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly claims: Claims,
    private readonly changes: Changes,
    private readonly cards: Cards,
    private readonly lifecycle: Lifecycle,
  ) {}

  onModuleInit(): void {
    const { database, lifecycle } = this;
    lifecycle.every('sweep runs', 60_000, async () => {
      for (const kindAndAge of Object.entries(keptFor)) {
        await sweep(
          { database, lifecycle },
          'runs',
          `SELECT ctid FROM runs doomed WHERE kind = $1 AND kind <> 'turn'
           AND created_at < now() - $2::interval AND updated_at < now() - $2::interval`,
          kindAndAge,
        );
      }
    });
  }

  async read({ userId, projectId }: Principal, runId: string, after = 0): Promise<RunRecord> {
    const [row] = await this.database.prepared<RunRow>(readRun, [runId, userId, projectId, after]);
    if (!row) throw noSuchRun();
    return recordOf(row);
  }

  /** Claims a run that nobody holds and that has one of these statuses. Gives the claim's version. */
  takeUp(run: RunRef, subject: Subject, statuses: RunStatus[]): Promise<number | undefined> {
    return this.database.transaction(async () => {
      const claim = await this.claims.acquire(claimKey(run.id), run.orgId, runClaimMs);
      if (!claim) return undefined;
      // A run whose holder died before it could obey a stop must not go on.
      await this.end(run, 'stop_requested');
      const taken = await this.database.query(
        `UPDATE runs SET status = 'running', stop_requested = false, subject = $2, updated_at = now()
         WHERE id = $1 AND status = ANY ($3) RETURNING id`,
        [run.id, JSON.stringify(subject), statuses],
      );
      if (!taken.length) return void (await this.claims.release(claim));
      await this.cards.notice(run.id);
      return claim.version;
    });
  }

  /** Ends a waiting or abandoned run. False if a runtime holds it. */
  endUnlessHeld(run: RunRef): Promise<boolean> {
    return this.database.transaction(async () => {
      const claim = await this.claims.acquire(claimKey(run.id), run.orgId, runClaimMs);
      if (!claim) return false;
      await this.end(run);
      await this.claims.release(claim);
      return true;
    });
  }

  stop({ userId, projectId, orgId }: Principal, runId: string): Promise<void> {
    return this.database.transaction(async () => {
      const own = await this.database.query(
        'SELECT FROM runs WHERE id = $1 AND user_id = $2 AND project_id = $3',
        [runId, userId, projectId],
      );
      if (!own.length) throw noSuchRun();
      if (await this.endUnlessHeld({ id: runId, orgId })) return;
      await this.database.query('UPDATE runs SET stop_requested = true WHERE id = $1', [runId]);
      await this.changes.record({ type: 'run', orgId, runId, event: 'stop' });
    });
  }

  private async end({ id }: RunRef, condition = 'true'): Promise<void> {
    const ended = await this.database.query(
      `UPDATE runs SET status = 'stopped', updated_at = now()
       WHERE id = $1 AND ${runSql.isOpen} AND ${condition} RETURNING id`,
      [id],
    );
    if (ended.length) await this.cards.cancelOfRun(id);
  }
}
