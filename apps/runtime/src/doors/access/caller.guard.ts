import { type CanActivate, type ExecutionContext, Inject, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { FastifyReply } from 'fastify';
import {
  GangwayError,
  hostOf,
  listsOrigin,
  localClientHost,
  type McpServerAddress,
} from '#contracts';
import { bearerToken, pace, type RuntimeSettings, SETTINGS } from '#server';
import { Toolboxes } from '../../tools/toolbox/toolboxes.ts';
import type { Caller } from '../../platform/callers/caller.ts';
import { allowOriginHeader } from './cors.ts';
import { OpenStreams } from './open-streams.ts';
import { mcpServerOf } from './protected-resource.ts';
import { type CallerRequest, type Requirement, requirementKey } from './requires.ts';
import { Tokens } from '../../platform/callers/tokens.ts';

/** Guards every route: the token, its scopes, and the page that a browser's request came from. */
@Injectable()
export class CallerGuard implements CanActivate {
  private readonly ownOrigins: string[];

  constructor(
    private readonly reflector: Reflector,
    private readonly tokens: Tokens,
    private readonly streams: OpenStreams,
    private readonly toolboxes: Toolboxes,
    @Inject(SETTINGS) settings: RuntimeSettings,
  ) {
    this.ownOrigins = [settings.public_url, settings.runtime_url].map((url) => new URL(url).origin);
  }

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const requirement = this.reflector.getAllAndOverride<Requirement | undefined>(requirementKey, [
      context.getHandler(),
      context.getClass(),
    ]);
    if (requirement === 'public') return true;
    if (!requirement) throw new GangwayError('forbidden', 'This endpoint is closed.');

    const [request, reply] = context.getArgs<[CallerRequest, FastifyReply]>();
    const token = bearerToken(request.headers);
    if (!token) {
      throw new GangwayError('unauthenticated', 'Send an access token: Authorization: Bearer ...');
    }
    const caller: Caller = { ...(await this.tokens.identify(token)), requestId: request.id };
    // Its credential may end while it waits.
    const turn = pace(caller.orgId);
    if (turn) await turn.then(() => this.tokens.identify(token));

    const server = mcpServerOf(request);
    if (!(await this.opens(caller, server))) {
      throw new GangwayError(
        'unauthenticated',
        caller.client
          ? 'This token opens only the MCP server that it was given for. Sign in to this one.'
          : 'This token is for another project than the one in the URL.',
      );
    }
    const { origin } = request.headers;
    if (origin !== undefined && !(await this.allowsOrigin(caller, origin))) {
      reply.removeHeader(allowOriginHeader);
      throw new GangwayError(
        'forbidden',
        `Pages from ${origin} may not use this project. Add the origin to embed_origins in gangway.yaml.`,
      );
    }
    if (!requirement.some((scope) => caller.scopes.includes(scope))) {
      throw new GangwayError(
        'forbidden',
        `This endpoint needs a token with the scope ${requirement.join(' or ')}. Ask for it in "scopes" when you get the token.`,
      );
    }
    request.caller = caller;
    this.streams.watch(caller, reply.raw);
    return true;
  }

  private async opens(caller: Caller, server?: McpServerAddress): Promise<boolean> {
    if (caller.client && caller.client.server !== server?.name) return false;
    if (server?.org === undefined) return true;
    const { project } = await this.toolboxes.for(caller);
    return project.orgSlug === server.org && project.slug === server.project;
  }

  private async allowsOrigin(caller: Caller, origin: string): Promise<boolean> {
    if (this.ownOrigins.includes(origin)) return true;
    // A client that runs in a browser has its pages at its own host, or on the person's computer.
    const page = caller.client && URL.parse(origin);
    if (page && [caller.client?.host, localClientHost].includes(hostOf(page))) return true;
    return listsOrigin((await this.toolboxes.for(caller)).project.embedOrigins, origin);
  }
}
