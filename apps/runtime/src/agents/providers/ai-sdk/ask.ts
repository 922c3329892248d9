import {
  APICallError,
  type LanguageModelV4,
  type LanguageModelV4CallOptions,
  type LanguageModelV4FilePart,
  type LanguageModelV4FunctionTool,
  type LanguageModelV4Message,
  type LanguageModelV4StreamPart,
  type LanguageModelV4ToolResultOutput,
  type SharedV4ProviderOptions,
} from '@ai-sdk/provider';
import { GangwayError, type JsonObject, readJson, type TextPart } from '#contracts';
import { modelTool } from '#mcp';
import { basePath } from '../wire/event-stream.ts';
import { takes } from '../../models/lessons.ts';
import {
  interruption,
  ModelFailure,
  refusal,
  silence,
  streamError,
} from '../../models/model-failure.ts';
import type {
  CallReply,
  FilePart,
  ModelAnswer,
  ModelEndpoint,
  ModelMessage,
  ModelRequest,
  OfferedTool,
  RawCall,
  Usage,
} from '../../models/model-request.ts';
import { cachePoints, wellFormedJson, withExtra, withFiles } from '../wire/request-body.ts';
import type { SdkProvider } from './sdk-provider.ts';
import { weakMemo } from '../../models/weak-memo.ts';

/**
 * The key and the URL are always given. Without them, the AI SDK would read the process
 * environment, and a tenant's request would carry the operator's credentials.
 */
function languageModel(
  provider: SdkProvider,
  endpoint: ModelEndpoint,
  request: ModelRequest,
): Promise<LanguageModelV4> {
  const { model, lease, http } = endpoint;
  const apiKey = lease.apiKey?.trim();
  if (!apiKey) {
    throw new ModelFailure(endpoint, 'config_error', 'has no api_key. An admin must set one.');
  }
  const base = new URL(lease.baseUrl ?? provider.url(model));
  const send: typeof fetch = async (target, init) => {
    // The SDK adds its path to the end of the base, so a query such as `api-version` is added here.
    const url = new URL(target as string);
    for (const [key, value] of base.searchParams) url.searchParams.set(key, value);
    const json = init?.body as string;
    const body = model.extraBody
      ? JSON.stringify(withExtra(readJson(json) as JsonObject, model.extraBody))
      : json;
    const reply = await http.request(url, {
      method: 'POST',
      headers: Object.fromEntries(new Headers(init?.headers)),
      body: withFiles([Buffer.from(wellFormedJson(body))], request.files),
      signal: init?.signal ?? undefined,
    });
    return reply.toFetchResponse();
  };
  const baseURL = base.origin + basePath(base);
  return provider.load({ apiKey, baseURL, headers: lease.headers, fetch: send }, model);
}

const sdkTool = weakMemo(
  ({ alias, definition }: OfferedTool, provider: SdkProvider): LanguageModelV4FunctionTool => ({
    type: 'function',
    name: alias,
    ...modelTool(definition, provider.dialect),
    strict: provider.strict,
  }),
);

function sdkOutput({ text, pictures, isError }: CallReply): LanguageModelV4ToolResultOutput {
  if (pictures.length === 0) return { type: isError ? 'error-text' : 'text', value: text };
  const files = pictures.map(({ mediaType, data }) => ({
    type: 'file' as const,
    mediaType,
    data: { type: 'data' as const, data },
  }));
  return { type: 'content', value: [{ type: 'text', text }, ...files] };
}

function sdkFile({ mediaType, name, data }: FilePart): LanguageModelV4FilePart {
  const file = { type: 'file', mediaType, data: { type: 'data', data } } as const;
  if (mediaType !== 'application/pdf') return file;
  // Without citations, Bedrock gives Claude a PDF's text and not the pictures of its pages.
  const providerOptions = { bedrock: { citations: { enabled: true } } };
  return { ...file, filename: `${name}.pdf`, providerOptions };
}

const sdkMessages = weakMemo((message: ModelMessage): LanguageModelV4Message[] => {
  if (message.role === 'user') {
    const content = message.parts.map((part) => (part.type === 'file' ? sdkFile(part) : part));
    return [{ role: 'user', content }];
  }
  const content = message.parts.map((part) => {
    const providerOptions = part.meta as SharedV4ProviderOptions | undefined;
    if (part.type !== 'call') return { type: part.type, text: part.text, providerOptions };
    const { id: toolCallId, alias: toolName, arguments: input } = part;
    return { type: 'tool-call' as const, toolCallId, toolName, input, providerOptions };
  });
  const results = message.replies.map((reply) => ({
    type: 'tool-result' as const,
    toolCallId: reply.call.id,
    toolName: reply.call.alias,
    output: sdkOutput(reply),
  }));
  const step: LanguageModelV4Message = { role: 'assistant', content };
  return results.length > 0 ? [step, { role: 'tool', content: results }] : [step];
});

function sdkPrompt(
  { system: [shared, personal], messages }: ModelRequest,
  cachePoint: SharedV4ProviderOptions | undefined,
): LanguageModelV4Message[] {
  const cached = cachePoint ? cachePoints(messages) : [];
  return [
    { role: 'system', content: shared, providerOptions: cachePoint },
    ...(personal ? [{ role: 'system' as const, content: personal }] : []),
    ...messages.flatMap((message) => {
      const converted = sdkMessages(message);
      if (!cached.includes(message)) return converted;
      return converted.with(-1, { ...converted.at(-1)!, providerOptions: cachePoint });
    }),
  ];
}

/** Gathers the AI SDK's stream parts into an answer. */
class AnswerReader {
  readonly answer: ModelAnswer<RawCall> = { parts: [], usage: {} };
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
        const { inputTokens, outputTokens } = event.usage;
        Object.assign(this.answer.usage, {
          inputTokens: inputTokens.total,
          cachedInputTokens: inputTokens.cacheRead,
          cacheWriteTokens: inputTokens.cacheWrite,
          outputTokens: outputTokens.total,
        } satisfies Usage);
        this.finished = unified !== 'interrupted';
        return;
      }
      case 'response-metadata':
        this.answer.usage.providerModel = event.modelId ?? this.answer.usage.providerModel;
        return;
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
  return refusal(endpoint, statusCode, responseBody, (name) => responseHeaders?.[name]);
}

export async function askThroughSdk(
  provider: SdkProvider,
  endpoint: ModelEndpoint,
  request: ModelRequest,
): Promise<ModelAnswer<RawCall>> {
  const { model, lessons } = endpoint;
  const sdkModel = await languageModel(provider, endpoint, request);
  const reader = new AnswerReader(endpoint, request);
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(), endpoint.silenceMs);
  const mustAnswer = request.mustAnswer && takes(lessons, 'toolChoice');
  try {
    const { stream } = await sdkModel.doStream({
      prompt: sdkPrompt(request, takes(lessons, 'caching') ? provider.cachePoint : undefined),
      tools: request.tools.map((tool) => sdkTool(tool, provider)),
      toolChoice: mustAnswer ? { type: 'none' } : undefined,
      maxOutputTokens: model.maxOutputTokens && request.outputTokens,
      temperature: model.temperature,
      reasoning: model.reasoningEffort as LanguageModelV4CallOptions['reasoning'],
      abortSignal: AbortSignal.any([request.signal, stalled.signal]),
      ...provider.options?.(endpoint, request),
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
}
