import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Lifecycle } from '#server';
import { Database } from '../../platform/database/database.ts';
import { sweep } from '../../platform/database/sweep.ts';
import { readNewestFirst } from '../../platform/graphql/newest-first.ts';
import type { Page, PageArgs } from '../../platform/graphql/pages.ts';
import type { DeliveryEntity, WebhookEvent } from './webhook.entity.ts';

export interface Occasion {
  orgId: string;
  projectId: string;
  userId?: string | null;
  connectorId?: string;
}

export type Outgoing = DeliveryEntity & { project: string | null; user: object | null };

const recordsPerBatch = 200;
const keptDays = { delivered: 7, undelivered: 30 };

/** The lock keeps a webhook's removal from failing the transaction that has something to tell it. */
const listeners = (type: string, orgIds: string): string =>
  `SELECT id, org_id, project_id FROM webhooks WHERE org_id = ANY (${orgIds}) AND enabled AND ${type} = ANY (events) FOR KEY SHARE`;

/** Queues the audit records that a query of this name gives, as part of the statement that stores them. */
export const queueRecordsSql = (records: string): string => `
  INSERT INTO webhook_deliveries (webhook_id, type, record_keys)
  SELECT webhook_id, 'audit.records', array_agg(key) FROM (
    SELECT w.id AS webhook_id, concat(to_json(r.at) #>> '{}', ' ', r.id) AS key,
      (row_number() OVER (PARTITION BY w.id) - 1) / ${recordsPerBatch} AS batch
    FROM (${listeners("'audit.records'", `ARRAY(SELECT DISTINCT org_id FROM ${records})`)}) w
    JOIN ${records} r ON r.org_id = w.org_id AND (w.project_id IS NULL OR w.project_id = r.project_id)) queued
  GROUP BY webhook_id, batch`;

const queue = `
  INSERT INTO webhook_deliveries (webhook_id, type, project_id, user_id, data, connector)
  SELECT id, :type, :projectId, :userId, :data, (SELECT name FROM resources WHERE id = :connectorId)
  FROM (${listeners(':type', 'ARRAY[:orgId::uuid]')}) w
  WHERE project_id IS NULL OR project_id = :projectId`;

const isDue = 'webhook_id = :webhookId AND delivered_at IS NULL AND due_at <= now()';

/**
 * New ones go first, so that one which is always refused holds up no other. Batches that have never
 * been sent are joined. The attempt is counted beforehand, so an id never stands for two bodies.
 */
const take = `
  WITH next AS (
    SELECT id, attempts = 0 AND record_keys IS NOT NULL AS is_open, cardinality(record_keys) AS size
    FROM webhook_deliveries WHERE ${isDue} ORDER BY attempts, due_at LIMIT 1 FOR UPDATE
  ), joined AS (
    DELETE FROM webhook_deliveries WHERE attempts = 0 AND id = ANY (ARRAY(
      SELECT later.id FROM next, LATERAL (
        SELECT id, sum(cardinality(record_keys)) OVER (ORDER BY due_at, id) AS size FROM (
          SELECT * FROM webhook_deliveries WHERE ${isDue} AND attempts = 0 AND record_keys IS NOT NULL AND id <> next.id
          ORDER BY due_at LIMIT ${recordsPerBatch}) waiting) later
      WHERE next.is_open AND next.size + later.size <= ${recordsPerBatch}))
    RETURNING record_keys
  )
  UPDATE webhook_deliveries d SET attempts = attempts + 1, attempted_at = now(),
    record_keys = CASE WHEN next.is_open THEN d.record_keys || ARRAY(SELECT unnest(record_keys) FROM joined) ELSE d.record_keys END
  FROM next WHERE d.id = next.id
  RETURNING d.*, (SELECT slug FROM projects WHERE id = d.project_id) AS project,
    (SELECT json_build_object('id', id, 'email', email, 'externalUserId', external_user_id, 'customerId', nullif(customer_id, ''))
     FROM users WHERE id = d.user_id) AS "user"`;

/** What webhooks are owed, and the log of what they were sent. */
@Injectable()
export class DeliveryStore implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly lifecycle: Lifecycle,
  ) {}

  onModuleInit(): void {
    const { database, lifecycle } = this;
    const old = `SELECT doomed.ctid FROM webhooks w JOIN webhook_deliveries doomed ON webhook_id = w.id
      WHERE doomed.created_at < now() - interval '${keptDays.delivered} days'
      AND (delivered_at IS NOT NULL OR doomed.created_at < now() - interval '${keptDays.undelivered} days')`;
    lifecycle.every('sweep webhook deliveries', 600_000, () =>
      sweep({ database, lifecycle }, 'webhook_deliveries', old),
    );
  }

  async queue(
    type: WebhookEvent,
    { orgId, projectId, userId, connectorId }: Occasion,
    data: object,
  ): Promise<void> {
    await this.database.prepared(queue, {
      type,
      orgId,
      projectId,
      userId,
      connectorId,
      data: JSON.stringify(data),
    });
  }

  async queueTest(webhookId: string): Promise<void> {
    const sql = `INSERT INTO webhook_deliveries (webhook_id, type) VALUES (:webhookId, 'webhook.test')`;
    await this.database.query(sql, { webhookId });
  }

  async take(webhookId: string): Promise<Outgoing | undefined> {
    return (await this.database.prepared<Outgoing>(take, { webhookId }))[0];
  }

  /** With no `retrySeconds`, it has been delivered. */
  async settle(id: string, outcome: string, retrySeconds?: number): Promise<void> {
    await this.database.prepared(
      `UPDATE webhook_deliveries SET outcome = :outcome, due_at = now() + coalesce(:retrySeconds::float8, 0) * interval '1 second',
         delivered_at = CASE WHEN :retrySeconds::float8 IS NULL THEN now() END WHERE id = :id`,
      { id, outcome, retrySeconds },
    );
  }

  async hasten(webhookId: string): Promise<void> {
    await this.database.query(
      'UPDATE webhook_deliveries SET due_at = now() WHERE webhook_id = :webhookId AND delivered_at IS NULL AND due_at > now()',
      { webhookId },
    );
  }

  async waiting(webhookIds: string[]): Promise<Map<string, number>> {
    const rows = await this.database.query<{ webhookId: string; count: number }>(
      `SELECT webhook_id, count(*) FROM webhook_deliveries
       WHERE webhook_id = ANY (:webhookIds) AND delivered_at IS NULL GROUP BY 1`,
      { webhookIds },
    );
    return new Map(rows.map(({ webhookId, count }) => [webhookId, count]));
  }

  page(webhookId: string, page: PageArgs): Promise<Page<DeliveryEntity>> {
    return readNewestFirst<DeliveryEntity>(this.database, page, {
      select: `SELECT id, type, created_at, attempts, attempted_at, outcome, delivered_at, cardinality(record_keys) AS records
        FROM webhook_deliveries WHERE webhook_id = :webhookId`,
      values: { webhookId },
      time: ['created_at', ({ createdAt }) => createdAt],
    });
  }
}
