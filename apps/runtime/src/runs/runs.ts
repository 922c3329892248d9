import { randomUUID } from 'node:crypto';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { GangwayError, type RunRecord } from '#contracts';
import {
  type History,
  type OperationRequest,
  runClaimMs,
  type RunClaim,
  staleTag,
} from '#contracts/internal';
import {
  claimsOf,
  FairPool,
  heapOf,
  inTurns,
  Lifecycle,
  log,
  Memory,
  type Settings,
  SETTINGS,
} from '#server';
import { AuditLog } from '../platform/audit/audit-log.ts';
import { Rates } from '../platform/audit/rates.ts';
import { type Caller, holderOf, identityOf } from '../platform/callers/caller.ts';
import { ControlPlane } from '../platform/control-plane/control-plane.ts';
import { Feed } from '../platform/control-plane/feed.ts';
import { Journal } from './journal.ts';
import type { WriterServices } from './run-writer.ts';
import { Run } from './run.ts';

/** With no `run`, it has ended or is held elsewhere. */
export interface ClaimedRun {
  record: RunRecord;
  run?: Run;
  history?: History;
}

const gatherMs = 25;

/** The runs that this runtime holds. Whoever gets a `Run` must call its `finish`. */
@Injectable()
export class Runs implements OnApplicationShutdown {
  private readonly runs = new Map<string, Run>();
  private readonly closer = new AbortController();
  private readonly services: WriterServices;
  private readonly renewal: NodeJS.Timeout;
  private readonly due = new Set<Run>();
  private readonly handedOn = new Set<RunRecord['kind']>();
  /** By organisation: the runs that are held, and those being claimed. */
  private readonly room: FairPool;

  constructor(
    private readonly controlPlane: ControlPlane,
    private readonly lifecycle: Lifecycle,
    private readonly memory: Memory,
    @Inject(SETTINGS) settings: Settings,
    auditLog: AuditLog,
    rates: Rates,
    feed: Feed,
  ) {
    this.room = new FairPool({ size: settings.limits.runs_per_runtime });
    this.services = { controlPlane, auditLog, rates, memory, closed: this.closer.signal };
    this.renewal = setInterval(() => void this.renew([...this.runs.values()]), runClaimMs / 3);
    feed.subscribe((event) => {
      // A renewal says whether a run was stopped, or its user suspended or removed.
      if (event.type === 'run') return this.renewSoon((run) => run.id === event.runId);
      if (event.type === 'reset') return this.renewSoon(() => true);
      const tag = staleTag(event);
      if (tag) this.renewSoon((run) => run.caller.tags.includes(tag));
    });
    lifecycle.stopping.addEventListener('abort', () => {
      this.handOn('flow');
      // Somebody is watching a turn, and most end in a moment. Its last call still gets time to end.
      setTimeout(() => this.handOn('turn'), settings.drain_seconds * 200).unref();
      // The last part of the draining time is for storing what the interrupted runs have done.
      const graceMs = settings.drain_seconds * 1000;
      setTimeout(() => this.interruptAll(), Math.max(graceMs / 2, graceMs - 2000)).unref();
    });
  }

  hasRoom(orgId: string): boolean {
    return (
      !this.lifecycle.stopping.aborted && this.room.admits([orgId]) && this.memory.admits([orgId])
    );
  }

  claim(caller: Caller, request: OperationRequest<'runs.claim'>): Promise<ClaimedRun> {
    return this.reserve(caller.orgId, async () => {
      const { run, claim, history } = await this.controlPlane.call('runs.claim', request, caller);
      return { record: run, run: claim && (await this.hold(run, claim, caller)), history };
    });
  }

  /** Takes up the caller's unfinished invoke whose key starts so, unless it is `held` elsewhere. */
  resume(caller: Caller, keyPrefix: string): Promise<{ run?: Run; held?: true }> {
    return this.reserve(caller.orgId, async () => {
      const { run, claim, held } = await this.controlPlane.call(
        'runs.resume',
        { keyPrefix },
        caller,
      );
      return { run: run && claim && (await this.hold(run, claim, caller)), held };
    });
  }

