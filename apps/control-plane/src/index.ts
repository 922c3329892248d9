import cookie from '@fastify/cookie';
import { internalHeaders } from '#contracts/internal';
import { bearerToken, type ControlPlaneSettings, type RunningServer, startServer } from '#server';
import { Principals } from './projects/callers/principals.ts';
import { Actors } from './identity/credentials/actors.ts';
import { RuntimeCredentials } from './identity/credentials/runtime-credentials.ts';
import { useScimErrors } from './identity/scim/scim-error.ts';
import { ControlPlaneModule } from './control-plane.module.ts';
import { asNewWork } from './platform/database/connection-shares.ts';

export { DevProject } from './surfaces/dev/dev-project.ts';

export function startControlPlane(settings: ControlPlaneSettings): Promise<RunningServer> {
  return startServer(ControlPlaneModule, settings, {
    name: 'control-plane',
    port: settings.port,
    smallBodyBytes: 64 * 1024,
    senderOf: async (app, request) => {
      const subject = request.headers[internalHeaders.subject]?.toString();
      const sender = await (subject
        ? app.get(Principals).fromToken(subject)
        : app.get(Actors).fromRequest(request));
      if (sender) return [sender.orgId];
      await app.get(RuntimeCredentials).identify(bearerToken(request.headers));
      return ['runtimes'];
    },
    configure: async (app) => {
      const fastify = app.getHttpAdapter().getInstance();
      fastify.addHook('onRequest', (_request, _reply, done) => asNewWork(done));
      useScimErrors(fastify);
      await app.register(cookie);
      if (!settings.dev) return;
      // Any page that the developer has open can send requests to loopback.
      fastify.addHook('onRequest', async (request) => {
        const isOpen = 'anyOrigin' in request.routeOptions.config;
        if (request.headers.origin && request.method !== 'GET' && !isOpen)
          app.get(Actors).checkOrigin(request);
      });
    },
  });
}
