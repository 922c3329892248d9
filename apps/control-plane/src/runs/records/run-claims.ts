import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { GangwayError, readJson, type RunStatus } from '#contracts';
import {
  type ClaimAnswer,
  type OperationAnswer,
  type ParsedRequest,
  type RunClaim,
  runClaimMs,
} from '#contracts/internal';
import { type Principal, Principals, type Subject } from '../../projects/callers/principals.ts';
import type { RuntimeIdentity } from '../../identity/credentials/runtime-credentials.ts';
import { Claims, claimSql } from '../../platform/claims/claims.ts';
import { Database } from '../../platform/database/database.ts';
import { storable } from '../../platform/database/storable.ts';
import { ContentVault } from '../../platform/keys/content-vault.ts';
import { Digests } from '../../platform/keys/digests.ts';
import { isReady } from '../flows/flow-offers.ts';
import { faultErrors, type OpenedRun } from './open-runs.ts';
import { claimKey, newRecord, runSql } from './run-records.ts';
import { RunTokens } from './run-tokens.ts';
import { inputField, type RunEntity } from './run.entity.ts';
import { Runs } from './runs.ts';

type StoredRun = Pick<RunEntity, 'id' | 'orgId' | 'subject' | 'stopRequested'>;

/** `$12` is the key as 0.1.0 stored it, which the conversion may not have reached. */
const addRun = `
  WITH run AS (
    INSERT INTO runs (id, org_id, project_id, user_id, kind, name, key, sealed_input, length, subject)
    SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9, $10 WHERE NOT EXISTS (
      SELECT FROM runs WHERE user_id = $4 AND project_id = $3 AND kind = $5 AND kind <> 'turn' AND key = $12)
    ON CONFLICT (user_id, project_id, kind, key) WHERE kind <> 'turn' DO NOTHING
    RETURNING id, org_id, created_at
  ), claim AS (${runSql.claimNew('$11')})
  SELECT version, created_at FROM run, claim`;

const findPaused = `
  SELECT id FROM runs WHERE kind = 'invoke' AND user_id = $1 AND project_id = $2 AND status = 'waiting'
  AND key ^@ ANY ($3) AND updated_at > now() - interval '30 minutes' ORDER BY created_at LIMIT 10`;

const renewAll = claimSql.renew(
  { key: 'held.key', version: 'held.version', ms: String(runClaimMs) },
  'FROM unnest($1::text[], $2::bigint[]) held (key, version)',
);

/** Gives runtimes their claims on flow runs and invokes, and renews claims on runs of any kind. */
@Injectable()
export class RunClaims {
  constructor(
    private readonly database: Database,
    private readonly claims: Claims,
    private readonly principals: Principals,
    private readonly runs: Runs,
    private readonly tokens: RunTokens,
    private readonly content: ContentVault,
    private readonly digests: Digests,
  ) {}

  async claim(principal: Principal, request: ParsedRequest<'runs.claim'>): Promise<ClaimAnswer> {
    const { orgId, projectId, userId, subject } = principal;
    const { kind, input } = request;
    const key = await this.digests.keyed(principal, request.key);
    const name = storable(request.name);
    const id = randomUUID();
    const sealed = await this.content.seal(inputField, principal, id, input);
    const [added] = await this.database.prepared<{ version: number; createdAt: Date }>(addRun, [
      ...[id, orgId, projectId, userId, kind, name, key, sealed, input.length],
      ...[JSON.stringify(subject), this.claims.node, request.key],
    ]);
    if (added) {
      const claim = await this.tokens.issue(id, added.version, subject);
      return { run: newRecord(id, request, added.createdAt), claim };
    }
    const [earlier] = await this.database.query<{ id: string }>(
      `SELECT id FROM runs
       WHERE user_id = $1 AND project_id = $2 AND kind = $3 AND kind <> 'turn' AND key IN ($4, $5)`,
      [userId, projectId, kind, key, request.key],
    );
    if (!earlier) throw new GangwayError('conflict', 'This key has just expired. Try again.');
    const stored = await this.runs.read(principal, earlier.id);
    const open: RunStatus[] = ['running', 'waiting'];
    if (!open.includes(stored.status) || stored.name !== name || stored.input !== input)
      return { run: stored };
    const { run = stored, claim } = await this.takeUp(principal, earlier.id, open);
    return { run, claim };
  }

  async resume(principal: Principal, keyPrefix: string): Promise<Partial<ClaimAnswer>> {
    const { userId, projectId } = principal;
    const pausedUnder = (...prefixes: string[]): Promise<{ id: string }[]> =>
      this.database.prepared(findPaused, [userId, projectId, prefixes]);
    // Each call of a function asks, and few users have any run paused.
    if (!(await pausedUnder('')).length) return {};
    const paused = await pausedUnder(keyPrefix, await this.digests.keyed(principal, keyPrefix));
    for (const { id } of paused) {
      const taken = await this.takeUp(principal, id, ['waiting']);
      if (taken.claim) return taken;
      // With no run, the function would begin again and repeat its calls.
      if (taken.run?.fault) throw GangwayError.from(faultErrors[taken.run.fault]);
    }
    return {};
  }

  async adopt(runtime: RuntimeIdentity, runId: string): Promise<Partial<ClaimAnswer>> {
    const [run] = await this.database.query<StoredRun & { status: RunStatus }>(
      `SELECT id, org_id, subject, status FROM runs WHERE id = $1 AND ${isReady}`,
      [runId],
    );
    if (!run || !runtime.serves(run.orgId)) return {};
    let principal = await this.principalOf(run);
    if (!principal) return {};
    // A run that waits is the person's, and outlasts the credential that began it.
    if (principal.barred && run.status === 'waiting')
      principal = await this.principals.of({ ...principal.subject, credential: undefined });
    if (!principal.barred) {
      const taken = await this.takeUp(principal, runId, ['running', 'waiting']);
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
    const stored = await this.database.query<StoredRun>(
      'SELECT id, org_id, subject, stop_requested FROM runs WHERE id = ANY ($1) ORDER BY id',
      [[...versions.keys()]],
    );
    const served = stored.filter(({ orgId }) => runtime.serves(orgId));
    const renewed = await this.database.query<{ key: string }>(renewAll, [
      served.map(({ id }) => claimKey(id)),
      served.map(({ id }) => versions.get(id)),
    ]);
    const keys = new Set(renewed.map(({ key }) => key));
    const renewals = served
      .filter(({ id }) => keys.has(claimKey(id)))
      .map(async (run) => {
        const principal = await this.principalOf(run);
        if (!principal) return [];
        const token = await this.tokens.renew(run.id, versions.get(run.id)!, principal.subject);
        return [
          { runId: run.id, token, stop: run.stopRequested || principal.barred !== undefined },
        ];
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
  private principalOf({ subject }: StoredRun): Promise<Principal | undefined> {
    return this.principals.of(readJson(subject) as Subject).catch((error: unknown) => {
      if (error instanceof GangwayError && error.code === 'unauthenticated') return undefined;
      throw error;
    });
  }
}
