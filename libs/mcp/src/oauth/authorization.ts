import { hash, randomBytes } from 'node:crypto';
import { GangwayError } from '#contracts';
import type { OAuthProvider } from './discovery.ts';
import { describeError } from './reply.ts';
import type { Terms } from './terms.ts';

export interface AuthorizationRequest {
  clientId: string;
  redirectUri: string;
  state: string;
  /** Asked for beside those of the terms, in a step-up. */
  moreScopes: string[];
}

/** Where to send the browser, with the PKCE verifier and the scopes that the URL asks for. */
export function beginAuthorization(
  provider: OAuthProvider,
  terms: Terms,
  request: AuthorizationRequest,
): { url: string; verifier: string; scopes: string[] } {
  const { host } = new URL(provider.tokenEndpoint);
  if (!provider.authorizationEndpoint) {
    throw new GangwayError(
      'config_error',
      `${host} has no authorization endpoint. Set oauth_authorization_endpoint, or use auth: client_credentials.`,
    );
  }
  // The MCP specification also refuses a provider that lists no methods. Entra and Cognito list
  // none and do support S256, so it is sent regardless.
  if (provider.pkceMethods.length > 0 && !provider.pkceMethods.includes('S256')) {
    throw new GangwayError(
      'config_error',
      `${host} does not support PKCE with S256, which MCP requires.`,
    );
  }

  const wanted = new Set([...terms.scopes, ...request.moreScopes]);
  if (wanted.size > 0 && terms.refreshScope) wanted.add(terms.refreshScope);
  const scopes = [...wanted];
  const verifier = randomBytes(32).toString('base64url');
  const url = new URL(provider.authorizationEndpoint);
  const params = {
    prompt: wanted.has('offline_access') ? terms.offlinePrompt : undefined,
    ...terms.params,
    response_type: 'code',
    client_id: request.clientId,
    redirect_uri: request.redirectUri,
    state: request.state,
    code_challenge: hash('sha256', verifier, 'base64url'),
    code_challenge_method: 'S256',
    scope: scopes.join(' '),
    resource: terms.resource,
  };
  for (const [name, value] of Object.entries(params)) if (value) url.searchParams.set(name, value);
  return { url: url.href, verifier, scopes };
}

/** The code of a callback, once it is known to come from the provider that the browser was sent to. */
export function authorizationCode(provider: OAuthProvider, callback: URLSearchParams): string {
  // RFC 9207, section 2.4: a plain comparison, before anything else in the reply is believed.
  const issuer = callback.get('iss');
  if (issuer === null ? provider.sendsIssuer : issuer !== provider.issuer) {
    throw new GangwayError(
      'forbidden',
      'The reply did not name the authorization server that was asked, so it was not used. ' +
        "If this persists, an admin should check the connector's oauth_issuer.",
    );
  }
  const code = callback.get('code');
  const error = callback.get('error');
  if (code && !error) return code;
  const why = describeError(Object.fromEntries(callback)) ?? 'no code';
  throw error === 'access_denied'
    ? new GangwayError('forbidden', `Access was not granted (${why}).`)
    : new GangwayError('config_error', `The provider refused the request (${why}).`);
}
