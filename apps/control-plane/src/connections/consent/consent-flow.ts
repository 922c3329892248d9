import { Injectable } from '@nestjs/common';
import { cardLifeMs, type ConsentStatus, GangwayError } from '#contracts';
import { hashToken, newToken } from '#crypto';
import { accountOf, authorizationCode, beginAuthorization, termsFor } from '#mcp/oauth';
import { publicError } from '#server';
import { Vault } from '../../platform/keys/vault.ts';
import { bindingChanged } from '../grants/binding.ts';
import { GrantStore } from '../grants/grant.store.ts';
import type { RegistrationEntity } from '../grants/registration.entity.ts';
import { RegistrationStore } from '../grants/registration.store.ts';
import { Registrations } from '../grants/registrations.ts';
import { TokenEndpoints } from '../grants/token-endpoints.ts';
import { Connections } from './connections.ts';
import { type ConsentEntity, verifierField } from './consent.entity.ts';
import { ConsentStore } from './consent.store.ts';
import {
  type CheckedConsent,
  Consents,
  howToRetry,
  linkSpent,
  statusOf,
  ticketSpent,
} from './consents.ts';
import { codeOf, HeldGrants } from './held-grants.ts';

export interface ConsentOutcome extends ConsentStatus {
  consentId?: string;
  /** While a link's grant is held, and only for the browser that brought it. */
  held?: { code: string; returnUrl: string | null };
}

/** The trip to the provider and back. */
@Injectable()
export class ConsentFlow {
  constructor(
    private readonly vault: Vault,
    private readonly store: ConsentStore,
    private readonly grants: GrantStore,
    private readonly registrationStore: RegistrationStore,
    private readonly registrations: Registrations,
    private readonly endpoints: TokenEndpoints,
    private readonly consents: Consents,
    private readonly connections: Connections,
    private readonly heldGrants: HeldGrants,
  ) {}

  /** Spends the ticket. Gives where to send the browser, and the cookie that it must bring back. */
  async leave(checked: CheckedConsent): Promise<{ url: string; cookie: string }> {
    const { consent, connector } = checked;
    const [state, cookie] = [newToken(), newToken()];
    const spent = await this.store.advance(consent.id, 'issued', {
      step: 'away',
      ticketHash: null,
      cookieHash: hashToken(cookie),
      expiresAt: new Date(Date.now() + cardLifeMs),
    });
    if (!spent) throw consent.byLink ? linkSpent() : ticketSpent();
    try {
      const registration = await this.livingRegistration(checked);
      const { provider, clientId, redirectUri } = registration;
      const terms = termsFor(provider, connector.spec.oauth);
      const moreScopes = await this.stepUpScopes(checked);
      const { url, verifier, scopes } = beginAuthorization(provider, terms, {
        clientId,
        redirectUri,
        state,
        moreScopes,
      });
      await this.store.advance(consent.id, 'away', {
        stateHash: hashToken(state),
        registrationId: registration.id,
        verifier: this.vault.seal(verifierField, consent, verifier),
        scopes,
      });
      return { url, cookie };
    } catch (cause) {
      const error = publicError(cause);
      await this.store.fail({ id: consent.id }, error.message);
      throw error;
    }
  }

  /** Handles the callback. Its state is spent whatever follows, and a repeat changes nothing. */
  async comeBack(
    query: URLSearchParams,
    readCookie: (consentId: string) => string | undefined,
  ): Promise<ConsentOutcome> {
    const stateHash = hashToken(query.get('state') ?? '');
    const consent = await this.store.find({ stateHash });
    if (!consent) return { state: 'expired', message: ticketSpent().message };
    const cookie = readCookie(consent.id);
    const isOpen = statusOf(consent).state === 'pending';
    if (isOpen && (await this.store.advance(consent.id, 'away', { step: 'returned' }))) {
      await this.finish(consent, query, cookie).catch((error: unknown) =>
        this.store.fail({ id: consent.id }, publicError(error).message),
      );
    }
    const now = (await this.store.find({ stateHash })) ?? consent;
    const status = { ...statusOf(now), consentId: consent.id };
    const isHeld = now.step === 'held' && status.state === 'pending';
    if (!isHeld || !cookie || hashToken(cookie) !== now.cookieHash) return status;
    return { ...status, held: { code: codeOf(cookie), returnUrl: now.returnUrl } };
  }

  private async finish(consent: ConsentEntity, query: URLSearchParams, cookie = ''): Promise<void> {
    if (hashToken(cookie) !== consent.cookieHash) {
      throw new GangwayError(
        'forbidden',
        `The sign-in was finished in another browser than the one that began it, so nothing was connected. ${howToRetry(consent)}, and stay in that browser.`,
      );
    }
    const checked = await this.consents.check(consent);
    const registration = await this.registrations.bound(checked, consent.registrationId!);
    if (!registration) throw bindingChanged();
    const { provider, redirectUri } = registration;
    // Otherwise a scope that the provider does not know would spoil every later consent.
    if (query.get('error') === 'invalid_scope') await this.forgetWantedScopes(checked);

    const code = authorizationCode(provider, query);
    const verifier = this.vault.open(verifierField, consent, consent.verifier!);
    const tokens = await this.endpoints.use(checked, registration, (endpoint) =>
      endpoint.exchange(code, verifier, redirectUri),
    );
    const accountName = await accountOf(this.endpoints.http(checked), provider, tokens);
    const grant = {
      registrationId: registration.id,
      tokens,
      requestedScopes: consent.scopes,
      accountName,
      connectedBy: consent.userId,
    };
    if (consent.byLink) await this.heldGrants.hold(consent, grant, cookie);
    else await this.connections.connect(checked, grant);
  }

  /**
   * A provider that has forgotten a client fails inside the browser and never calls back. So when
   * this person's last consent did not return, the provider is asked whether it knows the client.
   */
  private async livingRegistration(checked: CheckedConsent): Promise<RegistrationEntity> {
    const { consent, principal } = checked;
    const registration = await this.registrations.ensure(checked, principal.user);
    const isSuspect =
      registration.source === 'dynamic' &&
      (await this.store.isAway(consent.userId, registration.id));
    if (
      !isSuspect ||
      (await this.endpoints.of(checked, registration).knowsClient(registration.redirectUri))
    ) {
      return registration;
    }
    await this.registrationStore.retire(registration.id);
    return this.registrations.ensure(checked, principal.user);
  }

  /** A step-up keeps what the grant had, or the next call would ask for that again. */
  private async stepUpScopes({ connector, account }: CheckedConsent): Promise<string[]> {
    const grant = await this.grants.find(account);
    if (!grant?.tokens || grant.wantedScopes.length === 0) return [];
    const { maxScopes } = connector.spec.oauth;
    return [...grant.requestedScopes, ...grant.wantedScopes].filter(
      (scope) => maxScopes?.includes(scope) ?? true,
    );
  }

  private async forgetWantedScopes({ account }: CheckedConsent): Promise<void> {
    const grant = await this.grants.find(account);
    if (grant) await this.grants.update(grant, { wantedScopes: [] });
  }
}
