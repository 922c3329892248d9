import { GangwayError, type JsonObject } from '#contracts';
import type { EgressClient } from '#egress';
import { chooseAuthMethod, type OAuthClient } from './client-authentication.ts';
import type { OAuthProvider } from './discovery.ts';
import { ask, describeError, textOf } from './reply.ts';

/** In order of preference. PKCE protects the code, so a secret adds little. */
const methods = ['none', 'client_secret_basic', 'client_secret_post'] as const;

/** How Gangway describes itself. It is minimal because some providers refuse fields they don't know. */
export function clientMetadata(redirectUri: string): JsonObject {
  return {
    client_name: 'Gangway',
    redirect_uris: [redirectUri],
    grant_types: ['authorization_code', 'refresh_token'],
    response_types: ['code'],
    token_endpoint_auth_method: 'none',
    // OpenID providers allow a plain http redirect only to a native client.
    application_type: redirectUri.startsWith('https:') ? 'web' : 'native',
  };
}

/** Dynamic client registration (RFC 7591). */
export async function register(
  http: EgressClient,
  provider: OAuthProvider,
  redirectUri: string,
): Promise<OAuthClient & { secretExpiresAt?: Date }> {
  const { host } = new URL(provider.tokenEndpoint);
  const byHand =
    `An admin must register an app there with the redirect URL ${redirectUri}, ` +
    'then set oauth_client_id (and oauth_client_secret) on the connector.';
  if (!provider.registrationEndpoint) {
    throw new GangwayError('config_error', `${host} needs a client ID. ${byHand}`);
  }

  const wanted = methods.find((method) => provider.authMethods.includes(method)) ?? 'none';
  const { fields, status, ok, temporary } = await ask(http, provider.registrationEndpoint, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ ...clientMetadata(redirectUri), token_endpoint_auth_method: wanted }),
  });
  if (temporary) {
    throw new GangwayError(
      'unreachable',
      `${host} answered ${status} to a registration. Try again.`,
    );
  }
  const id = textOf(fields.client_id);
  if (!ok || !id || !/^[ -~]+$/.test(id)) {
    const why = describeError(fields) ?? `status ${status}, no client ID`;
    throw new GangwayError('config_error', `${host} refused the registration (${why}). ${byHand}`);
  }

  const secret = textOf(fields.client_secret);
  const assigned = methods.find((method) => method === fields.token_endpoint_auth_method);
  const expiry = new Date(Number(fields.client_secret_expires_at) * 1000);
  return {
    id,
    secret,
    method: (secret && assigned) || chooseAuthMethod(provider, { id, secret }),
    secretExpiresAt: secret && expiry.getTime() > 0 ? expiry : undefined,
  };
}
