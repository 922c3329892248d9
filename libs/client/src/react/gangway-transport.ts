import { type ChatTransport, HttpChatTransport, type UIMessageChunk } from 'ai';
import { type EventSourceMessage, EventSourceParserStream } from 'eventsource-parser/stream';
import { readJson } from '#contracts';
import { encode } from '../encode.ts';
import type { RuntimeClient } from '../runtime-client.ts';
import type { GangwayMessage } from './messages.ts';

type Transport = ChatTransport<GangwayMessage>;

/** The `transport` for `useChat`. It renews tokens, and its errors are `GangwayError`s. */
export class GangwayTransport extends HttpChatTransport<GangwayMessage> {
  readonly #client: RuntimeClient;
  readonly #agent?: string;

  constructor(client: RuntimeClient, options: { agent?: string } = {}) {
    super({});
    this.#client = client;
    this.#agent = options.agent;
  }

  override async sendMessages({
    chatId,
    messages,
    body,
    abortSignal,
  }: Parameters<Transport['sendMessages']>[0]): Promise<ReadableStream<UIMessageChunk>> {
    // The server has the history. Sending it too would take a long chat past the request limit.
    const newest = messages.findLast((message) => message.role === 'user');
    const response = await this.#client.request('/v1/chat', {
      method: 'POST',
      body: { agent: this.#agent, ...body, id: chatId, messages: [newest] },
      signal: abortSignal,
    });
    return this.processResponseStream(response.body!);
  }

  override async reconnectToStream({
    chatId,
    abortSignal,
  }: Parameters<
    Transport['reconnectToStream']
  >[0]): Promise<ReadableStream<UIMessageChunk> | null> {
    const response = await this.#client.request(encode`/v1/conversations/${chatId}/stream`, {
      signal: abortSignal,
    });
    return response.status === 204 ? null : this.processResponseStream(response.body!);
  }

  /** The SDK's own reader rounds long numbers, and fails on a key named `__proto__`. */
  protected processResponseStream(
    stream: ReadableStream<Uint8Array<ArrayBuffer>>,
  ): ReadableStream<UIMessageChunk> {
    return stream
      .pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream())
      .pipeThrough(
        new TransformStream<EventSourceMessage, UIMessageChunk>({
          transform({ data }, chunks) {
            if (data !== '[DONE]') chunks.enqueue(readJson(data) as UIMessageChunk);
          },
        }),
      );
  }
}
