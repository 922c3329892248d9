import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { hashToken, newToken } from '#crypto';
import { type ControlPlaneSettings, Lifecycle, SETTINGS } from '#server';
import { Database } from '../database/database.ts';
import { type Cookie, cookieFor } from './cookie.ts';
import { SessionEntity } from './session.entity.ts';

/** Members' browser sessions. The store holds only a hash of each cookie. */
@Injectable()
export class Sessions implements OnModuleInit {
  private readonly cookie: Cookie;

  constructor(
    @Inject(SETTINGS) settings: ControlPlaneSettings,
    private readonly database: Database,
    private readonly lifecycle: Lifecycle,
  ) {
    this.cookie = cookieFor(settings.public_url, 'gangway_session');
  }

  onModuleInit(): void {
    this.lifecycle.every('sweep sessions', 600_000, () =>
      this.database.query('DELETE FROM sessions WHERE expires_at < now()'),
    );
  }

  cookieOf(request: FastifyRequest): string | undefined {
    return request.cookies[this.cookie.name];
  }

  async start(
    reply: FastifyReply,
    user: { id: string; orgId: string },
    lifeMs: number,
  ): Promise<void> {
    const secret = newToken('');
    const expires = new Date(Date.now() + lifeMs);
    await this.database.repository(SessionEntity).insert({
      tokenHash: hashToken(secret),
      orgId: user.orgId,
      userId: user.id,
      expiresAt: expires,
    });
    reply.setCookie(this.cookie.name, secret, { ...this.cookie.options, expires });
  }

  async end(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    const secret = this.cookieOf(request);
    if (secret)
      await this.database.repository(SessionEntity).delete({ tokenHash: hashToken(secret) });
    reply.clearCookie(this.cookie.name, this.cookie.options);
  }

  /** Ends a member's sessions, except the one that a request came with. */
  async endAll(userId: string, except?: FastifyRequest): Promise<void> {
    const kept = hashToken((except && this.cookieOf(except)) ?? '');
    await this.database.query('DELETE FROM sessions WHERE user_id = $1 AND token_hash <> $2', [
      userId,
      kept,
    ]);
  }
}
