import { createParamDecorator, type ExecutionContext, SetMetadata } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { Actor } from './actor.ts';

/**
 * Who may call a route or a GraphQL operation. One that does not say is refused.
 *
 * - `anyone`: it is public, or checks a credential of its own kind.
 * - `caller`: any valid session or token of the organisation.
 * - `member`: a signed-in member, acting on their own account.
 * - `project_admin`: an admin of the project that the `project` argument names.
 * - `host`: that, or a service token that may vouch for the project's embedded users.
 * - `service`: such a service token alone.
 * - `org_admin`: an admin of the organisation.
 * - `directory`: a token with the `scim` scope, which passes for none of the others.
 */
export type Permission =
  'anyone' | 'caller' | 'member' | 'project_admin' | 'host' | 'service' | 'org_admin' | 'directory';

export const permissionKey = Symbol('permission');

export function Allow(permission: Permission): MethodDecorator & ClassDecorator {
  return SetMetadata(permissionKey, permission);
}

export interface ProjectRef {
  id: string;
  slug: string;
  orgId: string;
}

/** What the guard has found out, for each call that it let through. */
export const admitted = new WeakMap<object, { actor: Actor; project?: ProjectRef }>();

/** The request, and the object that stands for this one call: a query can hold several fields. */
export function callOf(context: ExecutionContext): {
  request: FastifyRequest;
  call: object;
  args: Record<string, unknown>;
} {
  if (context.getType() === 'http') {
    const request = context.switchToHttp().getRequest<FastifyRequest>();
    return { request, call: request, args: request.params as Record<string, unknown> };
  }
  const args = context.getArgByIndex<Record<string, unknown>>(1);
  return {
    request: context.getArgByIndex<{ request: FastifyRequest }>(2).request,
    call: args,
    args,
  };
}

export const CurrentActor = createParamDecorator(
  (_: unknown, context) => admitted.get(callOf(context).call)?.actor,
);

/** The `ProjectRef` of a `project_admin`, `host` or `service` call. */
export const CurrentProject = createParamDecorator(
  (_: unknown, context) => admitted.get(callOf(context).call)?.project,
);
