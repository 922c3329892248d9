import { setTimeout as delay } from 'node:timers/promises';
import { type JSONRPCRequest, PROTOCOL_VERSION_META_KEY } from '@modelcontextprotocol/client';
import { type JsonObject, plainText } from '#contracts';
import { EgressError, type EgressResponse } from '#egress';
import type { Endpoint } from '../../common/driver.ts';
import { Secrets } from '../../common/secrets.ts';
import { elicit, type Exchange, sample } from './exchange.ts';
import { NoAnswer, Rejection } from './faults.ts';
import { headerValue } from './header-value.ts';
import type { Answer, Message } from './messages.ts';
import { readReply, type ReplyEnd, type StreamPosition } from './reply-reader.ts';

type Receiver = Pick<Exchange, 'endpoint' | 'onNotification' | 'onInputRequest'>;

const noticePatienceMs = 5000;
const minResumeDelayMs = 100;
/** Resumptions in a row that may bring nothing new. */
const maxIdleResumes = 2;
/** A server's requests that may await their answers at once. Further ones are ignored. */
const maxOpenRequests = 16;

function addModernHeaders(
  headers: Record<string, string>,
  { method, params }: JSONRPCRequest,
): void {
  const version = params?._meta?.[PROTOCOL_VERSION_META_KEY];
  if (typeof version !== 'string') return;
  headers['mcp-protocol-version'] = version;
  headers['mcp-method'] = method;
  const name = params?.name ?? params?.uri ?? params?.taskId;
  if (typeof name === 'string') headers['mcp-name'] = headerValue(name);
}

/** Streamable HTTP to one server: the session's headers, and requests that are sent exactly once. */
export class Channel {
  sessionId?: string;
  protocolVersion?: string;
  /** Only the revisions before 2026-07-28 have server requests and resumable streams. */
  modern = false;
  readonly #secrets = new Secrets();
  #openRequests = 0;

  /** Sends a request, and resolves with its `result` as soon as that arrives. */
  async request(message: JSONRPCRequest, exchange: Exchange): Promise<unknown> {
    const headers = this.#headers(exchange.endpoint, exchange.headers);
    addModernHeaders(headers, message);
    const body = JSON.stringify(message);
    // A call is sent again once for a redirect, and no more.
    const maxRedirects = message.method === 'tools/call' ? 1 : undefined;
    const response = await this.#http(exchange, 'POST', headers, body, maxRedirects);
    const { status } = response;
    if (message.method === 'initialize' && status < 300) {
      this.sessionId = response.header('mcp-session-id') || undefined;
    }

    const position: StreamPosition = {};
    let end = await this.#readUntilAnswer(response, message.id, exchange, position);
    if ('head' in end && status < 300 && position.lastEventId && !this.modern) {
      end = await this.#resume(end, message.id, exchange, position);
    }
    if ('result' in end) return end.result;
    if (status >= 300 || !('head' in end)) {
      throw new Rejection(status, {
        ...('head' in end ? { text: end.head } : { rpc: end.error }),
        challenge: this.#challenge(response),
        retryAfter: response.header('retry-after'),
      });
    }
    exchange.signal.throwIfAborted();
    throw end.error ?? new NoAnswer(end.spoke);
  }

  /** Sends a notification or an answer. Servers take these with any status, so none is a fault. */
  async notify(message: JsonObject, endpoint: Endpoint, signal?: AbortSignal): Promise<void> {
    await this.#tell('POST', endpoint, JSON.stringify({ jsonrpc: '2.0', ...message }), signal);
  }

  async endSession(endpoint: Endpoint): Promise<void> {
    if (this.sessionId) await this.#tell('DELETE', endpoint);
  }

