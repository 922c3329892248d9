import type {
  ContentBlock,
  ContentBlockParam,
  MessageCreateParamsStreaming,
  MessageDeltaUsage,
  MessageParam,
  RawMessageStreamEvent,
  StopReason,
  Tool,
  ToolResultBlockParam,
} from '@anthropic-ai/sdk/resources/messages';
import { modelTool } from '#mcp';
import { postForEvents } from './event-stream.ts';
import { outputTokens } from './fit-history.ts';
import { interruption, streamError } from './model-failure.ts';
import {
  type CallReply,
  type ModelAnswer,
  type ModelMessage,
  type OfferedTool,
  originOf,
  partsFor,
  type Provider,
  type RawCall,
  type StepPart,
  type TextPart,
} from './model-request.ts';
import { replyContent } from './reply-content.ts';
import { listItems, requestBody } from './request-body.ts';
import { weakMemo } from './weak-memo.ts';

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

/** The API refuses a text block that is blank, and thinking that it did not sign. */
function wireBlock(part: StepPart): ContentBlockParam | [] {
  if (part.type === 'call') {
    return { type: 'tool_use', id: part.id, name: part.alias, input: part.arguments };
  }
  if (part.type === 'text') return part.text.trim() ? { type: 'text', text: part.text } : [];
  const { signature, redacted } = part.meta ?? {};
  if (typeof redacted === 'string') return { type: 'redacted_thinking', data: redacted };
  return typeof signature === 'string' ? { type: 'thinking', thinking: part.text, signature } : [];
}

function wireResult(reply: CallReply): ToolResultBlockParam {
  // A result that is marked as an error may hold nothing but text.
  const { text, images } = replyContent(reply, { images: !reply.result.isError });
  const blocks = images.map(({ mediaType, data }) => ({
    type: 'image' as const,
    source: { type: 'base64' as const, media_type: mediaType, data },
  }));
  return {
    type: 'tool_result',
    tool_use_id: reply.call.id,
    content: blocks.length > 0 ? [{ type: 'text', text }, ...blocks] : text,
    is_error: reply.result.isError || undefined,
  };
}

const encodeMessage = weakMemo((message: ModelMessage, origin: string) => {
  if (message.role === 'user') return listItems([{ role: 'user', content: message.text }]);
  const wire: MessageParam[] = [
    { role: 'assistant', content: partsFor(origin, message).flatMap(wireBlock) },
  ];
  if (message.replies.length > 0)
    wire.push({ role: 'user', content: message.replies.map(wireResult) });
  return listItems(wire);
});

function openPart(block: ContentBlock): TextPart | RawCall | undefined {
  switch (block.type) {
    case 'text':
      return { type: 'text', text: '' };
    case 'thinking':
      return { type: 'reasoning', text: '' };
    case 'redacted_thinking':
      return { type: 'reasoning', text: '', meta: { redacted: block.data } };
    case 'tool_use':
      return { type: 'call', id: block.id, alias: block.name, json: '' };
    default:
      return undefined;
  }
}

function addUsage(answer: ModelAnswer<RawCall>, usage: Partial<MessageDeltaUsage> = {}): void {
  const cached = (usage.cache_read_input_tokens ?? 0) + (usage.cache_creation_input_tokens ?? 0);
  if (usage.input_tokens) answer.inputTokens = usage.input_tokens + cached;
  answer.outputTokens = usage.output_tokens ?? answer.outputTokens;
}

export const anthropic: Provider = async (endpoint, request) => {
  const { model, lease } = endpoint;
  const url = new URL(lease.baseUrl ?? 'https://api.anthropic.com');
  // Anthropic's SDK takes the base without `/v1`, and the AI SDK takes it with.
  url.pathname = `${url.pathname.replace(/(\/v1)?\/*$/, '')}/v1/messages`;
  const cache = { type: 'ephemeral' } as const;
  const fields: Omit<MessageCreateParamsStreaming, 'messages'> = {
    model: model.model,
    stream: true,
    max_tokens: outputTokens(model),
    system: [{ type: 'text', text: request.system, cache_control: cache }],
    // This caches the history too. Gateways that speak the same format may not know the field.
    cache_control: url.hostname === 'api.anthropic.com' ? cache : undefined,
    tool_choice: request.mustAnswer && request.tools.length > 0 ? { type: 'none' } : undefined,
  };
  const origin = originOf(model);
  const body = requestBody(fields, {
    tools: request.tools.map((tool) => encodeTool(tool)),
    messages: request.messages.map((message) => encodeMessage(message, origin)),
  });
  const headers = {
    'anthropic-version': '2023-06-01',
    ...(lease.apiKey && { 'x-api-key': lease.apiKey }),
  };

  const answer: ModelAnswer<RawCall> = { parts: [] };
  const open = new Map<number, TextPart | RawCall>();
  let finished = false;

  await postForEvents(endpoint, { url, headers, body, signal: request.signal }, (data) => {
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
        addUsage(answer, event.message.usage);
        return false;
      case 'message_delta':
        addUsage(answer, event.usage);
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
