import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { errorStatus, GangwayError } from '#contracts';
import { log } from './log.ts';

function statusOf(error: unknown): unknown {
  if (error instanceof HttpException) return error.getStatus();
  return error instanceof Error && 'statusCode' in error ? error.statusCode : undefined;
}

/** What a caller may be told of any error. An unexpected one is logged, and named only by its id. */
export function publicError(error: unknown, requestId?: string): GangwayError {
  if (error instanceof GangwayError) return error;
  log.error({ err: error, requestId }, 'Unexpected error');
  const reference = requestId ? ` The operator's log has the cause under ${requestId}.` : '';
  return new GangwayError('unavailable', `Gangway could not do this. Try again.${reference}`, {
    retryAfterSeconds: 1,
  });
}

export function overLimit(bytes: number): GangwayError {
  const message = `The request body is over the limit of ${bytes} bytes (limits.request_bytes).`;
  return new GangwayError('too_large', message);
}

/** Errors that the HTTP layer raises before any handler runs. */
function requestError(error: unknown, reply: FastifyReply): GangwayError | undefined {
  const status = statusOf(error);
  if (!(error instanceof Error) || typeof status !== 'number' || status >= 500) return undefined;
  if (status === 404) return new GangwayError('not_found', 'There is no such endpoint.');
  if (status === 413) {
    // Closing now would reset a client that is still sending, before it has read the cause.
    reply.removeHeader('connection');
    return overLimit(reply.request.routeOptions.bodyLimit);
  }
  if (status === 415) {
    return new GangwayError('invalid_request', 'Send JSON, with Content-Type: application/json.');
  }
  return new GangwayError('invalid_request', error.message);
}

/** Gives a reply the status and headers of a failure, and leaves its body to the caller. */
export function replyError(reply: FastifyReply, cause: unknown): GangwayError {
  const error = requestError(cause, reply) ?? publicError(cause, reply.request.id);
  const status = errorStatus[error.code];
  const retryAfter = error.details.retryAfterSeconds ?? (error.code === 'unavailable' ? 1 : 0);
  if (retryAfter) reply.header('retry-after', retryAfter);
  if (status === 401) reply.header('www-authenticate', 'Bearer');
  reply.status(status);
  return error;
}

export function sendError(reply: FastifyReply, cause: unknown): void {
  const error = replyError(reply, cause);
  if (reply.raw.headersSent) reply.raw.destroy();
  else reply.type('application/json').send({ error: error.toJSON() });
}

@Catch()
export class ErrorFilter implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): unknown {
    // GraphQL reports a resolver's error in its own format.
    if (host.getType() !== 'http') return error;
    return sendError(host.switchToHttp().getResponse<FastifyReply>(), error);
  }
}
