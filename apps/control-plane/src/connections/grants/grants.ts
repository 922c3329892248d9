import { randomUUID } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { authOf, canonicalJson } from '#contracts';
import { subjectOf, type Tokens } from '#mcp/oauth';
import { ownerRemoving, type RemovedOwner } from '../../identity/organisations/owner-removing.ts';
import { memberHandedOver } from '../../identity/sign-in/member-handed-over.ts';
import { Events, Topic } from '../../platform/events/events.ts';
import {
  type ProjectEdit,
  projectEdited,
  resourcesRemoving,
} from '../../projects/edits/resource-writer.ts';
import { Projects } from '../../projects/resources/projects.ts';
import type { Account } from '../targets/account.ts';
import { editedConnectors, type Target, targetById } from '../targets/target.ts';
import { bindingChanged, isBound, knownBindingOf } from './binding.ts';
import type { GrantEntity } from './grant.entity.ts';
import { GrantStore } from './grant.store.ts';
import { RegistrationStore } from './registration.store.ts';
import { Revocations } from './revocations.ts';
import { timesOf } from './schedule.ts';

export interface AccountEvent extends Target {
  account: Account;
}

/** `sameAccount`: the person is known to have signed in as the same account as before. */
export const accountConnected = new Topic<AccountEvent & { sameAccount: boolean }>(
  'account connected',
);
/** It was disconnected, or connected again as someone who may be another. */
export const accountLeft = new Topic<AccountEvent>('account left');

export interface NewGrant {
  registrationId: string;
  tokens: Tokens;
  requestedScopes: string[];
  accountName?: string;
  connectedBy: string;
}

/**
 * A matching name is not enough, since one address signs in to all of a person's workspaces. But
 * someone who was asked to reconnect, and comes back with the same name, did not set out to switch.
 */
function isSameAccount(previous: GrantEntity, name: string | null): boolean {
  const neededConsent = previous.state === 'needs_reconnect' || previous.wantedScopes.length > 0;
  return neededConsent && name !== null && previous.account === name;
}

/** How grants begin and end. */
@Injectable()
export class Grants implements OnModuleInit {
  constructor(
    private readonly projects: Projects,
    private readonly store: GrantStore,
    private readonly registrations: RegistrationStore,
    private readonly revocations: Revocations,
    private readonly events: Events,
  ) {}

  onModuleInit(): void {
    this.events.on(ownerRemoving, (owner) => this.revokeAll(owner));
    this.events.on(memberHandedOver, async (owner) => {
      await this.revokeAll(owner);
      await this.store.removeAll(owner);
    });
    this.events.on(projectEdited, (edit) => this.endUnbound(edit));
    this.events.on(projectEdited, (edit) => this.retryFailing(edit));
    this.events.on(resourcesRemoving, async ({ before, ids }) => {
      const grants = await this.store.among('connectorId', ids);
      await this.revocations.afterCommit(before, grants);
    });
  }

  /** Stores a consent's grant in place of its account's earlier one, in the open transaction. */
  async connect(
    { project, connector }: Target,
    consented: Account,
    given: NewGrant,
  ): Promise<Account> {
    const { registrationId, tokens, requestedScopes, connectedBy, accountName = null } = given;
    // The lock orders this against an edit that ends the registration, and against another consent.
    if (!(await this.registrations.lock(registrationId))) throw bindingChanged();

    const { userId } = consented;
    const subject = subjectOf(tokens) ?? null;
    const own = userId
      ? await this.store.lockedAccounts({ project, connector }, userId)
      : undefined;
    const accountId =
      own?.placeFor({ ...consented, userId: userId! }, subject) ?? consented.accountId;
    const account = { ...consented, accountId };
    const previous = await this.store.remove(account);
    const row = { ...account, id: randomUUID(), orgId: project.orgId, projectId: project.id };
    const renewable = tokens.refreshToken !== undefined;
    await this.store.insert({
      ...row,
      ...timesOf(tokens, renewable, new Date()),
      registrationId,
      state: 'connected',
      tokens: this.store.seal(row, tokens),
      renewable,
      account: accountName,
      subject,
      name: own?.nameFor(accountId, accountName),
      addedAt: previous && (previous.addedAt ?? previous.connectedAt),
      chosenAt: previous?.chosenAt,
      connectedBy,
      scopes: tokens.scopes ?? requestedScopes,
      requestedScopes,
    });
    if (!previous) await this.store.announce(row);
    // For one account, revoking the old tokens can revoke the new ones with them.
    if (accountName && previous?.account && previous.account !== accountName) {
      await this.revocations.afterCommit(project, [previous]);
    }
    const sameAccount = previous !== undefined && isSameAccount(previous, accountName);
    await this.events.emit(accountConnected, { project, connector, account, sameAccount });
    if (previous && !sameAccount)
      await this.events.emit(accountLeft, { project, connector, account });
    return account;
  }

  /** Deletes an account's grant in the open transaction, and gives it as it was. */
  async remove(target: Target, account: Account): Promise<GrantEntity | undefined> {
    const grant = await this.store.remove(account);
    if (grant) await this.events.emit(accountLeft, { ...target, account });
    return grant;
  }

  /** Call it in the transaction that deletes the owner of these grants, before the deletion. */
  private async revokeAll(owner: RemovedOwner): Promise<void> {
    const grants = await this.store.ofOwner(owner);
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
      const ids = (await this.registrations.ofConnector(connector.id))
        .filter((one) => one.status !== 'ended' && !isBound(one, binding))
        .map(({ id }) => id);
      const grants = await this.store.among('registrationId', ids);
      await this.revocations.afterCommit(before, grants);
      await this.store.endRegistrations(after, ids);
    }
  }

  /** The edit may have mended a client secret, and the admin should not wait out a back-off. */
  private async retryFailing({ before, after }: ProjectEdit): Promise<void> {
    const edited = editedConnectors(before, after).filter(({ spec }) => authOf(spec).usesOAuth);
    if (edited.length > 0) await this.store.endBackOff(edited.map(({ id }) => id));
  }
}
