import { Global, Module, type OnApplicationShutdown } from '@nestjs/common';
import { Egress } from '#egress';
import { Sessions } from '#mcp';
import { SETTINGS, type Settings } from '#server';
import { Leases } from './leases.ts';

/** What it takes to reach a server or a model: credentials, connections and MCP sessions. */
@Global()
@Module({
  providers: [
    Leases,
    { provide: Sessions, useFactory: () => new Sessions() },
    {
      provide: Egress,
      inject: [SETTINGS],
      useFactory: (settings: Settings) => new Egress(settings.mcp_client),
    },
  ],
  exports: [Leases, Sessions, Egress],
})
export class LeasesModule implements OnApplicationShutdown {
  constructor(
    private readonly sessions: Sessions,
    private readonly egress: Egress,
  ) {}

  async onApplicationShutdown(): Promise<void> {
    await this.sessions.close();
    await this.egress.close();
  }
}
