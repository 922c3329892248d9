import { Injectable, type OnModuleInit } from '@nestjs/common';
import { GangwayError, type RunStatus } from '#contracts';
import { runClaimMs } from '#contracts/internal';
import { Lifecycle } from '#server';
import type { Principal } from '../../projects/callers/principals.ts';
import { Cards } from '../cards/cards.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { Claims } from '../../platform/claims/claims.ts';
import { Database } from '../../platform/database/database.ts';
import { sweep } from '../../platform/database/sweep.ts';
import { ContentVault, type Owner } from '../../platform/keys/content-vault.ts';
import { predatesRestore, Restores } from '../restores/restores.ts';
import { type OpenedRun, openRun } from './open-runs.ts';
import { claimKey, type RunRow, runSql } from './run-records.ts';
import type { RunFault } from './run.entity.ts';

export interface RunRef {
  id: string;
  orgId: string;
}

/** An invoke's run is its idempotency key. A turn stays as long as its conversation. */
const keptFor = { invoke: '24 hours', flow: '30 days' };

/** A run that ends each of its holders, or that none can store, must not go round for ever. */
const maxTakeovers = 5;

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
    private readonly content: ContentVault,
    private readonly restores: Restores,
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

  async read(owner: Owner, runId: string, after = 0): Promise<OpenedRun> {
    return openRun(this.content, owner, await this.row(owner, runId, after), after);
  }

  /**
   * Claims a run that nobody holds and that has one of these statuses, and gives the claim's version.
   * One whose journal may lack a call is ended instead, since going on could repeat that call.
   */
  takeUp(
    principal: Principal,
    id: string,
    statuses: RunStatus[],
  ): Promise<{ run?: OpenedRun; version?: number }> {
    const { orgId, subject } = principal;
    return this.database.transaction(async () => {
      await this.restores.check();
      const claim = await this.claims.acquire(claimKey(id), orgId, runClaimMs);
      if (!claim) return {};
      // A run whose holder died before it could obey a stop must not go on.
      await this.end(id, `${runSql.isOpen} AND stop_requested`);
      const resumable = `status IN (${statuses.map((status) => `'${status}'`).join()})`;
      await this.end(id, `${resumable} AND ${predatesRestore}`, 'restored');
      await this.end(id, `${resumable} AND takeovers >= ${maxTakeovers}`, 'abandoned');
      const row = await this.row(principal, id);
      const run = await openRun(this.content, principal, { ...row, held: false });
      if (run.fault) await this.end(id, resumable, run.fault);
      const taken = await this.database.query(
        `UPDATE runs SET status = 'running', stop_requested = false, subject = $2,
           takeovers = takeovers + 1, updated_at = now()
         WHERE id = $1 AND ${resumable} RETURNING id`,
        [id, JSON.stringify(subject)],
      );
      if (!taken.length) {
        await this.claims.release(claim);
        return { run };
      }
      await this.cards.notice(id);
      return { run: { ...run, status: 'running', held: true }, version: claim.version };
    });
  }

  /** Ends a waiting or abandoned run. False if a runtime holds it. */
  endUnlessHeld(run: RunRef): Promise<boolean> {
    return this.database.transaction(async () => {
      const claim = await this.claims.acquire(claimKey(run.id), run.orgId, runClaimMs);
      if (!claim) return false;
      await this.end(run.id, runSql.isOpen);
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

  private async row({ userId, projectId }: Owner, runId: string, after = 0): Promise<RunRow> {
    const [row] = await this.database.prepared<RunRow>(readRun, [runId, userId, projectId, after]);
    if (!row) throw noSuchRun();
    return row;
  }

  private async end(id: string, condition: string, fault?: RunFault): Promise<void> {
    const ended = await this.database.query(
      `UPDATE runs SET status = 'stopped', fault = $2, updated_at = now()
       WHERE id = $1 AND ${condition} RETURNING id`,
      [id, fault],
    );
    if (ended.length) await this.cards.cancelOfRun(id);
  }
}
