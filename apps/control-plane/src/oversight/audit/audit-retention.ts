import { Injectable, type OnModuleInit } from '@nestjs/common';
import { GangwayError } from '#contracts';
import { Lifecycle } from '#server';
import { Database } from '../../platform/database/database.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { AuditArgumentsStore } from './audit-arguments.store.ts';
import { AuditLog } from './audit-log.ts';
import { AuditStore } from './audit.store.ts';
import { SpendStore } from './spend.store.ts';
import { UsageStore } from './usage.store.ts';

const maxDays = 3650;

/** Deletes audit records and usage that are older than their organisation keeps them. */
@Injectable()
export class AuditRetention implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly auditLog: AuditLog,
    private readonly lifecycle: Lifecycle,
    private readonly store: AuditStore,
    private readonly argumentsStore: AuditArgumentsStore,
    private readonly usage: UsageStore,
    private readonly spend: SpendStore,
  ) {}

  onModuleInit(): void {
    this.lifecycle.every('sweep audit records', 600_000, () => this.sweep());
  }

  days(orgId: string): Promise<number> {
    return this.store.retentionDays(orgId);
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
      await this.store.setRetentionDays(orgId, days);
      await this.auditLog.admin(actor, { action: 'audit.set_retention', target: 'audit', detail });
    });
    this.lifecycle.spawn('sweep audit records', () => this.sweep(orgId));
  }

  private async sweep(orgId?: string): Promise<void> {
    for (const { id, cutoff } of await this.store.overdue(orgId)) {
      if (this.lifecycle.stopping.aborted) return;
      await this.argumentsStore.deleteBefore(id, cutoff);
      await this.store.deleteBefore(id, cutoff);
      await this.spend.deleteBefore(id, cutoff);
      await this.usage.deleteBefore(id, cutoff);
    }
  }
}
