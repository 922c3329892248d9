import { Global, Module, type OnApplicationShutdown } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { Egress } from '#egress';
import { largeReplyGates, SETTINGS, type Settings } from '#server';
import { Actors } from './identity/credentials/actors.ts';
import { PermissionGuard } from './identity/credentials/permission.guard.ts';
import { RuntimeCredentials } from './identity/credentials/runtime-credentials.ts';
import { Sessions } from './identity/credentials/sessions.ts';
import { Changes } from './platform/changes/changes.ts';
import { Claims } from './platform/claims/claims.ts';
import { Database } from './platform/database/database.ts';
import { RedisLink } from './platform/database/redis.ts';
import { Events } from './platform/events/events.ts';
import { FeedController } from './surfaces/runtime-api/feed.controller.ts';
import { OperationRoutes } from './surfaces/runtime-api/operation-routes.ts';
import { Operations } from './platform/operations/operations.ts';
import { RuntimeTokens } from './identity/runtime-tokens/runtime-tokens.ts';
import { SigningKeys } from './identity/runtime-tokens/signing-keys.ts';

const services = [
  { provide: Database, inject: [SETTINGS], useFactory: Database.open },
  {
    provide: Egress,
    inject: [SETTINGS],
    useFactory: (settings: Settings) =>
      new Egress(settings.mcp_client, { gates: largeReplyGates() }),
  },
  ...[RedisLink, Changes, Events, Claims, Operations],
  ...[Sessions, Actors, RuntimeCredentials, SigningKeys, RuntimeTokens],
];

/** What every feature stands on: the store, changes, claims, callers and projects. */
@Global()
@Module({
  controllers: [FeedController],
  providers: [...services, OperationRoutes, { provide: APP_GUARD, useClass: PermissionGuard }],
  exports: services,
})
export class KernelModule implements OnApplicationShutdown {
  constructor(private readonly egress: Egress) {}

  async onApplicationShutdown(): Promise<void> {
    await this.egress.close();
  }
}
