import { setTimeout as delay } from 'node:timers/promises';
import type { Dialler } from './dialler.ts';
import type { EgressResponse } from './egress-response.ts';
import { EgressRefusal } from './errors.ts';
import { Exchange, type ReplyGate } from './exchange.ts';
import { bareHost } from './policy.ts';
import { showableUrl } from './showable-url.ts';

export interface EgressRequest {
  method?: string;
  headers?: Record<string, string>;
  /** Pieces are sent one after another, with no copy. */
  body?: string | Uint8Array | Uint8Array[];
  /** An abort fails the request, or its body, with the signal's reason. */
  signal?: AbortSignal;
  /** Replaces `max_response_bytes`, for a stream whose reader bounds each event itself. */
  maxBytes?: number;
  /** The longest silence from the server: 5 minutes unless set, and no limit with 0. */
  idleTimeoutMs?: number;
  /** How many same-origin redirects to follow: 3 unless set. With 0 a redirect is the reply. */
  maxRedirects?: number;
}

/** Firewalls in front of several providers refuse a request that has none. */
const userAgent = 'Gangway';
const redirectStatuses = new Set([301, 302, 303, 307, 308]);
const checkPatienceMs = 3000;

function parseUrl(url: string | URL): URL {
  const parsed = typeof url === 'string' ? URL.parse(url) : url;
  if (!parsed) throw new EgressRefusal('The URL is malformed. Give a whole https URL.');
  return parsed;
}

function withUserAgent(headers: Record<string, string> = {}): Record<string, string> {
  for (const name in headers) if (name.toLowerCase() === 'user-agent') return headers;
  return { ...headers, 'user-agent': userAgent };
}

/** With no length, pieces would go as chunks, which some gateways refuse. */
function headersOf({ headers, body }: EgressRequest): Record<string, string> {
  if (!Array.isArray(body)) return withUserAgent(headers);
  const length = body.reduce((total, piece) => total + piece.length, 0);
  return withUserAgent({ ...headers, 'content-length': String(length) });
}

/** Outbound HTTP for one organisation and purpose. */
export class EgressClient {
  readonly #diallerFor: (url: URL) => Dialler;
  readonly #maxBytes: number;
  readonly #newGate: () => ReplyGate | undefined;
  readonly #explain: (error: unknown) => unknown;

  constructor(
    diallerFor: (url: URL) => Dialler,
    maxBytes: number,
    newGate: () => ReplyGate | undefined,
    explain: (error: unknown) => unknown,
  ) {
    this.#diallerFor = diallerFor;
    this.#maxBytes = maxBytes;
    this.#newGate = newGate;
    this.#explain = explain;
  }

  /**
   * Throws an `EgressRefusal` if the policy forbids a URL, and dials nothing. A name that does not
   * resolve just now passes, since every dial judges it again.
   */
  async check(url: string | URL): Promise<void> {
    const target = parseUrl(url);
    const judged = this.#diallerFor(target).judgedAddresses(bareHost(target));
    await Promise.race([judged, delay(checkPatienceMs, null, { ref: false })]).catch((error) => {
      if (error instanceof EgressRefusal) throw error;
    });
  }

  /** Resolves once the headers have come, whatever the status. It retries nothing. */
  async request(url: string | URL, request: EgressRequest = {}): Promise<EgressResponse> {
    const { method = 'GET', maxRedirects = 3 } = request;
    let target = parseUrl(url);
    for (let hops = 0; ; hops++) {
      let response;
      try {
        response = await this.#send(target, method, request);
      } catch (error) {
        throw this.#explain(error);
      }
      const location = redirectStatuses.has(response.status) && response.header('location');
      if (!location || maxRedirects === 0) return response;
      response.discard();

      // Only 307 and 308 say that the request was not acted on (RFC 9110, section 15.4).
      const repeatable = response.status >= 307 || method === 'GET';
      const next = URL.parse(location, target);
      if (next?.origin !== target.origin || !repeatable || hops === maxRedirects) {
        const where = next ? showableUrl(next) : 'a malformed URL';
        throw new EgressRefusal(
          `${target.host} redirects (${response.status}) to ${where}, which is not followed. ` +
            'If that is the right address, configure it as the URL.',
          !repeatable,
        );
      }
      target = next;
    }
  }

  /** For libraries that take a `fetch`. `request` costs much less. */
  async fetch(input: string | URL | Request, init?: RequestInit): Promise<Response> {
    const request = new Request(input, init);
    const reply = await this.request(request.url, {
      method: request.method,
      headers: Object.fromEntries(request.headers),
      body: request.body ? await request.bytes() : undefined,
      signal: init?.signal ?? request.signal,
      maxRedirects: request.redirect === 'follow' ? undefined : 0,
    });
    return reply.toFetchResponse();
  }

  #send(url: URL, method: string, request: EgressRequest): Promise<EgressResponse> {
    const { dispatcher } = this.#diallerFor(url);
    request.signal?.throwIfAborted();
    const gate = request.maxBytes ? undefined : this.#newGate();
    const exchange = new Exchange(url, request.maxBytes ?? this.#maxBytes, request.signal, gate);
    dispatcher.dispatch(
      {
        origin: url.origin,
        path: url.pathname + url.search,
        method,
        headers: headersOf(request),
        // undici takes any iterable, though its types do not say so.
        body: request.body as string | Uint8Array | undefined,
        headersTimeout: request.idleTimeoutMs,
        bodyTimeout: request.idleTimeoutMs,
      },
      exchange,
    );
    return exchange.response;
  }
}
