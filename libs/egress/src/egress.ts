import { lookup } from 'node:dns/promises';
import { Dialler, type Resolver } from './dialler.ts';
import { EgressClient } from './egress-client.ts';
import { EgressPolicy, type EgressScope, type EgressSettings, type Route } from './policy.ts';

/** A model's event stream spends hundreds of bytes on each token. */
const modelReplyBytes = 64 * 1024 * 1024;

const systemResolver: Resolver = async (hostname) =>
  (await lookup(hostname, { all: true })).map(({ address }) => address);

/** The one way out to any URL that a tenant or a remote server chose. A process needs one. */
export class Egress {
  readonly #policy: EgressPolicy;
  readonly #maxBytes: number;
  /** Apart, so that a socket to an internal host never serves an organisation that may not use it. */
  readonly #diallers: Record<Route, Dialler>;

  constructor(settings: EgressSettings, { resolver = systemResolver } = {}) {
    const policy = new EgressPolicy(settings);
    this.#policy = policy;
    this.#maxBytes = settings.max_response_bytes;
    this.#diallers = {
      general: new Dialler(resolver, policy.allowsPrivate('general'), settings.proxy_url),
      internal: new Dialler(resolver, policy.allowsPrivate('internal')),
    };
  }

  /** Cheap: clients share the pools. */
  for(scope: EgressScope): EgressClient {
    const diallerFor = (url: URL) => this.#diallers[this.#policy.route(url, scope)];
    const floor = scope.purpose === 'model' ? modelReplyBytes : 0;
    return new EgressClient(diallerFor, Math.max(this.#maxBytes, floor));
  }

  /** Fails any request that is still open. */
  async close(): Promise<void> {
    await Promise.all(Object.values(this.#diallers).map((dialler) => dialler.close()));
  }
}
