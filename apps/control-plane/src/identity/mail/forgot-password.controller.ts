import { Controller, HttpCode, Post, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { GangwayError } from '#contracts';
import { Lifecycle, parse } from '#server';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import { Allow } from '../../platform/permissions/allow.ts';
import { Actors } from '../credentials/actors.ts';
import { emailAddress } from '../organisations/names.ts';
import { MemberStore } from '../people/member.store.ts';
import { SignInLinkStore } from '../people/sign-in-link.store.ts';
import { typedSlug } from '../sign-in/passwords.ts';
import { SignInThrottle } from '../sign-in/sign-in-throttle.ts';
import { Mailer } from './mailer.ts';

const account = z.strictObject({ organisation: typedSlug, email: emailAddress });

@Allow('anyone')
@Controller('/v1/sign-in/forgot')
export class ForgotPasswordController {
  constructor(
    private readonly lifecycle: Lifecycle,
    private readonly audit: AuditLog,
    private readonly actors: Actors,
    private readonly throttle: SignInThrottle,
    private readonly members: MemberStore,
    private readonly links: SignInLinkStore,
    private readonly mailer: Mailer,
  ) {}

  /** It answers before it looks for the member, so not even its time says whether there is one. */
  @Post()
  @HttpCode(202)
  async ask(@Req() request: FastifyRequest): Promise<void> {
    this.actors.checkOrigin(request);
    if (!this.mailer.isOn)
      throw new GangwayError(
        'conflict',
        'This server sends no e-mail. Ask an admin for a reset link.',
      );
    const who = parse(account, request.body);
    await this.throttle.limitResets(request.ip, `${who.organisation} ${who.email}`);
    this.lifecycle.spawn('mail a reset link', () => this.send(who, request.ip));
  }

  private async send(who: z.output<typeof account>, ip: string): Promise<void> {
    const member = await this.members.passwordOf(who);
    // Whoever is due at the identity provider, as all are where it is required, must go there.
    if (!member?.passwordHash || member.suspendedAt || member.lapsed !== null) return;
    const { orgId, email } = member;
    if (!(await this.mailer.admits(orgId, 'reset', email))) return;
    const link = await this.links.issueOwn(member);
    await this.audit.notice({
      orgId,
      action: 'person.forgot_password',
      target: email,
      detail: { ip },
    });
    await this.mailer.send(orgId, {
      to: email,
      subject: `Reset your password for ${who.organisation} on Gangway`,
      paragraphs: [
        `Someone has asked to reset your password in the organisation ${who.organisation}. To choose a new one, open this link:`,
        link.url,
        'It works once, within an hour. Using it ends your sessions, personal tokens and connected accounts.',
        'If you did not ask for this, ignore it. Your password has not changed.',
      ],
    });
  }
}
