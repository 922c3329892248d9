import { randomUUID } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { In, Not } from 'typeorm';
import { canonicalJson, type GrantSummary } from '#contracts';
import type { Tokens } from '#mcp/oauth';
import { ownerRemoving, type RemovedOwner } from '../../identity/organisations/owner-removing.ts';
import { memberHandedOver } from '../../identity/sign-in/member-handed-over.ts';
import { Database } from '../../platform/database/database.ts';
import { Events } from '../../platform/events/events.ts';
import { type ProjectEdit, ResourceWriter } from '../../projects/edits/resource-writer.ts';
import type { ProjectState, StoredConnector } from '../../projects/resources/project-state.ts';
import { Projects } from '../../projects/resources/projects.ts';
import {
  bindingChanged,
  editedConnectors,
  isBound,
  knownBindingOf,
  type Target,
  targetById,
  usesOAuth,
} from '../targets/target.ts';
import { GrantEntity } from './grant.entity.ts';
import { GrantStore } from './grant.store.ts';
import { RegistrationEntity } from './registration.entity.ts';
import { Revocations } from './revocations.ts';
import { timesOf } from './schedule.ts';

/** With no user, the grant is the connector's own. */
export interface GrantEvent {
  project: ProjectState;
  connector: StoredConnector;
  userId: string | null;
  /** Whether it is known to be for the account of the grant before it. */
  sameAccount: boolean;
}

export interface NewGrant {
  registrationId: string;
  tokens: Tokens;
  requestedScopes: string[];
  account?: string;
  connectedBy: string;
}

export function summaryOf(grant: GrantEntity): GrantSummary {
  const lapses = grant.tokens && !grant.renewable;
  return {
    state: grant.state,
    account: grant.account ?? undefined,
    scopes: grant.scopes,
    connectedAt: grant.connectedAt.toISOString(),
    lapsesAt: lapses ? grant.usableUntil?.toISOString() : undefined,
  };
}

/** A name is the same in each of a person's workspaces, so it counts only if the grant needed consent. */
function mends(previous: GrantEntity, account: string | null): boolean {
  const neededConsent = previous.state === 'needs_reconnect' || previous.wantedScopes.length > 0;
  return neededConsent && account !== null && previous.account === account;
}

/** How grants begin and end. */
@Injectable()
export class Grants implements OnModuleInit {
  private readonly hooks: ((event: GrantEvent) => Promise<void>)[] = [];

  constructor(
    private readonly database: Database,
    private readonly projects: Projects,
    private readonly writer: ResourceWriter,
    private readonly store: GrantStore,
    private readonly revocations: Revocations,
    private readonly events: Events,
  ) {}

  onModuleInit(): void {
    this.events.on(ownerRemoving, (owner) => this.revokeAll(owner));
    this.events.on(memberHandedOver, async (owner) => {
      await this.revokeAll(owner);
      await this.database.repository(GrantEntity).delete(owner);
    });
    this.writer.onEdit((edit) => this.endUnbound(edit));
    this.writer.onEdit((edit) => this.retryFailing(edit));
    this.writer.beforeRemoval(async (before, ids) => {
      const grants = await this.database.repository(GrantEntity).findBy({ connectorId: In(ids) });
      await this.revocations.afterCommit(before, grants);
    });
  }

  /** Runs inside the transaction that stores a consent's grant. */
  onConnecting(hook: (event: GrantEvent) => Promise<void>): void {
    this.hooks.push(hook);
  }

  /** Called on the node that took the consent, after it has committed. */
  onConnected(listener: (event: GrantEvent) => unknown): void {
    this.onConnecting(async (event) => this.database.afterCommit(() => void listener(event)));
  }

  /** A user's own grants, by connector id. */
  async summaries(project: ProjectState, userId: string): Promise<Map<string, GrantSummary>> {
    const grants = await this.database.prepared<GrantEntity>(
      'SELECT * FROM grants WHERE user_id = $1 AND project_id = $2',
      [userId, project.id],
    );
    const own = grants.filter(
      ({ connectorId }) => targetById(project, connectorId)?.connector.spec.auth === 'oauth',
    );
    return new Map(own.map((grant) => [grant.connectorId, summaryOf(grant)]));
  }

