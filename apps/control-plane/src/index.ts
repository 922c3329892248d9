import cookie from '@fastify/cookie';
import { type ControlPlaneSettings, type RunningServer, startServer } from '#server';
import { Actors } from './auth/actors.ts';
import { ControlPlaneModule } from './control-plane.module.ts';

export { DevProject } from './dev/dev-project.ts';

export function startControlPlane(settings: ControlPlaneSettings): Promise<RunningServer> {
  return startServer(ControlPlaneModule, settings, {
    name: 'control-plane',
    port: settings.port,
    configure: async (app) => {
      await app.register(cookie);
      if (!settings.dev) return;
      // Any page that the developer has open can send requests to loopback.
      app
        .getHttpAdapter()
        .getInstance()
        .addHook('onRequest', async (request) => {
          if (request.headers.origin && request.method !== 'GET')
            app.get(Actors).checkOrigin(request);
        });
    },
  });
}
