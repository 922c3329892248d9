import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { GangwayError, type UserAttributes } from '#contracts';
import type { LeaseAnswer, LeaseRefusal } from '#contracts/internal';
import { Database } from '../../platform/database/database.ts';
import { GrantStore } from '../grants/grant.store.ts';
import { GrantEntity } from '../grants/grant.entity.ts';
import { Refresher, type RefreshReason } from './refresher.ts';
import { Registrations } from '../grants/registrations.ts';
import { hasPassed } from '../grants/schedule.ts';
import { challengedScopes, stillRefused, wereRequested, withWanted } from './step-up.ts';
import type { Target } from '../targets/target.ts';

export interface AccessToken {
  renewed?: boolean;
  accessToken: string;
  grantId: string;
  fingerprint: string;
  usableUntil: Date | null;
}

type NeedsConsent = Extract<LeaseAnswer, { authorizationRequired: unknown }>;
type Answer = AccessToken | NeedsConsent;

const usageStepMs = 5 * 60_000;

const fingerprintOf = ({ id, version }: GrantEntity): string => `${id}.${version}`;

/** Finds the access token for a lease, in each of the three OAuth modes. */
@Injectable()
export class OAuthLeases {
  constructor(
    private readonly database: Database,
    private readonly store: GrantStore,
    private readonly registrations: Registrations,
    private readonly refresher: Refresher,
  ) {}

  async accessToken(
    target: Target,
    user?: UserAttributes,
    refused?: LeaseRefusal,
  ): Promise<Answer> {
    const { auth } = target.connector.spec;
    if (auth === 'oauth' && !user) return this.needsConsent(target, { reason: 'not_connected' });
    const userId = auth === 'oauth' ? user!.id : null;

    const seen = await this.boundGrant(target, userId);
    const grant =
      seen ?? (auth === 'client_credentials' ? await this.enrol(target, user) : undefined);
    if (!grant || (!grant.tokens && auth !== 'client_credentials'))
      return this.unusable(target, grant);
    await this.noteUse(grant);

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
  private async boundGrant(
    target: Target,
    userId: string | null,
  ): Promise<GrantEntity | undefined> {
    const grant = await this.store.find(target.connector.id, userId);
    if (!grant) return undefined;
    if (await this.registrations.bound(target, grant.registrationId)) return grant;
    const isMachine = target.connector.spec.auth === 'client_credentials';
    return isMachine ? undefined : { ...grant, tokens: null, state: 'needs_reconnect' };
  }

  /** A machine's grant needs no consent. It starts empty, and its first token comes as a refresh. */
  private async enrol(target: Target, user?: UserAttributes): Promise<GrantEntity | undefined> {
    const { project, connector } = target;
    const registration = await this.registrations.ensure(target, user);
    await this.database.query(
      'DELETE FROM grants WHERE connector_id = $1 AND holder_id = $1 AND registration_id <> $2',
      [connector.id, registration.id],
    );
    await this.database.query(
      `INSERT INTO grants (id, org_id, project_id, connector_id, holder_id, registration_id, state, renewable)
       VALUES ($1, $2, $3, $4, $4, $5, 'connected', true) ON CONFLICT DO NOTHING`,
      [randomUUID(), project.orgId, project.id, connector.id, registration.id],
    );
    return this.boundGrant(target, null);
  }

  private async renewed(
    target: Target,
    grant: GrantEntity,
    reason: RefreshReason,
  ): Promise<Answer> {
    await this.refresher.renew(target, grant, reason);
    // A disconnect or a new consent may have come meanwhile, and wins.
    const now = await this.boundGrant(target, grant.userId);
    const isNew = now?.tokens && fingerprintOf(now) !== fingerprintOf(grant);
    return isNew ? { ...this.tokenOf(now), renewed: true } : this.unusable(target, now);
  }

  private async stepUp(target: Target, grant: GrantEntity, scopes: string[]): Promise<Answer> {
    const wantedScopes = withWanted(grant, scopes);
    await this.database.repository(GrantEntity).update(grant.id, { wantedScopes });
    if (target.connector.spec.auth === 'client_credentials')
      return this.renewed(target, grant, 'refused');
    return this.needsConsent(target, { reason: 'more_access', scopes });
  }

  /** Grants in use are refreshed ahead of time. Idle ones are only kept alive. */
  private async noteUse(grant: GrantEntity): Promise<void> {
    if (Date.now() - grant.usedAt.getTime() < usageStepMs) return;
    await this.database.query(
      `UPDATE grants SET used_at = now(), sweep_at = least(sweep_at, coalesce(retry_at, refresh_at))
       WHERE id = $1 AND tokens IS NOT NULL`,
      [grant.id],
    );
  }

  private tokenOf(grant: GrantEntity): AccessToken {
    const { accessToken } = this.store.open(grant)!;
    const { id: grantId, usableUntil } = grant;
    return { accessToken, grantId, fingerprint: fingerprintOf(grant), usableUntil };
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

  /** Only a user's own grant is theirs to mend. */
  private needsConsent(
    { connector }: Target,
    authorizationRequired: NeedsConsent['authorizationRequired'],
    problem?: string,
  ): NeedsConsent {
    const { auth, displayName } = connector.spec;
    if (auth === 'oauth') return { authorizationRequired };
    const { reason, scopes } = authorizationRequired;
    const cause = {
      not_connected: 'is not connected.',
      needs_reconnect: `has no working token. ${problem}`.trim(),
      more_access: `needs the scope ${scopes?.join(', ')} for this.`,
    }[reason];
    const remedy =
      auth === 'oauth_shared'
        ? 'connect it in the console'
        : "check the connector's client credentials";
    throw new GangwayError('auth_expired', `${displayName} ${cause} An admin must ${remedy}.`);
  }
}
