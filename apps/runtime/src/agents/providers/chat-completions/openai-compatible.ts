import type {
  ChatCompletionChunk,
  ChatCompletionCreateParamsStreaming,
  ChatCompletionFunctionTool,
} from 'openai/resources/chat/completions';
import { readJson } from '#contracts';
import { modelTool } from '#mcp';
import { AnswerReader, type Delta } from './answer.ts';
import { wireMessages } from './messages.ts';
import { basePath, postForEvents } from '../wire/event-stream.ts';
import { type Lessons, takes } from '../../models/lessons.ts';
import { interruption, streamError } from '../../models/model-failure.ts';
import type {
  ModelAnswer,
  ModelEndpoint,
  ModelMessage,
  ModelRequest,
  OfferedTool,
  ModelAdapter,
  Usage,
} from '../../models/model-request.ts';
import { mayBeTruncated, ollamaFingerprint, truncation } from './ollama.ts';
import { listItems, requestBody } from '../wire/request-body.ts';
import { weakMemo } from '../../models/weak-memo.ts';

type Fields = Omit<ChatCompletionCreateParamsStreaming, 'messages'>;

interface Chunk extends Partial<Pick<ChatCompletionChunk, 'model' | 'system_fingerprint'>> {
  /** The two further counts are DeepSeek's and LiteLLM's. */
  usage?: ChatCompletionChunk['usage'] & {
    prompt_cache_hit_tokens?: number;
    cache_creation_input_tokens?: number;
  };
  error?: unknown;
  choices?: { finish_reason?: string | null; delta?: Delta }[];
}

const cuts = new Map<string, ModelAnswer['cut']>([
  ['length', 'output_limit'],
  ['model_length', 'output_limit'],
  ['content_filter', 'content_filter'],
]);
/** The last is DeepSeek's, for an answer that it gave up half way. */
const failedEnds = ['error', 'insufficient_system_resource'];

const encodeTool = weakMemo(({ alias, definition }: OfferedTool) => {
  const { description, inputSchema } = modelTool(definition, 'openai_compatible');
  const tool: ChatCompletionFunctionTool = {
    type: 'function',
    function: { name: alias, description, parameters: inputSchema },
  };
  return listItems([tool]);
});

const encodeMessage = weakMemo((message: ModelMessage, lessons: Lessons) =>
  listItems(wireMessages(message, lessons)),
);

function fieldsOf({ model, lessons }: ModelEndpoint, request: ModelRequest): Fields {
  const hasTools = request.tools.length > 0;
  const effort = model.reasoningEffort ?? (hasTools && lessons.toolsWithoutReasoning && 'none');
  return {
    model: model.model,
    stream: true,
    stream_options: takes(lessons, 'usage') ? { include_usage: true } : undefined,
    [lessons.completionTokens ? 'max_completion_tokens' : 'max_tokens']:
      model.maxOutputTokens && request.outputTokens,
    tool_choice:
      request.mustAnswer && hasTools && takes(lessons, 'toolChoice') ? 'none' : undefined,
    reasoning_effort: (effort || undefined) as Fields['reasoning_effort'],
    temperature: model.temperature,
  };
}

function usageOf(usage: NonNullable<Chunk['usage']>): Usage {
  const details = usage.prompt_tokens_details;
  return {
    inputTokens: usage.prompt_tokens,
    cachedInputTokens: details?.cached_tokens ?? usage.prompt_cache_hit_tokens,
    cacheWriteTokens: details?.cache_write_tokens ?? usage.cache_creation_input_tokens,
    outputTokens: usage.completion_tokens,
  };
}

export const openaiCompatible: ModelAdapter = async (endpoint, request) => {
  const { model, lease, lessons } = endpoint;
  const { files, signal } = request;
  const url = new URL(lease.baseUrl ?? 'https://api.openai.com/v1');
  url.pathname = `${basePath(url)}/chat/completions`;
  const body = requestBody(fieldsOf(endpoint, request), model.extraBody, {
    tools: request.tools.map((tool) => encodeTool(tool)),
    messages: [
      listItems([{ role: 'system', content: request.system.join('\n\n') }]),
      ...request.messages.map((message) => encodeMessage(message, lessons)),
    ],
  });
  const headers = { ...(lease.apiKey && { authorization: `Bearer ${lease.apiKey}` }) };

  const reader = new AnswerReader(request.onDelta);
  let usage: Usage = {};
  let providerModel: string | undefined;
  let cut: ModelAnswer['cut'];
  let finished = false;
  let truncated = false;

  await postForEvents(endpoint, { url, headers, body, files, signal }, (data) => {
    if (data === '[DONE]') return (finished = true);
    const chunk = readJson(data) as Chunk;
    if (chunk.error) throw streamError(endpoint, chunk.error);
    if (chunk.system_fingerprint === ollamaFingerprint && mayBeTruncated(endpoint, request)) {
      return (truncated = true);
    }
    providerModel ||= chunk.model;
    if (chunk.usage) usage = usageOf(chunk.usage);
    const choice = chunk.choices?.[0];
    if (choice?.delta) reader.read(choice.delta);
    const reason = choice?.finish_reason;
    if (!reason) return false;
    if (failedEnds.includes(reason)) throw streamError(endpoint, undefined);
    cut = cuts.get(reason);
    finished = true;
    // The usage comes after the finish reason.
    return false;
  });
  if (truncated) {
    throw await truncation(endpoint, url, { headers: { ...headers, ...lease.headers }, signal });
  }
  if (!finished) throw interruption(endpoint);
  return { parts: reader.parts, cut, usage: { ...usage, providerModel } };
};
