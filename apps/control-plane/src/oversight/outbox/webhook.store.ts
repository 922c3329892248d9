import { Injectable } from '@nestjs/common';
import type { Repository } from 'typeorm';
import { claimSql } from '../../platform/claims/claim.store.ts';
import { Database } from '../../platform/database/database.ts';
import { WebhookEntity } from './webhook.entity.ts';

export type WebhookRow = WebhookEntity & { orgSlug: string; project: string | null };

export const senderClaim = 'webhook:';

const select = `SELECT w.*, o.slug AS org_slug, p.slug AS project
  FROM webhooks w JOIN organisations o ON o.id = w.org_id LEFT JOIN projects p ON p.id = w.project_id`;

const isAwake = 'enabled AND coalesce(rest_until <= now(), true)';

/** One of each organisation's comes before the second of any. */
const findDue = `
  SELECT id, org_id FROM webhooks w WHERE ${isAwake}
  AND EXISTS (SELECT FROM webhook_deliveries WHERE webhook_id = w.id AND delivered_at IS NULL AND due_at <= now())
  AND NOT ${claimSql.isHeld(`('${senderClaim}' || w.id)`)}
  ORDER BY row_number() OVER (PARTITION BY org_id ORDER BY random()), random() LIMIT :limit`;

@Injectable()
export class WebhookStore {
  constructor(private readonly database: Database) {}

  private get rows(): Repository<WebhookEntity> {
    return this.database.repository(WebhookEntity);
  }

  all(orgId: string): Promise<WebhookRow[]> {
    return this.database.query(`${select} WHERE w.org_id = :orgId ORDER BY w.created_at`, {
      orgId,
    });
  }

  due(limit: number): Promise<Pick<WebhookEntity, 'id' | 'orgId'>[]> {
    return this.database.prepared(findDue, { limit });
  }

  async findAwake(id: string): Promise<WebhookRow | undefined> {
    const sql = `${select} WHERE w.id = :id AND ${isAwake}`;
    return (await this.database.prepared<WebhookRow>(sql, { id }))[0];
  }

  async add(webhook: Partial<WebhookEntity>): Promise<void> {
    await this.rows.insert(webhook);
  }

  async update(id: string, values: Partial<WebhookEntity>): Promise<void> {
    await this.rows.update({ id }, values);
  }

  async rest(id: string, seconds: number): Promise<void> {
    await this.database.query(
      `UPDATE webhooks SET failures = failures + 1, rest_until = now() + :seconds * interval '1 second' WHERE id = :id`,
      { id, seconds },
    );
  }

  async delete(id: string): Promise<void> {
    await this.rows.delete({ id });
  }
}
