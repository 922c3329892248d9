import { Injectable } from '@nestjs/common';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import { Events } from '../../platform/events/events.ts';
import { Actor } from '../../platform/permissions/actor.ts';
import { ApiTokenStore } from '../api-tokens/api-token.store.ts';
import { Sessions } from '../credentials/sessions.ts';
import type { MemberRef } from '../people/member.store.ts';
import { UserStore } from '../people/user.store.ts';
import { memberHandedOver } from './member-handed-over.ts';

/** What happens to a member at a sign-in, by any method. */
@Injectable()
export class SignIns {
  constructor(
    private readonly users: UserStore,
    private readonly tokens: ApiTokenStore,
    private readonly audit: AuditLog,
    private readonly events: Events,
    private readonly sessions: Sessions,
  ) {}

  async signedIn(
    member: MemberRef,
    method: 'password' | 'invitation' | 'password_reset' | 'sso',
  ): Promise<void> {
    await this.users.update({ id: member.id }, { invited: false, signedInAt: new Date() });
    const { id, orgId, email } = member;
    const actor = new Actor(
      orgId,
      { id, email, name: null, orgAdmin: false, aiAccess: false, adminOf: [] },
      undefined,
    );
    await this.audit.admin(actor, { action: 'person.sign_in', target: email, detail: { method } });
  }

  /**
   * Ends a member's sessions, tokens and grants. An admin can reset a password or choose the
   * identity provider, and must not get at another person's grants in that way.
   */
  async handOver(member: MemberRef): Promise<void> {
    const userId = member.id;
    await this.sessions.endAll(member);
    await this.tokens.delete({ userId });
    await this.events.emit(memberHandedOver, { userId });
  }
}
