import { Injectable } from '@nestjs/common';
import type { AuditAction } from '#contracts';
import { Lifecycle } from '#server';
import { Database } from '../../platform/database/database.ts';
import { sweep, sweepWith } from '../../platform/database/sweep.ts';
import { withoutJit } from '../../platform/database/without-jit.ts';
import { readNewestFirst } from '../../platform/graphql/newest-first.ts';
import type { Page, PageArgs } from '../../platform/graphql/pages.ts';
import { queueRecordsSql } from '../outbox/delivery.store.ts';
import { argumentsSql, fileArgumentsSql } from './audit-arguments.store.ts';
import { auditText, type Batch } from './audit-batches.ts';
import type { AuditFilter, AuditScope } from './audit-filter.ts';
import { userLabel } from './audit-record.entity.ts';
import { AuditSettingsEntity } from './audit-settings.entity.ts';
import {
  allRecords,
  defaultRetentionDays,
  insertRecordsSql,
  retentions,
  type TaggedField,
  tags,
  tagSql,
} from './audit-sql.ts';
import { addNamesSql, type Conditions } from './audit-terms.store.ts';
import type { AuditRecordType } from './audit.types.ts';
import { addToUsageSql } from './usage.store.ts';

/** A record of what the control plane did itself. */
export interface OwnRecord {
  type: 'admin' | 'connection' | 'approval';
  orgId: string;
  projectId?: string;
  userId?: string | null;
  action: AuditAction;
  target: string;
  connector?: string;
  accountId?: string;
  detail?: object;
  actor?: string;
  outcome?: string;
}

const batchesAtOnce = 500;

const insert = `WITH filed AS (
  INSERT INTO audit_records (id, at, outcome, type, org_id, project_id, user_id, action, target,
    connector, account_id, detail, actor, customer)
  SELECT gen_random_uuid(), date_trunc('milliseconds', clock_timestamp()), :outcome, :type, :orgId, :projectId, :userId, :action, :target, :connector, :accountId, :detail,
    coalesce(:actor, ${userLabel}), nullif(users.customer_id, '')
  FROM (SELECT) one LEFT JOIN users ON users.id = :userId::uuid RETURNING *
), ${addNamesSql} ${queueRecordsSql('filed')}`;

/** Commits a `Batch` as one row, which is all that a caller waits for. */
export function addBatchSql(from = ''): string {
  return `INSERT INTO audit_batches (records, arguments)
    SELECT :records::text, :arguments::text ${from} WHERE :records IS NOT NULL`;
}

const addBatch = addBatchSql();

const isHeld = `outcome IN ('approval_required', 'authorization_required', 'input_required')`;
const isRefusal = `outcome IN ('not_found', 'forbidden', 'declined', 'call_limit', 'rate_limited')`;
/** A person counts neither a wait for a card nor a Connect, which has the connector's own path. */
const isCounted = `type = 'call' AND NOT ${isHeld} AND (target NOT LIKE '%/' OR decision IS NULL)`;

/** Records are never changed, so the one of a call that was held is passed over once it has a successor. */
const isCurrent = `(call_id IS NULL OR NOT ${isHeld} OR NOT EXISTS (
  SELECT FROM audit_records later WHERE later.call_id = audit_records.call_id AND later.org_id = :orgId
    AND (NOT later.${isHeld} OR (later.at, later.id) > (audit_records.at, audit_records.id)) OFFSET 0))`;

const people = `(SELECT ${userLabel} FROM users WHERE users.id = user_id AND users.org_id = sent.org_id),
  (SELECT string_agg(${userLabel}, ', ' ORDER BY ${userLabel}) FROM users WHERE approved_by IS NOT NULL
   AND users.id = ANY (string_to_array(approved_by, ',')::uuid[]) AND users.org_id = sent.org_id)`;

/** A record that 0.1.0 filed can be sent again after the upgrade. */
const isFiledAlready = `EXISTS (SELECT FROM audit_unmoved u
  WHERE (u.org_id, u.at, u.id) = (sent.org_id, sent.at, sent.id) OFFSET 0)`;

/**
 * Moves batches into `audit_records` and adds them to `usage`, all or nothing. A record that was
 * sent twice is filed and counted once. The lock on the project keeps a record from slipping in
 * behind its deletion, and sums are locked in one order so that nodes can file side by side.
 */
