import { Module } from '@nestjs/common';
import { AuditArgumentsStore } from './audit/audit-arguments.store.ts';
import { AuditArguments } from './audit/audit-arguments.ts';
import { AuditBatches } from './audit/audit-batches.ts';
import { AuditExportController } from './audit/audit-export.controller.ts';
import { AuditFiling } from './audit/audit-filing.ts';
import { AuditLog } from './audit/audit-log.ts';
import { AuditMoveStore } from './audit/audit-move.store.ts';
import { AuditOperations } from './audit/audit-operations.ts';
import { AuditRetention } from './audit/audit-retention.ts';
import { AuditSearch } from './audit/audit-search.ts';
import { AuditTermStore } from './audit/audit-terms.store.ts';
import { AuditWeekStore } from './audit/audit-week.store.ts';
import { AuditResolver } from './audit/audit.resolver.ts';
import { AuditStore } from './audit/audit.store.ts';
import { SpendExportController } from './audit/spend-export.controller.ts';
import { SpendStore } from './audit/spend.store.ts';
import { UsageResolver } from './audit/usage.resolver.ts';
import { UsageStore } from './audit/usage.store.ts';
import { DeliveryStore } from './outbox/delivery.store.ts';
import { WebhookStore } from './outbox/webhook.store.ts';
import { Rates } from './rates/rates.ts';

/** The audit log, usage, and rate limits. */
@Module({
  controllers: [AuditExportController, SpendExportController],
  providers: [
    ...[AuditArgumentsStore, AuditArguments, AuditBatches, AuditTermStore],
    ...[AuditWeekStore, AuditMoveStore],
    ...[
      AuditStore,
      AuditLog,
      AuditOperations,
      AuditFiling,
      AuditRetention,
      AuditSearch,
      AuditResolver,
    ],
    ...[UsageStore, SpendStore, UsageResolver, Rates],
    ...[WebhookStore, DeliveryStore],
  ],
  exports: [
    WebhookStore,
    DeliveryStore,
    AuditSearch,
    AuditBatches,
    AuditLog,
    AuditFiling,
    UsageStore,
    Rates,
  ],
})
export class OversightModule {}
