import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { FastifyRequest } from 'fastify';
import { GangwayError } from '#contracts';
import { workFor } from '../../platform/database/connection-shares.ts';
import { Database } from '../../platform/database/database.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { Actors, lapsedTokenHint } from './actors.ts';
import {
  admitted,
  callOf,
  type Permission,
  permissionKey,
  type ProjectRef,
} from '../../platform/permissions/allow.ts';

const needs: Record<Exclude<Permission, 'anyone' | 'caller'>, string> = {
  member: "a member's session, or their organisation-wide personal token with the admin scope",
  project_admin: 'an admin of the project',
  host: 'a service token with the tokens scope, or an admin of the project',
  org_admin: 'an admin of the organisation',
};

@Injectable()
export class PermissionGuard implements CanActivate {
  private readonly actorByRequest = new WeakMap<FastifyRequest, Promise<Actor | undefined>>();

  constructor(
    private readonly reflector: Reflector,
    private readonly actors: Actors,
    private readonly database: Database,
  ) {}

  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    const permission = this.reflector.getAllAndOverride<Permission | undefined>(permissionKey, [
      context.getHandler(),
      context.getClass(),
    ]);
    if (!permission) throw new GangwayError('forbidden', 'Nobody may call this.');
    return permission === 'anyone' || this.admit(context, permission);
  }

  private async admit(
    context: ExecutionContext,
    permission: Exclude<Permission, 'anyone'>,
  ): Promise<true> {
    const { request, call, args } = callOf(context);
    const { org } = request.params as { org?: string };
    const finding = this.actorByRequest.get(request) ?? this.actors.fromRequest(request, org);
    this.actorByRequest.set(request, finding);
    const actor = await finding;
    if (!actor)
      throw new GangwayError(
        'unauthenticated',
        `Sign in, or send a valid bearer token. ${lapsedTokenHint}`,
      );

    workFor(actor.orgId);
    if (permission === 'caller') {
      admitted.set(call, { actor });
      return true;
    }
    let project: ProjectRef | undefined;
    let allowed: boolean;
    if (permission === 'member') allowed = actor.managesSelf;
    else if (permission === 'org_admin') allowed = actor.managesOrganisation;
    else {
      project = await this.findProject(actor, args);
      allowed =
        actor.managesProject(project.id) || (permission === 'host' && actor.vouchesFor(project.id));
    }
    if (!allowed) throw new GangwayError('forbidden', `This needs ${needs[permission]}.`);
    admitted.set(call, { actor, project });
    return true;
  }

  /** Only the actor's own organisation is searched, so another's project does not exist. */
  private async findProject(actor: Actor, args: Record<string, unknown>): Promise<ProjectRef> {
    const slug = String(args.project);
    const [found] = await this.database.prepared<ProjectRef & { orgSlug: string }>(
      `SELECT p.id, p.slug, p.org_id, o.slug AS org_slug
       FROM projects p JOIN organisations o ON o.id = p.org_id WHERE p.org_id = $1 AND p.slug = $2`,
      [actor.orgId, slug.replaceAll('\0', ' ')],
    );
    if (!found || (args.org !== undefined && args.org !== found.orgSlug)) {
      throw new GangwayError('not_found', `Your organisation has no project "${slug}".`);
    }
    return found;
  }
}
