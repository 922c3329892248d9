import type {
  Base64ImageSource,
  ContentBlock,
  ContentBlockParam,
  DocumentBlockParam,
  ImageBlockParam,
  MessageCreateParamsStreaming,
  MessageDeltaUsage,
  MessageParam,
  OutputConfig,
  RawMessageStreamEvent,
  StopReason,
  Tool,
  ToolResultBlockParam,
} from '@anthropic-ai/sdk/resources/messages';
import { fileKind, type TextPart } from '#contracts';
import { modelTool } from '#mcp';
import { basePath, postForEvents } from '../wire/event-stream.ts';
import { takes } from '../../models/lessons.ts';
import { interruption, streamError } from '../../models/model-failure.ts';
import type {
  CallReply,
  FilePart,
  ModelAnswer,
  ModelMessage,
  OfferedTool,
  ModelAdapter,
  RawCall,
  StepPart,
  Usage,
} from '../../models/model-request.ts';
import { cachePoints, listItems, requestBody } from '../wire/request-body.ts';
import { weakMemo } from '../../models/weak-memo.ts';

type StreamEvent = RawMessageStreamEvent | { type: 'error'; error: unknown };

const cuts: Partial<Record<StopReason, ModelAnswer['cut']>> = {
  max_tokens: 'output_limit',
  model_context_window_exceeded: 'output_limit',
  refusal: 'content_filter',
};

const encodeTool = weakMemo(({ alias, definition }: OfferedTool) => {
  const { description, inputSchema } = modelTool(definition, 'anthropic');
  const tool: Tool = { name: alias, description, input_schema: inputSchema as Tool.InputSchema };
  return listItems([tool]);
});

function wireFile(
  file: Pick<FilePart, 'mediaType' | 'data'>,
): ImageBlockParam | DocumentBlockParam {
  const { mediaType, data } = file;
  return fileKind(file) === 'pdfs'
    ? { type: 'document', source: { type: 'base64', media_type: 'application/pdf', data } }
    : {
        type: 'image',
        source: { type: 'base64', media_type: mediaType as Base64ImageSource['media_type'], data },
      };
}

/** The API refuses a text block that is blank, and thinking that it did not sign. */
function wireBlock(part: StepPart | FilePart): ContentBlockParam | [] {
  if (part.type === 'file') return wireFile(part);
  if (part.type === 'call') {
    return { type: 'tool_use', id: part.id, name: part.alias, input: part.arguments };
  }
  if (part.type === 'text') return part.text.trim() ? { type: 'text', text: part.text } : [];
  const { signature, redacted } = part.meta ?? {};
  if (typeof redacted === 'string') return { type: 'redacted_thinking', data: redacted };
  return typeof signature === 'string' ? { type: 'thinking', thinking: part.text, signature } : [];
}

function wireResult({ call, text, pictures, isError }: CallReply): ToolResultBlockParam {
  const blocks = pictures.map(wireFile);
  return {
    type: 'tool_result',
    tool_use_id: call.id,
    content: blocks.length > 0 ? [{ type: 'text', text }, ...blocks] : text,
    // A result that is marked as an error may hold nothing but text, which says so anyway.
    is_error: (isError && blocks.length === 0) || undefined,
  };
}

const encodeMessage = weakMemo((message: ModelMessage) => {
  const wire: MessageParam[] = [{ role: message.role, content: message.parts.flatMap(wireBlock) }];
  if (message.role === 'assistant' && message.replies.length > 0) {
    wire.push({ role: 'user', content: message.replies.map(wireResult) });
  }
  return listItems(wire);
});

const cache = { type: 'ephemeral' } as const;
const blockEnd = '}]}';
const cachedBlockEnd = Buffer.from(`,"cache_control":${JSON.stringify(cache)}${blockEnd}`);

/** Marks the last block of encoded messages. Gateways know this form, and not the top-level one. */
function withCachePoint(encoded: Buffer): Buffer[] {
  return [encoded.subarray(0, -blockEnd.length), cachedBlockEnd];
}

function openPart(block: ContentBlock): TextPart | RawCall | undefined {
  switch (block.type) {
    case 'text':
      return { type: 'text', text: '' };
    case 'thinking':
      return {
        type: 'reasoning',
        text: '',
        meta: block.signature ? { signature: block.signature } : undefined,
      };
    case 'redacted_thinking':
      return { type: 'reasoning', text: '', meta: { redacted: block.data } };
    case 'tool_use':
      return { type: 'call', id: block.id, alias: block.name, json: '' };
    default:
      return undefined;
  }
}

