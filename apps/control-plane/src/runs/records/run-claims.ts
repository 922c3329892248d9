import { Injectable } from '@nestjs/common';
import { GangwayError, readJson, type RunStatus } from '#contracts';
import type { ClaimAnswer, OperationAnswer, ParsedRequest, RunClaim } from '#contracts/internal';
import { storable } from '../../platform/database/storable.ts';
import type { Principal, RuntimeIdentity, Subject } from '../../platform/permissions/principal.ts';
import { Principals } from '../../projects/callers/principals.ts';
import { faultErrors, type OpenedRun } from './open-runs.ts';
import { RunTokens } from './run-tokens.ts';
import { type RunState, RunStore } from './run.store.ts';
import { Runs, unfinished } from './runs.ts';

/** Gives runtimes their claims on flow runs and invokes, and renews claims on runs of any kind. */
@Injectable()
export class RunClaims {
  constructor(
    private readonly store: RunStore,
    private readonly principals: Principals,
    private readonly runs: Runs,
    private readonly tokens: RunTokens,
  ) {}

  async claim(principal: Principal, request: ParsedRequest<'runs.claim'>): Promise<ClaimAnswer> {
    const added = await this.store.add(principal, request);
    if (added) {
      const { run, version } = added;
      return { run, claim: await this.tokens.issue(run.id, version, principal.subject) };
    }
    const id = await this.store.idByKey(principal, request.kind, request.key);
    if (!id) throw new GangwayError('conflict', 'This key has just expired. Try again.');
    const stored = await this.runs.read(principal, id);
    const same = stored.name === storable(request.name) && stored.input === request.input;
    if (!same || !unfinished.includes(stored.status)) return { run: stored };
    const { run = stored, claim } = await this.takeUp(principal, id, unfinished);
    return { run, claim };
  }

  async resume(principal: Principal, keyPrefix: string): Promise<OperationAnswer<'runs.resume'>> {
    let held = false;
    for (const { id } of await this.store.paused(principal, keyPrefix)) {
      const taken = await this.takeUp(principal, id, unfinished);
      if (taken.claim) return taken;
      // With no run, the function would begin again and repeat its calls.
      if (taken.run?.fault) throw GangwayError.from(faultErrors[taken.run.fault]);
      held ||= !taken.run;
    }
    return held ? { held } : {};
  }

  async adopt(runtime: RuntimeIdentity, runId: string): Promise<Partial<ClaimAnswer>> {
    const run = await this.store.findReady(runId);
    if (!run || !runtime.serves(run.orgId)) return {};
    let principal = await this.principalOf(run);
    if (!principal) return {};
    // A waiting run goes on for its user even if the credential that began it has ended.
    if (principal.barred && run.status === 'waiting')
      principal = await this.principals.of({ ...principal.subject, credential: undefined });
    if (!principal.barred) {
      const taken = await this.takeUp(principal, runId, unfinished);
      return taken.claim ? taken : {};
    }
    await this.runs.endUnlessHeld(run);
    return {};
  }

  async renew(
    runtime: RuntimeIdentity,
    held: ParsedRequest<'runs.renew'>['runs'],
  ): Promise<OperationAnswer<'runs.renew'>> {
    const versions = new Map(held.map(({ runId, version }) => [runId, version]));
    const stored = await this.store.states([...versions.keys()]);
    const served = stored.filter(({ orgId }) => runtime.serves(orgId));
    const renewals = (await this.store.renew(served, versions)).map(async (run) => {
      const principal = await this.principalOf(run);
      if (!principal) return [];
      const token = await this.tokens.renew(run.id, versions.get(run.id)!, principal.subject);
      return [{ runId: run.id, token, stop: run.stopRequested || principal.barred !== undefined }];
    });
    return { runs: (await Promise.all(renewals)).flat() };
  }

  private async takeUp(
    principal: Principal,
    id: string,
    statuses: RunStatus[],
  ): Promise<{ run?: OpenedRun; claim?: RunClaim }> {
    const { run, version } = await this.runs.takeUp(principal, id, statuses);
    if (version === undefined) return { run };
    return { run, claim: await this.tokens.issue(id, version, principal.subject) };
  }

  /** Absent for a user who has just been removed. */
  private principalOf({ subject }: RunState): Promise<Principal | undefined> {
    return this.principals.of(readJson(subject) as Subject).catch((error: unknown) => {
      if (error instanceof GangwayError && error.code === 'unauthenticated') return undefined;
      throw error;
    });
  }
}
