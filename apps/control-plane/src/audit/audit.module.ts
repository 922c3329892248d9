import { Global, Module } from '@nestjs/common';
import { RatesModule } from '../rates/rates.module.ts';
import { AuditLog } from './audit-log.ts';
import { AuditOperations } from './audit-operations.ts';

@Global()
@Module({ imports: [RatesModule], providers: [AuditLog, AuditOperations], exports: [AuditLog] })
export class AuditModule {}
