import { StringDecoder } from 'node:string_decoder';
import { createParser, type EventSourceParser } from 'eventsource-parser';
import type { GiveWay } from '#contracts';
import type { EgressResponse } from '#egress';
import type { Secrets } from '../../common/secrets.ts';
import { type Message, parseLongMessages, parseMessages } from './messages.ts';

/** Where a cut stream can be picked up again. */
export interface StreamPosition {
  lastEventId?: string;
  retryMs?: number;
}

export interface ReplyEnd {
  /** Why the body broke off, if it did. */
  error?: unknown;
  /** Whether it held any message or event. */
  spoke: boolean;
  /** Its first characters. */
  head: string;
}

interface Reading {
  position?: StreamPosition;
  endless?: boolean;
  pause?: GiveWay;
}

const headLength = 500;
/** A longer message is parsed with pauses. */
const shortLength = 128 * 1024;
const endlessEventLength = 1024 * 1024;
const headerSafe = /^[\x20-\x7e]{1,1024}$/;

/**
 * Hands over each message of a reply as it arrives, and never rejects. The first character tells
 * JSON from an event stream, because servers often send the wrong `Content-Type` or none.
 */
export function readReply(
  { body }: EgressResponse,
  secrets: Secrets,
  onMessage: (message: Message) => void,
  { position = {}, endless, pause }: Reading,
): Promise<ReplyEnd> {
  const decoder = new StringDecoder();
  let events: EventSourceParser | undefined;
  let json = '';
  let head = '';
  let spoke = false;

  /** Settles when a long message, and those that came behind it, have been handed over. */
  let backlog: Promise<void> | undefined;

  const handOver = (messages: Message[]): void => {
    spoke ||= messages.length > 0;
    for (const message of messages) onMessage(message);
  };
  const deliver = (text: string): void => {
    if (!pause || (!backlog && text.length <= shortLength))
      return handOver(parseMessages(text, secrets));
    backlog = Promise.resolve(backlog)
      .then(() => parseLongMessages(text, secrets, pause))
      .then(handOver);
  };
  const eventParser = (): EventSourceParser =>
    createParser({
      maxBufferSize: endless ? endlessEventLength : undefined,
      onEvent: ({ data }) => data && deliver(data),
      onId: (id) => {
        spoke = true;
        if (headerSafe.test(id)) position.lastEventId = id;
      },
      onRetry: (ms) => (position.retryMs = ms),
      onComment: () => (spoke = true),
      onError: (error) => error.type === 'max-buffer-size-exceeded' && body.destroy(error),
    });
  const take = (chunk: Buffer): void => {
    if (body.destroyed && endless) return;
    let text = decoder.write(chunk);
    if (!head) {
      // This drops a byte-order mark too.
      text = text.trimStart();
      head = text.slice(0, headLength);
      if (head && head[0] !== '{' && head[0] !== '[') events = eventParser();
      // Most JSON is whole in its first chunk, and some servers never end the body.
      else if (text.trimEnd().endsWith('}')) handOver(parseMessages(text, secrets));
      if (spoke) return;
    }
    if (events) events.feed(text);
    else json += text;
    if (endless && json.length > endlessEventLength) body.destroy();
  };

  return new Promise((resolve) => {
    const finish = (): void => {
      const error = body.errored ?? undefined;
      // The last event may lack its blank line. Half an event is no JSON, and so is dropped.
      if (events && !error) events.feed('\n\n');
      if (json) deliver(json);
      const end = (): void => resolve({ error, spoke, head });
      if (backlog) void backlog.then(end);
      else end();
    };
    if (body.closed) finish();
    else body.on('data', take).on('close', finish);
  });
}
