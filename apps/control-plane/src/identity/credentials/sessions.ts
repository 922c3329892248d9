import { randomUUID } from 'node:crypto';
import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { sessionHeaders } from '#contracts';
import { hashToken, newToken } from '#crypto';
import { type ControlPlaneSettings, Lifecycle, SETTINGS } from '#server';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { browserName } from './browser-name.ts';
import { type Cookie, cookieFor } from './cookie.ts';
import { type BrowserSession, type Session, SessionStore } from './session.store.ts';

interface Named {
  organisation?: string;
  member?: string;
}

/** The organisation and the person that a request says it is for. */
export function namedBy({ headers }: FastifyRequest): Named {
  return {
    organisation: headers[sessionHeaders.organisation]?.toString(),
    member: headers[sessionHeaders.member]?.toString(),
  };
}

export function isNamed(
  session: Omit<Session, 'member'>,
  { organisation, member }: Named,
): boolean {
  return (
    (organisation === undefined || organisation === session.organisation.slug) &&
    (member === undefined || member === session.userId)
  );
}

/** Members' browser sessions, with a cookie for each organisation. The store holds only hashes. */
@Injectable()
export class Sessions implements OnModuleInit {
  /** Every session's cookie has a name that starts with this one's. */
  private readonly cookie: Cookie;

  constructor(
    @Inject(SETTINGS) settings: ControlPlaneSettings,
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly lifecycle: Lifecycle,
    private readonly store: SessionStore,
  ) {
    this.cookie = cookieFor(settings.public_url, 'gangway_session');
  }

  onModuleInit(): void {
    this.lifecycle.every('sweep sessions', 600_000, () => this.store.deleteExpired());
  }

  /** The sessions that a browser is signed in with. */
  async of(request: FastifyRequest): Promise<Session[]> {
    return (await this.inBrowser(request)).filter(
      (session): session is BrowserSession & Session => !!session.member,
    );
  }

  /** Takes the place of the browser's session in that organisation, and leaves its others. */
  start(reply: FastifyReply, user: { id: string; orgId: string }, lifeMs: number): Promise<void> {
    const secret = newToken('');
    const expires = new Date(Date.now() + lifeMs);
    return this.database.transaction(async () => {
      const earlier = (await this.inBrowser(reply.request)).filter(
        ({ orgId }) => orgId === user.orgId,
      );
      await this.close(reply, earlier);
      // With the same id, what the person has running in other tabs goes on.
      const id = earlier.find(({ userId }) => userId === user.id)?.id ?? randomUUID();
      await this.store.add({
        id,
        tokenHash: hashToken(secret),
        orgId: user.orgId,
        userId: user.id,
        browser: browserName(reply.request.headers['user-agent']),
        address: reply.request.ip,
        expiresAt: expires,
      });
      const name = `${this.cookie.name}_${user.orgId}`;
      reply.setCookie(name, secret, { ...this.cookie.options, expires });
    });
  }

  /** Ends the session that a request names. If it names none, it ends all of the browser's. */
  async end(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    const named = (await this.inBrowser(request)).filter((session) =>
      isNamed(session, namedBy(request)),
    );
    await this.database.transaction(() => this.close(reply, named));
  }

  /** Ends a member's sessions in every browser. */
  async endAll(
    { id: userId, orgId }: { id: string; orgId: string },
    exceptId?: string,
  ): Promise<void> {
    await this.store.deleteOf(userId, exceptId);
    await this.changes.record({ type: 'user', orgId, userId });
  }

  /** Says whether the member had that session. */
  async endOne({ id: userId, orgId }: { id: string; orgId: string }, id: string): Promise<boolean> {
    const ended = await this.store.delete(id, userId);
    if (ended) await this.changes.record({ type: 'user', orgId, userId });
    return ended;
  }

  private async close(reply: FastifyReply, sessions: BrowserSession[]): Promise<void> {
    for (const { id, orgId, userId, cookie } of sessions) {
      await this.endOne({ id: userId, orgId }, id);
      reply.clearCookie(cookie, this.cookie.options);
    }
  }

  private async inBrowser({ cookies }: FastifyRequest): Promise<BrowserSession[]> {
    const own = Object.entries(cookies as Record<string, string>).filter(([name]) =>
      `${name}_`.startsWith(`${this.cookie.name}_`),
    );
    return own.length ? this.store.byCookies(own) : [];
  }
}