  /** Opens the stream on which a 2025 server says what belongs to no request. */
  async openStream(exchange: Exchange): Promise<{ ended: Promise<ReplyEnd> }> {
    const response = await this.#get(exchange);
    if (response.status !== 200 || !response.header('content-type')?.includes('event-stream')) {
      response.discard();
      throw new Rejection(response.status, { challenge: this.#challenge(response) });
    }
    const receive = (message: Message): void => this.#receive(message, exchange);
    return { ended: readReply(response, this.#secrets, receive, { endless: true }) };
  }

  #challenge(response: EgressResponse): string | undefined {
    const challenge = response.header('www-authenticate');
    return challenge && this.#secrets.hideInText(challenge);
  }

  #headers(endpoint: Endpoint, extra?: Record<string, string>): Record<string, string> {
    const headers: Record<string, string> = {};
    for (const name in extra) headers[name.toLowerCase()] = extra[name]!;
    for (const name in endpoint.headers) headers[name.toLowerCase()] = endpoint.headers[name]!;
    headers.accept = 'application/json, text/event-stream';
    if (this.sessionId) headers['mcp-session-id'] = this.sessionId;
    if (this.protocolVersion) headers['mcp-protocol-version'] = this.protocolVersion;
    return headers;
  }

  #http(
    { endpoint, signal, endless }: Exchange,
    method: string,
    headers: Record<string, string>,
    body?: string,
    maxRedirects?: number,
  ): Promise<EgressResponse> {
    this.#secrets.add(endpoint.secrets);
    if (body) headers['content-type'] = 'application/json';
    return endpoint.http.request(endpoint.url, {
      method,
      headers,
      body,
      signal,
      maxRedirects,
      // The signal is the deadline. An endless stream has none, so silence ends it.
      ...(endless ? { maxBytes: Infinity } : { idleTimeoutMs: 0 }),
    });
  }

  #get(exchange: Exchange, lastEventId?: string): Promise<EgressResponse> {
    const headers = this.#headers(exchange.endpoint);
    headers.accept = 'text/event-stream';
    if (lastEventId) headers['last-event-id'] = lastEventId;
    return this.#http(exchange, 'GET', headers);
  }

  async #tell(
    method: string,
    endpoint: Endpoint,
    body?: string,
    signal = AbortSignal.timeout(noticePatienceMs),
  ): Promise<void> {
    await this.#http({ endpoint, signal }, method, this.#headers(endpoint), body).then(
      (response) => response.discard(),
      () => undefined,
    );
  }

  #readUntilAnswer(
    response: EgressResponse,
    id: unknown,
    exchange: Exchange,
    position: StreamPosition,
  ): Promise<Answer | ReplyEnd> {
    return new Promise((resolve) => {
      const onMessage = (message: Message): void => {
        if ('method' in message) return this.#receive(message, exchange);
        // An answer under another id may be another caller's. One with none can only be ours.
        if (message.id !== undefined && plainText(message.id) !== String(id)) {
          if (response.status < 300 || 'result' in message) return;
        }
        resolve(message);
        // What follows the answer is still read, but a stream that stays open is not kept.
        if (!response.body.readableEnded) response.discard();
      };
      const reading = { position, endless: exchange.endless, pause: exchange.endpoint.pause };
      void readReply(response, this.#secrets, onMessage, reading).then(resolve);
    });
  }

  /** Asks for the rest of a cut reply by its last event id, which does not repeat the request. */
  async #resume(
    cut: ReplyEnd,
    id: unknown,
    exchange: Exchange,
    position: StreamPosition,
  ): Promise<Answer | ReplyEnd> {
    const { signal } = exchange;
    let last = cut;
    for (let idle = 0; idle < maxIdleResumes;) {
      if (last.error instanceof EgressError && last.error.code === 'too_large') break;
      const from = position.lastEventId;
      const wait = Math.min(Math.max(position.retryMs ?? 0, minResumeDelayMs), 60_000);
      const response = await delay(wait, null, { signal })
        .then(() => this.#get(exchange, from))
        .catch(() => undefined);
      if (response?.status !== 200) {
        response?.discard();
        break;
      }
      const end = await this.#readUntilAnswer(response, id, exchange, position);
      if (!('head' in end)) return end;
      last = { ...end, spoke: true };
      idle = position.lastEventId === from ? idle + 1 : 0;
    }
    return last;
  }

  #receive(message: Message, receiver: Receiver): void {
    if (!('method' in message)) return;
    const { id, method, params } = message;
    if (id === undefined || method.startsWith('notifications/')) {
      receiver.onNotification?.(method, params);
    } else if (!this.modern && this.#openRequests < maxOpenRequests) {
      this.#openRequests++;
      void this.#answer(method, params, receiver)
        .then((answer) => this.notify({ id, ...answer }, receiver.endpoint))
        .finally(() => this.#openRequests--);
    }
  }

  async #answer(method: string, params: JsonObject, receiver: Receiver): Promise<JsonObject> {
    if (method === 'ping') return { result: {} };
    if (method !== elicit && !(method === sample && receiver.endpoint.sampling)) {
      return { error: { code: -32601, message: 'Method not found' } };
    }
    const result = await receiver.onInputRequest?.(method, params).catch(() => undefined);
    if (result) return { result };
    if (method === elicit) return { result: { action: 'cancel' } };
    return { error: { code: -1, message: 'The sampling request was turned down' } };
  }
}
