import { type ArgumentsHost, Catch, type ExceptionFilter } from '@nestjs/common';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { GangwayError, type JsonObject } from '#contracts';
import { replyError } from '#server';

export const scimPath = '/scim/v2';
export const scimType = 'application/scim+json; charset=utf-8';

type Fault =
  | 'invalidFilter'
  | 'invalidPath'
  | 'invalidSyntax'
  | 'invalidValue'
  | 'mutability'
  | 'noTarget'
  | 'uniqueness';

/** An error with one of the types of RFC 7644, section 3.12. */
export class ScimError extends GangwayError {
  constructor(
    readonly fault: Fault,
    message: string,
  ) {
    super(fault === 'uniqueness' ? 'conflict' : 'invalid_request', message);
  }
}

export function errorBody(status: number, detail: string, fault?: Fault): JsonObject {
  return {
    schemas: ['urn:ietf:params:scim:api:messages:2.0:Error'],
    status: String(status),
    scimType: fault ?? (status === 400 ? 'invalidSyntax' : undefined),
    detail,
  };
}

function sendScimError(reply: FastifyReply, cause: unknown): void {
  const error = replyError(reply, cause);
  const fault = error instanceof ScimError ? error.fault : undefined;
  reply.type(scimType).send(errorBody(reply.statusCode, error.message, fault));
}

@Catch()
export class ScimErrorFilter implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): void {
    sendScimError(host.switchToHttp().getResponse<FastifyReply>(), error);
  }
}

/** A body that cannot be read fails before Nest's filter is reached. */
export function useScimErrors(fastify: FastifyInstance): void {
  fastify.addHook('onRoute', (route) => {
    if (route.url.startsWith(scimPath))
      route.errorHandler = (error, _request, reply) => sendScimError(reply, error);
  });
}
