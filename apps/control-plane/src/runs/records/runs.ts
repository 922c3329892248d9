import { Injectable } from '@nestjs/common';
import { GangwayError, type RunStatus } from '#contracts';
import { type ParsedRequest, runClaimMs } from '#contracts/internal';
import { AuditFiling } from '../../oversight/audit/audit-filing.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { ClaimStore } from '../../platform/claims/claim.store.ts';
import { Database } from '../../platform/database/database.ts';
import { Events, Topic } from '../../platform/events/events.ts';
import type { Owner } from '../../platform/keys/content-vault.ts';
import type { Principal } from '../../platform/permissions/principal.ts';
import { CardStore } from '../cards/card.store.ts';
import { Restores } from '../restores/restores.ts';
import { JournalStore } from './journal.store.ts';
import type { OpenedRun } from './open-runs.ts';
import { claimKey } from './run-sql.ts';
import { type EndedRun, type Ending, type RunRef, RunStore } from './run.store.ts';

/** A runtime has given back a run that has not ended, and that goes on by itself. */
export const runReleased = new Topic<{ runId: string }>('run released');

/** A flow's run or a turn has ended in failure. */
export const runFailed = new Topic<EndedRun>('run failed');

export const unfinished: RunStatus[] = ['running', 'waiting'];

function found<Run>(run: Run | undefined | false): Run {
  if (!run) throw new GangwayError('not_found', 'You have no such run. It may have expired.');
  return run;
}

/**
 * Reads, writes, takes up and ends stored runs. Whoever changes a run locks its claim first, then
 * the run, then its cards. An attempt to acquire the claim locks it too, even when it is held.
 */
@Injectable()
export class Runs {
  constructor(
    private readonly database: Database,
    private readonly store: RunStore,
    private readonly journals: JournalStore,
    private readonly cards: CardStore,
    private readonly claims: ClaimStore,
    private readonly changes: Changes,
    private readonly events: Events,
    private readonly filing: AuditFiling,
    private readonly restores: Restores,
  ) {}

  /** For showing a run. A flow's comes without its calls' arguments, which can be megabytes each. */
  async read(owner: Owner, runId: string, after?: number): Promise<OpenedRun> {
    return found(await this.store.find(owner, runId, { after, forShow: true }));
  }

  /** Stores one write, and says whether the run should stop. */
  async write(principal: Principal, write: ParsedRequest<'runs.write'>): Promise<boolean> {
    const { runId, status } = write;
    if (principal.runId !== runId) {
      throw new GangwayError('forbidden', "Only a run's own token can write to it.");
    }
    await this.filing.admit(write.records.length);
    const run = await (status === 'failed'
      ? this.writeFailure(principal, write)
      : this.journals.write(principal, write));
    if (!run)
      throw new GangwayError('conflict', 'This run has ended, or passed to another runtime.');
    if ((run.kind === 'flow' || run.unattended) && status && unfinished.includes(status))
      await this.events.emit(runReleased, { runId });
    return run.stopRequested || principal.barred !== undefined;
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
    return this.database.transaction(async () => {
      await this.restores.check();
      const claim = await this.claims.acquire(claimKey(id), principal.orgId, runClaimMs);
      if (!claim) return {};
      // Its runtime may have died before it could obey a stop.
      await this.end(id, unfinished, { if: 'stopRequested' });
      await this.end(id, statuses, { if: 'predatesRestore', fault: 'restored' });
      await this.end(id, statuses, { if: 'takenUpTooOften', fault: 'abandoned' });
      // The claim is this transaction's own, so no runtime has the run in memory.
      const run = found(await this.store.find(principal, id, { held: false }));
      if (run.fault) await this.end(id, statuses, { fault: run.fault });
      if (!(await this.store.restart(principal, id, statuses))) {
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
      await this.end(run.id, unfinished);
      await this.claims.release(claim);
      return true;
    });
  }

  stop(owner: Owner, runId: string): Promise<void> {
    const { orgId } = owner;
    return this.database.transaction(async () => {
      found(await this.store.exists(owner, runId));
      if (await this.endUnlessHeld({ id: runId, orgId })) return;
      await this.store.requestStop(runId);
      await this.changes.record({ type: 'run', orgId, runId, event: 'stop' });
    });
  }

  private async end(id: string, statuses: RunStatus[], ending?: Ending): Promise<void> {
    const ended = await this.store.end(id, statuses, ending);
    if (!ended) return;
    await this.cards.cancelOfRun(id);
    if (ending?.fault) await this.tellOfFailure(ended);
  }

  private writeFailure(
    owner: Owner,
    write: ParsedRequest<'runs.write'>,
  ): ReturnType<JournalStore['write']> {
    return this.database.transaction(async () => {
      const run = await this.journals.write(owner, write);
      const { orgId, projectId, userId } = owner;
      if (run && !run.isRepeat)
        await this.tellOfFailure({
          orgId,
          projectId,
          userId,
          runId: write.runId,
          kind: run.kind,
          name: run.name,
        });
      return run;
    });
  }

  /** An invoke's failure is its caller's answer. */
  private async tellOfFailure(run: EndedRun): Promise<void> {
    if (run.kind !== 'invoke') await this.events.emit(runFailed, run);
  }
}
