import { Global, Module } from '@nestjs/common';
import { Drivers } from '#drivers';
import { GrantStore } from './grant.store.ts';
import { Grants } from './grants.ts';
import { Leases } from '../leases/leases.ts';
import { OAuthLeases } from '../leases/oauth-leases.ts';
import { RefreshSweeper } from '../leases/refresh-sweeper.ts';
import { Refresher } from '../leases/refresher.ts';
import { Registrations } from './registrations.ts';
import { Revocations } from './revocations.ts';
import { TokenEndpoints } from './token-endpoints.ts';
import { UnrenewableGrants } from '../leases/unrenewable-grants.ts';

const exported = [Drivers, Grants, GrantStore, Leases, Registrations, Revocations, TokenEndpoints];

@Global()
@Module({
  providers: [UnrenewableGrants, ...exported, OAuthLeases, Refresher, RefreshSweeper],
  exports: exported,
})
export class GrantsModule {}