  /**
   * Stores a consent's grant in place of any earlier one, in the open transaction. Says whether
   * calls may now act as another account than before.
   */
  async connect(
    target: Target,
    userId: string | null,
    given: NewGrant,
  ): Promise<{ switched: boolean }> {
    const { project, connector } = target;
    const { registrationId, tokens, requestedScopes, connectedBy, account = null } = given;
    // The lock orders this against an edit that ends the registration, and against another consent.
    const live = await this.database.query(
      `SELECT FROM registrations WHERE id = $1 AND status <> 'ended' FOR NO KEY UPDATE`,
      [registrationId],
    );
    if (live.length === 0) throw bindingChanged();

    const previous = await this.remove(target, userId);
    const row = { id: randomUUID(), orgId: project.orgId, projectId: project.id, userId };
    const renewable = tokens.refreshToken !== undefined;
    await this.database.repository(GrantEntity).insert({
      ...row,
      ...timesOf(tokens, renewable, new Date()),
      connectorId: connector.id,
      holderId: userId ?? connector.id,
      registrationId,
      state: 'connected',
      tokens: this.store.seal(row, tokens),
      renewable,
      account,
      connectedBy,
      scopes: tokens.scopes ?? requestedScopes,
      requestedScopes,
    });
    if (!previous) await this.store.announce(row);
    // For one account, revoking the old tokens can revoke the new ones with them.
    if (account && previous?.account && previous.account !== account) {
      await this.revocations.afterCommit(project, [previous]);
    }
    const sameAccount = previous !== undefined && mends(previous, account);
    for (const hook of this.hooks) await hook({ project, connector, userId, sameAccount });
    return { switched: previous !== undefined && !sameAccount };
  }

  /** Deletes a grant, and gives it as it was at that moment. */
  remove({ connector }: Target, userId: string | null): Promise<GrantEntity | undefined> {
    return this.database.transaction(async () => {
      const [grant] = await this.database.query<GrantEntity>(
        'DELETE FROM grants WHERE connector_id = $1 AND holder_id = $2 RETURNING *',
        [connector.id, userId ?? connector.id],
      );
      if (grant) await this.store.announce(grant);
      return grant;
    });
  }

  /** Call it in the transaction that deletes the owner of these grants, before the deletion. */
  private async revokeAll(owner: RemovedOwner): Promise<void> {
    const grants = await this.database.repository(GrantEntity).findBy(owner);
    for (const [id, ofProject] of Map.groupBy(grants, ({ projectId }) => projectId)) {
      const project = await this.projects.state({ id, orgId: ofProject[0]!.orgId });
      await this.revocations.afterCommit(project, ofProject);
    }
  }

  private async endUnbound({ before, after }: ProjectEdit): Promise<void> {
    for (const connector of after.connectors.values()) {
      const earlier = targetById(before, connector.id);
      const binding = knownBindingOf({ project: after, connector });
      if (!earlier || !binding) continue;
      if (canonicalJson(binding) === canonicalJson(knownBindingOf(earlier))) continue;
      const registrations = await this.database
        .repository(RegistrationEntity)
        .findBy({ connectorId: connector.id, status: Not('ended') });
      const ids = registrations.filter((one) => !isBound(one, binding)).map(({ id }) => id);
      const grants = await this.database
        .repository(GrantEntity)
        .findBy({ registrationId: In(ids) });
      await this.revocations.afterCommit(before, grants);
      await this.store.endRegistrations(after, ids);
    }
  }

  /** The edit may have mended a client secret, and the admin should not wait out a back-off. */
  private async retryFailing({ before, after }: ProjectEdit): Promise<void> {
    const edited = editedConnectors(before, after).filter(usesOAuth);
    if (edited.length === 0) return;
    await this.database.query(
      `UPDATE grants SET retry_at = NULL, sweep_at = now()
       WHERE connector_id = ANY($1) AND retry_at IS NOT NULL`,
      [edited.map(({ id }) => id)],
    );
  }
}
