import { Injectable } from '@nestjs/common';
import type { AuditAction } from '#contracts';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { Events, Topic } from '../../platform/events/events.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { Sessions } from '../credentials/sessions.ts';
import { isUuid } from '../organisations/names.ts';
import { ownerRemoving, ownerSuspended } from '../organisations/owner-removing.ts';
import { LastAdmin } from './last-admin.ts';
import { RemovalStore } from './removal.store.ts';
import { SignInLinkStore } from './sign-in-link.store.ts';
import { UserEntity } from './user.entity.ts';
import { noSuchPerson, UserStore } from './user.store.ts';

/** A person's suspension is about to be lifted. */
export const personResuming = new Topic<UserEntity>('person resuming');

/** Suspends and removes people, members and embedded users alike. */
@Injectable()
export class Departures {
  constructor(
    private readonly changes: Changes,
    private readonly audit: AuditLog,
    private readonly events: Events,
    private readonly users: UserStore,
    private readonly removals: RemovalStore,
    private readonly lastAdmin: LastAdmin,
    private readonly sessions: Sessions,
    private readonly links: SignInLinkStore,
  ) {}

  suspend(actor: Actor, id: string, suspendedAt = new Date()): Promise<void> {
    return this.change(actor, id, 'person.suspend', async (user) => {
      await this.users.update({ id }, { suspendedAt });
      await this.events.emit(ownerSuspended, { userId: id });
      await this.sessions.endAll(user);
      await this.links.cancelIssuedBy(id);
    });
  }

  resume(actor: Actor, id: string): Promise<void> {
    return this.change(actor, id, 'person.resume', async (user) => {
      await this.events.emit(personResuming, user);
      await this.users.update({ id }, { suspendedAt: null });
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
      await this.events.emit(ownerRemoving, { userId: id });
      await this.users.delete([id]);
      if (user.kind === 'member') await this.removals.add(user);
    });
  }

  private change(
    actor: Actor,
    id: string,
    action: AuditAction,
    work: (user: UserEntity) => Promise<void>,
  ): Promise<void> {
    const { orgId } = actor;
    return this.lastAdmin.keep(orgId, async () => {
      const user = isUuid(id) && (await this.users.findBy({ id, orgId }));
      if (!user) throw noSuchPerson();
      await work(user);
      const target = user.email ?? user.externalUserId ?? id;
      await this.audit.admin(actor, { action, target, projectId: user.projectId ?? undefined });
      await this.changes.record({ type: 'user', orgId, userId: user.id });
    });
  }
}