const fileSql = (lock: string): string => `
  WITH batch AS (
    DELETE FROM audit_batches WHERE id = ANY (ARRAY(
      SELECT id FROM audit_batches WHERE id <= :newest ORDER BY id LIMIT ${batchesAtOnce} ${lock}))
    RETURNING records, arguments
  ), sent AS (
    SELECT r.* FROM batch, json_populate_recordset(NULL::audit_unmoved, records::json) r
  ), live AS (
    SELECT id, org_id FROM projects WHERE id = ANY (ARRAY(SELECT DISTINCT project_id FROM sent)) FOR KEY SHARE
  ), filed AS (
    ${insertRecordsSql(`sent WHERE (project_id, org_id) IN (SELECT id, org_id FROM live) AND NOT ${isFiledAlready}`, people)}
    RETURNING *,
      ${isCounted} AND NOT ${isRefusal} AS ran, ${isCounted} AND ${isRefusal} AS refused
  ), ${fileArgumentsSql}, ${addNamesSql}, ${addToUsageSql}, queued AS (${queueRecordsSql('filed')})
  SELECT count(*) AS batches FROM batch`;

const fileUnlocked = fileSql('FOR UPDATE SKIP LOCKED');
const fileAll = fileSql('FOR UPDATE');

type Filter = AuditFilter & AuditScope;

const hasTag = (field: TaggedField, value: string): string =>
  `${tags} @> ARRAY[${tagSql(field, value)}]`;
const is = (field: TaggedField, value: string): string =>
  `${field} = ${value} AND ${hasTag(field, value)}`;
/** For a field whose usual value has no tag. */
const isUnusual = (field: TaggedField, usual: string): string =>
  `${field} = :${field} AND (:${field} = '${usual}' OR ${hasTag(field, `:${field}`)})`;

const comparisons: Record<Exclude<keyof Filter, 'search'>, string> = {
  id: 'id = :id',
  orgId: `org_id = :orgId AND at >= (SELECT cutoff FROM ${retentions} WHERE id = :orgId)`,
  projectId: is('project_id', ':projectId'),
  from: 'at >= :from',
  to: 'at < :to',
  type: isUnusual('type', 'call'),
  userId: is('user_id', ':userId'),
  runId: is('run_id', ':runId'),
  actor: is('actor', ':actor'),
  customer: is('customer', ':customer'),
  agent: is('agent', ':agent'),
  client: is('client', ':client'),
  connector: is('connector', ':connector'),
  target: is('target', ':target'),
  decision: isUnusual('decision', 'allow'),
  outcome: isUnusual('outcome', 'ok'),
  failed: `(outcome <> 'ok') = :failed AND (NOT :failed OR ${hasTag('failed', "'failed'")})`,
};

const select = `
  SELECT id, at, type, (SELECT slug FROM projects WHERE projects.id = project_id) AS project, user_id,
    actor, customer, action, agent, door, client, connector, account_id, target, decision, rule, outcome, duration_ms,
    input_tokens, output_tokens, run_id, coalesce(replace(trace_id::text, '-', ''), other_request_id) AS request_id, detail::json,
    provider_model, cached_input_tokens, cache_write_tokens, cost, approved_by,
    account, call_id, ${argumentsSql.exist} AS has_arguments
  FROM ${allRecords} audit_records`;

/** The organisations that have something to delete. The subqueries are index probes. */
const findOverdue = `
  SELECT id, days, cutoff FROM ${retentions} WHERE (:orgId::uuid IS NULL OR id = :orgId) AND (
    (SELECT min(at) FROM audit_names WHERE org_id = retentions.id) < cutoff
    OR (SELECT min(at) FROM audit_arguments WHERE org_id = retentions.id) < cutoff
    OR (SELECT min(start) FROM usage WHERE org_id = retentions.id) < date_part('epoch', cutoff) / 3600
    OR (SELECT min(at) FROM audit_unmoved WHERE org_id = retentions.id) < cutoff
    OR (SELECT min(at) FROM audit_records WHERE org_id = retentions.id) < cutoff)`;

