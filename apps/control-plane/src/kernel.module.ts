import { Global, Module, type OnApplicationShutdown } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { Egress } from '#egress';
import { largeReplyGates, SETTINGS, type Settings } from '#server';
import { Credentials } from './access/credentials.ts';
import { Permits } from './access/permits.ts';
import { Principals } from './access/principals.ts';
import { Actors } from './auth/actors.ts';
import { PermissionGuard } from './auth/permission.guard.ts';
import { RuntimeCredentials } from './auth/runtime-credentials.ts';
import { Sessions } from './auth/sessions.ts';
import { Changes } from './changes/changes.ts';
import { Claims } from './claims/claims.ts';
import { Database } from './database/database.ts';
import { RedisLink } from './database/redis.ts';
import { FeedController } from './internal/feed.controller.ts';
import { OperationRoutes } from './internal/operation-routes.ts';
import { Operations } from './internal/operations.ts';
import { Drafts } from './resources/drafts.ts';
import { Projects } from './resources/projects.ts';
import { ResourceWriter } from './resources/resource-writer.ts';
import { RuntimeTokens } from './tokens/runtime-tokens.ts';
import { SigningKeys } from './tokens/signing-keys.ts';

const services = [
  { provide: Database, inject: [SETTINGS], useFactory: Database.open },
  {
    provide: Egress,
    inject: [SETTINGS],
    useFactory: (settings: Settings) =>
      new Egress(settings.mcp_client, { gates: largeReplyGates() }),
  },
  ...[RedisLink, Changes, Claims, Operations],
  ...[Sessions, Actors, RuntimeCredentials, SigningKeys, RuntimeTokens],
  ...[Credentials, Principals, Permits],
  ...[Projects, Drafts, ResourceWriter],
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
