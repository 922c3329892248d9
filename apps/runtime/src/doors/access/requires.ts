import {
  applyDecorators,
  createParamDecorator,
  type CustomDecorator,
  type ExecutionContext,
  HttpCode,
  RequestMapping,
  RequestMethod,
  SetMetadata,
} from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { RuntimeScope } from '#contracts';
import { type Endpoint, endpoints, statusOf } from '#contracts/api';
import type { Caller } from '../../platform/callers/caller.ts';

export const requirementKey = 'gangway:requirement';
export type Requirement = RuntimeScope[] | 'public';

export type CallerRequest = FastifyRequest & { caller?: Caller };

/** Opens a route to tokens with any of these scopes. A route with no mark is closed. */
export function Requires(...scopes: RuntimeScope[]): CustomDecorator {
  return SetMetadata(requirementKey, scopes);
}

/** Makes a method the handler of an endpoint, with the route, status and scopes of its contract. */
export function Serves(id: keyof typeof endpoints): MethodDecorator {
  const endpoint: Endpoint = endpoints[id];
  const [verb = '', path = ''] = endpoint.route.split(' ');
  return applyDecorators(
    RequestMapping({
      method: RequestMethod[verb.toUpperCase() as keyof typeof RequestMethod],
      path: [path, endpoint.alias ?? []].flat().map((text) => text.replace(/\{(\w+)\}/g, ':$1')),
    }),
    HttpCode(statusOf(endpoint)),
    Requires(...(endpoint.scopes ?? [])),
  );
}

export function Public(): CustomDecorator {
  return SetMetadata(requirementKey, 'public');
}

export const CurrentCaller = createParamDecorator(
  (_data: unknown, context: ExecutionContext) => context.getArgByIndex<CallerRequest>(0).caller,
);
