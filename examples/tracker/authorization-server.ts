import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import Provider, { errors, type ClientMetadata, type InteractionResults } from 'oidc-provider';
import { consentPage, errorPage } from './pages.ts';
import { stateAdapter } from './state-adapter.ts';
import type { TrackerState } from './state.ts';

export const scopes = ['openid', 'email', 'issues'];
const day = 24 * 60 * 60;
const sessionCookie = 'tracker_session';

export interface AuthorizationOptions {
  accessTokenSeconds?: number;
  /** Clients that need no dynamic registration. */
  clients?: ClientMetadata[];
}

/** OAuth 2.1 for the MCP server at `resource`: dynamic registration, PKCE, rotating refresh tokens. */
export function authorizationServer(
  resource: string,
  state: TrackerState,
  { accessTokenSeconds = 60, clients }: AuthorizationOptions,
): Provider {
  const provider = new Provider(new URL(resource).origin, {
    adapter: (model) => stateAdapter(state, model),
    jwks: { keys: [state.data.signingKey] },
    cookies: { keys: [state.data.cookieKey], names: { session: sessionCookie } },
    clients,
    clientDefaults: { id_token_signed_response_alg: 'ES256' },
    responseTypes: ['code'],
    scopes: [...scopes, 'offline_access'],
    claims: { openid: ['sub'], email: ['email'] },
    findAccount: (_context, sub) => ({ accountId: sub, claims: () => ({ sub, email: sub }) }),
    pkce: { required: () => true },
    rotateRefreshToken: true,
    expiresWithSession: () => false,
    clockTolerance: 0,
    clientBasedCORS: () => false,
    ttl: {
      AccessToken: accessTokenSeconds,
      IdToken: 600,
      Interaction: 900,
      Session: 900,
      RefreshToken: 90 * day,
      Grant: 365 * day,
    },
    features: {
      devInteractions: { enabled: false },
      rpInitiatedLogout: { enabled: false },
      userinfo: { enabled: false },
      registration: { enabled: true },
      revocation: {
        enabled: true,
        allowedPolicy: (_context, client, token) => token.clientId === client.clientId,
      },
      resourceIndicators: {
        defaultResource: () => resource,
        useGrantedResource: () => true,
        getResourceServerInfo(_context, indicator) {
          if (indicator !== resource) throw new errors.InvalidTarget();
          return { scope: 'issues', audience: resource, accessTokenFormat: 'opaque' };
        },
      },
    },
    renderError(context, { error, error_description }) {
      context.type = 'html';
      context.body = errorPage(error_description ?? error);
    },
  });

  // One browser plays several people here, so every authorization asks afresh who is signing in.
  provider.use((context, next) => {
    const { headers } = context.req;
    headers.cookie = headers.cookie
      ?.split('; ')
      .filter((cookie) => !cookie.startsWith(sessionCookie))
      .join('; ');
    return next();
  });
  // RFC 6749 section 3.3: a request that names no scope gets the default.
  provider.use((context, next) => {
    if (context.path === '/auth') context.query = { scope: 'issues', ...context.query };
    return next();
  });
  return provider;
}

/** The one page that signs a person in and takes their consent, and its form. */
export async function interact(
  provider: Provider,
  resource: string,
  state: TrackerState,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const html = { 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-store' };
  const interaction = await provider.interactionDetails(request, response).catch(() => undefined);
  if (!interaction) {
    response.writeHead(400, html).end(errorPage('This sign-in has expired or is already done.'));
    return;
  }
  const clientId = String(interaction.params.client_id);
  if (request.method !== 'POST') {
    const client = await provider.Client.find(clientId);
    const connected = Object.values(state.data.records)
      .filter(({ payload }) => payload.kind === 'Grant')
      .map(({ payload }) => payload.accountId);
    response.writeHead(200, html).end(consentPage(client?.clientName ?? clientId, connected));
    return;
  }

  const form = new URLSearchParams(await text(request));
  const accountId = form.get('account');
  let result: InteractionResults = {
    error: 'access_denied',
    error_description: 'You chose Deny on the sign-in page.',
  };
  if (accountId && form.get('decision') === 'allow') {
    const grant = new provider.Grant({ accountId, clientId });
    grant.addOIDCScope(String(interaction.params.scope));
    grant.addResourceScope(resource, 'issues');
    result = { login: { accountId }, consent: { grantId: await grant.save() } };
  }
  await provider.interactionFinished(request, response, result);
}
