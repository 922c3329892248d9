import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { sendJson } from '../loopback.ts';
import { type ChatBody, readConversation, streamReply, tokensIn } from './chat-completions.ts';
import { modelRequest } from './model-request.ts';
import { replyTo } from './rules.ts';

/** Serves fixed rules as a model, over the OpenAI wire format, so that the sample needs no key. */
export async function serveStandIn(
  incoming: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  if (incoming.url !== '/v1/chat/completions') {
    return sendJson(response, 404, { error: { message: 'Use POST /v1/chat/completions.' } });
  }
  const body = (await json(incoming)) as ChatBody;
  const reply = replyTo(modelRequest(readConversation(body)));
  const read = tokensIn(JSON.stringify([body.tools, body.messages]));
  const usage = (written: number) => ({
    prompt_tokens: read,
    completion_tokens: written,
    total_tokens: read + written,
  });
  const spoken = typeof reply === 'string' ? { text: paced(reply) } : reply;
  await streamReply(response, body.model, spoken, { usage });
}

async function* paced(text: string): AsyncIterable<string> {
  for (const word of text.split(/(?<=\s)/)) {
    yield word;
    await delay(10);
  }
}
