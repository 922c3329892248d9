import { randomInt } from 'node:crypto';
import {
  Client,
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type ClientCapabilities,
  type PriorDiscovery,
  PROTOCOL_VERSION_META_KEY,
  SdkError,
} from '@modelcontextprotocol/client';
import { isJsonObject, type JsonObject } from '#contracts';
import { cleanText, flag } from '#mcp';
import type { Endpoint } from '../../common/driver.ts';
import type { ServerIdentity } from '../../common/listings.ts';
import { Channel } from './channel.ts';
import { type Exchange, toolsChanged } from './exchange.ts';
import { Rejection } from './faults.ts';
import { ChannelTransport } from './transport.ts';

export type Method =
  | `${'tools' | 'prompts' | 'resources' | 'resources/templates'}/list`
  | `tasks/${'get' | 'update' | 'result' | 'cancel'}`
  | 'tools/call'
  | 'prompts/get'
  | `resources/${'read' | 'subscribe'}`
  | 'completion/complete'
  | 'subscriptions/listen';

/** All that it takes to go on with a session in another process. */
export type SessionState = Pick<Channel, 'modern' | 'protocolVersion' | 'sessionId'>;

const clientInfo = { name: 'gangway', title: 'Gangway', version: '0.1.0' };

/** Deadlines come with each exchange's signal, so the SDK's own timer is set out of reach. */
const never = 2 ** 31 - 1;

/** Some servers keep an id in 32 bits. */
const maxRequestId = 2 ** 31 - 1;
let lastRequestId = randomInt(maxRequestId);

function prior({ handshake }: Endpoint): PriorDiscovery | undefined {
  if (!handshake) return undefined;
  if (typeof handshake.modern !== 'string') return { kind: 'legacy' };
  return { kind: 'modern', discover: { supportedVersions: [handshake.modern], capabilities: {} } };
}

const appsExtension = {
  'io.modelcontextprotocol/ui': { mimeTypes: ['text/html;profile=mcp-app'] },
};

function capabilitiesFor({ sampling, apps }: Endpoint): ClientCapabilities {
  return {
    elicitation: { form: {}, url: {} },
    ...(sampling && { sampling: {} }),
    ...(apps && { extensions: appsExtension }),
  };
}

/** Of two failed handshakes, the one that says more. */
function handshakeFault(error: unknown, probeFault: unknown): unknown {
  const fault = error instanceof SdkError && error.cause ? error.cause : error;
  const turnedDown = fault instanceof Rejection && !fault.refusal && !fault.passing;
  // A server with only the newer handshake turns `initialize` down, whatever else is wrong.
  const telling = probeFault instanceof Rejection && (probeFault.refusal ?? probeFault.passing);
  return turnedDown && telling ? probeFault : fault;
}

/**
 * One server, as one identity. The SDK's client makes the handshake. Requests then go straight to
 * the channel, because the SDK fails a whole result for one stray field, even after the tool has run.
 */
export class Session {
  readonly channel: Channel;
  /** Whether the server said, during the handshake, that its tools had changed. */
  toolsChanged = false;
  readonly #hello: ChannelTransport['hello'];
  /** What revision 2026-07-28 wants in the `_meta` of each request. */
  readonly #envelope?: JsonObject;

  private constructor(endpoint: Endpoint, channel: Channel, hello: ChannelTransport['hello']) {
    this.channel = channel;
    this.#hello = hello;
    if (!channel.modern) return;
    const capabilities = capabilitiesFor(endpoint);
    const extensions = { ...capabilities.extensions, 'io.modelcontextprotocol/tasks': {} };
    // A server of 2025 would keep one client's roots for its whole session, so it is offered none.
    const roots = endpoint.roots ? {} : undefined;
    this.#envelope = {
      [PROTOCOL_VERSION_META_KEY]: channel.protocolVersion,
      [CLIENT_INFO_META_KEY]: clientInfo,
      [CLIENT_CAPABILITIES_META_KEY]: { ...capabilities, roots, extensions },
    };
  }

  static async open(endpoint: Endpoint, signal: AbortSignal): Promise<Session> {
    let changed = false;
    const onNotification = (method: string): void => void (changed ||= method === toolsChanged);
    const transport = new ChannelTransport({ endpoint, signal, onNotification });
    const capabilities = capabilitiesFor(endpoint);
    const client = new Client(clientInfo, { capabilities, versionNegotiation: { mode: 'auto' } });
    try {
      await client.connect(transport, { prior: prior(endpoint), timeout: never });
      const { channel, hello } = transport;
      channel.modern = client.getProtocolEra() === 'modern';
      if (channel.modern) channel.protocolVersion = client.getNegotiatedProtocolVersion();
      const session = new Session(endpoint, channel, hello);
      session.toolsChanged = changed;
      return session;
    } catch (error) {
      const fault = handshakeFault(error, transport.probeFault);
      const outdated = fault instanceof Rejection && !fault.refusal && !fault.passing;
      if (!endpoint.handshake || !outdated) throw fault;
      return Session.open({ ...endpoint, handshake: undefined }, signal);
    }
  }

  /** Makes no handshake. */
  static rejoin(endpoint: Endpoint, state: SessionState): Session {
    return new Session(endpoint, Object.assign(new Channel(), state), {});
  }

  get state(): SessionState {
    const { modern, protocolVersion, sessionId } = this.channel;
    return { modern, protocolVersion, sessionId };
  }

  /** Lets a later session skip the probe, and says whether the server keeps state per session. */
  get handshake(): JsonObject {
    const { modern, protocolVersion, sessionId } = this.channel;
    return modern ? { modern: protocolVersion } : { stateful: sessionId !== undefined };
  }

  get server(): ServerIdentity | undefined {
    const info = this.#hello.serverInfo;
    if (!isJsonObject(info)) return undefined;
    const [name, version, title] = [info.name, info.version, info.title].map((text) =>
      cleanText(text, 200),
    );
    return name ? { name, version, title } : undefined;
  }

  get instructions(): string | undefined {
    return cleanText(this.#hello.instructions);
  }

  get advertisesTools(): boolean {
    return this.#toolCapability !== undefined;
  }

  get announcesChanges(): boolean {
    return this.channel.modern || flag(this.#toolCapability?.listChanged) === true;
  }

  get #toolCapability(): JsonObject | undefined {
    const { capabilities } = this.#hello;
    return isJsonObject(capabilities) && capabilities.tools
      ? (capabilities.tools as JsonObject)
      : undefined;
  }

  /** Resolves with the result as the server sent it. */
  request(method: Method, given: JsonObject, exchange: Exchange): Promise<unknown> {
    // A call may continue on another session or runtime, and must then have another id.
    const id = (exchange.requestId = lastRequestId = (lastRequestId % maxRequestId) + 1);
    const params = this.#envelope
      ? { ...given, _meta: { ...this.#envelope, ...(given._meta as JsonObject) } }
      : given;
    return this.channel.request({ jsonrpc: '2.0', id, method, params }, exchange);
  }

  close(endpoint: Endpoint): Promise<void> {
    return this.channel.endSession(endpoint);
  }
}