/** Audit records, the batches in which they arrive, and how long each organisation keeps them. */
@Injectable()
export class AuditStore {
  constructor(
    private readonly database: Database,
    private readonly lifecycle: Lifecycle,
  ) {}

  async add(record: OwnRecord): Promise<void> {
    const { type, orgId, projectId, userId, action, target, connector, detail, actor } = record;
    await this.database.query(insert, {
      type,
      orgId,
      projectId,
      userId,
      action,
      target: auditText(target),
      connector: auditText(connector),
      accountId: record.accountId,
      detail: detail && JSON.stringify(detail),
      actor: auditText(actor),
      outcome: record.outcome ?? 'ok',
    });
  }

  async addBatch(batch: Batch): Promise<void> {
    await this.database.prepared(addBatch, batch);
  }

  async newestBatch(): Promise<number | undefined> {
    const sql = 'SELECT id FROM audit_batches ORDER BY id DESC LIMIT 1';
    return (await this.database.prepared<{ id: number }>(sql))[0]?.id;
  }

  /** Files some of the batches up to `newest`, and says whether there may be more. */
  async fileBatches(newest: number, locked: 'wait' | 'skip'): Promise<boolean> {
    const file = locked === 'wait' ? fileAll : fileUnlocked;
    const [filed] = await withoutJit(this.database, async () => {
      // The plan is kept, and one made while a table was small would read it whole for each record.
      await this.database.query('SET LOCAL enable_seqscan = off');
      return this.database.prepared<{ batches: number }>(file, { newest });
    });
    return filed!.batches === batchesAtOnce;
  }

  page(values: Filter, page: PageArgs, terms?: Conditions): Promise<Page<AuditRecordType>> {
    const conditions = Object.entries(comparisons)
      .filter(([field]) => values[field as keyof typeof comparisons] != null)
      .map(([, comparison]) => comparison);
    return withoutJit(this.database, () =>
      readNewestFirst<AuditRecordType>(this.database, page, {
        select: `${select} WHERE ${[...conditions, ...(terms?.sql ?? []), isCurrent].join(' AND ')}`,
        values: { ...values, ...terms?.values },
        time: ['at', ({ at }) => at],
      }),
    );
  }

  /**
   * Each key is a record's time, a space and its id. It probes once for each, since a join reads all
   * the records of an organisation that it takes to be small.
   */
  byKeys(orgId: string, keys: string[]): Promise<AuditRecordType[]> {
    const [times, ids] = [0, 1].map((part) => keys.map((key) => key.split(' ')[part]));
    return this.database.query(
      `SELECT found.* FROM unnest(:times::timestamptz[], :ids::uuid[]) wanted (at, id),
       LATERAL (${select} WHERE org_id = :orgId AND at = wanted.at AND id = wanted.id LIMIT 1) found
       ORDER BY found.at, found.id`,
      { orgId, times, ids },
    );
  }

  async retentionDays(orgId: string): Promise<number> {
    const settings = await this.database.repository(AuditSettingsEntity).findOneBy({ orgId });
    return settings?.retentionDays ?? defaultRetentionDays;
  }

  async setRetentionDays(orgId: string, retentionDays: number): Promise<void> {
    await this.database.repository(AuditSettingsEntity).upsert({ orgId, retentionDays }, ['orgId']);
  }

  overdue(orgId?: string): Promise<{ id: string; days: number; cutoff: Date }[]> {
    return this.database.query(findOverdue, { orgId });
  }

  /** Records in weekly partitions stay from `storedFrom` on, to go with their week. */
  async deleteBefore(orgId: string, cutoff: Date, storedFrom: Date): Promise<void> {
    const sweeper = { database: this.database, lifecycle: this.lifecycle };
    const old = 'doomed WHERE org_id = :orgId AND at < :cutoff';
    for (const table of ['audit_unmoved', 'audit_records_other'])
      await sweep(sweeper, table, `SELECT ctid FROM ${table} ${old}`, { orgId, cutoff });
    // Rows of different partitions can have the same `ctid`.
    const remove = (batch: string): string =>
      `DELETE FROM audit_records ${old} AND (at, id) IN (${batch}) RETURNING true`;
    const inWeeks = { orgId, cutoff: storedFrom };
    await sweepWith(sweeper, remove, `SELECT at, id FROM audit_records ${old}`, inWeeks);
  }
}
