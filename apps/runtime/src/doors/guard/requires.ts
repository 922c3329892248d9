import {
  createParamDecorator,
  type CustomDecorator,
  type ExecutionContext,
  SetMetadata,
} from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { RuntimeScope } from '#contracts';
import type { Caller } from '../../platform/callers/caller.ts';

export const requirementKey = 'gangway:requirement';
export type Requirement = RuntimeScope[] | 'public';

export type CallerRequest = FastifyRequest & { caller?: Caller };

/** Opens a route to tokens with any of these scopes. A route with no mark is closed. */
export function Requires(...scopes: RuntimeScope[]): CustomDecorator {
  return SetMetadata(requirementKey, scopes);
}

export function Public(): CustomDecorator {
  return SetMetadata(requirementKey, 'public');
}

export const CurrentCaller = createParamDecorator(
  (_data: unknown, context: ExecutionContext) => context.getArgByIndex<CallerRequest>(0).caller,
);
