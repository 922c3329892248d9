import { Inject, Injectable } from '@nestjs/common';
import { GangwayError, type SignInLink } from '#contracts';
import { hashToken, newToken } from '#crypto';
import { type Settings, SETTINGS } from '#server';
import { Database } from '../../platform/database/database.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import type { MemberRef } from './member.store.ts';
import type { MailState, OneTimeLink, Person } from './people.types.ts';
import { SignInLinkEntity } from './sign-in-link.entity.ts';

const hourMs = 3600 * 1000;
const lifeMs = { invitation: 7 * 24 * hourMs, reset: 24 * hourMs, own: hourMs };
/** In the fragment, the secret reaches no server's log and no Referer header. */
const beforeToken = '/sign-in#link=';

type LinkedMember = Omit<SignInLink, 'ssoUrl'> & MemberRef;

/** The one-time links with which a member chooses a password. */
@Injectable()
export class SignInLinkStore {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly database: Database,
  ) {}

  issue({ orgId, member }: Actor, { id, status }: Person): Promise<OneTimeLink> {
    const link = { orgId, userId: id, own: false, issuedBy: member?.id ?? null };
    return this.save(link, status === 'invited' ? lifeMs.invitation : lifeMs.reset);
  }

  issueOwn({ id, orgId }: MemberRef): Promise<OneTimeLink> {
    return this.save({ orgId, userId: id, own: true, issuedBy: null }, lifeMs.own);
  }

  /** It leaves alone a link that has replaced this one. */
  async setMail({ url }: OneTimeLink, mail: MailState): Promise<void> {
    const tokenHash = hashToken(url.split(beforeToken).at(-1)!);
    await this.database
      .repository(SignInLinkEntity)
      .update({ tokenHash }, { mail, mailAt: new Date() });
  }

  /** Inside a transaction this locks the link, so that only one request can spend it. */
  async memberOf(token: string): Promise<LinkedMember> {
    const [member] = await this.database.query<
      Omit<LinkedMember, 'name'> & { name: string | null }
    >(
      `SELECT u.id, u.org_id, u.email, u.name, json_build_object('slug', o.slug, 'name', o.name) AS organisation,
         CASE WHEN u.invited THEN 'invitation' ELSE 'password_reset' END AS purpose
       FROM sign_in_links l JOIN users u ON u.id = l.user_id JOIN organisations o ON o.id = u.org_id
       WHERE l.token_hash = :hash AND l.expires_at > now() AND u.suspended_at IS NULL FOR UPDATE OF l`,
      { hash: hashToken(token) },
    );
    if (member) return { ...member, name: member.name ?? undefined };
    throw new GangwayError(
      'not_found',
      'This link has expired or has been used. Ask an admin for a new one.',
    );
  }

  async cancelFor(userId: string): Promise<void> {
    await this.database.repository(SignInLinkEntity).delete({ userId });
  }

  async cancelIssuedBy(adminId: string): Promise<void> {
    await this.database.repository(SignInLinkEntity).delete({ issuedBy: adminId });
  }

  private async save(
    link: Pick<SignInLinkEntity, 'orgId' | 'userId' | 'own' | 'issuedBy'>,
    lastsMs: number,
  ): Promise<OneTimeLink> {
    const token = newToken();
    const expiresAt = new Date(Date.now() + lastsMs);
    await this.database
      .repository(SignInLinkEntity)
      .upsert({ ...link, tokenHash: hashToken(token), expiresAt, mail: null }, ['userId', 'own']);
    return { url: this.settings.public_url + beforeToken + token, expiresAt };
  }
}
