import { isIP, type LookupFunction, type Socket } from 'node:net';
import { Agent, buildConnector, type Dispatcher, Pool } from 'undici';
import { judgeAddresses, portOf } from './policy.ts';
import type { Resolver } from './resolvers.ts';
import type { TlsIdentity } from './tls.ts';

const connectTimeoutMs = 10_000;
const maxSocketsPerOrigin = 8192;

/**
 * Keep-alive pools whose sockets go only to addresses that were judged. A name is resolved once
 * for each socket, so its answer cannot change between the check and the dial.
 */
export class Dialler {
  readonly dispatcher: Dispatcher;
  readonly tls?: TlsIdentity;
  readonly #resolver: Resolver;
  readonly #allowPrivate: boolean;
  readonly #proxy?: { pool: Pool; headers: Record<string, string> };

  constructor(resolver: Resolver, allowPrivate: boolean, proxyUrl?: string, tls?: TlsIdentity) {
    this.tls = tls;
    this.#resolver = resolver;
    this.#allowPrivate = allowPrivate;
    if (proxyUrl) {
      const { origin, username, password } = new URL(proxyUrl);
      const login = Buffer.from(decodeURIComponent(`${username}:${password}`)).toString('base64');
      this.#proxy = {
        pool: new Pool(origin, { allowH2: false, headersTimeout: connectTimeoutMs }),
        headers: username ? { 'proxy-authorization': `Basic ${login}` } : {},
      };
    }
    // HTTP/1.1 only: on HTTP/2 undici sends a request again by itself after a GOAWAY.
    const direct = buildConnector({
      allowH2: false,
      timeout: connectTimeoutMs,
      autoSelectFamily: true,
      lookup: this.#lookup,
      secureContext: tls?.context,
    });
    this.dispatcher = new Agent({
      connections: maxSocketsPerOrigin,
      connect: proxyUrl ? this.#throughProxy(direct) : direct,
    });
  }

  async judgedAddresses(host: string): Promise<string[]> {
    const addresses = isIP(host) ? [host] : await this.#resolver(host);
    if (addresses.length === 0) throw new Error('the name has no address');
    judgeAddresses(host, addresses, this.#allowPrivate);
    return addresses;
  }

  /** Lets open requests end first. */
  async drain(): Promise<void> {
    await this.dispatcher.close();
    await this.#proxy?.pool.close();
  }

  async close(): Promise<void> {
    await Promise.all([this.dispatcher.destroy(), this.#proxy?.pool.destroy()]);
  }

  /** Node skips this for an IP literal, which `EgressPolicy.route` has judged. */
  readonly #lookup: LookupFunction = (host, _options, callback) => {
    this.judgedAddresses(host).then(
      (addresses) =>
        callback(
          null,
          addresses.map((address) => ({ address, family: isIP(address) })),
        ),
      (error: Error) => callback(error, []),
    );
  };

  #throughProxy(startTls: buildConnector.connector): buildConnector.connector {
    return (options, callback) => {
      this.#tunnel(options.hostname, portOf(options)).then(
        (socket) =>
          options.protocol === 'https:'
            ? startTls({ ...options, httpSocket: socket }, callback)
            : callback(null, socket),
        (error: Error) => callback(error, null),
      );
    };
  }

  /** The proxy is given an address, because it would resolve a name afresh. */
  async #tunnel(host: string, port: number): Promise<Socket> {
    const { pool, headers } = this.#proxy!;
    let status = 0;
    for (const address of await this.judgedAddresses(host)) {
      const path = isIP(address) === 6 ? `[${address}]:${port}` : `${address}:${port}`;
      const { statusCode, socket } = await pool.connect({
        path,
        headers: { ...headers, host: path },
      });
      if (statusCode === 200) return socket as Socket;
      socket.on('error', () => {}).destroy();
      status = statusCode;
    }
    throw new Error(`the proxy at [mcp_client] proxy_url answered ${status}`);
  }
}
