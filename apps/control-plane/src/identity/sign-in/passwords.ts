import { Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { GangwayError, minPasswordLength, ssoFailures } from '#contracts';
import { hashPassword, verifyPassword } from '#crypto';
import { FairPool, parse } from '#server';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { Sessions } from '../credentials/sessions.ts';
import { Database } from '../../platform/database/database.ts';
import { releaseFromProvider } from '../people/provider-groups.ts';
import { emailAddress, label, slug } from '../organisations/names.ts';
import { type Account, Accounts } from './accounts.ts';
import { Attempts } from './sign-in-throttle.ts';
import { SignInLinks } from '../people/sign-in-links.ts';

const sessionMs = 14 * 24 * 3600 * 1000;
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

type Holder = Account & {
  passwordHash: string | null;
  suspendedAt: Date | null;
  lapsed: boolean | null;
};

/** Hashes run on Node's four pooled threads, which the signing of every token needs too. */
const hashing = new FairPool({ size: 2, queue: 1000 });

function inTurn<Result>(address: string, hash: () => Promise<Result>): Promise<Result> {
  return hashing.run([address], hash);
}

function wrongCredentials(): GangwayError {
  return new GangwayError(
    'unauthenticated',
    'The organisation, e-mail address or password is wrong. An admin can give you a link to reset your password.',
  );
}

@Injectable()
export class Passwords {
  constructor(
    private readonly database: Database,
    private readonly audit: AuditLog,
    private readonly accounts: Accounts,
    private readonly attempts: Attempts,
    private readonly links: SignInLinks,
    private readonly sessions: Sessions,
  ) {}

  async signIn({ ip, body }: FastifyRequest, reply: FastifyReply): Promise<void> {
    const { organisation, email, password } = parse(credentials, body);
    const holder = await this.attempts.limit(ip, `${organisation} ${email}`, async () => {
      const found = await this.holder('o.slug = $1 AND email = $2', [organisation, email]);
      if ((await inTurn(ip, () => verifyPassword(password, found?.passwordHash))) && found)
        return found;
      throw wrongCredentials();
    });
    await this.database.transaction(async () => {
      // Checking takes long enough for a reset to come between, which this session must not outlive.
      const current = await this.holder('u.id = $1 FOR NO KEY UPDATE OF u', [holder.id]);
      if (current?.passwordHash !== holder.passwordHash) throw wrongCredentials();
      if (current.suspendedAt) throw new GangwayError('forbidden', ssoFailures.suspended);
      if (current.lapsed) {
        throw new GangwayError(
          'forbidden',
          'Your groups come from your identity provider, which has to confirm them. Continue with single sign-on, or ask an admin to assign them to you here.',
        );
      }
      await this.accounts.signedIn(holder, 'password');
      await this.sessions.start(reply, holder, sessionMs);
    });
  }

  /** Spends an invitation or a reset link. The groups from single sign-on stay the provider's. */
  async acceptLink({ ip, body }: FastifyRequest, reply: FastifyReply): Promise<void> {
    const { token, password, name } = parse(acceptance, body);
    await this.attempts.limit(ip, undefined, () => this.links.holderOf(token));
    const hash = await inTurn(ip, () => hashPassword(password));
    await this.database.transaction(async () => {
      const holder = await this.links.holderOf(token);
      await this.links.cancelFor(holder.id);
      // Policies can read the name, so one that an admin gave stays.
      await this.database.query(
        `UPDATE users SET password_hash = $2, name = coalesce(name, $3), sso_issuer = NULL, sso_subject = NULL,
           sign_in_due_at = now() + interval '1 hour' * coalesce(
             (SELECT sign_in_hours FROM sso_providers WHERE org_id = users.org_id), 0) WHERE id = $1`,
        [holder.id, hash, name],
      );
      await releaseFromProvider(this.database, holder.orgId);
      await this.accounts.handOver(holder);
      await this.accounts.signedIn(holder, holder.purpose);
      await this.sessions.start(reply, holder, sessionMs);
    });
  }

  async change(
    actor: Actor,
    request: FastifyRequest,
    given: { currentPassword: string; newPassword: string },
  ): Promise<void> {
    const input = parse(z.object({ currentPassword: password, newPassword }), given);
    const { id, email } = actor.member!;
    const current = (await this.holder('u.id = $1', [id]))?.passwordHash;
    if (!current) throw new GangwayError('conflict', 'You do not sign in with a password.');
    await this.attempts.limit(request.ip, id, async () => {
      if (await inTurn(request.ip, () => verifyPassword(input.currentPassword, current))) return;
      throw new GangwayError('invalid_request', 'Your current password is wrong.');
    });
    const hash = await inTurn(request.ip, () => hashPassword(input.newPassword));
    await this.database.transaction(async () => {
      const changed = await this.database.query(
        'UPDATE users SET password_hash = $3 WHERE id = $1 AND password_hash = $2 RETURNING id',
        [id, current, hash],
      );
      if (!changed.length)
        throw new GangwayError('conflict', 'Your password has just been changed elsewhere.');
      await this.links.cancelFor(id);
      await this.sessions.endAll({ id, orgId: actor.orgId }, actor.sessionId);
      await this.audit.admin(actor, { action: 'person.change_password', target: email });
    });
  }

  private async holder(where: string, values: string[]): Promise<Holder | undefined> {
    const [holder] = await this.database.query<Holder>(
      `SELECT u.id, u.org_id, u.email, u.password_hash, u.suspended_at, u.sign_in_due_at <= now() AS lapsed
       FROM users u JOIN organisations o ON o.id = u.org_id WHERE u.kind = 'member' AND ${where}`,
      values,
    );
    return holder;
  }
}
