import { Global, Module } from '@nestjs/common';
import { AuditLog } from './audit-log.ts';
import { Rates } from './rates.ts';

@Global()
@Module({ providers: [AuditLog, Rates], exports: [AuditLog, Rates] })
export class AuditModule {}
