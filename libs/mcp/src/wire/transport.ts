import { randomInt } from 'node:crypto';
import {
  type JSONRPCMessage,
  type JSONRPCRequest,
  LATEST_PROTOCOL_VERSION,
  PROTOCOL_VERSION_META_KEY,
  SERVER_INFO_META_KEY,
  SUPPORTED_PROTOCOL_VERSIONS,
  type Transport,
  type TransportSendOptions,
} from '@modelcontextprotocol/client';
import { isJsonObject, type JsonObject } from '#contracts';
import { neverSent } from '#egress';
import { Channel } from './channel.ts';
import type { Exchange } from './exchange.ts';
import { Rejection } from './faults.ts';
import { headerValue } from './header-value.ts';

/**
 * The SDK fails a whole result for one stray field, even after the tool has run. Results pass
 * through it under this type, and are read by code that repairs them.
 */
export const uncheckedResult = 'gangway/unchecked';

const maxProbeMs = 5000;
const initializedPatienceMs = 1000;
/** Some servers keep an id in 32 bits. */
const maxRequestId = 2 ** 31 - 1;
let lastRequestId = randomInt(maxRequestId);

function modernHeaders({ method, params }: JSONRPCRequest): Record<string, string> | undefined {
  const version = params?._meta?.[PROTOCOL_VERSION_META_KEY];
  if (typeof version !== 'string') return undefined;
  const headers: Record<string, string> = { 'mcp-protocol-version': version, 'mcp-method': method };
  if (method === 'tools/call') headers['mcp-name'] = headerValue(String(params?.name));
  return headers;
}

/** Carries the SDK client's messages over a `Channel`, without `fetch` or web streams. */
export class ChannelTransport implements Transport {
  readonly channel = new Channel();
  /** Requests in flight, by the `relatedRequestId` that the session gave each. */
  readonly exchanges = new Map<unknown, Exchange>();
  /** What the server said of itself, unchecked. */
  hello: { capabilities?: unknown; serverInfo?: unknown } = {};
  /** Why the version probe failed, in case the older handshake fails too. */
  probeFault?: unknown;
  onmessage?: Transport['onmessage'];
  onclose?: () => void;
  readonly #opening: Exchange;

  constructor(opening: Exchange) {
    this.#opening = opening;
  }

  async start(): Promise<void> {}

  async close(): Promise<void> {
    this.onclose?.();
  }

  async send(message: JSONRPCMessage, options?: TransportSendOptions): Promise<void> {
    if (!('id' in message && 'method' in message)) {
      const patience = AbortSignal.timeout(initializedPatienceMs);
      return this.channel.notify(message, this.#opening.endpoint, patience);
    }
    const answer =
      message.method === 'server/discover'
        ? await this.#probe(message)
        : message.method === 'initialize'
          ? await this.#initialize(message)
          : await this.#request(message, this.exchanges.get(options?.relatedRequestId)!);
    this.onmessage?.({ jsonrpc: '2.0', id: message.id, ...answer } as JSONRPCMessage);
  }

  async #request(message: JSONRPCRequest, exchange: Exchange): Promise<JsonObject> {
    // A call may continue on another session or runtime, and must then have another id.
    const id = (exchange.requestId = lastRequestId = (lastRequestId % maxRequestId) + 1);
    const value = await this.channel.request({ ...message, id }, exchange, modernHeaders(message));
    return { result: { resultType: uncheckedResult, value } };
  }

  /** Older servers answer the probe in any way at all, so every failure leads to `initialize`. */
  async #probe(message: JSONRPCRequest): Promise<JsonObject> {
    const { endpoint, signal: deadline } = this.#opening;
    const patience = Math.ceil(Math.min(endpoint.connectTimeoutMs / 2, maxProbeMs));
    const signal = AbortSignal.any([deadline, AbortSignal.timeout(patience)]);
    try {
      const result = await this.channel.request(
        message,
        { endpoint, signal },
        modernHeaders(message),
      );
      const { supportedVersions, capabilities, serverInfo, _meta } = result as JsonObject;
      const fromMeta = isJsonObject(_meta) ? _meta[SERVER_INFO_META_KEY] : undefined;
      this.hello = { capabilities, serverInfo: fromMeta ?? serverInfo };
      const versions = [supportedVersions].flat().filter((version) => typeof version === 'string');
      return { result: { resultType: 'complete', supportedVersions: versions, capabilities: {} } };
    } catch (fault) {
      if (neverSent(fault)) throw fault;
      this.probeFault = fault;
      // Only a version error that names the version asked for is worth the SDK's one retry.
      const rpc = fault instanceof Rejection ? fault.rpc : undefined;
      const supported = isJsonObject(rpc?.data) ? [rpc.data.supported].flat() : [];
      const retry = supported.includes(message.params?._meta?.[PROTOCOL_VERSION_META_KEY]);
      return { error: retry ? rpc : { code: -32601, message: 'The probe failed' } };
    }
  }

  async #initialize(message: JSONRPCRequest): Promise<JsonObject> {
    const result = (await this.channel.request(message, this.#opening)) as JsonObject;
    this.hello = result;
    // Listing and calling are alike in all of these revisions, so an unknown one is worth a try.
    const named = result.protocolVersion;
    const version =
      typeof named === 'string' && /^[\w.-]{1,32}$/.test(named) ? named : '2025-03-26';
    this.channel.protocolVersion = version;
    const known =
      SUPPORTED_PROTOCOL_VERSIONS.includes(version) && version <= LATEST_PROTOCOL_VERSION;
    return {
      result: {
        protocolVersion: known ? version : LATEST_PROTOCOL_VERSION,
        capabilities: {},
        serverInfo: { name: '', version: '' },
      },
    };
  }
}
