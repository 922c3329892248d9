import cookie from '@fastify/cookie';
import { type ControlPlaneSettings, type RunningServer, startServer } from '#server';
import { ControlPlaneModule } from './control-plane.module.ts';

export { DevProject } from './dev/dev-project.ts';

export function startControlPlane(settings: ControlPlaneSettings): Promise<RunningServer> {
  return startServer(ControlPlaneModule, settings, {
    name: 'control-plane',
    port: settings.port,
    configure: async (app) => void (await app.register(cookie)),
  });
}
