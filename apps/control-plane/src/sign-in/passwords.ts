import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { GangwayError, minPasswordLength, ssoFailures } from '#contracts';
import { hashPassword, verifyPassword } from '#crypto';
import { parse } from '#server';
import { AuditLog } from '../audit/audit-log.ts';
import type { Actor } from '../auth/actor.ts';
import { Database } from '../database/database.ts';
import { emailAddress, label, slug } from '../tenants/names.ts';
import { type Account, Accounts } from './accounts.ts';
import { Attempts } from './attempts.ts';
import { SignInLinks } from './sign-in-links.ts';

const maxPasswordLength = 256;
const password = z.string().max(maxPasswordLength, `use at most ${maxPasswordLength} characters`);
const newPassword = password.min(minPasswordLength, `use at least ${minPasswordLength} characters`);

export const typedSlug = z.string().trim().toLowerCase().pipe(slug);
const credentials = z.strictObject({ organisation: typedSlug, email: emailAddress, password });
const acceptance = z.strictObject({
  token: z.string(),
  password: newPassword,
  name: label.optional(),
});

type Holder = Account & { passwordHash: string | null; suspendedAt: Date | null };

@Injectable()
export class Passwords {
  constructor(
    private readonly database: Database,
    private readonly audit: AuditLog,
    private readonly accounts: Accounts,
    private readonly attempts: Attempts,
    private readonly links: SignInLinks,
  ) {}

  async signIn(ip: string, body: unknown): Promise<Account> {
    const { organisation, email, password } = parse(credentials, body);
    const holder = await this.attempts.limit(ip, `${organisation} ${email}`, async () => {
      const found = await this.holder('o.slug = $1 AND email = $2', [organisation, email]);
      if ((await verifyPassword(password, found?.passwordHash)) && found) return found;
      throw new GangwayError(
        'unauthenticated',
        'The organisation, e-mail address or password is wrong. An admin can give you a link to reset your password.',
      );
    });
    if (holder.suspendedAt) throw new GangwayError('forbidden', ssoFailures.suspended);
    await this.accounts.signedIn(holder, 'password');
    return holder;
  }

  /** Spends an invitation or a reset link. A member who used single sign-on keeps its groups. */
  async acceptLink(ip: string, body: unknown): Promise<Account> {
    const { token, password, name } = parse(acceptance, body);
    await this.attempts.limit(ip, undefined, () => this.links.holderOf(token));
    const hash = await hashPassword(password);
    return this.database.transaction(async () => {
      const holder = await this.links.holderOf(token);
      await this.links.cancelFor(holder.id);
      // Policies can read the name, so one that an admin gave stays.
      await this.database.query(
        `UPDATE users SET password_hash = $2, name = coalesce(name, $3), sso_issuer = NULL, sso_subject = NULL,
           sign_in_due_at = NULL, assigned_groups = groups, provider_groups = '{}' WHERE id = $1`,
        [holder.id, hash, name],
      );
      await this.accounts.handOver(holder);
      await this.accounts.signedIn(holder, holder.purpose);
      return holder;
    });
  }

  async change(
    actor: Actor,
    ip: string,
    given: { currentPassword: string; newPassword: string },
  ): Promise<void> {
    const input = parse(z.object({ currentPassword: password, newPassword }), given);
    const { id, email } = actor.member!;
    const current = (await this.holder('u.id = $1', [id]))?.passwordHash;
    if (!current) throw new GangwayError('conflict', 'You do not sign in with a password.');
    await this.attempts.limit(ip, id, async () => {
      if (await verifyPassword(input.currentPassword, current)) return;
      throw new GangwayError('invalid_request', 'Your current password is wrong.');
    });
    const hash = await hashPassword(input.newPassword);
    await this.database.transaction(async () => {
      const changed = await this.database.query(
        'UPDATE users SET password_hash = $3 WHERE id = $1 AND password_hash = $2 RETURNING id',
        [id, current, hash],
      );
      if (!changed.length)
        throw new GangwayError('conflict', 'Your password has just been changed elsewhere.');
      await this.links.cancelFor(id);
      await this.audit.admin(actor, { action: 'person.change_password', target: email });
    });
  }

  private async holder(where: string, values: string[]): Promise<Holder | undefined> {
    const [holder] = await this.database.query<Holder>(
      `SELECT u.id, u.org_id, u.email, u.password_hash, u.suspended_at
       FROM users u JOIN organisations o ON o.id = u.org_id WHERE u.kind = 'member' AND ${where}`,
      values,
    );
    return holder;
  }
}
