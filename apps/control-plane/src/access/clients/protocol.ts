import { GangwayError, hostOf, localClientHost, type McpServerAddress } from '#contracts';

/** A refusal with its OAuth error code (RFC 6749, sections 4.1.2.1 and 5.2). */
export class OAuthError extends GangwayError {
  constructor(
    readonly oauthCode: string,
    message: string,
  ) {
    super('invalid_request', message);
  }
}

export const oauthPaths = {
  metadata: '/.well-known/oauth-authorization-server',
  authorize: '/oauth/authorize',
  token: '/oauth/token',
  register: '/oauth/register',
  revoke: '/oauth/revoke',
};

/** The one scope there is. Clients ask for all sorts, and are told that they got this. */
export const clientScope = 'mcp';
export const authMethods = ['none', 'client_secret_basic', 'client_secret_post'];
export const grantTypes = ['authorization_code', 'refresh_token'];

/** An empty parameter counts as absent, and a repeated one is refused (RFC 6749, section 3.1). */
export function optional(params: URLSearchParams, name: string): string | undefined {
  const [value, other] = new Set(params.getAll(name).filter(Boolean));
  if (other) throw new OAuthError('invalid_request', `${name} is given more than once.`);
  if (value && value.length > 2048) throw new OAuthError('invalid_request', `${name} is too long.`);
  return value;
}

export function required(params: URLSearchParams, name: string): string {
  const value = optional(params, name);
  if (!value) throw new OAuthError('invalid_request', `${name} is missing.`);
  return value;
}

function addressOf(resource: string, runtimeUrl: string): McpServerAddress | undefined {
  const [url, home] = [URL.parse(resource), new URL(runtimeUrl)];
  if (!url || url.hash) return undefined;
  if (hostOf(url) === localClientHost && hostOf(home) === localClientHost)
    url.hostname = home.hostname;
  const named = url.origin + url.pathname.replace(/\/$/, '');
  const base = home.href.replace(/\/$/, '');
  if (named === base) return {};
  const path = named.startsWith(base) ? named.slice(base.length) : '';
  const [, org, project, name] = /^\/mcp\/(?:([a-z\d-]+)\/([a-z\d-]+)\/)?([^/]+)$/.exec(path) ?? [];
  return name ? { org, project, name } : undefined;
}

/** Whether nothing that one address says is contradicted by the other. */
export function agrees(one: McpServerAddress, other: McpServerAddress): boolean {
  const parts = ['org', 'project', 'name'] as const;
  return parts.every((part) => !one[part] || !other[part] || one[part] === other[part]);
}

/** The server that the `resource` parameters name together. Clients send none, one or several. */
export function requestedAddress(params: URLSearchParams, runtimeUrl: string): McpServerAddress {
  let known: McpServerAddress = {};
  for (const resource of params.getAll('resource').filter(Boolean)) {
    const address = resource.length <= 2048 && addressOf(resource, runtimeUrl);
    if (!address || !agrees(address, known)) {
      throw new OAuthError(
        'invalid_target',
        `resource must name one MCP server, under ${runtimeUrl}/mcp/.`,
      );
    }
    if (!known.org && address.name) known = address;
  }
  return known;
}
