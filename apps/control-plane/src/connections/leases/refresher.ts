import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Counter } from 'prom-client';
import { authOf, GangwayError } from '#contracts';
import { termsFor, tokenDeadlineMs, type TokenEndpoint, TokenFailure } from '#mcp/oauth';
import { Lifecycle, log, metrics, publicError } from '#server';
import { ClaimStore } from '../../platform/claims/claim.store.ts';
import { Database } from '../../platform/database/database.ts';
import { Projects } from '../../projects/resources/projects.ts';
import type { GrantEntity } from '../grants/grant.entity.ts';
import { GrantStore } from '../grants/grant.store.ts';
import type { RegistrationEntity } from '../grants/registration.entity.ts';
import { RegistrationStore } from '../grants/registration.store.ts';
import { Registrations } from '../grants/registrations.ts';
import { backOff, hasPassed, timesOf } from '../grants/schedule.ts';
import { TokenEndpoints } from '../grants/token-endpoints.ts';
import { editedConnectors, type Target, targetById } from '../targets/target.ts';
import { machineTokens, type Renewal } from './machine-tokens.ts';
import { UnrenewableGrants } from './unrenewable-grants.ts';

/** `ahead`: the access token still works. `expired` and `refused`: a caller needs a new one. */
export type RefreshReason = 'ahead' | 'expired' | 'refused';

/** It outlasts the request and a failover, so that no second node spends the same refresh token. */
const claimMs = 60_000;
const patienceMs = tokenDeadlineMs + 10_000;
/** After an outage of the database, a node that holds new tokens gets this long to store them. */
const graceMs = 2000;

const refreshes = new Counter({
  name: 'gangway_grant_refreshes_total',
  help: 'Token refreshes, by why they were made and how they ended.',
  labelNames: ['reason', 'outcome'],
  registers: [metrics],
});

/** Whether other settings, such as another client secret, might have got a token. */
function couldBeMended(error: unknown): boolean {
  return !(error instanceof TokenFailure) || error.kind === 'client' || error.kind === 'refused';
}

/** Renews access tokens, with one request for each expiry however many callers and nodes ask. */
@Injectable()
export class Refresher {
  private readonly flights = new Map<string, Promise<void>>();

  constructor(
    private readonly database: Database,
    private readonly claims: ClaimStore,
    private readonly lifecycle: Lifecycle,
    private readonly projects: Projects,
    private readonly store: GrantStore,
    private readonly registrations: Registrations,
    private readonly registrationStore: RegistrationStore,
    private readonly endpoints: TokenEndpoints,
    private readonly unrenewable: UnrenewableGrants,
  ) {}

  /**
   * Ends when this version of the grant has been refreshed, by any node, or a refresh has failed.
   * The outcome is in the store, and gets there even if the caller has gone.
   */
  renew(target: Target, seen: GrantEntity, reason: RefreshReason): Promise<void> {
    if (seen.retryAt && !hasPassed(seen.retryAt)) return Promise.resolve();
    const key = `${seen.id}.${seen.version}`;
    const flying = this.flights.get(key);
    if (flying) return flying;
    const flight = this.underClaim(target, seen, reason).finally(() => this.flights.delete(key));
    this.flights.set(key, flight);
    this.lifecycle.spawn('refresh a grant', () => flight);
    return flight;
  }

  private async underClaim(
    target: Target,
    seen: GrantEntity,
    reason: RefreshReason,
  ): Promise<void> {
    const key = `refresh:${seen.id}`;
    const giveUpAt = Date.now() + patienceMs;
    while (Date.now() < giveUpAt && !this.lifecycle.stopping.aborted) {
      // A claim lapses when its node has died, or is cut off with new tokens in hand. Offering the
      // old refresh token may then make the provider revoke both, so that waits until it is needed.
      const lapsed = await this.claims.hasLapsed(key);
      if (lapsed && reason === 'ahead') return;
      const claim = await this.claims.acquire(key, seen.orgId, claimMs);
      try {
        if (claim && lapsed) await sleep(graceMs);
        const grant = await this.store.unchanged(seen);
        if (!grant) return;
        if (claim) {
          const edited = await this.refresh(target, grant, reason);
          if (!edited) return;
          target = edited;
        }
      } finally {
        // A claim that cannot be released expires.
        if (claim) await this.claims.release(claim).catch(() => undefined);
      }
      await this.lifecycle.pause(100);
    }
    throw new GangwayError('unavailable', 'The token is still being refreshed. Try again.');
  }

