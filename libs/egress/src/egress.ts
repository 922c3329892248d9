import { Dialler } from './dialler.ts';
import { EgressClient } from './egress-client.ts';
import type { ReplyGate } from './exchange.ts';
import { EgressPolicy, type EgressScope, type EgressSettings, type Route } from './policy.ts';
import { dnsResolver, type Resolver, systemResolver } from './resolvers.ts';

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

  constructor(settings: EgressSettings, { resolver, gates }: EgressOptions = {}) {
    const policy = new EgressPolicy(settings);
    this.#policy = policy;
    this.#maxBytes = settings.max_response_bytes;
    this.#gates = gates;
    this.#diallers = {
      general: new Dialler(
        resolver ?? tenantResolver(settings),
        policy.allowsPrivate('general'),
        settings.proxy_url,
      ),
      internal: new Dialler(resolver ?? systemResolver, policy.allowsPrivate('internal')),
    };
  }

  /** Cheap: clients share the pools. */
  for(scope: EgressScope): EgressClient {
    const diallerFor = (url: URL) => this.#diallers[this.#policy.route(url, scope)];
    const floor = scope.purpose === 'model' ? modelReplyBytes : 0;
    const gate = () =>
      scope.purpose === 'mcp' ? this.#gates?.(scope.orgSlug, this.#maxBytes) : undefined;
    return new EgressClient(diallerFor, Math.max(this.#maxBytes, floor), gate);
  }

  /** Fails any request that is still open. */
  async close(): Promise<void> {
    await Promise.all(Object.values(this.#diallers).map((dialler) => dialler.close()));
  }
}
