import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { FastifyRequest } from 'fastify';
import { GangwayError } from '#contracts';
import { workFor } from '../../platform/database/connection-shares.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import {
  admitted,
  callOf,
  type Permission,
  permissionKey,
  type ProjectRef,
} from '../../platform/permissions/allow.ts';
import { OrganisationStore } from '../organisations/organisation.store.ts';
import { ProjectStore } from '../organisations/project.store.ts';
import { Actors, lapsedTokenHint } from './actors.ts';

const needs: Record<Exclude<Permission, 'anyone' | 'caller'>, string> = {
  member: "a member's session, or their organisation-wide personal token with the admin scope",
  project_admin: 'an admin of the project',
  host: 'a service token with the tokens scope, or an admin of the project',
  service: 'a service token with the tokens scope',
  org_admin: 'an admin of the organisation',
  directory: 'a token with the scim scope',
};

@Injectable()
export class PermissionGuard implements CanActivate {
  private readonly actorByRequest = new WeakMap<FastifyRequest, Promise<Actor | undefined>>();

  constructor(
    private readonly reflector: Reflector,
    private readonly actors: Actors,
    private readonly organisations: OrganisationStore,
    private readonly projects: ProjectStore,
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
    if (actor.isDirectory && permission !== 'directory')
      throw new GangwayError('forbidden', 'A token with the scim scope opens only /scim/v2.');
    if (permission === 'caller') {
      admitted.set(call, { actor });
      return true;
    }
    let project: ProjectRef | undefined;
    let allowed: boolean;
    if (permission === 'member') allowed = actor.managesSelf;
    else if (permission === 'directory') allowed = actor.isDirectory;
    else if (permission === 'org_admin') allowed = actor.managesOrganisation;
    else {
      project = await this.projects.bySlug(actor.orgId, String(args.project), org);
      allowed =
        (permission !== 'service' && actor.managesProject(project.id)) ||
        (permission !== 'project_admin' && actor.vouchesFor(project.id));
    }
    if (!allowed) throw new GangwayError('forbidden', `This needs ${needs[permission]}.`);
    if (org !== undefined && !project) {
      const { slug } = await this.organisations.get(actor.orgId);
      if (slug !== org) throw new GangwayError('not_found', `Your organisation is "${slug}".`);
    }
    admitted.set(call, { actor, project });
    return true;
  }
}
