import type { CookieSerializeOptions } from '@fastify/cookie';
import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { hashToken, newToken } from '#crypto';
import { type ControlPlaneSettings, Lifecycle, SETTINGS } from '#server';
import { Database } from '../database/database.ts';
import { SessionEntity } from './session.entity.ts';

/** Members' browser sessions. The store holds only a hash of each cookie. */
@Injectable()
export class Sessions implements OnModuleInit {
  private readonly name: string;
  private readonly options: CookieSerializeOptions;

  constructor(
    @Inject(SETTINGS) settings: ControlPlaneSettings,
    private readonly database: Database,
    private readonly lifecycle: Lifecycle,
  ) {
    const { protocol, port } = new URL(settings.public_url);
    const secure = protocol === 'https:';
    // Cookies ignore ports, so two local servers would otherwise sign each other out.
    this.name = secure ? '__Host-gangway_session' : `gangway_session_${port}`;
    this.options = { path: '/', httpOnly: true, sameSite: 'lax', secure };
  }

  onModuleInit(): void {
    this.lifecycle.every('sweep sessions', 600_000, () =>
      this.database.query('DELETE FROM sessions WHERE expires_at < now()'),
    );
  }

  cookieOf(request: FastifyRequest): string | undefined {
    return request.cookies[this.name];
  }

  async start(
    reply: FastifyReply,
    user: { id: string; orgId: string },
    lifeMs: number,
  ): Promise<void> {
    const secret = newToken('');
    const expires = new Date(Date.now() + lifeMs);
    await this.database
      .repository(SessionEntity)
      .insert({
        tokenHash: hashToken(secret),
        orgId: user.orgId,
        userId: user.id,
        expiresAt: expires,
      });
    reply.setCookie(this.name, secret, { ...this.options, expires });
  }

  async end(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    const secret = this.cookieOf(request);
    if (secret)
      await this.database.repository(SessionEntity).delete({ tokenHash: hashToken(secret) });
    reply.clearCookie(this.name, this.options);
  }
}
