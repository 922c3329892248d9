import { Injectable } from '@nestjs/common';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { unionSql } from '../people/person-input.ts';
import { RemovalEntity } from '../people/removal.entity.ts';
import { UserEntity } from '../people/user.entity.ts';
import { type Account, Accounts } from './accounts.ts';
import { type Identity, SsoRefusal } from './identity-provider.ts';
import { SignInLinks } from '../people/sign-in-links.ts';
import type { SsoProviderEntity } from './sign-in.entity.ts';

/** Finds or makes the member that an identity provider has vouched for. */
@Injectable()
export class SsoMembers {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly accounts: Accounts,
    private readonly links: SignInLinks,
  ) {}

  /** `signedInAs` is the member whose session this browser holds already, if any. */
  admit(provider: SsoProviderEntity, identity: Identity, signedInAs?: string): Promise<Account> {
    const { orgId } = provider;
    const { email, issuer, subject, name, groups } = identity;
    return this.database.transaction(async () => {
      // As removals take this lock too, none can come between the checks and the write.
      await this.database.query('SELECT FROM organisations WHERE id = $1 FOR NO KEY UPDATE', [
        orgId,
      ]);
      const user = (await this.find(orgId, identity)) ?? (await this.create(provider, identity));
      if (user.suspendedAt) throw new SsoRefusal('suspended');

      const account = { id: user.id, orgId, email };
      if (user.ssoIssuer !== issuer) {
        if (signedInAs !== user.id) await this.accounts.handOver(account);
        await this.links.cancelFor(user.id);
      }
      // With a password, someone whom the provider has since turned off could still sign in.
      await this.database.query(
        `UPDATE users SET email = $2, sso_issuer = $3, sso_subject = $4, name = coalesce($5, name),
           provider_groups = $6, groups = ${unionSql('assigned_groups', '$6')}, password_hash = NULL,
           sign_in_due_at = now() + $7 * interval '1 hour' WHERE id = $1`,
        [user.id, email, issuer, subject, name, groups, provider.signInHours],
      );
      await this.accounts.signedIn(account, 'sso');
      await this.changes.record({ type: 'user', orgId, userId: user.id });
      return account;
    });
  }

  /** The subject names a person. An address can change, and can pass to someone else. */
  private async find(
    orgId: string,
    { email, issuer, subject }: Identity,
  ): Promise<UserEntity | null> {
    const users = this.database.repository(UserEntity);
    const bySubject = await users.findOneBy({ orgId, ssoIssuer: issuer, ssoSubject: subject });
    const byAddress = await users.findOneBy({ orgId, kind: 'member', email });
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
    { orgId, domains }: SsoProviderEntity,
    identity: Identity,
  ): Promise<UserEntity> {
    const { email, issuer, subject } = identity;
    const removed = await this.database.repository(RemovalEntity).existsBy([
      { orgId, email },
      { orgId, ssoIssuer: issuer, ssoSubject: subject },
    ]);
    if (removed || !domains.some((domain) => email.endsWith(`@${domain}`)))
      throw new SsoRefusal('not_invited');
    return this.database
      .repository(UserEntity)
      .save({ orgId, kind: 'member', email, ssoIssuer: issuer, ssoSubject: subject });
  }
}
