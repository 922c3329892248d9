import { Injectable } from '@nestjs/common';
import { GangwayError } from '#contracts';
import { Connections } from '../../connections/consent/connections.ts';
import { GrantStore } from '../../connections/grants/grant.store.ts';
import { ownerRemoving } from '../../identity/organisations/owner-removing.ts';
import { UserStore } from '../../identity/people/user.store.ts';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { Events } from '../../platform/events/events.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import type { ProjectRef } from '../../platform/permissions/allow.ts';
import { Projects } from '../../projects/resources/projects.ts';
import type { EmbeddedConnection } from './embedded.types.ts';

export interface HostUser {
  externalUserId: string;
  customerId?: string | null;
}

const usersAtOnce = 100;

/** What a host can do about the users that it has vouched for. */
@Injectable()
export class EmbeddedUsers {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly projects: Projects,
    private readonly events: Events,
    private readonly users: UserStore,
    private readonly grants: GrantStore,
    private readonly connections: Connections,
    private readonly auditLog: AuditLog,
  ) {}

  /** One list for each user, in the same order. */
  async connectionsOf(userIds: readonly string[]): Promise<EmbeddedConnection[][]> {
    const byUser = Map.groupBy(await this.grants.ofUsers(userIds), ({ userId }) => userId);
    return userIds.map((id) => byUser.get(id) ?? []);
  }

  /** Ends a user's grants for one connector, or for all. Gives how many there were. */
  async disconnect(
    actor: Actor,
    ref: ProjectRef,
    { customerId, externalUserId }: HostUser,
    slug?: string | null,
  ): Promise<number> {
    const project = await this.projects.state(ref);
    if (slug != null && !project.connectors.has(slug)) {
      throw new GangwayError('not_found', `There is no connector "${slug}".`);
    }
    const user = await this.users.findBy({
      projectId: project.id,
      customerId: customerId ?? '',
      externalUserId,
    });
    if (!user) return 0;
    const userId = user.id;
    // A consent that is under way is ended too, or it would bring the connection back.
    const ids = await this.grants.connectorIdsOf(userId);
    const connectors = [...project.connectors.values()].filter(
      ({ id, name }) => ids.includes(id) && name === (slug ?? name),
    );
    const outcomes = await Promise.all(
      connectors.map((connector) =>
        this.connections.disconnectAsAdmin({ actor, project, connector }, userId),
      ),
    );
    return outcomes.reduce((sum, { removed }) => sum + removed, 0);
  }

  eraseUser(
    actor: Actor,
    project: ProjectRef,
    { customerId, externalUserId }: HostUser,
  ): Promise<number> {
    return this.erase(actor, project, customerId ?? '', externalUserId);
  }

  /** Takes the customer's anonymous users too. */
  eraseCustomer(actor: Actor, project: ProjectRef, customerId: string): Promise<number> {
    return this.erase(actor, project, customerId);
  }

  /**
   * A user's grants, conversations, runs, cards and memories go with their row, and a token that
   * names a missing row is refused. Each batch commits by itself, so an erasure that is cut short
   * can be sent again.
   */
  private async erase(
    actor: Actor,
    project: ProjectRef,
    customerId: string,
    externalUserId?: string,
  ): Promise<number> {
    await this.auditLog.catchUp();
    let erased = 0;
    for (;;) {
      const count = await this.database.transaction(() =>
        this.eraseBatch(actor, project, customerId, externalUserId),
      );
      erased += count;
      if (count < usersAtOnce) return erased;
    }
  }

  private async eraseBatch(
    actor: Actor,
    { id: projectId, orgId }: ProjectRef,
    customerId: string,
    externalUserId?: string,
  ): Promise<number> {
    // The lock keeps a consent from adding a grant that would be deleted without being revoked.
    const userIds = await this.users.lockOfCustomer(
      projectId,
      customerId,
      externalUserId,
      usersAtOnce,
    );
    if (!userIds.length) return 0;
    for (const userId of userIds) await this.events.emit(ownerRemoving, { userId });
    await this.users.delete(userIds);
    await this.auditLog.admin(actor, {
      action: externalUserId ? 'embedded_user.erase' : 'customer.erase',
      target: externalUserId ?? customerId,
      projectId,
      detail: { userIds },
    });
    for (const userId of userIds) await this.changes.record({ type: 'user', orgId, userId });
    return userIds.length;
  }
}
