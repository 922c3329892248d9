import { Inject, Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { GangwayError, sessionHeaders } from '#contracts';
import { bearerToken, type ControlPlaneSettings, SETTINGS } from '#server';
import { Actor } from '../../platform/permissions/actor.ts';
import { ApiTokenStore } from '../api-tokens/api-token.store.ts';
import type { Session } from './session.store.ts';
import { isNamed, namedBy, Sessions } from './sessions.ts';

export const lapsedTokenHint =
  'With single sign-on, personal tokens lapse until their member signs in afresh.';

/** Finds who is behind a request. It reads the store each time, so a removal holds at once. */
@Injectable()
export class Actors {
  private readonly origin: string;

  constructor(
    @Inject(SETTINGS) settings: ControlPlaneSettings,
    private readonly tokens: ApiTokenStore,
    private readonly sessions: Sessions,
  ) {
    this.origin = new URL(settings.public_url).origin;
  }

  /** `inPath` is the organisation that the address names, as a link can carry no header. */
  fromRequest(request: FastifyRequest, inPath?: string): Promise<Actor | undefined> {
    const token = bearerToken(request.headers);
    return token === undefined ? this.fromPage(request, inPath) : this.fromToken(token);
  }

  async fromToken(secret: string): Promise<Actor | undefined> {
    const token = await this.tokens.use(secret);
    if (!token || (token.userId && !token.member)) return undefined;
    return new Actor(token.orgId, token.member ?? undefined, token);
  }

  /** Whom a browser is signed in as, in an organisation that the caller knows by other means. */
  async fromCookie(request: FastifyRequest, orgId: string): Promise<Actor | undefined> {
    const sessions = await this.sessionsOf(request);
    return actorOf(sessions.find((session) => session.orgId === orgId));
  }

  checkOrigin(request: FastifyRequest): void {
    if (request.headers.origin !== this.origin) {
      throw new GangwayError(
        'forbidden',
        `This request must come from a page of ${this.origin}. Elsewhere, use a bearer token.`,
      );
    }
  }

  /** Tabs share their cookies, so only the page can say which organisation and person it shows. */
  private async fromPage(request: FastifyRequest, inPath?: string): Promise<Actor | undefined> {
    const sessions = await this.sessionsOf(request);
    const { organisation, member } = namedBy(request);
    // Browsers send this header, and a script that has signed in once does not.
    const mustName = sessions.length > ('sec-fetch-site' in request.headers ? 0 : 1);
    if (mustName && organisation === undefined && inPath === undefined) {
      throw new GangwayError(
        'invalid_request',
        `This request does not say which organisation it is for. Reload the page, or send the header ${sessionHeaders.organisation}.`,
      );
    }
    const slug = organisation ?? (mustName ? inPath : undefined);
    return actorOf(sessions.find((session) => isNamed(session, { organisation: slug, member })));
  }

  /** A cookie counts for a write only when one of the control plane's own pages sent it. */
  private async sessionsOf(request: FastifyRequest): Promise<Session[]> {
    const sessions = await this.sessions.of(request);
    if (sessions.length && request.method !== 'GET' && request.method !== 'HEAD')
      this.checkOrigin(request);
    return sessions;
  }
}

function actorOf(session: Session | undefined): Actor | undefined {
  return session && new Actor(session.orgId, session.member, undefined, session.id);
}
