import { Injectable, type OnModuleInit } from '@nestjs/common';
import { GangwayError } from '#contracts';
import { Lifecycle } from '#server';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import { storable } from '../../platform/database/storable.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { MemberStore, type SsoIdentity } from '../people/member.store.ts';
import { reasonOf } from './identity-provider.ts';
import type { SsoTrialEntity } from './sign-in.entity.ts';
import type { SsoProviderInput, SsoTestOutcome } from './sign-in.types.ts';
import { SsoMembers } from './sso-members.ts';
import { SsoProviders } from './sso-providers.ts';
import { SsoTrialStore } from './sso-trial.store.ts';

/** A real round trip with settings that are not in force. It writes to nothing but its own row. */
@Injectable()
export class SsoTrials implements OnModuleInit {
  constructor(
    private readonly lifecycle: Lifecycle,
    private readonly audit: AuditLog,
    private readonly store: SsoTrialStore,
    private readonly providers: SsoProviders,
    private readonly ssoMembers: SsoMembers,
    private readonly members: MemberStore,
  ) {}

  onModuleInit(): void {
    this.lifecycle.every('sweep single sign-on tests', 600_000, () => this.store.deleteExpired());
  }

  /** Gives the URL for the admin to open. */
  async begin(actor: Actor, input: SsoProviderInput): Promise<string> {
    if (!actor.member)
      throw new GangwayError('conflict', 'A test needs an admin who can sign in with a browser.');
    const { provider, signInUrl } = await this.providers.vet(actor, input);
    await this.store.save({ ...provider, userId: actor.member.id });
    await this.audit.admin(actor, { action: 'sso.test', target: provider.issuer });
    return `${signInUrl}?mode=test`;
  }

  async finish(trial: SsoTrialEntity, identify: () => Promise<SsoIdentity>): Promise<void> {
    const outcome: SsoTestOutcome = { groups: [], newMember: false, orgAdmin: false };
    try {
      const identity = await identify();
      const { email, name, groups } = identity;
      Object.assign(outcome, { email, name, groups });
      const user = await this.ssoMembers.check(trial, identity);
      const person = user && (await this.members.get(trial.orgId, user.id));
      // A sign-in replaces the provider's groups, and leaves those from elsewhere.
      const kept = person ? [...person.assignedGroups, ...person.directoryGroups] : [];
      outcome.groups = [...new Set([...groups, ...kept])].sort();
      outcome.newMember = !person;
      outcome.orgAdmin = person?.orgAdmin ?? false;
    } catch (error) {
      outcome.failure = storable(reasonOf(error).slice(0, 500));
    }
    await this.store.settle(trial.id, outcome);
  }
}
