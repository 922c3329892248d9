import type { INestApplicationContext } from '@nestjs/common';
import { startControlPlane } from '#control-plane';
import { controlPlaneSettings } from './production-settings.ts';
import { readSettings } from './read-settings.ts';

/** Runs an operator's command on a control plane of its own, with the servers' settings. */
export async function withControlPlane<Result>(
  options: { config?: string },
  command: (app: INestApplicationContext) => Promise<Result>,
): Promise<Result> {
  const settings = controlPlaneSettings(readSettings(options));
  const server = await startControlPlane({
    ...settings,
    host: '127.0.0.1',
    port: 0,
    log_level: 'error',
  });
  return command(server.app).finally(server.close);
}
