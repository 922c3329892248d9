import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Lifecycle } from '#server';
import { Database } from '../../platform/database/database.ts';
import { keyedSpanHours, totalSpanHours } from './usage-spans.ts';

const pauseMs = 2000;
const batchesAtOnce = 100;
/** A query files what is waiting first, and this many records take some tens of milliseconds. */
const maxWaitingRecords = 500;

/** How records and lists name a row of `users`. */
export const userLabel = 'coalesce(users.email, users.external_user_id, users.kind)';

const isRefusal = `outcome IN ('not_found', 'forbidden', 'declined', 'approval_required',
  'authorization_required', 'call_limit', 'rate_limited')`;

/** What a model step spends. Each is a column of a record, and its sum one of `usage`. */
export const spent = [
  'input_tokens',
  'cached_input_tokens',
  'cache_write_tokens',
  'output_tokens',
  'cost',
];

const copied = `id, at, org_id, project_id, user_id, run_id, type, door, decision, customer, agent,
  connector, target, rule, outcome, request_id, duration_ms, provider_model, ${spent.join()}`;

const sums = ['calls', 'errors', 'refusals', 'total_ms', 'model_steps', ...spent];

/**
 * Moves batches into `audit_records` and adds them to `usage`, all or nothing. A record that was
 * sent twice is filed and counted once. The lock on the project keeps a record from slipping in
 * behind its deletion, and sums are locked in one order so that nodes can file side by side.
 */
const fileSql = (lock: string): string => `
  WITH batch AS (
    DELETE FROM audit_batches WHERE id = ANY (ARRAY(
      SELECT id FROM audit_batches WHERE id <= $1 ORDER BY id LIMIT ${batchesAtOnce} ${lock}))
    RETURNING records
  ), sent AS (
    SELECT r.* FROM batch, json_populate_recordset(NULL::audit_records, records::json) r
  ), live AS (
    SELECT id, org_id FROM projects WHERE id = ANY (ARRAY(SELECT DISTINCT project_id FROM sent)) FOR KEY SHARE
  ), filed AS (
    INSERT INTO audit_records (${copied}, actor)
    SELECT ${copied}, (SELECT ${userLabel} FROM users WHERE users.id = user_id AND users.org_id = sent.org_id)
    FROM sent WHERE (project_id, org_id) IN (SELECT id, org_id FROM live) ORDER BY at, id
    ON CONFLICT DO NOTHING RETURNING *, type = 'call' AND NOT ${isRefusal} AS ran
  ), hourly AS (
    SELECT org_id, project_id, dimension, key, floor(date_part('epoch', at) / 3600)::integer AS hour,
      count(*) FILTER (WHERE ran) AS calls,
      count(*) FILTER (WHERE ran AND outcome NOT IN ('ok', 'cancelled')) AS errors,
      count(*) FILTER (WHERE type = 'call' AND NOT ran) AS refusals,
      sum(duration_ms) FILTER (WHERE ran) AS total_ms, max(duration_ms) FILTER (WHERE ran) AS max_ms,
      count(*) FILTER (WHERE type = 'model') AS model_steps,
      ${spent.map((column) => `sum(${column}) AS ${column}`).join()}
    FROM filed, LATERAL (VALUES
      ('total', ''), ('connector', connector), ('customer', customer), ('user', user_id::text),
      -- A call with no decision named no tool that the caller has, and may have named anything.
      ('tool', CASE WHEN type = 'call' AND (ran OR decision IS NOT NULL) THEN target END),
      ('model', CASE WHEN type = 'model' THEN target END)) keys (dimension, key)
    WHERE key IS NOT NULL GROUP BY 1, 2, 3, 4, 5
  ), summed AS (
    INSERT INTO usage (org_id, project_id, dimension, hours, start, key, max_ms, ${sums.join()})
    SELECT org_id, project_id, dimension, hours, hour / hours * hours, key, coalesce(max(max_ms), 0),
      ${sums.map((sum) => `coalesce(sum(${sum}), 0)`).join()}
    FROM hourly, unnest(CASE dimension WHEN 'total' THEN ARRAY[${totalSpanHours.join()}]
                                       ELSE ARRAY[${keyedSpanHours.join()}] END) hours
    GROUP BY 1, 2, 3, 4, 5, 6 ORDER BY 1, 2, 3, 4, 5, 6
    ON CONFLICT (project_id, dimension, hours, start, key) DO UPDATE
    SET max_ms = greatest(usage.max_ms, excluded.max_ms),
      ${sums.map((sum) => `${sum} = usage.${sum} + excluded.${sum}`).join()}
  ) SELECT count(*) AS batches FROM batch`;

const fileUnlocked = fileSql('FOR UPDATE SKIP LOCKED');
const fileAll = fileSql('FOR UPDATE');

/** Does the costly part of storing audit records, indexing and summing, off the path of any call. */
@Injectable()
export class AuditFiling implements OnModuleInit {
  /** Records that this node has admitted since its last pass began. */
  private waiting = 0;
  private pass?: Promise<void>;

  constructor(
    private readonly database: Database,
    private readonly lifecycle: Lifecycle,
  ) {}

  onModuleInit(): void {
    this.lifecycle.every('file audit records', pauseMs, () => this.pass ?? this.startPass());
  }

  /** Bounds the backlog: a full one starts a pass, and holds up writers while the last still runs. */
  async admit(records: number): Promise<void> {
    while (this.waiting >= maxWaitingRecords) {
      // Whoever started the pass logs its failure.
      if (this.pass) await this.pass.catch(() => undefined);
      else this.lifecycle.spawn('file audit records', () => this.startPass());
    }
    this.waiting += records;
  }

  /** Returns once every record that has been committed by now can be read. */
  catchUp(): Promise<void> {
    return this.file(fileAll);
  }

  private startPass(): Promise<void> {
    this.waiting = 0;
    return (this.pass = this.file(fileUnlocked).finally(() => (this.pass = undefined)));
  }

  private async file(statement: string): Promise<void> {
    const [newest] = await this.database.prepared<{ id: number }>(
      'SELECT id FROM audit_batches ORDER BY id DESC LIMIT 1',
    );
    while (newest && !this.lifecycle.stopping.aborted) {
      const [filed] = await this.database.prepared<{ batches: number }>(statement, [newest.id]);
      if (filed!.batches < batchesAtOnce) return;
    }
  }
}
