import { randomUUID } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { RunKind, RunRecord, RunStatus } from '#contracts';
import { runClaimMs } from '#contracts/internal';
import { Lifecycle } from '#server';
import type { RemovedOwner } from '../../identity/organisations/owner-removing.ts';
import { userLabel } from '../../oversight/audit/audit-record.entity.ts';
import { claimSql, ClaimStore } from '../../platform/claims/claim.store.ts';
import { Database } from '../../platform/database/database.ts';
import { storable } from '../../platform/database/storable.ts';
import { sweep } from '../../platform/database/sweep.ts';
import { readNewestFirst } from '../../platform/graphql/newest-first.ts';
import type { Page, PageArgs } from '../../platform/graphql/pages.ts';
import { ContentVault, type Owner } from '../../platform/keys/content-vault.ts';
import { Digests } from '../../platform/keys/digests.ts';
import type { Principal, Subject } from '../../platform/permissions/principal.ts';
import { isOwnedBy } from '../cards/approval.store.ts';
import { cardSql } from '../cards/card.store.ts';
import { lastRestoreSql } from '../restores/database-mark.store.ts';
import { JournalStore } from './journal.store.ts';
import type { OpenedRun, Reading } from './open-runs.ts';
import { claimKey, type RunRow, runSql } from './run-sql.ts';
import { inputField, type RunEntity, type RunFault } from './run.entity.ts';

export type RunRef = Pick<RunEntity, 'id' | 'orgId'>;
export type RunState = RunRef & Pick<RunEntity, 'subject' | 'status' | 'stopRequested'>;
export type NewRun = Pick<RunRecord, 'kind' | 'name' | 'key' | 'input'>;

export interface FlowRunRow extends Pick<
  RunEntity,
  'id' | 'status' | 'userId' | 'createdAt' | 'updatedAt'
> {
  flow: string;
  actor: string;
}

/** An invoke's run holds its idempotency key. A turn stays as long as its conversation. */
const keptFor = { invoke: '24 hours', flow: '30 days' };

/** A run that crashes each runtime that takes it up must not be taken up for ever. */
const maxTakeovers = 5;

const offersAtOnce = 200;

const endsIf = {
  stopRequested: 'stop_requested',
  predatesRestore: `updated_at < ${lastRestoreSql}`,
  takenUpTooOften: `takeovers >= ${maxTakeovers}`,
};

export interface Ending {
  if?: keyof typeof endsIf;
  fault?: RunFault;
}

const areOwn = 'user_id = :userId AND project_id = :projectId';
const stateColumns = 'id, org_id, subject, status, stop_requested';

const isUnfinished = `runs.status IN ('running', 'waiting')`;
const waitsForHost = `EXISTS (SELECT FROM cards WHERE run_id = runs.id AND ${cardSql.waitsForHost})`;

/** A run that goes on by itself, and was abandoned or waits for a card which is no longer pending. */
const isReady = `(runs.kind = 'flow' AND ${isUnfinished} OR runs.unattended AND ${isUnfinished} AND runs.kind = 'turn')
  AND NOT ${runSql.isHeld()}
  AND (runs.status = 'running' OR ${cardSql.hasUnnoticed('runs.id')} AND NOT ${waitsForHost})`;

const vouch = `
  WITH vouched AS (
    UPDATE runs SET subject = :subject
    WHERE ${areOwn} AND (unattended OR kind = 'flow') AND status = 'waiting' AND ${waitsForHost}
    RETURNING id, org_id
  ), cleared AS (
    UPDATE cards SET awaits_host = false WHERE run_id IN (SELECT id FROM vouched) AND ${cardSql.waitsForHost}
  ) SELECT * FROM vouched`;

/** Admins see flow runs only: turns and invokes are their user's alone. */
const flowRuns = `SELECT id, name AS flow, status, user_id, created_at, updated_at,
  (SELECT ${userLabel} FROM users WHERE users.id = user_id) AS actor
  FROM runs WHERE project_id = :projectId AND kind = 'flow'`;

/** `:unkeyed` is the key as 0.1.0 stored it, which the background conversion may not have reached. */
const add = `
  WITH run AS (
    INSERT INTO runs (id, org_id, project_id, user_id, kind, name, key, sealed_input, length, subject)
    SELECT :id, :orgId, :projectId, :userId, :kind, :name, :key, :input, :length, :subject
    WHERE NOT EXISTS (SELECT FROM runs WHERE ${areOwn} AND kind = :kind AND kind <> 'turn' AND key = :unkeyed)
    ON CONFLICT (user_id, project_id, kind, key) WHERE kind <> 'turn' DO NOTHING
    RETURNING id, org_id, created_at
  ), claim AS (${runSql.claimNew()})
  SELECT version, created_at FROM run, claim`;

