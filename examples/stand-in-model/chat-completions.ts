import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type {
  ChatCompletionCreateParams,
  ChatCompletionMessageParam,
} from 'openai/resources/chat/completions';
import type { Conversation, Message, ModelReply } from './model-request.ts';

/** Servers other than OpenAI's add these to an answer, and want them back. */
export type ChatMessage = ChatCompletionMessageParam & {
  reasoning_content?: string | null;
  reasoning_details?: { type: string; id?: string; text?: string; data?: string }[];
};

export type ChatBody = Omit<ChatCompletionCreateParams, 'messages'> & { messages: ChatMessage[] };

function partsOf({ content }: ChatMessage): { type: string; text?: string }[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []);
}

const textOf = (message: ChatMessage): string =>
  partsOf(message)
    .map((part) => part.text ?? '')
    .join('');

export function parsedArguments(
  json: string,
  parse: (json: string) => unknown = JSON.parse,
): unknown {
  try {
    return parse(json);
  } catch {
    return json;
  }
}

function readMessage(message: ChatMessage): Message | [] {
  const text = textOf(message);
  const pictures = partsOf(message).filter(({ type }) => type === 'image_url').length;
  if (message.role === 'user') return { role: 'user', text, pictures };
  if (message.role === 'tool')
    return { role: 'tool', text, pictures, callId: message.tool_call_id };
  if (message.role !== 'assistant') return [];
  const calls = (message.tool_calls ?? [])
    .filter((call) => call.type === 'function')
    .map(({ id, function: call }) => ({
      id,
      name: call.name,
      arguments: parsedArguments(call.arguments),
    }));
  const details = message.reasoning_details?.map((detail) => detail.text) ?? [];
  const reasoning = [message.reasoning_content, ...details].flatMap((text) => text?.trim() || []);
  return { role: 'assistant', text, calls, reasoning };
}

export function readConversation({ messages, tools = [] }: ChatBody): Conversation {
  return {
    system: messages
      .filter(({ role }) => role === 'system' || role === 'developer')
      .map(textOf)
      .join('\n'),
    tools: tools.flatMap((tool) => (tool.type === 'function' ? [tool.function.name] : [])),
    messages: messages.flatMap(readMessage),
  };
}

/** How one server's stream differs from another's. */
export interface Accent {
  fingerprint?: string;
  /** A chunk that comes before any choice. */
  preamble?: object;
  /** Deltas that come before the text. */
  opening?: object[];
  content?(text: string): unknown;
  /** The last chunk's usage, given the tokens of the text and the calls. */
  usage(written: number): object | undefined;
}

/** An estimate, at four characters a token. */
export const tokensIn = (text: string): number => Math.ceil(text.length / 4);

/** Streams a reply as server-sent events. */
export async function streamReply(
  response: ServerResponse,
  model: string,
  { text = [], calls = [], finishReason }: ModelReply,
  accent: Accent,
): Promise<void> {
  const head = {
    id: `chatcmpl-${randomUUID()}`,
    object: 'chat.completion.chunk',
    created: Math.floor(Date.now() / 1000),
    model,
    system_fingerprint: accent.fingerprint,
  };
  const send = (chunk: object) =>
    response.write(`data: ${JSON.stringify({ ...head, ...chunk })}\n\n`);
  const sendDelta = (delta: object, finish?: typeof finishReason) =>
    send({ choices: [{ index: 0, delta, finish_reason: finish ?? null }] });

  response.writeHead(200, { 'content-type': 'text/event-stream' });
  if (accent.preamble) send(accent.preamble);
  sendDelta({ role: 'assistant', content: '' });
  for (const delta of accent.opening ?? []) sendDelta(delta);
  let written = '';
  for await (const piece of typeof text === 'string' ? [text] : text) {
    if (response.destroyed) return;
    sendDelta({ content: accent.content?.(piece) ?? piece });
    written += piece;
  }
  calls.forEach(({ name, arguments: input = {}, id }, index) => {
    const json = typeof input === 'string' ? input : JSON.stringify(input);
    id ??= `call_${randomUUID().slice(0, 8)}`;
    sendDelta({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] });
    sendDelta({ tool_calls: [{ index, function: { arguments: json } }] });
    written += name + json;
  });
  sendDelta({}, finishReason ?? (calls.length > 0 ? 'tool_calls' : 'stop'));
  const usage = accent.usage(tokensIn(written));
  if (usage) send({ choices: [], usage });
  response.end('data: [DONE]\n\n');
}
