import { bearerToken, type RunningServer, type RuntimeSettings, startServer } from '#server';
import { holderOf } from './platform/callers/caller.ts';
import { chatUploads } from './doors/chat/uploads.ts';
import { addCors } from './doors/access/cors.ts';
import { addResourceMetadata, withoutFinalSlash } from './doors/access/protected-resource.ts';
import { Tokens } from './platform/callers/tokens.ts';
import { RuntimeModule } from './runtime.module.ts';

export { probeModel } from './doors/model-probe/probe-model.ts';

export function startRuntime(settings: RuntimeSettings): Promise<RunningServer> {
  return startServer(RuntimeModule, settings, {
    name: 'runtime',
    port: settings.runtime_port,
    // Thousands of requests can be open at once.
    smallBodyBytes: 2048,
    uploads: chatUploads,
    rewriteUrl: withoutFinalSlash,
    senderOf: async (app, { headers }) =>
      holderOf(await app.get(Tokens).identify(bearerToken(headers) ?? '')),
    configure: (app) => {
      const fastify = app.getHttpAdapter().getInstance();
      addCors(fastify);
      addResourceMetadata(fastify, settings);
    },
  });
}
