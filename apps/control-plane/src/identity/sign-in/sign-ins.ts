import { Injectable } from '@nestjs/common';
import { GangwayError } from '#contracts';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import { Events } from '../../platform/events/events.ts';
import { Actor } from '../../platform/permissions/actor.ts';
import { ApiTokenStore } from '../api-tokens/api-token.store.ts';
import { Sessions } from '../credentials/sessions.ts';
import { OrganisationStore } from '../organisations/organisation.store.ts';
import type { MemberRef } from '../people/member.store.ts';
import { UserStore } from '../people/user.store.ts';
import { memberHandedOver } from './member-handed-over.ts';

interface Attempt {
  /** Its slug, as it was typed. */
  organisation: string;
  email?: string;
  method: 'password' | 'sso';
  ip: string;
}

/** What happens to a member at a sign-in, by any method. */
@Injectable()
export class SignIns {
  constructor(
    private readonly organisations: OrganisationStore,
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

  /** Attempts past the limit are left out, or anyone could fill an organisation's log. */
  async failed({ organisation, email, ...detail }: Attempt, error: unknown): Promise<void> {
    if (!(error instanceof GangwayError) || error.code === 'rate_limited') return;
    const orgId = await this.organisations.idOf(organisation);
    if (!orgId) return;
    await this.audit.notice({
      ...{ orgId, action: 'person.sign_in_failed', target: email ?? detail.method },
      outcome: error.code,
      detail: { ...detail, reason: error.message },
    });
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
