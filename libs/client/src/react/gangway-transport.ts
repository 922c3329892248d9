import { type ChatTransport, HttpChatTransport, type UIMessageChunk } from 'ai';
import { type EventSourceMessage, EventSourceParserStream } from 'eventsource-parser/stream';
import { type JsonObject, readJson } from '#contracts';
import { encode } from '../encode.ts';
import type { RuntimeClient } from '../runtime-client.ts';
import { lostAfterMs } from '../silence.ts';
import type { GangwayMessage } from './messages.ts';

type Transport = ChatTransport<GangwayMessage>;

export interface TransportOptions {
  agent?: string;
  /** What the page shows, for the model: up to 16 KiB of JSON. A function is called for each message. */
  context?: JsonObject | (() => JsonObject | undefined);
}

/** A turn that is resumed has its files already. */
function withoutBytes(message: GangwayMessage): GangwayMessage {
  const parts = message.parts.map((part) => (part.type === 'file' ? { ...part, url: '' } : part));
  return { ...message, parts };
}

/** The `transport` for `useChat`. It renews tokens, and its errors are `GangwayError`s. */
export class GangwayTransport extends HttpChatTransport<GangwayMessage> {
  readonly resumeStreamIsReplay = true;
  readonly #client: RuntimeClient;
  readonly #options: TransportOptions;

  constructor(client: RuntimeClient, options: TransportOptions = {}) {
    super({});
    this.#client = client;
    this.#options = options;
  }

  override async sendMessages({
    chatId,
    messages,
    messageId,
    body,
    abortSignal,
  }: Parameters<Transport['sendMessages']>[0]): Promise<ReadableStream<UIMessageChunk>> {
    // The server has the history. Sending it too would take a long chat past the request limit.
    const resumes = body !== undefined && 'resume' in body && body.resume === true;
    const newest = messages.findLast(
      ({ role, metadata }) => role === 'user' && !(resumes && metadata?.delivery === 'not_sent'),
    );
    // The reply before it says which version of the conversation it goes on from.
    const before = messages
      .slice(0, messages.indexOf(newest!))
      .findLast(({ role }) => role === 'assistant');
    const sent = resumes && newest ? withoutBytes(newest) : newest;
    const { agent, context } = this.#options;
    const shown = typeof context === 'function' ? context() : context;
    const response = await this.#client.request('/v1/chat', {
      method: 'POST',
      body: {
        agent,
        context: resumes ? undefined : shown,
        messageId,
        replaces: newest?.metadata?.replaces,
        ...body,
        id: chatId,
        messages: before ? [{ id: before.id, role: before.role, parts: [] }, sent] : [sent],
      },
      silenceMs: lostAfterMs,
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
      silenceMs: lostAfterMs,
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