function addUsage(usage: Usage, sent: Partial<MessageDeltaUsage> = {}): void {
  const uncached =
    sent.input_tokens ||
    (usage.inputTokens ?? 0) - (usage.cachedInputTokens ?? 0) - (usage.cacheWriteTokens ?? 0);
  usage.cachedInputTokens = sent.cache_read_input_tokens || (usage.cachedInputTokens ?? 0);
  usage.cacheWriteTokens = sent.cache_creation_input_tokens || (usage.cacheWriteTokens ?? 0);
  usage.inputTokens = uncached + usage.cachedInputTokens + usage.cacheWriteTokens;
  usage.outputTokens = sent.output_tokens ?? usage.outputTokens;
}

export const anthropic: ModelAdapter = async (endpoint, request) => {
  const { model, lease, lessons } = endpoint;
  const url = new URL(lease.baseUrl ?? 'https://api.anthropic.com');
  // Anthropic's SDK takes the base without `/v1`, and the AI SDK takes it with.
  url.pathname = `${basePath(url).replace(/\/v1$/, '')}/v1/messages`;
  const caches = takes(lessons, 'caching');
  const [shared, personal] = request.system;
  const effort = model.reasoningEffort;
  const mustAnswer = request.mustAnswer && request.tools.length > 0;
  const fields: Omit<MessageCreateParamsStreaming, 'messages'> & { temperature?: number } = {
    model: model.model,
    stream: true,
    max_tokens: request.outputTokens,
    system: [
      { type: 'text', text: shared, cache_control: caches ? cache : undefined },
      ...(personal ? [{ type: 'text' as const, text: personal }] : []),
    ],
    tool_choice: mustAnswer && takes(lessons, 'toolChoice') ? { type: 'none' } : undefined,
    temperature: model.temperature,
    ...(effort === 'none'
      ? { thinking: { type: 'disabled' } }
      : effort && { output_config: { effort: effort as OutputConfig['effort'] } }),
  };
  const cached = caches ? cachePoints(request.messages) : [];
  const body = requestBody(fields, model.extraBody, {
    tools: request.tools.map((tool) => encodeTool(tool)),
    messages: request.messages.flatMap((message) =>
      cached.includes(message) ? withCachePoint(encodeMessage(message)) : encodeMessage(message),
    ),
  });
  const headers = {
    // Anthropic keeps each version working. Gateways know this one, and the next has no `temperature`.
    'anthropic-version': '2023-06-01',
    ...(lease.apiKey && { 'x-api-key': lease.apiKey }),
  };

  const answer: ModelAnswer<RawCall> = { parts: [], usage: {} };
  const open = new Map<number, TextPart | RawCall>();
  let finished = false;

  const { files, signal } = request;
  await postForEvents(endpoint, { url, headers, body, files, signal }, (data) => {
    const event = JSON.parse(data) as StreamEvent;
    switch (event.type) {
      case 'content_block_delta': {
        const part = open.get(event.index);
        const { delta } = event;
        if (part?.type === 'call') {
          if (delta.type === 'input_json_delta') part.json += delta.partial_json;
        } else if (part && delta.type === 'signature_delta') {
          part.meta = { signature: delta.signature };
        } else if (part && (delta.type === 'text_delta' || delta.type === 'thinking_delta')) {
          const text = delta.type === 'text_delta' ? delta.text : delta.thinking;
          part.text += text;
          if (text) request.onDelta(part.type, text);
        }
        return false;
      }
      case 'content_block_start': {
        const part = openPart(event.content_block);
        if (part) answer.parts.push(part);
        if (part) open.set(event.index, part);
        return false;
      }
      case 'message_start':
        answer.usage.providerModel = event.message.model;
        addUsage(answer.usage, event.message.usage);
        return false;
      case 'message_delta':
        addUsage(answer.usage, event.usage);
        if (event.delta.stop_reason === 'schema_enforcement_failed') throw interruption(endpoint);
        if (event.delta.stop_reason) {
          answer.cut = cuts[event.delta.stop_reason];
          finished = true;
        }
        return false;
      case 'message_stop':
        return (finished = true);
      case 'error':
        throw streamError(endpoint, event.error);
      default:
        return false;
    }
  });
  if (!finished) throw interruption(endpoint);
  return answer;
};
