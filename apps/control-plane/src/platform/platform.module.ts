import { Global, Module, type OnApplicationShutdown } from '@nestjs/common';
import { Egress } from '#egress';
import { largeReplyGates, type Settings, SETTINGS } from '#server';
import { ChangeStore } from './changes/change.store.ts';
import { Changes } from './changes/changes.ts';
import { ClaimStore } from './claims/claim.store.ts';
import { Database } from './database/database.ts';
import { RedisLink } from './database/redis.ts';
import { Events } from './events/events.ts';
import { KeysModule } from './keys/keys.module.ts';
import { Operations } from './operations/operations.ts';

const services = [
  { provide: Database, inject: [SETTINGS], useFactory: Database.open },
  {
    provide: Egress,
    inject: [SETTINGS],
    useFactory: (settings: Settings) =>
      new Egress(settings.mcp_client, { gates: largeReplyGates() }),
  },
  ...[RedisLink, ChangeStore, Changes, Events, ClaimStore, Operations],
];

/** The infrastructure that every wing uses. With the keys, it is all that is global. */
@Global()
@Module({
  imports: [KeysModule],
  providers: services,
  exports: services,
})
export class PlatformModule implements OnApplicationShutdown {
  constructor(private readonly egress: Egress) {}

  async onApplicationShutdown(): Promise<void> {
    await this.egress.close();
  }
}
