import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import type { ChatCompletionCreateParams } from 'openai/resources/chat/completions';
import { sendJson } from '../loopback.ts';
import { readRequest, streamReply } from './chat-completions.ts';
import { replyTo } from './rules.ts';

/** Serves fixed rules as a model, over the OpenAI wire format, so that the sample needs no key. */
export async function serveStandIn(
  incoming: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  if (incoming.url !== '/v1/chat/completions') {
    return sendJson(response, 404, { error: { message: 'Use POST /v1/chat/completions.' } });
  }
  const request = readRequest((await json(incoming)) as ChatCompletionCreateParams);
  const reply = replyTo(request);
  await streamReply(response, request, typeof reply === 'string' ? { text: paced(reply) } : reply);
}

async function* paced(text: string): AsyncIterable<string> {
  for (const word of text.split(/(?<=\s)/)) {
    yield word;
    await delay(10);
  }
}
