import { Module, type OnApplicationShutdown } from '@nestjs/common';
import { staleTag } from '#contracts/internal';
import { Egress } from '#egress';
import { Sessions } from '#mcp';
import { largeReplyGates, SETTINGS, type Settings } from '#server';
import { Feed } from '../control-plane/feed.ts';
import { Leases } from './leases.ts';

/** What it takes to reach a server or a model: credentials, connections and MCP sessions. */
@Module({
  providers: [
    Leases,
    { provide: Sessions, useFactory: () => new Sessions() },
    {
      provide: Egress,
      inject: [SETTINGS],
      useFactory: (settings: Settings) =>
        new Egress(settings.mcp_client, { gates: largeReplyGates() }),
    },
  ],
  exports: [Leases, Sessions, Egress],
})
export class LeasesModule implements OnApplicationShutdown {
  constructor(
    private readonly sessions: Sessions,
    private readonly egress: Egress,
    feed: Feed,
  ) {
    feed.subscribe((event) => {
      if (!('orgId' in event)) return;
      const tag = staleTag(event);
      if (!tag) return;
      sessions.review(event.orgId, ({ orgId, projectId, userId }) =>
        [orgId, projectId, userId].includes(tag),
      );
    });
  }

  async onApplicationShutdown(): Promise<void> {
    await this.sessions.close();
    await this.egress.close();
  }
}
