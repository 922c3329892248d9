import { Injectable } from '@nestjs/common';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { Sessions } from '../credentials/sessions.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { Grants } from '../../connections/grants/grants.ts';
import { SignInLinks } from './sign-in-links.ts';
import { isUuid } from '../organisations/names.ts';
import { UserEntity } from './user.entity.ts';
import { noSuchPerson } from './directory.ts';
import { keepingAnAdmin } from './last-admin.ts';
import { RemovalEntity } from './removal.entity.ts';

/** Suspends and removes people, members and embedded users alike. */
@Injectable()
export class Departures {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly audit: AuditLog,
    private readonly grants: Grants,
    private readonly sessions: Sessions,
    private readonly links: SignInLinks,
  ) {}

  setSuspended(actor: Actor, id: string, suspended: boolean): Promise<void> {
    return this.change(actor, id, suspended ? 'person.suspend' : 'person.resume', async (user) => {
      await this.database
        .repository(UserEntity)
        .update({ id }, { suspendedAt: suspended ? new Date() : null });
      if (!suspended) return;
      await this.sessions.endAll(user);
      await this.links.cancelIssuedBy(id);
    });
  }

  /**
   * Their sessions, tokens, links, runs, conversations and memories go with their row. A shared
   * grant that they connected stays, and shows that its person is gone.
   */
  async remove(actor: Actor, id: string): Promise<void> {
    // Their last calls are filed while their name is still known.
    await this.audit.catchUp();
    await this.change(actor, id, 'person.remove', async (user) => {
      const { orgId, kind, email, ssoIssuer, ssoSubject } = user;
      await this.grants.revokeAll({ userId: id });
      await this.database.repository(UserEntity).delete({ id });
      if (kind !== 'member') return;
      await this.database
        .repository(RemovalEntity)
        .upsert({ orgId, email: email!, ssoIssuer, ssoSubject }, ['orgId', 'email']);
    });
  }

  private change(
    actor: Actor,
    id: string,
    action: string,
    work: (user: UserEntity) => Promise<void>,
  ): Promise<void> {
    const { orgId } = actor;
    return keepingAnAdmin(this.database, orgId, async () => {
      const user =
        isUuid(id) && (await this.database.repository(UserEntity).findOneBy({ id, orgId }));
      if (!user) throw noSuchPerson();
      await work(user);
      const target = user.email ?? user.externalUserId ?? id;
      await this.audit.admin(actor, { action, target, projectId: user.projectId ?? undefined });
      await this.changes.record({ type: 'user', orgId, userId: user.id });
    });
  }
}
