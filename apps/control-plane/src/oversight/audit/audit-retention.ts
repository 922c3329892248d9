import { Injectable, type OnModuleInit } from '@nestjs/common';
import { GangwayError } from '#contracts';
import { Lifecycle } from '#server';
import type { Actor } from '../../platform/permissions/actor.ts';
import { Database } from '../../platform/database/database.ts';
import { sweep } from '../../platform/database/sweep.ts';
import { AuditLog } from './audit-log.ts';
import { AuditSettingsEntity } from './audit-settings.entity.ts';
import { hourMs } from './usage-spans.ts';

const defaultDays = 365;
const maxDays = 3650;

/** The organisations that have something to delete. The subqueries are index probes. */
const findOverdue = `
  SELECT id, cutoff FROM (
    SELECT id, now() - coalesce(retention_days, ${defaultDays}) * interval '24 hours' AS cutoff
    FROM organisations LEFT JOIN audit_settings ON org_id = id WHERE $1::uuid IS NULL OR id = $1) o
  WHERE (SELECT min(at) FROM audit_records WHERE org_id = o.id) < cutoff
     OR (SELECT min(start) FROM usage WHERE org_id = o.id) < date_part('epoch', cutoff) / 3600`;

/** Deletes audit records and usage that are older than their organisation keeps them. */
@Injectable()
export class AuditRetention implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly auditLog: AuditLog,
    private readonly lifecycle: Lifecycle,
  ) {}

  onModuleInit(): void {
    this.lifecycle.every('sweep audit records', 600_000, () => this.sweep());
  }

  async days(orgId: string): Promise<number> {
    const settings = await this.database.repository(AuditSettingsEntity).findOneBy({ orgId });
    return settings?.retentionDays ?? defaultDays;
  }

  async set(actor: Actor, days: number): Promise<void> {
    if (days < 1 || days > maxDays) {
      throw new GangwayError(
        'invalid_request',
        `Audit retention must be from 1 to ${maxDays} days.`,
      );
    }
    const { orgId } = actor;
    await this.database.transaction(async () => {
      const detail = { from: await this.days(orgId), to: days };
      await this.database
        .repository(AuditSettingsEntity)
        .upsert({ orgId, retentionDays: days }, ['orgId']);
      await this.auditLog.admin(actor, { action: 'audit.set_retention', target: 'audit', detail });
    });
    this.lifecycle.spawn('sweep audit records', () => this.sweep(orgId));
  }

  private async sweep(orgId?: string): Promise<void> {
    const { database, lifecycle } = this;
    for (const { id, cutoff } of await database.query<{ id: string; cutoff: Date }>(findOverdue, [
      orgId,
    ])) {
      if (lifecycle.stopping.aborted) return;
      await sweep(
        { database, lifecycle },
        'audit_records',
        'SELECT ctid FROM audit_records doomed WHERE org_id = $1 AND at < $2',
        [id, cutoff],
      );
      await sweep(
        { database, lifecycle },
        'usage',
        'SELECT ctid FROM usage doomed WHERE org_id = $1 AND start < $2 AND start + hours <= $2',
        [id, Math.floor(cutoff.getTime() / hourMs)],
      );
    }
  }
}
