import { Inject, Injectable } from '@nestjs/common';
import { type AuditAction, GangwayError } from '#contracts';
import { newToken } from '#crypto';
import { type Settings, SETTINGS } from '#server';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { Actor } from '../../platform/permissions/actor.ts';
import { OrganisationStore } from '../organisations/organisation.store.ts';
import { MemberStore } from '../people/member.store.ts';
import { Members } from '../people/members.ts';
import type { OneTimeLink } from '../people/people.types.ts';
import { SsoRequirementStore } from '../people/sso-requirement.store.ts';
import { UserStore } from '../people/user.store.ts';
import { SsoProviderStore } from './sso-provider.store.ts';

/** Shuts passwords out of an organisation, and lets them back in. */
@Injectable()
export class SsoRequirements {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly audit: AuditLog,
    private readonly store: SsoRequirementStore,
    private readonly providers: SsoProviderStore,
    private readonly organisations: OrganisationStore,
    private readonly users: UserStore,
    private readonly memberStore: MemberStore,
    private readonly members: Members,
  ) {}

  /** Gives the recovery link, in place of any earlier one. No password is deleted: they lapse. */
  impose(actor: Actor): Promise<string> {
    const { orgId, member } = actor;
    return this.database.transaction(async () => {
      await this.organisations.lock(orgId);
      const provider = await this.providers.forSlug((await this.organisations.get(orgId)).slug);
      const admin = member && (await this.users.findBy({ id: member.id }));
      if (!provider || admin?.ssoIssuer !== provider.issuer) {
        throw new GangwayError(
          'conflict',
          'First sign in with single sign-on yourself, which shows that an admin can still get in.',
        );
      }
      const token = newToken();
      await this.store.save(orgId, admin.id, token);
      await this.memberStore.lapsePasswords(orgId);
      await this.record(actor, 'sso.require');
      return `${this.settings.public_url}/sign-in#recover=${token}`;
    });
  }

  lift(actor: Actor): Promise<void> {
    return this.database.transaction(async () => {
      await this.organisations.lock(actor.orgId);
      if (!(await this.store.delete(actor.orgId))) return;
      await this.memberStore.adoptProviderGroups(actor.orgId);
      await this.record(actor, 'sso.allow_passwords');
    });
  }

  /** Spends a recovery link: passwords work again, and its holder gets a link to choose one. */
  recover(token: string): Promise<OneTimeLink> {
    return this.database.transaction(async () => {
      await this.organisations.lock((await this.store.holderOf(token)).orgId);
      // Read again under the lock, so that only one request spends it.
      const { id, orgId, email } = await this.store.holderOf(token);
      const holder = { id, email, name: null, orgAdmin: true, aiAccess: false, adminOf: [] };
      const actor = new Actor(orgId, holder, undefined);
      await this.audit.admin(actor, { action: 'sso.recover', target: email });
      await this.lift(actor);
      return (await this.members.resetLink(actor, id)).link;
    });
  }

  private async record(actor: Actor, action: AuditAction): Promise<void> {
    await this.audit.admin(actor, { action, target: 'single sign-on' });
    await this.changes.record({ type: 'organisation', orgId: actor.orgId });
  }
}
