import { Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { GangwayError, minPasswordLength, ssoFailures } from '#contracts';
import { hashPassword, verifyPassword } from '#crypto';
import { FairPool, parse } from '#server';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import { Database } from '../../platform/database/database.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { Sessions } from '../credentials/sessions.ts';
import { emailAddress, label, slug } from '../organisations/names.ts';
import { OrganisationStore } from '../organisations/organisation.store.ts';
import { MemberStore } from '../people/member.store.ts';
import { SignInLinkStore } from '../people/sign-in-link.store.ts';
import { SsoRequirementStore } from '../people/sso-requirement.store.ts';
import { SignInThrottle } from './sign-in-throttle.ts';
import { SignIns } from './sign-ins.ts';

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
    private readonly members: MemberStore,
    private readonly signIns: SignIns,
    private readonly throttle: SignInThrottle,
    private readonly links: SignInLinkStore,
    private readonly sessions: Sessions,
    private readonly organisations: OrganisationStore,
    private readonly requirements: SsoRequirementStore,
  ) {}

  async signIn({ ip, body }: FastifyRequest, reply: FastifyReply): Promise<void> {
    const given = parse(credentials, body);
    try {
      await this.admit(ip, given, reply);
    } catch (error) {
      const { organisation, email } = given;
      await this.signIns.failed({ organisation, email, method: 'password', ip }, error);
      throw error;
    }
  }

  private async admit(
    ip: string,
    { organisation, email, password }: z.output<typeof credentials>,
    reply: FastifyReply,
  ): Promise<void> {
    const member = await this.throttle.limit(ip, `${organisation} ${email}`, async () => {
      const found = await this.members.passwordOf({ organisation, email });
      if ((await inTurn(ip, () => verifyPassword(password, found?.passwordHash))) && found)
        return found;
      throw wrongCredentials();
    });
    await this.database.transaction(async () => {
      // Checking takes long enough for a reset to come between, which this session must not outlive.
      const current = await this.members.passwordOf({ id: member.id });
      if (current?.passwordHash !== member.passwordHash) throw wrongCredentials();
      if (current.suspendedAt) throw new GangwayError('forbidden', ssoFailures.suspended);
      await this.requirements.refusePasswords(member.orgId);
      if (current.lapsed) {
        throw new GangwayError(
          'forbidden',
          'Your groups come from your identity provider, which has to confirm them. Continue with single sign-on, or ask an admin to assign them to you here.',
        );
      }
      await this.signIns.signedIn(member, 'password');
      await this.sessions.start(reply, member, sessionMs);
    });
  }

  /** Spends an invitation or a reset link. The groups from single sign-on stay the provider's. */
  async acceptLink({ ip, body }: FastifyRequest, reply: FastifyReply): Promise<void> {
    const { token, password, name } = parse(acceptance, body);
    const { orgId } = await this.throttle.limit(ip, undefined, () => this.links.memberOf(token));
    const hash = await inTurn(ip, () => hashPassword(password));
    await this.database.transaction(async () => {
      // Requiring single sign-on takes this lock too, so no password slips in beside it.
      await this.organisations.lock(orgId);
      await this.requirements.refusePasswords(orgId);
      const member = await this.links.memberOf(token);
      await this.links.cancelFor(member.id);
      await this.members.setPassword(member, hash, name);
      await this.signIns.handOver(member);
      await this.signIns.signedIn(member, member.purpose);
      await this.sessions.start(reply, member, sessionMs);
    });
  }

  async change(
    actor: Actor,
    request: FastifyRequest,
    given: { currentPassword: string; newPassword: string },
  ): Promise<void> {
    const input = parse(z.object({ currentPassword: password, newPassword }), given);
    const { id, email } = actor.member!;
    const current = (await this.members.passwordOf({ id }))?.passwordHash;
    if (!current) throw new GangwayError('conflict', 'You do not sign in with a password.');
    await this.throttle.limit(request.ip, id, async () => {
      if (await inTurn(request.ip, () => verifyPassword(input.currentPassword, current))) return;
      throw new GangwayError('invalid_request', 'currentPassword is wrong.');
    });
    const hash = await inTurn(request.ip, () => hashPassword(input.newPassword));
    await this.database.transaction(async () => {
      if (!(await this.members.replacePassword(id, current, hash)))
        throw new GangwayError('conflict', 'Your password has just been changed elsewhere.');
      await this.links.cancelFor(id);
      await this.sessions.endAll({ id, orgId: actor.orgId }, actor.sessionId);
      await this.audit.admin(actor, { action: 'person.change_password', target: email });
    });
  }
}
