import { Injectable } from '@nestjs/common';
import { Events } from '../../platform/events/events.ts';
import { OrganisationStore } from '../organisations/organisation.store.ts';
import { type Invitation, personInvited } from '../people/members.ts';
import { SignInLinkStore } from '../people/sign-in-link.store.ts';
import { Mailer, quoted } from './mailer.ts';

/** Mails each invitation, and keeps what became of it beside its link. */
@Injectable()
export class InvitationMails {
  constructor(
    private readonly mailer: Mailer,
    private readonly links: SignInLinkStore,
    private readonly organisations: OrganisationStore,
    events: Events,
  ) {
    if (!mailer.isOn) return;
    events.on(personInvited, ({ link }) => links.setMail(link, 'sending'));
    events.afterCommit(personInvited, (invitation) => this.send(invitation));
  }

  private async send({ actor: { orgId, member }, person, link }: Invitation): Promise<void> {
    if (!(await this.mailer.admits(orgId, 'invitation', person.email)))
      return this.links.setMail(link, 'over_limit');
    const { slug, name } = await this.organisations.get(orgId);
    const sent = await this.mailer.send(orgId, {
      to: person.email,
      subject: `Join ${slug} on Gangway`,
      paragraphs: [
        `${member ? quoted(member.email) : 'An admin'} has invited you to the organisation ${quoted(name)} on Gangway. To join, open this link:`,
        link.url,
        `It works once, until ${link.expiresAt.toUTCString()}. If you did not expect this, ignore it.`,
      ],
    });
    await this.links.setMail(link, sent ? 'sent' : 'failed');
  }
}
