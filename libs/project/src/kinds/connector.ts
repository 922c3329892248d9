import { z } from 'zod';
import {
  authModeNames,
  authModes,
  type AuthModeTraits,
  authOf,
  type Control,
  defaultDriver,
  driverNames,
  hasCredential,
} from '#contracts';
import { commandKeys, commandOrUrl } from '../keys/command.ts';
import { credentialRoots, headerName, headers, token, url } from '../keys/endpoint.ts';
import type { Inspector } from '../keys/inspector.ts';
import { key, shapeOf } from '../keys/key.ts';
import { defineKind } from '../keys/kind.ts';
import { checkOpenApi, digestIn, openApiKeys } from '../keys/openapi.ts';
import { warnOfPlaceholders } from '../keys/placeholders.ts';
import { securityOfTools } from '../keys/security.ts';
import { checkTls, tlsKeys } from '../keys/tls.ts';
import { count, duration, filled, flag, list, text, textMap } from '../keys/values.ts';

const scopes = list.transform((all) => all.flatMap((item) => item.split(/[\s,]+/).filter(Boolean)));

/** Parameters that carry the flow's own protection. */
const reservedParams = /^(client_id|redirect_uri|response_type|state|code_challenge(_method)?)$/;
const paramName = z
  .string()
  .refine((name) => !reservedParams.test(name), 'is set by Gangway. Remove it.');

/** A control that is shown for the auth modes with this trait. */
function credential(trait: keyof AuthModeTraits, control: Control): Control {
  const modes = authModeNames.filter((mode) => authModes[mode][trait]);
  return { ...control, section: 'credentials', when: { key: 'auth', is: modes } };
}

const oauth: typeof key = (schema, { form, ...traits }) =>
  key(schema, { ...traits, group: 'oauth', form: form && credential('usesOAuth', form) });

const trust = z.strictObject({
  content: flag.optional().describe('Its results cannot steer a model, so they are no source.'),
  destination: flag.optional().describe('A model may send it what it has read elsewhere.'),
});

const keys = {
  driver: z.enum(driverNames).default(defaultDriver),
  display_name: key(filled.optional(), {
    about: 'Shown in the chat and to agents.',
    otherwise: (name) => name,
    form: { label: 'Title' },
  }),
  url: key(filled.transform((written) => written.trim()).optional(), {
    about:
      "An MCP server's Streamable HTTP endpoint, or a REST API's base. May read {{ .env.NAME }}.",
    holds: 'url',
    otherwise: () => '',
    form: {
      label: 'URL',
      warning: 'Saving another URL disconnects every account and clears the token.',
    },
  }),
  ...openApiKeys,
  ...commandKeys,
  ai_instructions: key(text.optional(), {
    about: 'Tells agents when and how to use the server.',
    form: { label: 'Instructions for agents', type: 'prose' },
  }),
  auth: key(z.enum(authModeNames).default('none'), {
    form: {
      section: 'credentials',
      label: 'Method',
      options: Object.fromEntries(authModeNames.map((mode) => [mode, authModes[mode].label])),
      warning: 'Saving another method disconnects any accounts that are connected now.',
    },
  }),
  token: key(token.optional(), {
    about: 'For auth: token.',
    holds: 'secret',
    reads: credentialRoots,
    form: credential('presentToken', { label: 'Token' }),
  }),
  token_header: key(headerName.optional(), {
    about: 'For a server that wants another than Authorization: Bearer, such as X-Api-Key.',
    form: credential('presentToken', { label: 'Header', type: 'mono' }),
  }),
  headers,
  oauth_client_id: oauth(filled.optional(), {
    about:
      'Of an app that you registered. Without one, Gangway registers itself where the provider allows it.',
    // A client id is public, so a sealed value in it would be shown.
    reads: ['env'],
    form: {
      label: 'Client ID',
      type: 'mono',
      warning: 'Saving another client disconnects any accounts that are connected now.',
    },
  }),
  oauth_client_secret: oauth(filled.optional(), {
    holds: 'secret',
    reads: ['env', 'sealed'],
    form: { label: 'Client secret' },
  }),
  oauth_private_key: oauth(filled.optional(), {
    about: 'A PEM key, for private_key_jwt.',
    holds: 'secret',
    reads: ['env', 'sealed'],
  }),
  oauth_scopes: oauth(scopes.optional(), {
    about: 'Without any, those that the server names.',
    form: { label: 'Scopes', type: 'words' },
  }),
  oauth_max_scopes: oauth(scopes.optional(), { about: 'The most that a step-up may ask for.' }),
  oauth_authorization_params: oauth(textMap(paramName, text).optional(), { otherwise: () => ({}) }),
  oauth_resource: oauth(filled.optional(), {
    about: 'Replaces the resource indicator (RFC 8707); false omits it.',
    toSpec: (resource) => resource !== 'false' && resource,
    specType: 'string | false',
  }),
  oauth_issuer: oauth(url.optional(), { about: 'Accepts metadata that names this issuer.' }),
  oauth_token_auth_method: oauth(
    z.enum(['none', 'client_secret_basic', 'client_secret_post', 'private_key_jwt']).optional(),
    {},
  ),
  oauth_authorization_endpoint: oauth(url.optional(), { about: 'For a server without metadata.' }),
  oauth_token_endpoint: oauth(url.optional(), { about: 'For a server without metadata.' }),
  oauth_registration: oauth(z.enum(['auto', 'dynamic']).optional(), {
    about: 'With dynamic, Gangway registers even where a client ID metadata document would do.',
    otherwise: () => 'auto',
  }),
  ...tlsKeys,
  enabled: flag.default(true),
  exposed: key(z.enum(['allow', 'deny']).default('allow'), {
    about: 'Whether a newly found tool is exposed.',
    form: {
      label: 'A newly found tool',
      options: { allow: 'Is exposed', deny: 'Is not exposed until an admin turns it on' },
    },
  }),
  review_changes: key(flag.default(false), {
    about: 'Withholds new and changed tools and server instructions until an admin accepts them.',
    form: {
      label: 'Review changes',
      warning: 'Saved as off, this releases all that is held for review, unread. See Tools first.',
    },
  }),
  sampling: key(flag.optional(), {
    about: "Lets the server prompt the model of a re-export client, at that client's cost.",
    form: { label: 'Sampling' },
  }),
  refresh_interval: key(duration('365d').prefault('1h'), {
    about: 'How often tools are listed again.',
    form: { label: 'Refresh interval' },
  }),
  live_updates: flag.default(false).describe('Holds a stream open to hear of changed tools.'),
  timeout: key(duration('1h').optional(), {
    about: "For each tool call. Without it, the operator's default, or else 60s.",
    form: { label: 'Timeout of a call', placeholder: '60s' },
  }),
  connect_timeout: duration('1h').prefault('10s').describe('For connecting and listing tools.'),
  max_result_bytes: count.default(131_072).describe('Larger results are truncated for the model.'),
  categories: textMap(z.string(), filled).default({}).describe('By tool name, such as planning.'),
  trust: key(trust.optional(), {
    about: 'Exempts it from the guard against planted instructions.',
    shape: shapeOf('Trust', 'What the guard may take on trust of a connector.', trust),
  }),
  security: securityOfTools({ askDestructive: true }),
};

