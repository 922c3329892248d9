import {
  type JSONRPCMessage,
  type JSONRPCRequest,
  LATEST_PROTOCOL_VERSION,
  PROTOCOL_VERSION_META_KEY,
  SERVER_INFO_META_KEY,
  SUPPORTED_PROTOCOL_VERSIONS,
  type Transport,
} from '@modelcontextprotocol/client';
import { isJsonObject, type JsonObject } from '#contracts';
import { neverSent } from '#egress';
import { Channel } from './channel.ts';
import type { Exchange } from './exchange.ts';
import { Rejection } from './faults.ts';

const maxProbeMs = 5000;
const initializedPatienceMs = 1000;

/** Carries the SDK client's handshake over a `Channel`, without `fetch` or web streams. */
export class ChannelTransport implements Transport {
  readonly channel = new Channel();
  /** What the server said of itself, unchecked. */
  hello: { capabilities?: unknown; serverInfo?: unknown; instructions?: unknown } = {};
  /** Why the version probe failed, in case the older handshake fails too. */
  probeFault?: unknown;
  onmessage?: Transport['onmessage'];
  readonly #opening: Exchange;

  constructor(opening: Exchange) {
    this.#opening = opening;
  }

  async start(): Promise<void> {}

  async close(): Promise<void> {}

  async send(message: JSONRPCMessage): Promise<void> {
    if (!('id' in message && 'method' in message)) {
      const patience = AbortSignal.timeout(initializedPatienceMs);
      return this.channel.notify(message, this.#opening.endpoint, patience);
    }
    const answer =
      message.method === 'server/discover'
        ? await this.#probe(message)
        : await this.#initialize(message);
    this.onmessage?.({ jsonrpc: '2.0', id: message.id, ...answer } as JSONRPCMessage);
  }

  /** Older servers answer the probe in any way at all, so every failure leads to `initialize`. */
  async #probe(message: JSONRPCRequest): Promise<JsonObject> {
    const { endpoint, signal: deadline } = this.#opening;
    const patience = Math.ceil(Math.min(endpoint.connectTimeoutMs / 2, maxProbeMs));
    const signal = AbortSignal.any([deadline, AbortSignal.timeout(patience)]);
    try {
      const result = await this.channel.request(message, { endpoint, signal });
      const { supportedVersions, capabilities, serverInfo, instructions, _meta } =
        result as JsonObject;
      const fromMeta = isJsonObject(_meta) ? _meta[SERVER_INFO_META_KEY] : undefined;
      this.hello = { capabilities, serverInfo: fromMeta ?? serverInfo, instructions };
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