  /** Gives the connector as it is now, if the refresh failed with settings that have been replaced. */
  private async refresh(
    target: Target,
    grant: GrantEntity,
    reason: RefreshReason,
  ): Promise<Target | undefined> {
    const report = (outcome: string): undefined => {
      refreshes.inc({ reason, outcome });
      log.info({ grantId: grant.id, connectorId: grant.connectorId, reason, outcome }, 'Refresh');
    };
    const registration = await this.registrations.bound(target, grant.registrationId);
    // This node may know an older version of the connector than the one that made the grant.
    if (!registration) return report('unbound');
    if (!grant.renewable) return report(await this.unrenewable.check(target, grant));

    let renewal: Renewal;
    try {
      renewal = await this.endpoints.use(target, registration, (endpoint) =>
        this.request(endpoint, target, registration, grant),
      );
    } catch (error) {
      report(error instanceof TokenFailure ? error.kind : 'temporary');
      return this.database.transaction(async () => {
        const edited = couldBeMended(error) ? await this.editedSince(target) : undefined;
        if (!edited) await this.recordFailure(grant, registration, publicError(error), reason);
        return edited;
      });
    }

    const { tokens, ...scopes } = renewal;
    const saved = await this.save(grant, {
      ...timesOf(tokens, true, grant.usedAt),
      ...scopes,
      tokens: this.store.seal(grant, tokens),
      state: 'connected',
      failures: 0,
      retryAt: null,
      problem: null,
    });
    report(saved ? 'refreshed' : 'superseded');
    // Revoke tokens that no grant holds. But after a reconnect, that could revoke the new grant too.
    if (!saved && !(await this.store.find(grant))?.tokens) {
      await this.endpoints.of(target, registration).revoke(tokens);
    }
  }

  private async request(
    endpoint: TokenEndpoint,
    { connector }: Target,
    { provider }: RegistrationEntity,
    grant: GrantEntity,
  ): Promise<Renewal> {
    const { oauth } = connector.spec;
    if (!authOf(connector.spec).needsConsent) {
      return machineTokens(endpoint, grant, termsFor(provider, oauth).scopes, oauth.maxScopes);
    }
    const refreshToken = this.store.open(grant)!.refreshToken!;
    const tokens = await endpoint.refresh(refreshToken, grant.requestedScopes);
    return {
      tokens: { ...tokens, refreshToken: tokens.refreshToken ?? refreshToken },
      scopes: tokens.scopes ?? grant.scopes,
    };
  }

  /** Holds off edits until the open transaction ends, so that a later one finds its back-off. */
  private async editedSince({ project, connector }: Target): Promise<Target | undefined> {
    await this.registrationStore.holdOffEdits(project.id);
    const now = await this.projects.narrowed(project, connector.id);
    if (editedConnectors(project, now).length === 0) return undefined;
    return targetById(await this.projects.state(project), connector.id);
  }

  /** The old refresh token may be spent, so the one in hand is held until the database takes it. */
  private async save(grant: GrantEntity, values: Partial<GrantEntity>): Promise<boolean> {
    for (let logged = false; ;) {
      try {
        const now = await this.store.replaceable(grant);
        if (!now) return false;
        if (await this.store.update(now, values)) return true;
      } catch (err) {
        if (!logged) log.warn({ err, grantId: grant.id }, 'New tokens cannot be stored yet');
        logged = true;
        // This must not keep a stopped server's process alive.
        await sleep(200, undefined, { ref: false });
      }
    }
  }

  /** A grant ends only when the provider says that it is revoked. Any other failure is tried again. */
  private recordFailure(
    grant: GrantEntity,
    { auth, source }: RegistrationEntity,
    error: GangwayError,
    reason: RefreshReason,
  ): Promise<boolean> {
    const failure = error instanceof TokenFailure ? error : undefined;
    const byConsent = authOf({ auth }).needsConsent;
    if (byConsent && failure?.kind === 'revoked') return this.store.end(grant, error.message);
    const consentWouldHelp =
      failure?.kind === 'refused' || (failure?.kind === 'client' && source === 'dynamic');
    const needed = reason !== 'ahead' || grant.state === 'needs_reconnect';
    // A machine's grant has no consent to renew: its refusal shows as wrong credentials.
    const isRefused = byConsent ? consentWouldHelp : failure && failure.kind !== 'temporary';
    return this.store.update(grant, {
      ...backOff(grant, failure?.retryAfterMs),
      state: isRefused && needed ? 'needs_reconnect' : 'provider_unavailable',
      problem: error.message,
    });
  }
}
