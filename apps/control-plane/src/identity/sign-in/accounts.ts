import { Injectable } from '@nestjs/common';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import { Actor } from '../../platform/permissions/actor.ts';
import { ApiTokenEntity } from '../api-tokens/api-token.entity.ts';
import { Sessions } from '../credentials/sessions.ts';
import { Database } from '../../platform/database/database.ts';
import { GrantEntity } from '../../connections/grants/grant.entity.ts';
import { Grants } from '../../connections/grants/grants.ts';
import { UserEntity } from '../people/user.entity.ts';

export interface Account {
  id: string;
  orgId: string;
  email: string;
}

/** What happens to an account at a sign-in, by any method. */
@Injectable()
export class Accounts {
  constructor(
    private readonly database: Database,
    private readonly audit: AuditLog,
    private readonly grants: Grants,
    private readonly sessions: Sessions,
  ) {}

  async signedIn(
    account: Account,
    method: 'password' | 'invitation' | 'password_reset' | 'sso',
  ): Promise<void> {
    await this.database
      .repository(UserEntity)
      .update({ id: account.id }, { invited: false, signedInAt: new Date() });
    const { id, orgId, email } = account;
    const actor = new Actor(
      orgId,
      { id, email, name: null, orgAdmin: false, aiAccess: false, adminOf: [] },
      undefined,
    );
    await this.audit.admin(actor, { action: 'person.sign_in', target: email, detail: { method } });
  }

  /**
   * Ends all that an account's holder had set up. An admin can reset a password or choose the
   * identity provider, and must not come by another person's grants in that way.
   */
  async handOver(account: Account): Promise<void> {
    const userId = account.id;
    await this.sessions.endAll(account);
    await this.database.repository(ApiTokenEntity).delete({ userId });
    await this.grants.revokeAll({ userId });
    await this.database.repository(GrantEntity).delete({ userId });
  }
}
