import {
  APICallError,
  type LanguageModelV4,
  type LanguageModelV4FunctionTool,
  type LanguageModelV4Message,
  type LanguageModelV4StreamPart,
  type LanguageModelV4ToolResultOutput,
  type SharedV4ProviderOptions,
} from '@ai-sdk/provider';
import { GangwayError, type JsonObject, type ModelProvider } from '#contracts';
import { modelTool, parseJson } from '#mcp';
import { interruption, ModelFailure, refusal, silence, streamError } from './model-failure.ts';
import {
  type CallReply,
  type ModelAnswer,
  type ModelEndpoint,
  type ModelMessage,
  type ModelRequest,
  type OfferedTool,
  originOf,
  partsFor,
  type Provider,
  type RawCall,
  type TextPart,
} from './model-request.ts';
import { replyContent } from './reply-content.ts';
import { wellFormedJson } from './request-body.ts';
import { weakMemo } from './weak-memo.ts';

/**
 * The key and the URL are always given. Without them, the AI SDK would read the process
 * environment, and a tenant's request would carry the operator's credentials.
 */
async function languageModel(endpoint: ModelEndpoint): Promise<LanguageModelV4> {
  const { model, lease, http } = endpoint;
  const apiKey = lease.apiKey?.trim();
  if (!apiKey) {
    throw new ModelFailure(endpoint, 'config_error', 'has no api_key. An admin must set one.');
  }
  const send: typeof fetch = (url, init) =>
    http.fetch(url, { ...init, body: wellFormedJson(init?.body as string) });
  const settings = (fallbackUrl: string) => ({
    apiKey,
    baseURL: lease.baseUrl ?? fallbackUrl,
    headers: lease.headers,
    fetch: send,
  });
  if (model.provider === 'openai') {
    const { createOpenAI } = await import('@ai-sdk/openai');
    return createOpenAI(settings('https://api.openai.com/v1'))(model.model);
  }
  if (model.provider === 'google') {
    const { createGoogle } = await import('@ai-sdk/google');
    return createGoogle(settings('https://generativelanguage.googleapis.com/v1beta'))(model.model);
  }
  const { createAmazonBedrock } = await import('@ai-sdk/amazon-bedrock');
  const region = model.region ?? 'us-east-1';
  const url = `https://bedrock-runtime.${region}.amazonaws.com`;
  return createAmazonBedrock({ ...settings(url), region })(model.model);
}

const sdkTool = weakMemo(
  ({ alias, definition }: OfferedTool, provider: ModelProvider): LanguageModelV4FunctionTool => ({
    type: 'function',
    name: alias,
    ...modelTool(definition, provider),
    // In strict mode OpenAI's models fill every optional argument, which servers then refuse.
    strict: provider === 'openai' ? false : undefined,
  }),
);

function sdkOutput(reply: CallReply, origin: string): LanguageModelV4ToolResultOutput {
  // On Bedrock, only some families of models take an image in a result.
  const seesImages = !origin.startsWith('bedrock/') || origin.includes('anthropic.');
  const { text, images } = replyContent(reply, { images: seesImages && !reply.result.isError });
  if (images.length === 0)
    return { type: reply.result.isError ? 'error-text' : 'text', value: text };
  const files = images.map(({ mediaType, data }) => ({
    type: 'file' as const,
    mediaType,
    data: { type: 'data' as const, data },
  }));
  return { type: 'content', value: [{ type: 'text', text }, ...files] };
}

const sdkMessages = weakMemo((message: ModelMessage, origin: string): LanguageModelV4Message[] => {
  if (message.role === 'user') {
    return [{ role: 'user', content: [{ type: 'text', text: message.text }] }];
  }
  const content = partsFor(origin, message).map((part) => {
    const providerOptions = part.meta as SharedV4ProviderOptions | undefined;
    if (part.type !== 'call') return { type: part.type, text: part.text, providerOptions };
    const { id: toolCallId, alias: toolName, arguments: input } = part;
    return { type: 'tool-call' as const, toolCallId, toolName, input, providerOptions };
  });
  const results = message.replies.map((reply) => ({
    type: 'tool-result' as const,
    toolCallId: reply.call.id,
    toolName: reply.call.alias,
    output: sdkOutput(reply, origin),
  }));
  const step: LanguageModelV4Message = { role: 'assistant', content };
  return results.length > 0 ? [step, { role: 'tool', content: results }] : [step];
});

