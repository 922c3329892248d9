import type {
  ChatCompletionChunk,
  ChatCompletionCreateParamsStreaming,
  ChatCompletionFunctionTool,
  ChatCompletionMessageParam,
} from 'openai/resources/chat/completions';
import type { JsonObject } from '#contracts';
import { modelTool, parseJson } from '#mcp';
import { postForEvents } from './event-stream.ts';
import { interruption, streamError } from './model-failure.ts';
import {
  type ModelAnswer,
  type ModelMessage,
  type OfferedTool,
  originOf,
  partsFor,
  type Provider,
  type RawCall,
  type TextPart,
} from './model-request.ts';
import { replyContent } from './reply-content.ts';
import { listItems, requestBody } from './request-body.ts';
import { weakMemo } from './weak-memo.ts';

/** Gemini sends its thought signature in `extra_content`. Not every server sends `index`. */
type CallDelta = Partial<ChatCompletionChunk.Choice.Delta.ToolCall> & {
  extra_content?: JsonObject;
};

interface Chunk extends Pick<ChatCompletionChunk, 'usage'> {
  error?: unknown;
  choices?: {
    finish_reason?: ChatCompletionChunk.Choice['finish_reason'] | 'error';
    delta?: Pick<ChatCompletionChunk.Choice.Delta, 'content' | 'refusal'> & {
      tool_calls?: CallDelta[] | null;
      reasoning_content?: string | null;
      reasoning?: string | null;
    };
  }[];
}

const encodeTool = weakMemo(({ alias, definition }: OfferedTool) => {
  const { description, inputSchema } = modelTool(definition, 'openai_compatible');
  const tool: ChatCompletionFunctionTool = {
    type: 'function',
    function: { name: alias, description, parameters: inputSchema },
  };
  return listItems([tool]);
});

function wireMessages(message: ModelMessage, origin: string): ChatCompletionMessageParam[] {
  if (message.role === 'user') return [{ role: 'user', content: message.text }];
  const parts = partsFor(origin, message);
  const content = parts.map((part) => (part.type === 'text' ? part.text : '')).join('');
  const calls = parts.filter((part) => part.type === 'call');
  if (calls.length === 0) return [{ role: 'assistant', content }];
  const reasoning = parts.find((part): part is TextPart => part.type === 'reasoning');
  return [
    {
      role: 'assistant',
      content: content || null,
      tool_calls: calls.map((call) => ({
        id: call.id,
        type: 'function',
        function: { name: call.alias, arguments: JSON.stringify(call.arguments) },
        ...call.meta,
      })),
      // Servers that reason in this field refuse a call that comes back without it.
      ...(reasoning?.meta?.sendBack === true && { reasoning_content: reasoning.text }),
    },
    // A `tool` message takes text only, and many of these models take no image anywhere.
    ...message.replies.map((reply) => ({
      role: 'tool' as const,
      tool_call_id: reply.call.id,
      content: replyContent(reply, { images: false }).text,
    })),
  ];
}

const encodeMessage = weakMemo((message: ModelMessage, origin: string) =>
  listItems(wireMessages(message, origin)),
);

/** Joins the fragments of calls, whichever of `index` and `id` the server tells them apart by. */
class CallFragments {
  readonly calls: RawCall[] = [];
  private readonly open = new Map<number | undefined, RawCall>();

  add({ index, id, function: fragment, extra_content }: CallDelta): void {
    let call = this.open.get(index);
    const name = fragment?.name;
    const args: unknown = fragment?.arguments ?? '';
    const json = typeof args === 'string' ? args : JSON.stringify(args);
    if (!call || (name && call.alias && this.isAnother(call, id, name, json))) {
      call = { type: 'call', alias: '', json: '' };
      this.calls.push(call);
      this.open.set(index, call);
    }
    if (id) call.id ??= id;
    if (name) call.alias ||= name;
    if (extra_content) call.meta = { extra_content };
    call.json += json;
  }

  /** Some servers repeat the name in each fragment; others send every call under one index. */
  private isAnother(call: RawCall, id: string | undefined, name: string, json: string): boolean {
    if (name !== call.alias) return true;
    const whole = parseJson(call.json) !== undefined;
    return (whole && json.trim() !== '') || (!!id && id !== call.id && (whole || !call.json));
  }
}

/** OpenAI's own newer models refuse `max_tokens`, which is the only name that many others know. */
const takesNewLimitName = /^https:\/\/(api\.openai\.com|[^/]+\.azure\.com)\//;

export const openaiCompatible: Provider = async (endpoint, request) => {
  const { model, lease } = endpoint;
  const url = new URL(lease.baseUrl ?? 'https://api.openai.com/v1');
  url.pathname = `${url.pathname.replace(/\/+$/, '')}/chat/completions`;
  const fields: Omit<ChatCompletionCreateParamsStreaming, 'messages'> = {
    model: model.model,
    stream: true,
    stream_options: { include_usage: true },
    [takesNewLimitName.test(url.href) ? 'max_completion_tokens' : 'max_tokens']:
      model.maxOutputTokens,
    tool_choice: request.mustAnswer && request.tools.length > 0 ? 'none' : undefined,
  };
  const origin = originOf(model);
  const body = requestBody(fields, {
    tools: request.tools.map((tool) => encodeTool(tool)),
    messages: [
      listItems([{ role: 'system', content: request.system }]),
      ...request.messages.map((message) => encodeMessage(message, origin)),
    ],
  });
  const headers = { ...(lease.apiKey && { authorization: `Bearer ${lease.apiKey}` }) };

  const answer: ModelAnswer<RawCall> = { parts: [] };
  const reasoning: TextPart = { type: 'reasoning', text: '' };
  const text: TextPart = { type: 'text', text: '' };
  const fragments = new CallFragments();
  let finished = false;
  const append = (part: TextPart, delta: unknown): void => {
    if (typeof delta !== 'string' || !delta) return;
    part.text += delta;
    request.onDelta(part.type, delta);
  };

  await postForEvents(endpoint, { url, headers, body, signal: request.signal }, (data) => {
    if (data === '[DONE]') return (finished = true);
    const chunk = JSON.parse(data) as Chunk;
    if (chunk.error) throw streamError(endpoint, chunk.error);
    if (chunk.usage) {
      answer.inputTokens = chunk.usage.prompt_tokens;
      answer.outputTokens = chunk.usage.completion_tokens;
    }
    const choice = chunk.choices?.[0];
    const delta = choice?.delta;
    if (delta) {
      if (delta.reasoning_content) reasoning.meta ??= { sendBack: true };
      append(reasoning, delta.reasoning_content || delta.reasoning);
      append(text, delta.content || delta.refusal);
      if (delta.tool_calls) for (const call of delta.tool_calls) fragments.add(call);
    }
    const reason = choice?.finish_reason;
    if (!reason) return false;
    if (reason === 'error') throw streamError(endpoint, undefined);
    if (reason === 'length') answer.cut = 'output_limit';
    if (reason === 'content_filter') answer.cut = 'content_filter';
    finished = true;
    // The usage comes after the finish reason.
    return false;
  });
  if (!finished) throw interruption(endpoint);
  answer.parts = [...[reasoning, text].filter((part) => part.text), ...fragments.calls];
  return answer;
};
