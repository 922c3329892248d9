import type { FastifyInstance } from 'fastify';
import { collectDefaultMetrics } from 'prom-client';
import { GangwayError } from '#contracts';
import { bearerToken, sameSecret } from './bearer.ts';
import { sendError } from './error-reply.ts';
import type { Lifecycle } from './lifecycle.ts';
import { metrics } from './metrics.ts';
import type { Settings } from './settings.ts';

export function addOperatorRoutes(
  fastify: FastifyInstance,
  settings: Settings,
  lifecycle: Lifecycle,
): void {
  fastify.get('/healthz', () => ({ status: 'ok' }));

  fastify.get('/readyz', (_request, reply) => {
    const obstacles = lifecycle.obstacles();
    if (obstacles.length) sendError(reply, new GangwayError('unavailable', obstacles.join(' ')));
    else reply.send({ status: 'ready' });
  });

  if (settings.metrics_token) collectDefaultMetrics({ register: metrics });
  fastify.get('/metrics', async (request, reply) => {
    if (!sameSecret(bearerToken(request.headers), settings.metrics_token)) {
      throw new GangwayError(
        'unauthenticated',
        "Send the operator's metrics_token as a bearer token.",
      );
    }
    return reply.type(metrics.contentType).send(await metrics.metrics());
  });
}
