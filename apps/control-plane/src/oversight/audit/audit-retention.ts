import { Injectable, type OnModuleInit } from '@nestjs/common';
import { GangwayError } from '#contracts';
import { Lifecycle } from '#server';
import { Database } from '../../platform/database/database.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { AuditArgumentsStore } from './audit-arguments.store.ts';
import { AuditLog } from './audit-log.ts';
import { AuditTermStore } from './audit-terms.store.ts';
import { AuditWeekStore, weekMs, weekOf } from './audit-week.store.ts';
import { AuditStore } from './audit.store.ts';
import { SpendStore } from './spend.store.ts';
import { UsageStore } from './usage.store.ts';

const maxDays = 3650;
/** Under a shorter retention, a record's wait for the rest of its week would count for too much. */
const weeklyFromDays = 30;

/** Deletes audit records and usage that are older than their organisation keeps them. */
@Injectable()
export class AuditRetention implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly auditLog: AuditLog,
    private readonly lifecycle: Lifecycle,
    private readonly store: AuditStore,
    private readonly argumentsStore: AuditArgumentsStore,
    private readonly terms: AuditTermStore,
    private readonly weeks: AuditWeekStore,
    private readonly usage: UsageStore,
    private readonly spend: SpendStore,
  ) {}

  async onModuleInit(): Promise<void> {
    // Before anything is recorded, which would leave the week without a partition.
    await this.addWeeks();
    this.lifecycle.every('sweep audit records', 600_000, async () => {
      await this.addWeeks();
      await this.sweep();
    });
    this.lifecycle.every('spread usage', 600_000, () => this.usage.spread());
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

  /** Two days ahead, so that a long backup cannot keep a week from being made. */
  private async addWeeks(): Promise<void> {
    for (const ahead of [0, (2 * weekMs) / 7]) await this.weeks.add(weekOf(Date.now() + ahead));
  }

  /** Rows are deleted only where no partition could go, and for an organisation that has just asked. */
  private async sweep(orgId?: string): Promise<void> {
    await this.weeks.dropOverdue();
    for (const { id, days, cutoff } of await this.store.overdue(orgId)) {
      if (this.lifecycle.stopping.aborted) return;
      await this.argumentsStore.deleteBefore(id, cutoff);
      const storedFrom = orgId || days < weeklyFromDays ? cutoff : weekOf(cutoff);
      await this.store.deleteBefore(id, cutoff, storedFrom);
      await this.terms.deleteBefore(id, storedFrom);
      await this.spend.deleteBefore(id, cutoff);
      await this.usage.deleteBefore(id, cutoff);
    }
  }
}
