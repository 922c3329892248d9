import { Global, Module } from '@nestjs/common';
import { AuditLog } from './audit/audit-log.ts';
import { Rates } from './audit/rates.ts';
import { Tokens } from './callers/tokens.ts';
import { ControlPlane } from './control-plane/control-plane.ts';
import { Feed } from './control-plane/feed.ts';
import { LeasesModule } from './leases/leases.module.ts';

/** What every part of a runtime needs. */
@Global()
@Module({
  imports: [LeasesModule],
  providers: [AuditLog, ControlPlane, Feed, Rates, Tokens],
  exports: [AuditLog, ControlPlane, Feed, Rates, Tokens, LeasesModule],
})
export class PlatformModule {}
