import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type {
  ChatCompletionChunk,
  ChatCompletionCreateParams,
  ChatCompletionMessageParam,
} from 'openai/resources/chat/completions';

/** A chat completions request, in the terms that a rule or a script needs. */
export interface ModelRequest {
  body: ChatCompletionCreateParams;
  /** The names of the tools on offer. */
  tools: string[];
  system: string;
  /** The newest user message. */
  prompt: string;
  /** How many times the model has replied since that message. */
  step: number;
  /** The names of the tools that it has called since that message. */
  called: string[];
  /** The tool results since that message. */
  results: string[];
}

export interface ModelReply {
  /** One delta, or several. */
  text?: string | Iterable<string> | AsyncIterable<string>;
  /** Arguments given as a string are sent as they are. */
  calls?: { name: string; arguments?: object | string; id?: string }[];
  finishReason?: ChatCompletionChunk.Choice['finish_reason'];
}

function textOf(message: ChatCompletionMessageParam | undefined): string {
  const content = message?.content ?? '';
  if (typeof content === 'string') return content;
  return content.map((part) => (part.type === 'text' ? part.text : '')).join('');
}

export function readRequest(body: ChatCompletionCreateParams): ModelRequest {
  const { messages, tools = [] } = body;
  const promptAt = messages.findLastIndex(({ role }) => role === 'user');
  const since = messages.slice(promptAt + 1);
  const replies = since.filter((message) => message.role === 'assistant');
  return {
    body,
    tools: tools.flatMap((tool) => (tool.type === 'function' ? [tool.function.name] : [])),
    system: messages
      .filter(({ role }) => role === 'system' || role === 'developer')
      .map(textOf)
      .join('\n'),
    prompt: textOf(messages[promptAt]),
    step: replies.length,
    called: replies
      .flatMap((reply) => reply.tool_calls ?? [])
      .flatMap((call) => (call.type === 'function' ? [call.function.name] : [])),
    results: since.filter(({ role }) => role === 'tool').map(textOf),
  };
}

/** Streams a reply as server-sent events. Token counts are estimates, at four characters each. */
export async function streamReply(
  response: ServerResponse,
  { body }: ModelRequest,
  { text = [], calls = [], finishReason }: ModelReply,
): Promise<void> {
  const head = {
    id: `chatcmpl-${randomUUID()}`,
    object: 'chat.completion.chunk',
    created: Math.floor(Date.now() / 1000),
    model: body.model,
  } as const;
  const send = (chunk: Pick<ChatCompletionChunk, 'choices' | 'usage'>) =>
    response.write(`data: ${JSON.stringify({ ...head, ...chunk })}\n\n`);
  const sendDelta = (delta: ChatCompletionChunk.Choice.Delta, finish?: typeof finishReason) =>
    send({ choices: [{ index: 0, delta, finish_reason: finish ?? null }] });

  response.writeHead(200, { 'content-type': 'text/event-stream' });
  sendDelta({ role: 'assistant', content: '' });
  let written = 0;
  for await (const content of typeof text === 'string' ? [text] : text) {
    if (response.destroyed) return;
    sendDelta({ content });
    written += content.length;
  }
  calls.forEach(({ name, arguments: input = {}, id }, index) => {
    const json = typeof input === 'string' ? input : JSON.stringify(input);
    id ??= `call_${randomUUID().slice(0, 8)}`;
    sendDelta({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] });
    sendDelta({ tool_calls: [{ index, function: { arguments: json } }] });
    written += name.length + json.length;
  });
  sendDelta({}, finishReason ?? (calls.length > 0 ? 'tool_calls' : 'stop'));

  const prompt_tokens = Math.ceil(JSON.stringify(body.messages).length / 4);
  const completion_tokens = Math.ceil(written / 4);
  const total_tokens = prompt_tokens + completion_tokens;
  send({ choices: [], usage: { prompt_tokens, completion_tokens, total_tokens } });
  response.end('data: [DONE]\n\n');
}