type ConnectorFile = z.output<z.ZodObject<typeof keys>>;

export const connector = defineKind('connector', {
  title: 'Connector',
  about: 'An external MCP server or REST API.',
  keys,
  choose: commandOrUrl,
  derived: {
    perUser: {
      type: 'flag',
      about: "Whether credentials differ by user. An MCP server's tools then do too.",
      of: isPerUser,
    },
    openapiDigest: {
      type: 'text',
      optional: true,
      about: 'Of the file that `openapi` names.',
      of: (file, _inspector, source) => digestIn(file, source),
    },
  },
  check(file, inspector, source) {
    checkOpenApi(file, inspector, source);
    checkAuth(file, inspector);
    checkOAuth(file, inspector);
    checkTls(file, inspector);
    for (const [name, value] of Object.entries(file)) {
      if (/^(url|openapi|command|args|env|cwd|token|headers|oauth_client_\w+)$/.test(name))
        warnOfPlaceholders([name], value, inspector);
    }
    if (file.live_updates && isPerUser(file, inspector)) {
      inspector.warn(
        ['live_updates'],
        'has no effect on a connector whose credentials differ by user.',
      );
    }
  },
});

function isPerUser(file: ConnectorFile, { references }: Inspector): boolean {
  // Only credentials and headers have been read by now: `security` comes later.
  return authOf(file).perUser || references.some(({ reads }) => reads[0] === 'user');
}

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

function checkOAuth(file: ConnectorFile, inspector: Inspector): void {
  for (const key of ['oauth_client_secret', 'oauth_private_key'] as const) {
    if (file[key] && !file.oauth_client_id)
      inspector.error([key], 'needs oauth_client_id. Add it.');
  }
  if (file.oauth_token_auth_method === 'private_key_jwt' && !file.oauth_private_key) {
    inspector.error(['oauth_token_auth_method'], 'needs oauth_private_key. Add it.');
  }
  if (file.oauth_authorization_endpoint && !file.oauth_token_endpoint) {
    inspector.error(['oauth_authorization_endpoint'], 'needs oauth_token_endpoint. Add it.');
  }
}
