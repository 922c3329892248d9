import type { DriverName } from '#contracts';
import type { CallOwner } from './common/calls.ts';
import type { Driver } from './common/driver.ts';
import { McpDriver } from './mcp/mcp-driver.ts';
import { OpenApiDriver } from './openapi/openapi-driver.ts';

/** The drivers of one process, with whatever they hold open. */
export class Drivers {
  readonly #byName: Record<DriverName, Driver> = {
    mcp: new McpDriver(),
    openapi: new OpenApiDriver(),
  };

  of({ driver }: { driver: DriverName }): Driver {
    return this.#byName[driver];
  }

  review(orgId: string, concerns: (owner: CallOwner) => boolean): void {
    for (const driver of Object.values(this.#byName)) driver.review?.(orgId, concerns);
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.#byName).map(async (driver) => driver.close?.()));
  }
}
