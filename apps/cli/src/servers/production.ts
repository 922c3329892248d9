import { forkChild } from './child.ts';
import { controlPlaneSettings, pairSettings, runtimeSettings } from './production-settings.ts';
import { readSettings } from './read-settings.ts';
import { Shutdown } from './shutdown.ts';

export type Role = 'serve' | 'control-plane' | 'runtime';

export async function runProduction(role: Role, options: { config?: string }): Promise<void> {
  const settings = readSettings(options);
  const shutdown = new Shutdown();
  await shutdown.starting(async () => {
    if (role === 'runtime') {
      const checked = runtimeSettings(settings);
      const { startRuntime } = await import('#runtime');
      return shutdown.add((await startRuntime(checked)).close);
    }
    const pair = role === 'serve' ? pairSettings(settings) : undefined;
    const checked = pair?.controlPlane ?? controlPlaneSettings(settings);
    const runtime = pair && forkChild('runtime', shutdown);
    const { startControlPlane } = await import('#control-plane');
    shutdown.add((await startControlPlane(checked)).close);
    if (pair) await runtime?.start(pair.runtime);
  });
}