  /** Takes up a run that the feed offered, unless another runtime was quicker. */
  adopt({ runId, orgId }: { runId: string; orgId: string }): Promise<Partial<ClaimedRun>> {
    return this.reserve(orgId, async () => {
      const { run, claim, history } = await this.controlPlane.call('runs.adopt', { runId });
      if (!run || !claim) return {};
      // The token came straight from the control plane, so its signature needs no check.
      const identity = identityOf(claim.token, claimsOf(claim.token));
      const caller = { ...identity, requestId: randomUUID().replaceAll('-', '') };
      return { run: await this.hold(run, claim, caller), history };
    });
  }

  held(runId: string): Run | undefined {
    return this.runs.get(runId);
  }

  /** Stops a run of the caller's, whichever runtime holds it. */
  async stop(caller: Caller, runId: string): Promise<void> {
    await this.controlPlane.call('runs.stop', { runId }, caller);
    this.runs.get(runId)?.interrupt('stop');
  }

  onApplicationShutdown(): void {
    clearInterval(this.renewal);
    this.closer.abort();
    this.interruptAll();
  }

  private async reserve<Answer>(orgId: string, claim: () => Promise<Answer>): Promise<Answer> {
    if (!this.hasRoom(orgId)) {
      throw new GangwayError(
        'unavailable',
        "This runtime is stopping, or your organisation's share of its runs (limits.runs_per_runtime) or memory is in use. Try again.",
        { retryAfterSeconds: 1 },
      );
    }
    return claim().finally(this.room.take([orgId]));
  }

  private async hold(record: RunRecord, claim: RunClaim, caller: Caller): Promise<Run> {
    const holder = holderOf(caller);
    let heap = 0;
    for await (const json of inTurns(holder, [record.input, ...record.journal]))
      heap += heapOf(json);
    const run = new Run(record, await Journal.read(caller, record), claim, caller, this.services);
    this.runs.set(run.id, run);
    if (this.handedOn.has(record.kind)) run.handOn();
    const [leave, free] = [this.room.take([caller.orgId]), this.memory.take(holder, heap)];
    this.lifecycle.spawn('run', async () => {
      await run.released.finally(leave).finally(free);
      if (this.runs.get(run.id) === run) this.runs.delete(run.id);
    });
    return run;
  }

  private handOn(kind: RunRecord['kind']): void {
    this.handedOn.add(kind);
    for (const run of this.runs.values()) if (run.record.kind === kind) run.handOn();
  }

  private interruptAll(): void {
    for (const run of this.runs.values()) run.interrupt('drain');
  }

  private renewSoon(concerns: (run: Run) => boolean): void {
    const scheduled = this.due.size > 0;
    for (const run of this.runs.values()) if (concerns(run)) this.due.add(run);
    if (scheduled || !this.due.size) return;
    setTimeout(() => {
      void this.renew([...this.due]);
      this.due.clear();
    }, gatherMs);
  }

  private async renew(runs: Run[]): Promise<void> {
    if (!runs.length) return;
    try {
      const answer = await this.controlPlane.call('runs.renew', {
        runs: runs.map(({ id, version }) => ({ runId: id, version })),
      });
      const renewals = new Map(answer.runs.map((renewal) => [renewal.runId, renewal]));
      for (const run of runs) {
        const renewal = renewals.get(run.id);
        if (renewal) run.caller.token = renewal.token;
        // A finished run's claim is gone because its own last write released it.
        if (!run.isFinished && (!renewal || renewal.stop)) run.interrupt(renewal ? 'stop' : 'lost');
      }
    } catch (err) {
      log.warn({ err }, 'Claims could not be renewed');
    }
  }
}
