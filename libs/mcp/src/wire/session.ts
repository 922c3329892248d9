import { Client, type PriorDiscovery, SdkError } from '@modelcontextprotocol/client';
import { isJsonObject, type JsonObject } from '#contracts';
import { cleanText, flag } from '../values.ts';
import type { Channel } from './channel.ts';
import type { Endpoint, Exchange } from './exchange.ts';
import { Rejection } from './faults.ts';
import { ChannelTransport, uncheckedResult } from './transport.ts';

export interface ServerIdentity {
  name: string;
  version?: string;
  title?: string;
}

const methods = ['tools/list', 'tools/call', 'subscriptions/listen'] as const;

/** Deadlines come with each exchange's signal, so the SDK's own timer is set out of reach. */
const never = 2 ** 31 - 1;

const unwrapped = {
  '~standard': {
    version: 1,
    vendor: 'gangway',
    validate: (result: unknown) => ({ value: (result as JsonObject).value }),
  },
} as const;

function prior({ handshake }: Endpoint): PriorDiscovery | undefined {
  if (!handshake) return undefined;
  if (typeof handshake.modern !== 'string') return { kind: 'legacy' };
  return { kind: 'modern', discover: { supportedVersions: [handshake.modern], capabilities: {} } };
}

/** Of two failed handshakes, the one that says more. */
function handshakeFault(error: unknown, probeFault: unknown): unknown {
  const fault = error instanceof SdkError && error.cause ? error.cause : error;
  const turnedDown = fault instanceof Rejection && !fault.refusal && !fault.passing;
  // A server with only the newer handshake turns `initialize` down, whatever else is wrong.
  const telling = probeFault instanceof Rejection && (probeFault.refusal ?? probeFault.passing);
  return turnedDown && telling ? probeFault : fault;
}

/** The SDK's client, connected to one server as one identity. */
export class Session {
  readonly channel: Channel;
  readonly #client: Client;
  readonly #transport: ChannelTransport;
  #exchanges = 0;

  private constructor(client: Client, transport: ChannelTransport) {
    this.#client = client;
    this.#transport = transport;
    this.channel = transport.channel;
    if (client.getProtocolEra() === 'modern') {
      this.channel.modern = true;
      this.channel.protocolVersion = client.getNegotiatedProtocolVersion();
    }
    for (const method of methods) client.acceptResultType(method, uncheckedResult);
  }

  static async open(endpoint: Endpoint, signal: AbortSignal): Promise<Session> {
    const transport = new ChannelTransport({ endpoint, signal });
    const client = new Client(
      { name: 'gangway', title: 'Gangway', version: '0.1.0' },
      {
        capabilities: {
          elicitation: { form: {}, url: {} },
          ...(endpoint.sampling && { sampling: {} }),
        },
        versionNegotiation: { mode: 'auto' },
      },
    );
    try {
      await client.connect(transport, { prior: prior(endpoint), timeout: never });
      return new Session(client, transport);
    } catch (error) {
      const fault = handshakeFault(error, transport.probeFault);
      const outdated = fault instanceof Rejection && !fault.refusal && !fault.passing;
      if (!endpoint.handshake || !outdated) throw fault;
      return Session.open({ ...endpoint, handshake: undefined }, signal);
    }
  }

  /** Lets a later session skip the probe, and says whether the server keeps state per session. */
  get handshake(): JsonObject {
    const { modern, protocolVersion, sessionId } = this.channel;
    return modern ? { modern: protocolVersion } : { stateful: sessionId !== undefined };
  }

  get server(): ServerIdentity | undefined {
    const info = this.#transport.hello.serverInfo;
    if (!isJsonObject(info)) return undefined;
    const [name, version, title] = [info.name, info.version, info.title].map((text) =>
      cleanText(text, 200),
    );
    return name ? { name, version, title } : undefined;
  }

  get advertisesTools(): boolean {
    return this.#toolCapability !== undefined;
  }

  get announcesChanges(): boolean {
    return this.channel.modern || flag(this.#toolCapability?.listChanged) === true;
  }

  get #toolCapability(): JsonObject | undefined {
    const { capabilities } = this.#transport.hello;
    return isJsonObject(capabilities) && capabilities.tools
      ? (capabilities.tools as JsonObject)
      : undefined;
  }

  /** Resolves with the result as the server sent it. */
  async request(
    method: (typeof methods)[number],
    params: JsonObject,
    exchange: Exchange,
  ): Promise<unknown> {
    const relatedRequestId = this.#exchanges++;
    this.#transport.exchanges.set(relatedRequestId, exchange);
    try {
      const options = { relatedRequestId, timeout: never };
      return await this.#client.request({ method, params }, unwrapped, options);
    } finally {
      this.#transport.exchanges.delete(relatedRequestId);
    }
  }

  async close(endpoint: Endpoint): Promise<void> {
    await this.#client.close();
    await this.channel.endSession(endpoint);
  }
}
