import { Global, Module } from '@nestjs/common';
import { RatesModule } from '../rates/rates.module.ts';
import { AuditExportController } from './audit-export.controller.ts';
import { AuditFiling } from './audit-filing.ts';
import { AuditLog } from './audit-log.ts';
import { AuditOperations } from './audit-operations.ts';
import { AuditRetention } from './audit-retention.ts';
import { AuditSearch } from './audit-search.ts';
import { AuditResolver } from './audit.resolver.ts';
import { UsageResolver } from './usage.resolver.ts';
import { Usage } from './usage.ts';

@Global()
@Module({
  imports: [RatesModule],
  controllers: [AuditExportController],
  providers: [
    ...[AuditLog, AuditOperations, AuditFiling, AuditRetention],
    ...[AuditSearch, AuditResolver, Usage, UsageResolver],
  ],
  exports: [AuditLog, AuditFiling],
})
export class AuditModule {}
