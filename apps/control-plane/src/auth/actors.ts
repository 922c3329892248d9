import { Inject, Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { GangwayError } from '#contracts';
import { hashToken } from '#crypto';
import { bearerToken, type ControlPlaneSettings, SETTINGS } from '#server';
import { Database } from '../database/database.ts';
import { Actor, type Member } from './actor.ts';
import type { ApiTokenEntity } from './api-token.entity.ts';
import { Sessions } from './sessions.ts';

const memberJson = `(
  SELECT json_build_object(
    'id', u.id, 'email', u.email, 'name', u.name, 'orgAdmin', u.org_admin, 'aiAccess', u.ai_access,
    'adminOf', ARRAY(SELECT project_id FROM project_admins WHERE user_id = u.id))
  FROM users u WHERE u.id = user_id AND u.suspended_at IS NULL
    AND coalesce(u.sign_in_due_at > now(), true)) AS member`;

export const lapsedTokenHint =
  'With single sign-on, personal tokens lapse until their member signs in afresh.';

/** Finds who is behind a request. It reads the store each time, so a removal holds at once. */
@Injectable()
export class Actors {
  private readonly origin: string;

  constructor(
    @Inject(SETTINGS) settings: ControlPlaneSettings,
    private readonly database: Database,
    private readonly sessions: Sessions,
  ) {
    this.origin = new URL(settings.public_url).origin;
  }

  fromRequest(request: FastifyRequest): Promise<Actor | undefined> {
    const token = bearerToken(request.headers);
    return token === undefined ? this.fromCookie(request) : this.fromToken(token);
  }

  async fromToken(secret: string): Promise<Actor | undefined> {
    const [token] = await this.database.prepared<ApiTokenEntity & { member: Member | null }>(
      `WITH found AS (
         SELECT id, org_id, project_id, user_id, name, scopes, expires_at, ${memberJson}
         FROM api_tokens WHERE token_hash = $1 AND (expires_at IS NULL OR expires_at > now())
       ), used AS (
         UPDATE api_tokens SET last_used_at = now() WHERE id = (SELECT id FROM found)
           AND coalesce(last_used_at < now() - interval '5 minutes', true)
       ) SELECT * FROM found`,
      [hashToken(secret)],
    );
    if (!token || (token.userId && !token.member)) return undefined;
    return new Actor(token.orgId, token.member ?? undefined, token);
  }

  /** A cookie counts for a write only when one of the control plane's own pages sent it. */
  async fromCookie(request: FastifyRequest): Promise<Actor | undefined> {
    const secret = this.sessions.cookieOf(request);
    if (!secret) return undefined;
    if (request.method !== 'GET' && request.method !== 'HEAD') this.checkOrigin(request);
    const [session] = await this.database.prepared<{ orgId: string; member: Member | null }>(
      `SELECT org_id, ${memberJson} FROM sessions WHERE token_hash = $1 AND expires_at > now()`,
      [hashToken(secret)],
    );
    return session?.member ? new Actor(session.orgId, session.member, undefined) : undefined;
  }

  checkOrigin(request: FastifyRequest): void {
    if (request.headers.origin !== this.origin) {
      throw new GangwayError(
        'forbidden',
        `This request must come from a page of ${this.origin}. Elsewhere, use a bearer token.`,
      );
    }
  }
}
