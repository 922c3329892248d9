import * as oidc from 'openid-client';
import { z } from 'zod';
import { GangwayError, type SsoFailure, ssoFailures } from '#contracts';
import type { EgressClient } from '#egress';
import { emailAddress, label } from '../organisations/names.ts';
import type { SsoIdentity } from '../people/member.store.ts';
import { maxGroups } from '../people/person-input.ts';

/** A sign-in that ends for a reason that the person can be told. */
export class SsoRefusal extends GangwayError {
  constructor(readonly failure: SsoFailure) {
    super('forbidden', ssoFailures[failure]);
  }
}

/** Why an exchange with a provider failed. The error itself can hold its reply, tokens and all. */
export function reasonOf(error: unknown): string {
  if (error instanceof oidc.ResponseBodyError) return `The provider answered ${error.error}.`;
  if (!(error instanceof Error)) return String(error);
  // The client library wraps what egress and its own checks have to say.
  return error.cause instanceof Error ? error.cause.message : error.message;
}

export interface ProviderSettings {
  issuer: string;
  clientId: string;
  clientSecret: string;
  scopes: string[];
  groupsClaim: string;
  redirectUri: string;
}

/** What binds the provider's answer to the browser that asked. */
export interface Checks {
  state: string;
  nonce: string;
  verifier: string;
}

/** A person as their provider knows them, with an address that it has verified. */

type Claims = Record<string, unknown>;

const groupsClaim = z
  .union([label.transform((name) => [name]), z.array(label).max(maxGroups)])
  .nullish();

/** One organisation's OpenID Connect provider. */
export class IdentityProvider {
  private constructor(
    private readonly client: oidc.Configuration,
    private readonly settings: ProviderSettings,
  ) {}

  static async discover(http: EgressClient, settings: ProviderSettings): Promise<IdentityProvider> {
    const { issuer, clientId, clientSecret } = settings;
    // Providers disagree on how the Basic header is encoded, so the body is used where it is on offer.
    const authenticate: oidc.ClientAuth = (server, ...rest) => {
      const inBody = server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
      return (inBody ? oidc.ClientSecretPost : oidc.ClientSecretBasic)(clientSecret)(
        server,
        ...rest,
      );
    };
    const client = await oidc.discovery(new URL(issuer), clientId, undefined, authenticate, {
      [oidc.customFetch]: (url, init) => http.fetch(url, init as RequestInit),
      // Egress decides where plain http is allowed.
      execute: [oidc.allowInsecureRequests],
      timeout: 10,
    });
    // The browser goes there without passing through egress.
    await http.check(client.serverMetadata().authorization_endpoint ?? '');
    return new IdentityProvider(client, settings);
  }

  /**
   * Redeems a code that was never issued. A provider that checks the client first then says whether
   * the secret is wrong (RFC 6749 section 5.2). Any other answer proves nothing.
   */
  async refusesClient(): Promise<boolean> {
    try {
      await oidc.genericGrantRequest(this.client, 'authorization_code', {
        code: oidc.randomState(),
        code_verifier: oidc.randomPKCECodeVerifier(),
        redirect_uri: this.settings.redirectUri,
      });
      return false;
    } catch (error) {
      if (error instanceof oidc.WWWAuthenticateChallengeError) return error.status === 401;
      return error instanceof oidc.ResponseBodyError && error.error === 'invalid_client';
    }
  }

  async authorizationUrl({ state, nonce, verifier }: Checks): Promise<string> {
    const parameters = {
      redirect_uri: this.settings.redirectUri,
      scope: this.settings.scopes.join(' '),
      code_challenge: await oidc.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
      state,
      nonce,
    };
    return oidc.buildAuthorizationUrl(this.client, parameters).href;
  }

  /** Trades the query of the provider's redirect for who signed in. */
  async identify(query: string, checks: Checks): Promise<SsoIdentity> {
    const tokens = await oidc
      .authorizationCodeGrant(this.client, new URL(query, this.settings.redirectUri), {
        expectedState: checks.state,
        expectedNonce: checks.nonce,
        pkceCodeVerifier: checks.verifier,
      })
      .catch((error: unknown) => {
        throw error instanceof oidc.AuthorizationResponseError ? new SsoRefusal('refused') : error;
      });
    const idToken = tokens.claims()!;

    // OpenID Connect Core section 5.4: with a code, a provider may give claims at UserInfo alone.
    const complete = isVerified(idToken) && this.settings.groupsClaim in idToken;
    const sources: Claims[] = [idToken];
    if (!complete && this.client.serverMetadata().userinfo_endpoint) {
      sources.push(await oidc.fetchUserInfo(this.client, tokens.access_token, idToken.sub));
    }
    const email = emailAddress.safeParse(sources.find(isVerified)?.email).data;
    if (!email) {
      // Only a provider that has the flag lets a person verify their own address.
      const flagged = sources.some((claims) => claims.email_verified != null);
      throw new SsoRefusal(flagged ? 'unverified' : 'address_not_vouched');
    }
    const claims: Claims = Object.assign({}, ...sources.toReversed());
    const name = label.safeParse(claims.name).data;
    return {
      issuer: idToken.iss,
      subject: idToken.sub,
      email,
      name,
      groups: this.groupsIn(claims),
    };
  }

  /** Rules can deny by group, so a list that is withheld or unreadable is not taken for an empty one. */
  private groupsIn(claims: Claims): string[] {
    const name = this.settings.groupsClaim;
    const { success, data: groups } = groupsClaim.safeParse(claims[name]);
    if (!success) throw new Error(`The ${name} claim is not a list of up to ${maxGroups} names.`);
    // OpenID Connect Core section 5.6.2
    if (!groups && name in Object(claims._claim_names)) throw new SsoRefusal('groups_withheld');
    return [...new Set(groups)].sort();
  }
}

/** Amazon Cognito sends the flag as text, and Microsoft Entra ID calls it `xms_edov`. */
function isVerified({ email, email_verified, xms_edov }: Claims): boolean {
  return typeof email === 'string' && String(email_verified ?? xms_edov) === 'true';
}
