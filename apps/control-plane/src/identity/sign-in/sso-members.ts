import { Injectable } from '@nestjs/common';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { OrganisationStore } from '../organisations/organisation.store.ts';
import { type MemberRef, MemberStore, type SsoIdentity } from '../people/member.store.ts';
import { RemovalStore } from '../people/removal.store.ts';
import { SignInLinkStore } from '../people/sign-in-link.store.ts';
import { UserEntity } from '../people/user.entity.ts';
import { UserStore } from '../people/user.store.ts';
import { SsoRefusal } from './identity-provider.ts';
import type { SsoProviderEntity } from './sign-in.entity.ts';
import { SignIns } from './sign-ins.ts';

/** Finds or makes the member that an identity provider has vouched for. */
@Injectable()
export class SsoMembers {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly signIns: SignIns,
    private readonly links: SignInLinkStore,
    private readonly organisations: OrganisationStore,
    private readonly users: UserStore,
    private readonly members: MemberStore,
    private readonly removals: RemovalStore,
  ) {}

  /** Fails as `admit` would for who this is, and changes nothing. Gives their row, if they have one. */
  async check(
    { orgId, domains }: SsoProviderEntity,
    identity: SsoIdentity,
  ): Promise<UserEntity | null> {
    const user = await this.find(orgId, identity);
    if (user?.suspendedAt) throw new SsoRefusal('suspended');
    if (user) return user;
    const removed = await this.removals.has(orgId, identity);
    if (removed || !domains.some((domain) => identity.email.endsWith(`@${domain}`)))
      throw new SsoRefusal('not_invited');
    return null;
  }

  /**
   * `signedInAs` is the member whose session this browser holds already, if any. `warned` says that
   * they have been told that this ends their password.
   */
  admit(
    provider: SsoProviderEntity,
    identity: SsoIdentity,
    { signedInAs, warned }: { signedInAs?: string; warned: boolean },
  ): Promise<MemberRef> {
    const { orgId } = provider;
    const { email, issuer } = identity;
    return this.database.transaction(async () => {
      // As removals take this lock too, none can come between the checks and the write.
      await this.organisations.lock(orgId);
      const known = await this.check(provider, identity);
      // An admin's password may be the organisation's only way back in.
      if (
        known?.orgAdmin &&
        !warned &&
        (await this.members.passwordOf({ id: known.id }))?.passwordHash
      ) {
        throw new SsoRefusal('ends_password');
      }
      const user = known ?? (await this.create(orgId, identity));

      const member = { id: user.id, orgId, email };
      if (user.ssoIssuer !== issuer) {
        if (signedInAs !== user.id) await this.signIns.handOver(member);
        await this.links.cancelFor(user.id);
      }
      await this.members.setSsoIdentity(user.id, identity, provider.signInHours);
      await this.signIns.signedIn(member, 'sso');
      await this.changes.record({ type: 'user', orgId, userId: user.id });
      return member;
    });
  }

  /** The subject names a person. An address can change, and can pass to someone else. */
  private async find(
    orgId: string,
    { email, issuer, subject }: SsoIdentity,
  ): Promise<UserEntity | null> {
    const bySubject = await this.users.findBy({ orgId, ssoIssuer: issuer, ssoSubject: subject });
    const byAddress = await this.users.findBy({ orgId, kind: 'member', email });
    if (
      byAddress &&
      byAddress.id !== bySubject?.id &&
      (bySubject || byAddress.ssoIssuer === issuer)
    ) {
      throw new SsoRefusal('address_taken');
    }
    return bySubject ?? byAddress;
  }

  private async create(
    orgId: string,
    { email, issuer, subject }: SsoIdentity,
  ): Promise<Pick<UserEntity, 'id' | 'ssoIssuer'>> {
    const user = { orgId, email, ssoIssuer: issuer, ssoSubject: subject };
    return { ...user, id: await this.users.save({ ...user, kind: 'member' }) };
  }
}
