import type { FastifyInstance } from 'fastify';
import { GangwayError } from '#contracts';
import { internalHeaders } from '#contracts/internal';
import { sendError } from './error-reply.ts';
import type { Lifecycle } from './lifecycle.ts';
import { log } from './log.ts';
import { requestSeconds } from './metrics.ts';
import { isLoopbackHost, type Settings } from './settings.ts';
import { recordSpan } from './tracing.ts';

const operatorRoutes = new Set(['/healthz', '/readyz', '/metrics']);

/** What happens around every request: the Host check, draining, the log line, metrics and spans. */
export function addRequestHooks(
  fastify: FastifyInstance,
  settings: Settings,
  lifecycle: Lifecycle,
): void {
  fastify.addHook('onRequest', (request, reply, done) => {
    reply.header('x-request-id', request.id).header('x-content-type-options', 'nosniff');
    if (settings.dev && !isLoopbackHost(request.hostname)) {
      // Another name that leads here is a page that has rebound its DNS to loopback.
      sendError(reply, new GangwayError('forbidden', 'gangway dev answers on localhost only.'));
    } else if (lifecycle.stopping.aborted && !operatorRoutes.has(request.url)) {
      reply.header('connection', 'close').header(internalHeaders.stopping, 1);
      sendError(reply, new GangwayError('unavailable', 'This server is stopping. Try again.'));
    } else {
      done();
    }
  });

  fastify.addHook('onResponse', (request, reply, done) => {
    // The route, never the URL, which can hold an authorization code or an invitation.
    const route = request.routeOptions.url ?? 'none';
    if (operatorRoutes.has(route)) return done();
    const { id: requestId, method } = request;
    const { statusCode: status, elapsedTime: durationMs } = reply;
    requestSeconds.observe({ route, status }, durationMs / 1000);
    log.info({ requestId, method, route, status, ms: Math.round(durationMs) }, 'Request');
    recordSpan({
      requestId,
      name: `${method} ${route}`,
      durationMs,
      attributes: { 'http.route': route, 'http.response.status_code': status },
      failed: status >= 500,
      root: !route.startsWith('/internal/'),
    });
    done();
  });
}
