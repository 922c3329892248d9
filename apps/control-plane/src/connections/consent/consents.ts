import { randomUUID } from 'node:crypto';
import { Inject, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import {
  authOf,
  cardLifeMs,
  consentPath,
  type ConsentStatus,
  type ConsentTicket,
  GangwayError,
} from '#contracts';
import { hashToken, newToken } from '#crypto';
import { type ControlPlaneSettings, Lifecycle, SETTINGS } from '#server';
import type { Principal } from '../../platform/permissions/principal.ts';
import { Permits } from '../../projects/callers/permits.ts';
import { Principals } from '../../projects/callers/principals.ts';
import { bindingChanged } from '../grants/binding.ts';
import { GrantStore } from '../grants/grant.store.ts';
import { hasPassed } from '../grants/schedule.ts';
import { type Account, accountFor } from '../targets/account.ts';
import { type Target, targetById } from '../targets/target.ts';
import type { ConsentEntity } from './consent.entity.ts';
import { ConsentStore } from './consent.store.ts';

/** A consent that may go on, with its person and its connector as they are now. */
export interface CheckedConsent extends Target {
  consent: ConsentEntity;
  principal: Principal;
  account: Account;
}

export interface ConsentLink {
  returnUrl: string | null;
  lifeMs: number;
}

/** One to connect again, by its id or name, or a new one. With neither, the user's only account. */
export interface WhichAccount {
  account?: string;
  add?: boolean;
}

export function ticketSpent(): GangwayError {
  return new GangwayError(
    'not_found',
    'This request was used or has expired. Press Connect again.',
  );
}

export function linkSpent(): GangwayError {
  return new GangwayError('not_found', 'This link was used or has expired. Ask for a new one.');
}

export function howToRetry({ byLink }: ConsentEntity): string {
  return byLink ? 'Ask for a new link' : 'Press Connect again';
}

export function statusOf(consent: ConsentEntity): ConsentStatus {
  const { step, message, expiresAt, accountId } = consent;
  if (step === 'connected') return { state: 'connected', accountId };
  if (step === 'failed') return { state: 'failed', message: message ?? undefined };
  if (!hasPassed(expiresAt)) return { state: 'pending' };
  return {
    state: 'expired',
    message: `The sign-in was not finished in time. ${howToRetry(consent)}.`,
  };
}

/** Issues tickets, and keeps track of how each consent stands. */
@Injectable()
export class Consents implements OnApplicationBootstrap {
  constructor(
    @Inject(SETTINGS) private readonly settings: ControlPlaneSettings,
    private readonly store: ConsentStore,
    private readonly lifecycle: Lifecycle,
    private readonly principals: Principals,
    private readonly permits: Permits,
    private readonly grants: GrantStore,
  ) {}

  onApplicationBootstrap(): void {
    this.lifecycle.every('sweep consents', 600_000, () => this.store.deleteExpired());
  }

  async issue(
    principal: Principal,
    target: Target,
    asAdmin: boolean,
    link?: ConsentLink,
    which: WhichAccount = {},
  ): Promise<ConsentTicket> {
    await this.checkAllowed(principal, target, asAdmin);
    const { orgId, userId, subject } = principal;
    const [id, ticket] = [randomUUID(), newToken()];
    const expiresAt = new Date(Date.now() + (link?.lifeMs ?? cardLifeMs));
    await this.store.add({
      ...{ id, orgId, userId, subject, asAdmin, expiresAt },
      connectorId: target.connector.id,
      accountId: await this.accountIdFor(target, userId, which),
      byLink: link !== undefined,
      returnUrl: link?.returnUrl,
      step: 'issued',
      ticketHash: hashToken(ticket),
    });
    const popupUrl = this.settings.public_url + consentPath;
    return { ticket, consentId: id, popupUrl, expiresAt: expiresAt.toISOString() };
  }

  async status(userId: string, id: string): Promise<ConsentStatus> {
    const consent = await this.store.find({ id, userId });
    return consent ? statusOf(consent) : { state: 'expired', message: ticketSpent().message };
  }

  async byTicket(ticket: string, { byLink = false } = {}): Promise<CheckedConsent> {
    const consent = await this.store.byUnspentTicket(hashToken(ticket), byLink);
    if (!consent) throw byLink ? linkSpent() : ticketSpent();
    return this.check(consent);
  }

  cancel({ consent }: CheckedConsent): Promise<void> {
    return this.store.fail({ id: consent.id }, 'Connecting was cancelled.');
  }

  /** Checks again, at each step, that the person may still connect this connector. */
  async check(consent: ConsentEntity): Promise<CheckedConsent> {
    const principal = await this.principals.of(consent.subject);
    const target = targetById(await this.permits.projectOf(principal), consent.connectorId);
    const account = target && accountFor(target.connector, consent.userId, consent.accountId);
    // A consent for everyone must not become one person's, nor the reverse.
    const wasShared = consent.accountId === consent.connectorId;
    if (!target || !account || wasShared !== (account.userId === null)) throw bindingChanged();
    await this.checkAllowed(principal, target, consent.asAdmin);
    return { ...target, consent, principal, account };
  }

  private async accountIdFor(target: Target, userId: string, which: WhichAccount): Promise<string> {
    const own = await this.grants.accountsAt(target, userId);
    if (which.account !== undefined) return own.named(which.account).id;
    if (which.add) {
      own.assertRoom();
      return randomUUID();
    }
    if (own.all.length < 2) return accountFor(target.connector, userId, own.default?.id)!.accountId;
    throw new GangwayError(
      'invalid_request',
      `You have several accounts at ${target.connector.spec.displayName}. Choose the one to connect again.`,
    );
  }

  private async checkAllowed(
    principal: Principal,
    { project, connector }: Target,
    asAdmin: boolean,
  ): Promise<void> {
    const { displayName } = connector.spec;
    if (!asAdmin) {
      if (principal.barred) throw principal.barred;
      await this.permits.connector(principal, connector.name);
    } else if (!principal.projectAdmin) {
      throw new GangwayError('forbidden', 'This needs an admin of the project.');
    } else if (project.suspended || project.suspendedConnectors.has(connector.name)) {
      throw new GangwayError('conflict', `${displayName} is suspended. Lift that first.`);
    }
    const { needsConsent, perUser } = authOf(connector.spec);
    if (needsConsent && (perUser || asAdmin)) return;
    const why = needsConsent ? 'An admin connects it for everyone' : 'It needs no consent';
    throw new GangwayError(
      'invalid_request',
      `${displayName} has no account for you to connect. ${why}.`,
    );
  }
}
