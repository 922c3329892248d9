import { LRUCache } from 'lru-cache';
import type { ConnectorTls } from '#contracts';
import { Dialler } from './dialler.ts';
import { EgressClient } from './egress-client.ts';
import type { ReplyGate } from './exchange.ts';
import { EgressPolicy, type EgressScope, type EgressSettings, type Route } from './policy.ts';
import { dnsResolver, type Resolver, systemResolver } from './resolvers.ts';
import { TlsIdentity, withTlsRemedy } from './tls.ts';

/** A model's event stream spends hundreds of bytes on each token. */
const modelReplyBytes = 64 * 1024 * 1024;

interface EgressOptions {
  resolver?: Resolver;
  /** Makes the gate for one reply of an MCP server. */
  gates?: (orgSlug: string, maxBytes: number) => ReplyGate;
}

/** Names that tenants choose go straight to DNS, except on a developer's own machine. */
function tenantResolver({ name_servers, allow_private_addresses }: EgressSettings): Resolver {
  return allow_private_addresses && !name_servers?.length
    ? systemResolver
    : dnsResolver(name_servers);
}

/** The one way out to any URL that a tenant or a remote server chose. A process needs one. */
export class Egress {
  readonly #policy: EgressPolicy;
  readonly #maxBytes: number;
  readonly #gates: EgressOptions['gates'];
  /** Apart, so that a socket to an internal host never serves an organisation that may not use it. */
  readonly #diallers: Record<Route, Dialler>;
  readonly #newDialler: (route: Route, tls?: TlsIdentity) => Dialler;
  /** A socket, and a TLS session, carries the certificate of its handshake, so no two connectors share one. */
  readonly #ownDiallers = new LRUCache<string, Dialler>({
    max: 500,
    ttl: 60 * 60_000,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    dispose: (dialler) => void dialler.drain().catch(() => undefined),
  });

  constructor(settings: EgressSettings, { resolver, gates }: EgressOptions = {}) {
    const policy = new EgressPolicy(settings);
    this.#policy = policy;
    this.#maxBytes = settings.max_response_bytes;
    this.#gates = gates;
    const tenants = resolver ?? tenantResolver(settings);
    this.#newDialler = (route, tls) =>
      route === 'general'
        ? new Dialler(tenants, policy.allowsPrivate(route), settings.proxy_url, tls)
        : new Dialler(resolver ?? systemResolver, policy.allowsPrivate(route), undefined, tls);
    this.#diallers = {
      general: this.#newDialler('general'),
      internal: this.#newDialler('internal'),
    };
  }

  /** Cheap: clients share the pools. */
  for(scope: EgressScope): EgressClient {
    const diallerFor = (url: URL) => this.#dialler(this.#policy.route(url, scope), scope.tls);
    const floor = scope.purpose === 'model' ? modelReplyBytes : 0;
    const gate = () =>
      scope.purpose === 'mcp' ? this.#gates?.(scope.orgSlug, this.#maxBytes) : undefined;
    const explain = (error: unknown) =>
      scope.purpose === 'mcp' ? withTlsRemedy(error, scope.tls) : error;
    return new EgressClient(diallerFor, Math.max(this.#maxBytes, floor), gate, explain);
  }

  /** Fails any request that is still open. */
  async close(): Promise<void> {
    const all = [...Object.values(this.#diallers), ...this.#ownDiallers.values()];
    await Promise.all(all.map((dialler) => dialler.close()));
    this.#ownDiallers.clear();
  }

  #dialler(route: Route, tls?: ConnectorTls): Dialler {
    if (!tls) return this.#diallers[route];
    const key = `${route} ${tls.id}`;
    let dialler = this.#ownDiallers.get(key);
    if (!dialler)
      this.#ownDiallers.set(key, (dialler = this.#newDialler(route, new TlsIdentity(tls))));
    dialler.tls!.refuseIfExpired();
    return dialler;
  }
}
