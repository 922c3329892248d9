import { Inject, Injectable } from '@nestjs/common';
import { organisationPath } from '#contracts';
import { type Settings, SETTINGS } from '#server';
import { Mailer, quoted } from '../../identity/mail/mailer.ts';
import { OrganisationStore } from '../../identity/organisations/organisation.store.ts';
import { ProjectStore } from '../../identity/organisations/project.store.ts';
import { MemberStore } from '../../identity/people/member.store.ts';
import { Events } from '../../platform/events/events.ts';
import { type ApprovalWanted, approvalWanted } from './approvals.ts';

/** Tells members that a call waits for them. Its arguments stay behind their sign-in. */
@Injectable()
export class ApprovalMails {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly mailer: Mailer,
    private readonly organisations: OrganisationStore,
    private readonly projects: ProjectStore,
    private readonly members: MemberStore,
    events: Events,
  ) {
    if (mailer.isOn) events.afterCommit(approvalWanted, (wanted) => this.send(wanted));
  }

  private async send({ orgId, projectId, card, approverIds }: ApprovalWanted): Promise<void> {
    if (approverIds.length === 0) return;
    const { slug } = await this.organisations.get(orgId);
    const [project] = await this.projects.list(orgId, projectId, 1, '');
    const caller = card.requestedBy ? quoted(card.requestedBy) : 'Someone';
    const paragraphs = [
      `${caller} wants to use ${quoted(card.title ?? card.name)} of ${quoted(card.displayName)}, and you may approve it. See the request, and decide:`,
      `${this.settings.public_url}${organisationPath(slug)}/approvals?project=${project!.slug}`,
      `It waits until ${new Date(card.expiresAt).toUTCString()}, unless someone else decides first.`,
    ];
    const subject = `A request in ${slug} waits for your approval`;
    const sending = [];
    for (const id of approverIds) {
      const to = (await this.members.find(orgId, id))?.email;
      if (to && (await this.mailer.admits(orgId, 'approval', to)))
        sending.push(this.mailer.send(orgId, { to, subject, paragraphs }));
    }
    await Promise.all(sending);
  }
}
