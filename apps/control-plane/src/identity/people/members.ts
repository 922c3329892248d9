import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { type AuditAction, GangwayError } from '#contracts';
import { parse } from '#server';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { Events, Topic } from '../../platform/events/events.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { emailAddress } from '../organisations/names.ts';
import { ProjectStore } from '../organisations/project.store.ts';
import { LastAdmin } from './last-admin.ts';
import { MemberStore } from './member.store.ts';
import type { OneTimeLink, Person, PersonInput } from './people.types.ts';
import { personInput, type PersonValues } from './person-input.ts';
import { RemovalStore } from './removal.store.ts';
import { SignInLinkStore } from './sign-in-link.store.ts';
import { SsoRequirementStore } from './sso-requirement.store.ts';

export interface PersonWithLink {
  person: Person;
  link: OneTimeLink;
}

export type Invitation = PersonWithLink & { actor: Actor };

/** An admin has invited someone. An operator's command only prints its link. */
export const personInvited = new Topic<Invitation>('person invited');

/** Invites members, and sets their roles, groups and attributes. */
@Injectable()
export class Members {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly audit: AuditLog,
    private readonly store: MemberStore,
    private readonly removals: RemovalStore,
    private readonly projects: ProjectStore,
    private readonly lastAdmin: LastAdmin,
    private readonly links: SignInLinkStore,
    private readonly requirements: SsoRequirementStore,
    private readonly events: Events,
  ) {}

  /**
   * Inviting someone again, before they have signed in, replaces their link. It takes no group or
   * attribute away, as rules may restrict by them.
   */
  invite(actor: Actor, address: string, input: PersonInput): Promise<PersonWithLink> {
    const { email } = parse(z.object({ email: emailAddress }), { email: address });
    const values = parse(personInput, input);
    const { orgId } = actor;
    return this.lastAdmin.keep(orgId, async () => {
      const user = await this.store.invite(orgId, email);
      if (!user) {
        throw new GangwayError(
          'conflict',
          `email: ${email} is a member already. If they cannot sign in, make them a password reset link.`,
        );
      }
      await this.removals.delete(orgId, email);
      const merged = parse(personInput, {
        ...values,
        groups: values.groups && [...new Set([...user.groups, ...values.groups])],
        attributes: values.attributes && { ...user.attributes, ...values.attributes },
      });
      const person = await this.apply(actor, user.id, merged, 'person.invite');
      const link = await this.links.issue(actor, person);
      if (actor.member ?? actor.token)
        await this.events.emit(personInvited, { actor, person, link });
      return { person: await this.store.get(orgId, person.id), link };
    });
  }

  update(actor: Actor, id: string, input: PersonInput): Promise<Person> {
    const values = parse(personInput, input);
    return this.lastAdmin.keep(actor.orgId, async () => {
      const person = await this.store.get(actor.orgId, id);
      return this.apply(actor, person.id, values, 'person.update');
    });
  }

  resetLink(actor: Actor, id: string): Promise<PersonWithLink> {
    return this.database.transaction(async () => {
      const person = await this.store.get(actor.orgId, id);
      await this.requirements.refusePasswords(actor.orgId);
      await this.audit.admin(actor, { action: 'person.reset_link', target: person.email });
      return { person, link: await this.links.issue(actor, person) };
    });
  }

  private async apply(
    actor: Actor,
    userId: string,
    values: PersonValues,
    action: AuditAction,
  ): Promise<Person> {
    const { orgId } = actor;
    await this.store.update(orgId, userId, values);
    if (values.adminOf) await this.projects.setAdminOf(orgId, userId, values.adminOf);
    if (values.orgAdmin === false) await this.links.cancelIssuedBy(userId);

    const person = await this.store.get(orgId, userId);
    await this.audit.admin(actor, { action, target: person.email, detail: values });
    await this.changes.record({ type: 'user', orgId, userId });
    return person;
  }
}
