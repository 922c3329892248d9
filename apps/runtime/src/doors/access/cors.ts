import type { FastifyInstance } from 'fastify';

export const allowOriginHeader = 'access-control-allow-origin';

/**
 * Only the token says which project's `embed_origins` apply, and a preflight carries none. So every
 * preflight passes, and `CallerGuard` refuses the request itself before anything runs. No cookie is
 * ever accepted, and any page may read a 401, which is how it learns to renew its token.
 */
export function addCors(fastify: FastifyInstance): void {
  fastify.addHook('onRequest', (request, reply, done) => {
    const { origin, 'access-control-request-headers': requested } = request.headers;
    if (origin === undefined) return done();
    reply.header(allowOriginHeader, origin).header('vary', 'origin');
    if (request.method !== 'OPTIONS') {
      reply.header('access-control-expose-headers', '*');
      return done();
    }
    reply
      .header('access-control-allow-methods', 'GET, POST, PATCH, DELETE')
      .header('access-control-allow-headers', requested ?? 'authorization')
      .header('access-control-max-age', '7200')
      .status(204)
      .send();
  });
}
