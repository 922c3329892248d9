import { isIP } from 'node:net';
import type { ConnectorTls } from '#contracts';
import { classifyAddress } from './addresses.ts';
import { EgressRefusal } from './errors.ts';

/** `[mcp_client]` of `gangway.toml`. */
export interface EgressSettings {
  allowed_hosts: string[];
  allow_private_addresses: boolean;
  allowed_private_hosts: { host: string; port: number; organisations: string[] }[];
  max_response_bytes: number;
  name_servers?: string[];
  proxy_url?: string;
}

export interface EgressScope {
  orgSlug: string;
  tls?: ConnectorTls;
  /** `allowed_hosts` binds `mcp` alone, which includes every OAuth hop. */
  purpose: 'mcp' | 'model' | 'sso' | 'webhook';
}

/** `internal` is an entry of `allowed_private_hosts` that this organisation may use. */
export type Route = 'general' | 'internal';

const privateRemedy =
  'An operator can list it under [mcp_client] allowed_private_hosts, or set ' +
  'allow_private_addresses for local development.';

/** A URL's host as DNS or a socket takes it. `URL` has already normalised IP literals and case. */
export function bareHost(url: URL): string {
  return url.hostname.replace(/^\[|\]$|\.$/g, '');
}

export function portOf(url: { port: string; protocol: string }): number {
  return Number(url.port) || (url.protocol === 'https:' ? 443 : 80);
}

function normaliseHost(host: string, setting: string): string {
  const url = URL.parse(`https://${isIP(host) === 6 ? `[${host}]` : host}`);
  if (!url || url.href !== `https://${url.hostname}/` || url.hostname.includes('*')) {
    throw new Error(
      `[mcp_client] ${setting}: "${host}" is not a host name without scheme or port.`,
    );
  }
  return bareHost(url);
}

/** Refuses unless every address of a host is allowed: a socket may go to any of them. */
export function judgeAddresses(host: string, addresses: string[], allowPrivate: boolean): void {
  const classes = addresses.map(classifyAddress);
  if (classes.includes('forbidden')) {
    throw new EgressRefusal(
      `${host} has a link-local, metadata or unroutable address, which no [mcp_client] setting allows.`,
    );
  }
  if (!allowPrivate && classes.includes('private')) {
    throw new EgressRefusal(`${host} has a private or loopback address. ${privateRemedy}`);
  }
}

/** What can be decided from a URL alone. Names are judged when they are resolved. */
export class EgressPolicy {
  readonly #allowPrivate: boolean;
  /** A wildcard is kept as its suffix, with the leading dot. */
  readonly #allowedHosts: string[];
  readonly #privateHosts: EgressSettings['allowed_private_hosts'];

  constructor(settings: EgressSettings) {
    this.#allowPrivate = settings.allow_private_addresses;
    this.#allowedHosts = settings.allowed_hosts.map((entry) =>
      entry.startsWith('*.')
        ? `.${normaliseHost(entry.slice(2), 'allowed_hosts')}`
        : normaliseHost(entry, 'allowed_hosts'),
    );
    this.#privateHosts = settings.allowed_private_hosts.map((entry) => ({
      ...entry,
      host: normaliseHost(entry.host, 'allowed_private_hosts'),
    }));
  }

  allowsPrivate(route: Route): boolean {
    return this.#allowPrivate || route === 'internal';
  }

  route(url: URL, scope: EgressScope): Route {
    if (url.protocol !== 'https:' && url.protocol !== 'http:') {
      throw new EgressRefusal(`A ${url.protocol} URL cannot be used. Give an https URL.`);
    }
    const host = bareHost(url);
    if (url.username || url.password) {
      throw new EgressRefusal(`The URL of ${host} holds a user name or password. Use a header.`);
    }
    const route = this.#isInternal(host, portOf(url), scope.orgSlug) ? 'internal' : 'general';
    if (route === 'general' && scope.purpose === 'mcp' && !this.#isListed(host)) {
      throw new EgressRefusal(
        `${host} is not in [mcp_client] allowed_hosts. An operator can add it; the list must ` +
          'cover the authorization server as well as the MCP server.',
      );
    }
    if (isIP(host)) judgeAddresses(host, [host], this.allowsPrivate(route));
    if (url.protocol === 'http:' && !this.allowsPrivate(route)) {
      throw new EgressRefusal(`${host} must be reached by https, not http. ${privateRemedy}`);
    }
    return route;
  }

  #isInternal(host: string, port: number, orgSlug: string): boolean {
    return this.#privateHosts.some(
      (entry) =>
        entry.host === host && entry.port === port && entry.organisations.includes(orgSlug),
    );
  }

  #isListed(host: string): boolean {
    return (
      this.#allowedHosts.length === 0 ||
      this.#allowedHosts.some((entry) => (entry[0] === '.' ? host.endsWith(entry) : host === entry))
    );
  }
}