const read = `SELECT ${runSql.record(':after')} FROM runs WHERE id = :id AND ${areOwn}`;

const findPaused = `
  SELECT id FROM runs WHERE kind = 'invoke' AND ${areOwn} AND status IN ('running', 'waiting')
  AND key ^@ ANY (:prefixes) AND (updated_at > now() - interval '30 minutes' OR ${runSql.isKept})
  ORDER BY created_at LIMIT 10`;

const renewAll = claimSql.renew(
  { key: 'held.key', version: 'held.version', ms: String(runClaimMs) },
  'FROM unnest(:keys::text[], :versions::bigint[]) held (key, version)',
);

export type EndedRun = Owner & Pick<RunRecord, 'kind' | 'name'> & { runId: string };

export function newRecord(id: string, run: NewRun, createdAt: Date): RunRecord {
  const { kind, name, key, input } = run;
  return {
    ...{ id, kind, name, key, input, createdAt: createdAt.toISOString() },
    ...{ status: 'running', held: true, journal: [], writes: 0 },
  };
}

@Injectable()
export class RunStore implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly claims: ClaimStore,
    private readonly journals: JournalStore,
    private readonly content: ContentVault,
    private readonly digests: Digests,
    private readonly lifecycle: Lifecycle,
  ) {}

  onModuleInit(): void {
    const { database, lifecycle } = this;
    const old = `SELECT ctid FROM runs doomed WHERE kind = :kind AND kind <> 'turn'
      AND created_at < now() - :age::interval AND updated_at < now() - :age::interval
      AND coalesce(kept_until < now(), true)`;
    lifecycle.every('sweep runs', 60_000, async () => {
      for (const [kind, age] of Object.entries(keptFor))
        await sweep({ database, lifecycle }, 'runs', old, { kind, age });
    });
  }

  /** The parameters with which a statement inserts and claims a new run. */
  async parametersOf(principal: Principal, run: NewRun): Promise<{ id: string }> {
    const { orgId, projectId, userId, subject } = principal;
    const id = randomUUID();
    const input = await this.content.seal(inputField, principal, id, run.input);
    return {
      ...{ id, orgId, projectId, userId, subject: JSON.stringify(subject), node: this.claims.node },
      ...{ kind: run.kind, name: storable(run.name), key: run.key },
      ...{ input, length: run.input.length },
    };
  }

  /** Adds and claims a flow run or an invoke. Gives nothing if its key is taken. */
  async add(
    principal: Principal,
    run: NewRun,
  ): Promise<{ run: RunRecord; version: number } | undefined> {
    const key = await this.digests.keyed(principal, run.key);
    const values = { ...(await this.parametersOf(principal, run)), key, unkeyed: run.key };
    const [added] = await this.database.prepared<{ version: number; createdAt: Date }>(add, values);
    return added && { run: newRecord(values.id, run, added.createdAt), version: added.version };
  }

  async idByKey(owner: Owner, kind: RunKind, unkeyed: string): Promise<string | undefined> {
    const [run] = await this.database.query<RunRef>(
      `SELECT id FROM runs WHERE ${areOwn} AND kind = :kind AND kind <> 'turn' AND key IN (:key, :unkeyed)`,
      { ...owner, kind, unkeyed, key: await this.digests.keyed(owner, unkeyed) },
    );
    return run?.id;
  }

  /** The invokes that wait for a card and whose keys start so, the oldest first. */
  async paused(owner: Owner, keyPrefix: string): Promise<{ id: string }[]> {
    const under = (...prefixes: string[]): Promise<{ id: string }[]> =>
      this.database.prepared(findPaused, { ...owner, prefixes });
    // Each call of a function asks, and few users have any run paused.
    if (!(await under('')).length) return [];
    return under(keyPrefix, await this.digests.keyed(owner, keyPrefix));
  }

  /** `held` stands in for what the claim says. */
  async find(
    owner: Owner,
    id: string,
    { after = 0, forShow, held }: Reading & { held?: boolean } = {},
  ): Promise<OpenedRun | undefined> {
    const [row] = await this.database.prepared<RunRow>(read, { ...owner, id, after });
    return row && this.journals.open(owner, { ...row, held: held ?? row.held }, { after, forShow });
  }

  async exists(owner: Owner, id: string): Promise<boolean> {
    const sql = `SELECT FROM runs WHERE id = :id AND ${areOwn}`;
    return (await this.database.query(sql, { ...owner, id })).length > 0;
  }

  states(ids: string[]): Promise<RunState[]> {
    const sql = `SELECT ${stateColumns} FROM runs WHERE id = ANY (:ids) ORDER BY id`;
    return this.database.query(sql, { ids });
  }

  /** Renews the claims of these versions, and gives the runs whose claims still held. */
  async renew(runs: RunState[], versions: Map<string, number>): Promise<RunState[]> {
    const renewed = await this.database.query<{ key: string }>(renewAll, {
      keys: runs.map(({ id }) => claimKey(id)),
      versions: runs.map(({ id }) => versions.get(id)),
    });
    const keys = new Set(renewed.map(({ key }) => key));
    return runs.filter(({ id }) => keys.has(claimKey(id)));
  }

  /** Sets a run that has one of these statuses running again. */
  async restart({ subject }: Principal, id: string, statuses: RunStatus[]): Promise<boolean> {
    const restarted = await this.database.query(
      `UPDATE runs SET status = 'running', stop_requested = false, subject = :subject,
         takeovers = takeovers + 1, updated_at = now()
       WHERE id = :id AND status = ANY (:statuses) RETURNING id`,
      { id, statuses, subject: JSON.stringify(subject) },
    );
    return restarted.length > 0;
  }

  async requestStop(id: string): Promise<void> {
    await this.database.query('UPDATE runs SET stop_requested = true WHERE id = :id', { id });
  }

  /** Stops a run that has one of these statuses, and says whether it did. */
  async end(id: string, statuses: RunStatus[], ending: Ending = {}): Promise<EndedRun | undefined> {
    const [ended] = await this.database.query<EndedRun>(
      `UPDATE runs SET status = 'stopped', fault = :fault, updated_at = now()
       WHERE id = :id AND status = ANY (:statuses) AND ${ending.if ? endsIf[ending.if] : 'true'}
       RETURNING id AS run_id, org_id, project_id, user_id, kind, name`,
      { id, statuses, fault: ending.fault },
    );
    return ended;
  }

  async findReady(id: string): Promise<RunState | undefined> {
    const sql = `SELECT ${stateColumns} FROM runs WHERE id = :id AND ${isReady}`;
    return (await this.database.query<RunState>(sql, { id }))[0];
  }

  /** Those that would go on by themselves. A paused invoke does not, and must keep what it has done. */
  unattended(owner: RemovedOwner): Promise<RunRef[]> {
    return this.database.query(
      `SELECT id, org_id FROM runs WHERE unattended AND ${isUnfinished} AND kind <> 'invoke'
       AND ${isOwnedBy(owner)} ORDER BY id`,
      owner,
    );
  }

  /** Lets the user's runs that wait for their host go on, as whom this principal's token says. */
  vouch(principal: Principal): Promise<RunRef[]> {
    return this.database.query(vouch, { ...principal, subject: JSON.stringify(principal.subject) });
  }

  async setSubject(id: string, subject: Subject): Promise<void> {
    const values = { id, subject: JSON.stringify(subject) };
    await this.database.query(
      `UPDATE runs SET subject = :subject WHERE id = :id AND ${isUnfinished}`,
      values,
    );
  }

  /** Marks as offered one run if it is ready, or the ready ones that were not offered lately. */
  markOffered(
    which: { id: string } | { notWithinMs: number },
  ): Promise<(RunRef & Pick<RunEntity, 'kind'>)[]> {
    const condition =
      'id' in which
        ? 'id = :id'
        : `(offered_at IS NULL OR offered_at < now() - :notWithinMs * interval '1 millisecond')`;
    return this.database.query(
      `UPDATE runs SET offered_at = now() WHERE id = ANY (ARRAY(
         SELECT id FROM runs WHERE ${condition} AND ${isReady}
         ORDER BY offered_at NULLS FIRST LIMIT ${offersAtOnce} FOR NO KEY UPDATE SKIP LOCKED))
       RETURNING id, org_id, kind`,
      which,
    );
  }

  flowRuns(
    projectId: string,
    args: PageArgs & { flow?: string | null; status?: RunStatus | null },
  ): Promise<Page<FlowRunRow>> {
    return readNewestFirst<FlowRunRow>(this.database, args, {
      select: `${flowRuns} AND (:flow::text IS NULL OR name = :flow)
               AND (:status::text IS NULL OR status = :status)`,
      values: { projectId, flow: args.flow, status: args.status },
      time: ['created_at', ({ createdAt }) => createdAt],
    });
  }

  async flowRun(projectId: string, id: string): Promise<FlowRunRow | undefined> {
    return (
      await this.database.query<FlowRunRow>(`${flowRuns} AND id = :id`, { projectId, id })
    )[0];
  }
}
