import { Module, type OnApplicationShutdown } from '@nestjs/common';
import { staleTag } from '#contracts/internal';
import { Drivers } from '#drivers';
import { Egress } from '#egress';
import { largeReplyGates, type Settings, SETTINGS } from '#server';
import { Feed } from '../control-plane/feed.ts';
import { Leases } from './leases.ts';

/** What it takes to reach a server or a model: credentials, connections and drivers. */
@Module({
  providers: [
    Leases,
    { provide: Drivers, useFactory: () => new Drivers() },
    {
      provide: Egress,
      inject: [SETTINGS],
      useFactory: (settings: Settings) =>
        new Egress(settings.mcp_client, { gates: largeReplyGates() }),
    },
  ],
  exports: [Leases, Drivers, Egress],
})
export class LeasesModule implements OnApplicationShutdown {
  constructor(
    private readonly drivers: Drivers,
    private readonly egress: Egress,
    feed: Feed,
  ) {
    feed.subscribe((event) => {
      if (!('orgId' in event)) return;
      const tag = staleTag(event);
      if (!tag) return;
      drivers.review(event.orgId, ({ orgId, projectId, userId }) =>
        [orgId, projectId, userId].includes(tag),
      );
    });
  }

  async onApplicationShutdown(): Promise<void> {
    await this.drivers.close();
    await this.egress.close();
  }
}