/** Gathers the AI SDK's stream parts into an answer. */
class AnswerReader {
  readonly answer: ModelAnswer<RawCall> = { parts: [] };
  finished = false;
  private readonly open = new Map<string, TextPart>();

  constructor(
    private readonly endpoint: ModelEndpoint,
    private readonly request: ModelRequest,
  ) {}

  read(event: LanguageModelV4StreamPart): void {
    switch (event.type) {
      case 'text-start':
      case 'text-delta':
      case 'text-end':
        return this.readText('text', event);
      case 'reasoning-start':
      case 'reasoning-delta':
      case 'reasoning-end':
        return this.readText('reasoning', event);
      case 'tool-call': {
        const { toolCallId: id, toolName: alias, input: json, providerMetadata: meta } = event;
        this.answer.parts.push({ type: 'call', id, alias, json, meta });
        return;
      }
      case 'finish': {
        const { unified, raw } = event.finishReason;
        if (unified === 'error') throw streamError(this.endpoint, raw);
        if (unified === 'length') this.answer.cut = 'output_limit';
        if (unified === 'content-filter') this.answer.cut = 'content_filter';
        this.answer.inputTokens = event.usage.inputTokens.total;
        this.answer.outputTokens = event.usage.outputTokens.total;
        this.finished = unified !== 'interrupted';
        return;
      }
      case 'error':
        throw streamError(this.endpoint, event.error);
      default:
    }
  }

  private readText(
    type: TextPart['type'],
    event: { id: string; delta?: string; providerMetadata?: JsonObject },
  ): void {
    const key = `${type} ${event.id}`;
    let part = this.open.get(key);
    if (!part) {
      part = { type, text: '' };
      this.open.set(key, part);
      this.answer.parts.push(part);
    }
    part.meta = event.providerMetadata ?? part.meta;
    if (!event.delta) return;
    part.text += event.delta;
    this.request.onDelta(type, event.delta);
  }
}

function failureOf(endpoint: ModelEndpoint, error: unknown): GangwayError {
  if (!APICallError.isInstance(error)) return interruption(endpoint, error);
  // The SDK's error holds the request, so it is not kept as a cause, where a log might print it.
  const { statusCode = 0, responseBody = '', responseHeaders } = error;
  if (statusCode < 300) {
    return interruption(endpoint, error.cause instanceof GangwayError ? error.cause : undefined);
  }
  return refusal(endpoint, statusCode, parseJson(responseBody), responseHeaders?.['retry-after']);
}

/** Serves `openai`, `google` and `bedrock`. */
export const aiSdk: Provider = async (endpoint, request) => {
  const { provider, maxOutputTokens } = endpoint.model;
  const model = await languageModel(endpoint);
  const origin = originOf(endpoint.model);
  const reader = new AnswerReader(endpoint, request);
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(), endpoint.silenceMs);
  try {
    const { stream } = await model.doStream({
      prompt: [
        { role: 'system', content: request.system },
        ...request.messages.flatMap((message) => sdkMessages(message, origin)),
      ],
      tools: request.tools.map((tool) => sdkTool(tool, provider)),
      // Bedrock has no such choice, and its adapter would drop the results from the history.
      toolChoice: request.mustAnswer && provider !== 'bedrock' ? { type: 'none' } : undefined,
      maxOutputTokens,
      // The conversation is stored here, so OpenAI need not keep a copy.
      providerOptions: { openai: { store: false } },
      abortSignal: AbortSignal.any([request.signal, stalled.signal]),
    });
    for await (const event of stream) {
      timer.refresh();
      reader.read(event);
    }
  } catch (error) {
    throw stalled.signal.aborted ? silence(endpoint) : failureOf(endpoint, error);
  } finally {
    clearTimeout(timer);
  }
  if (!reader.finished) throw interruption(endpoint);
  return reader.answer;
};
