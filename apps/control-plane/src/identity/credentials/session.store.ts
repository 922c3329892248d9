import { Injectable } from '@nestjs/common';
import { hashToken } from '#crypto';
import { Database } from '../../platform/database/database.ts';
import type { Member } from '../../platform/permissions/actor.ts';
import { isInForce } from '../organisations/client-sql.ts';
import { memberJson } from '../organisations/member-sql.ts';
import { SessionEntity } from './session.entity.ts';

export interface Session {
  id: string;
  orgId: string;
  userId: string;
  organisation: { slug: string; name: string };
  member: Member;
}

/** A session that a browser has a cookie for. It may have lapsed, and then it has no member. */
export type BrowserSession = Omit<Session, 'member'> & { member: Member | null; cookie: string };

@Injectable()
export class SessionStore {
  constructor(private readonly database: Database) {}

  /** The unexpired sessions that these cookies, given by name, belong to. */
  byCookies(cookies: [name: string, secret: string][]): Promise<BrowserSession[]> {
    return this.database.prepared(
      `SELECT s.id, s.org_id, s.user_id, c.cookie, ${memberJson},
         json_build_object('slug', o.slug, 'name', o.name) AS organisation
       FROM unnest(:names::text[], :hashes::text[]) c (cookie, token_hash)
       JOIN sessions s USING (token_hash) JOIN organisations o ON o.id = s.org_id
       WHERE s.expires_at > now() ORDER BY o.name, o.slug, s.created_at DESC`,
      {
        names: cookies.map(([name]) => name),
        hashes: cookies.map(([, secret]) => hashToken(secret)),
      },
    );
  }

  /**
   * When the credential behind a runtime token ends, in milliseconds since the epoch, or 0
   * if it is gone. A member's counts for another user only while that member manages the project.
   */
  async endOf(id: string, userId: string, projectId: string): Promise<number> {
    const [row] = await this.database.prepared<{ lastsMs: number | null }>(
      `SELECT (extract(epoch FROM least(c.expires_at, u.sign_in_due_at) - now()) * 1000)::float8 AS lasts_ms
       FROM (SELECT user_id, expires_at FROM sessions WHERE id = :id
             UNION ALL SELECT user_id, expires_at FROM api_tokens WHERE id = :id
             UNION ALL SELECT member_id, NULL FROM client_authorizations a WHERE id = :id AND ${isInForce}) c
       LEFT JOIN users u ON u.id = c.user_id
       WHERE u.id IS NULL OR u.id = :userId OR u.suspended_at IS NULL AND (u.org_admin
         OR EXISTS (SELECT FROM project_admins WHERE user_id = u.id AND project_id = :projectId))`,
      { id, userId, projectId },
    );
    return row ? Date.now() + (row.lastsMs ?? Infinity) : 0;
  }

  async add(session: Omit<SessionEntity, 'createdAt'>): Promise<void> {
    await this.database.repository(SessionEntity).insert(session);
  }

  ofMember(userId: string): Promise<Omit<SessionEntity, 'tokenHash' | 'orgId' | 'userId'>[]> {
    return this.database.query(
      `SELECT s.id, browser, address, s.created_at, least(expires_at, sign_in_due_at) AS expires_at
       FROM sessions s JOIN users u ON u.id = user_id
       WHERE user_id = :userId AND expires_at > now() ORDER BY s.created_at DESC`,
      { userId },
    );
  }

  /** Says whether the member had it. */
  async delete(id: string, userId: string): Promise<boolean> {
    return Boolean((await this.database.repository(SessionEntity).delete({ id, userId })).affected);
  }

  async deleteOf(userId: string, exceptId?: string): Promise<void> {
    await this.database.query(
      'DELETE FROM sessions WHERE user_id = :userId AND id IS DISTINCT FROM :exceptId',
      { userId, exceptId },
    );
  }

  async deleteExpired(): Promise<void> {
    await this.database.query('DELETE FROM sessions WHERE expires_at < now()');
  }
}
