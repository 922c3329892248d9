import { Injectable } from '@nestjs/common';
import { authOf, GangwayError, isConnectable, type UserAttributes } from '#contracts';
import type { LeaseAnswer, LeaseRefusal } from '#contracts/internal';
import type { GrantEntity } from '../grants/grant.entity.ts';
import { GrantStore } from '../grants/grant.store.ts';
import { Registrations } from '../grants/registrations.ts';
import { hasPassed } from '../grants/schedule.ts';
import { type Account, accountFor } from '../targets/account.ts';
import type { Target } from '../targets/target.ts';
import { Refresher, type RefreshReason } from './refresher.ts';
import { challengedScopes, stillRefused, wereRequested, withWanted } from './step-up.ts';

export interface AccessToken {
  renewed?: boolean;
  accessToken: string;
  accountId: string;
  signedInAs?: string;
  grantId: string;
  fingerprint: string;
  usableUntil: Date | null;
}

type NeedsConsent = Extract<LeaseAnswer, { authorizationRequired: unknown }>;
type Answer = AccessToken | NeedsConsent;

const usageStepMs = 5 * 60_000;

const fingerprintOf = ({ id, version }: GrantEntity): string => `${id}.${version}`;

/** Finds the access token for a lease, in each auth mode that uses OAuth. */
@Injectable()
export class OAuthLeases {
  constructor(
    private readonly store: GrantStore,
    private readonly registrations: Registrations,
    private readonly refresher: Refresher,
  ) {}

  async accessToken(
    target: Target,
    user?: UserAttributes,
    accountId?: string,
    refused?: LeaseRefusal,
  ): Promise<Answer> {
    accountId ??= user && (await this.store.accountsAt(target, user.id)).default?.id;
    const account = accountFor(target.connector, user?.id, accountId);
    if (!account) return this.unusable(target);
    const { needsConsent } = authOf(target.connector.spec);
    let grant = await this.boundGrant(target, account);
    if (!needsConsent) grant ??= await this.enrol(target, account, user);
    if (!grant || (!grant.tokens && needsConsent)) return this.unusable(target, grant);
    if (Date.now() - grant.usedAt.getTime() >= usageStepMs) await this.store.noteUse(grant.id);

    // A report about an older token needs only the present one.
    const isRefused = refused?.fingerprint === fingerprintOf(grant);
    if (refused?.status === 403) {
      const scopes = challengedScopes(target.connector, refused.challenge);
      if (!wereRequested(grant, scopes)) return this.stepUp(target, grant, scopes);
      if (isRefused) throw stillRefused(target.connector, scopes);
    }
    if (isRefused) return this.renewed(target, grant, 'refused');
    if (!grant.tokens || hasPassed(grant.usableUntil) || grant.state === 'needs_reconnect') {
      return this.renewed(target, grant, 'expired');
    }
    // The refresher logs its own failures.
    if (hasPassed(grant.refreshAt))
      this.refresher.renew(target, grant, 'ahead').catch(() => undefined);
    return this.tokenOf(grant);
  }

  /** A grant that is not bound to the connector as it is now has no tokens for it. */
  private async boundGrant(target: Target, account: Account): Promise<GrantEntity | undefined> {
    const grant = await this.store.find(account);
    if (!grant) return undefined;
    if (await this.registrations.bound(target, grant.registrationId)) return grant;
    const { needsConsent } = authOf(target.connector.spec);
    return needsConsent ? { ...grant, tokens: null, state: 'needs_reconnect' } : undefined;
  }

  /** A grant that needs no consent starts empty, and its first token comes as a refresh. */
  private async enrol(
    target: Target,
    account: Account,
    user?: UserAttributes,
  ): Promise<GrantEntity | undefined> {
    const { orgId, id: projectId } = target.project;
    const { id: registrationId } = await this.registrations.ensure(target, user);
    await this.store.enrol({ ...account, orgId, projectId, registrationId });
    return this.boundGrant(target, account);
  }

  private async renewed(
    target: Target,
    grant: GrantEntity,
    reason: RefreshReason,
  ): Promise<Answer> {
    await this.refresher.renew(target, grant, reason);
    // A disconnect or a new consent may have come meanwhile, and wins.
    const now = await this.boundGrant(target, grant);
    const isNew = now?.tokens && fingerprintOf(now) !== fingerprintOf(grant);
    return isNew ? { ...this.tokenOf(now), renewed: true } : this.unusable(target, now);
  }

  private async stepUp(target: Target, grant: GrantEntity, scopes: string[]): Promise<Answer> {
    await this.store.wantScopes(grant.id, withWanted(grant, scopes));
    if (!authOf(target.connector.spec).needsConsent) return this.renewed(target, grant, 'refused');
    return this.needsConsent(target, { reason: 'more_access', scopes });
  }

  private tokenOf(grant: GrantEntity): AccessToken {
    const { accessToken } = this.store.open(grant)!;
    const { id: grantId, accountId, usableUntil } = grant;
    const signedInAs = grant.account ?? undefined;
    return {
      accessToken,
      accountId,
      signedInAs,
      grantId,
      fingerprint: fingerprintOf(grant),
      usableUntil,
    };
  }

  private unusable(target: Target, grant?: GrantEntity): NeedsConsent {
    if (!grant) return this.needsConsent(target, { reason: 'not_connected' });
    const problem = grant.problem ?? '';
    if (grant.state === 'needs_reconnect') {
      return this.needsConsent(target, { reason: 'needs_reconnect' }, problem);
    }
    const waitMs = (grant.retryAt?.getTime() ?? 0) - Date.now();
    throw new GangwayError(
      'unavailable',
      `${target.connector.spec.displayName} cannot renew its token at present. ${problem} The connection is kept: try again shortly.`,
      { retryAfterSeconds: Math.max(1, Math.ceil(waitMs / 1000)) },
    );
  }

  /** A user is asked to connect their own account. For any other, they are told to ask an admin. */
  private needsConsent(
    { connector }: Target,
    authorizationRequired: NeedsConsent['authorizationRequired'],
    problem?: string,
  ): NeedsConsent {
    if (isConnectable(connector.spec)) return { authorizationRequired };
    const { displayName } = connector.spec;
    const { reason, scopes } = authorizationRequired;
    const cause = {
      not_connected: 'is not connected.',
      needs_reconnect: `has no working token. ${problem}`.trim(),
      more_access: `needs the scope ${scopes?.join(', ')} for this.`,
    }[reason];
    const { remedy } = authOf(connector.spec);
    throw new GangwayError('auth_expired', `${displayName} ${cause} An admin must ${remedy}.`);
  }
}
