import { z } from 'zod';
import {
  authModeNames,
  authOf,
  type ConnectorSpec,
  defaultDriver,
  driverNames,
  hasCredential,
  type OAuthSpec,
} from '#contracts';
import {
  checkUrlTemplate,
  credentialRoots,
  headerName,
  headers,
  headerValue,
  url,
} from './endpoint.ts';
import { count, duration, filled, flag, list, text } from './fields.ts';
import { defineKind, type Inspector } from './inspector.ts';
import { securityOfTools, securitySpec } from './security.ts';

const scopes = list.transform((all) => all.flatMap((item) => item.split(/[\s,]+/).filter(Boolean)));

/** Parameters that carry the flow's own protection. */
const reservedParams = /^(client_id|redirect_uri|response_type|state|code_challenge(_method)?)$/;
const paramName = z
  .string()
  .refine((name) => !reservedParams.test(name), 'is set by Gangway. Remove it.');

const schema = z.strictObject({
  type: z.literal('connector').optional(),
  driver: z.enum(driverNames).default(defaultDriver),
  url: filled.describe("The server's Streamable HTTP endpoint. May read {{ .env.NAME }}."),
  display_name: filled.optional().describe('Shown in the chat and to agents.'),
  ai_instructions: text.optional().describe('Tells agents when and how to use the server.'),
  auth: z.enum(authModeNames).default('none'),
  token: headerValue.optional().describe('For auth: token.'),
  token_header: headerName.optional().describe('The default is Authorization: Bearer.'),
  headers,
  oauth_client_id: filled.optional().describe('A client that you registered with the provider.'),
  oauth_client_secret: filled.optional(),
  oauth_private_key: filled.optional().describe('A PEM key, for private_key_jwt.'),
  oauth_scopes: scopes.optional(),
  oauth_max_scopes: scopes.optional().describe('The most that a step-up may ask for.'),
  oauth_authorization_params: z.record(paramName, text).optional(),
  oauth_resource: filled.optional().describe('Replaces the resource indicator; false omits it.'),
  oauth_issuer: url.optional().describe('Accepts metadata that names this issuer.'),
  oauth_token_auth_method: z
    .enum(['none', 'client_secret_basic', 'client_secret_post', 'private_key_jwt'])
    .optional(),
  oauth_authorization_endpoint: url.optional().describe('For a server without metadata.'),
  oauth_token_endpoint: url.optional().describe('For a server without metadata.'),
  oauth_registration: z.enum(['auto', 'dynamic']).optional(),
  timeout: duration('1h').optional().describe('For each tool call. The default is 60s.'),
  connect_timeout: duration('1h').prefault('10s').describe('For connecting and listing tools.'),
  max_result_bytes: count.default(131_072).describe('Larger results are truncated for the model.'),
  enabled: flag.default(true),
  refresh_interval: duration('365d').prefault('1h').describe('How often tools are listed again.'),
  live_updates: flag.default(false).describe('Holds a stream open to hear of changed tools.'),
  exposed: z.enum(['allow', 'deny']).default('allow').describe('Whether a new tool is exposed.'),
  review_changes: flag.default(false).describe('Withholds new and changed tools until accepted.'),
  sampling: flag.optional().describe("Lets the server prompt a re-export client's model."),
  categories: z.record(z.string(), filled).default({}).describe('By tool name, such as planning.'),
  security: securityOfTools,
});

type ConnectorFile = z.output<typeof schema>;

export const connector = defineKind(schema, (file, inspector, { name }): ConnectorSpec => {
  checkUrlTemplate('url', file.url.trim(), inspector);
  checkAuth(file, inspector);
  inspector.template(['token'], file.token, credentialRoots);
  inspector.template(['headers'], file.headers, credentialRoots);
  const perUser =
    authOf(file).perUser || inspector.references.some(({ reads }) => reads[0] === 'user');
  if (perUser && file.live_updates) {
    inspector.warn(
      ['live_updates'],
      'has no effect on a connector whose credentials differ by user.',
    );
  }
  return {
    driver: file.driver,
    url: file.url.trim(),
    displayName: file.display_name ?? name,
    aiInstructions: file.ai_instructions,
    auth: file.auth,
    token: file.token || undefined,
    tokenHeader: file.token_header,
    oauth: oauthSpec(file, inspector),
    headers: file.headers,
    perUser,
    timeoutMs: file.timeout,
    connectTimeoutMs: file.connect_timeout,
    maxResultBytes: file.max_result_bytes,
    enabled: file.enabled,
    refreshIntervalMs: file.refresh_interval,
    liveUpdates: file.live_updates,
    exposed: file.exposed,
    reviewChanges: file.review_changes,
    sampling: file.sampling,
    categories: file.categories,
    security: securitySpec(file.security, inspector, true),
  };
});

function checkAuth(file: ConnectorFile, inspector: Inspector): void {
  const { auth } = file;
  const { presentToken, usesOAuth } = authOf(file);
  // With no `auth` at all, a credential would silently go unused. With another mode it may be
  // meant for the other environment.
  const report = hasCredential(file) ? 'warn' : 'error';
  for (const key of Object.keys(file)) {
    if (key.startsWith('token') && !presentToken) {
      inspector[report]([key], 'is used only with "auth: token". Set that, or remove this key.');
    } else if (key.startsWith('oauth_') && !usesOAuth) {
      inspector[report]([key], 'is used only with OAuth. Set "auth: oauth", or remove this key.');
    }
  }
  if (presentToken && !file.token) {
    inspector.warn(['auth'], `is ${auth}, but no token is set. Add token: "{{ .env.NAME }}".`);
  }
  const taken = (presentToken && file.token_header?.toLowerCase()) || 'authorization';
  const clash = Object.keys(file.headers).find((header) => header.toLowerCase() === taken);
  if (clash && hasCredential(file)) {
    inspector.error(
      ['headers', clash],
      `cannot be combined with "auth: ${auth}". Remove one of them.`,
    );
  }
}

function oauthSpec(file: ConnectorFile, inspector: Inspector): OAuthSpec {
  for (const key of ['oauth_client_id', 'oauth_client_secret', 'oauth_private_key'] as const) {
    // A client id is public, so a sealed value in it would be shown.
    inspector.template([key], file[key], key === 'oauth_client_id' ? ['env'] : ['env', 'sealed']);
    if (file[key] && !file.oauth_client_id)
      inspector.error([key], 'needs oauth_client_id. Add it.');
  }
  if (file.oauth_token_auth_method === 'private_key_jwt' && !file.oauth_private_key) {
    inspector.error(['oauth_token_auth_method'], 'needs oauth_private_key. Add it.');
  }
  if (file.oauth_authorization_endpoint && !file.oauth_token_endpoint) {
    inspector.error(['oauth_authorization_endpoint'], 'needs oauth_token_endpoint. Add it.');
  }
  return {
    clientId: file.oauth_client_id,
    clientSecret: file.oauth_client_secret,
    privateKey: file.oauth_private_key,
    scopes: file.oauth_scopes,
    maxScopes: file.oauth_max_scopes,
    authorizationParams: file.oauth_authorization_params ?? {},
    resource: file.oauth_resource === 'false' ? false : file.oauth_resource,
    issuer: file.oauth_issuer,
    tokenAuthMethod: file.oauth_token_auth_method,
    authorizationEndpoint: file.oauth_authorization_endpoint,
    tokenEndpoint: file.oauth_token_endpoint,
    registration: file.oauth_registration ?? 'auto',
  };
}
