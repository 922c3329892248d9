import { encodeEventStreamMessage } from '@copilotkit/aimock';

/** The events of one answer in a wire format. */
export interface Format<Events = string> {
  start(call?: { id: string; name: string }, inputTokens?: number): Events;
  text(text: string): Events;
  arguments(json: string): Events;
  end(called: boolean, inputTokens?: number): Events;
}

function chunk(delta: object, finish_reason: string | null = null, input = 9): string {
  const head = { id: 'chatcmpl-1', object: 'chat.completion.chunk', created: 1, model: 'bench' };
  const usage = finish_reason && {
    prompt_tokens: input,
    completion_tokens: 9,
    total_tokens: input + 9,
  };
  return `data: ${JSON.stringify({ ...head, choices: [{ index: 0, delta, finish_reason }], usage })}\n\n`;
}

const openai: Format = {
  start: (call) =>
    chunk({
      role: 'assistant',
      tool_calls: call && [
        { index: 0, id: call.id, type: 'function', function: { name: call.name, arguments: '' } },
      ],
    }),
  text: (content) => chunk({ content }),
  arguments: (json) => chunk({ tool_calls: [{ index: 0, function: { arguments: json } }] }),
  end: (called, inputTokens) =>
    `${chunk({}, called ? 'tool_calls' : 'stop', inputTokens)}data: [DONE]\n\n`,
};

function event(type: string, fields: object = {}): string {
  return `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;
}

const anthropic: Format = {
  start: (call, input_tokens = 9) =>
    event('message_start', {
      message: { id: 'msg_1', model: 'bench', usage: { input_tokens } },
    }) +
    event('content_block_start', {
      index: 0,
      content_block: call ? { type: 'tool_use', ...call, input: {} } : { type: 'text', text: '' },
    }),
  text: (text) => event('content_block_delta', { index: 0, delta: { type: 'text_delta', text } }),
  arguments: (partial_json) =>
    event('content_block_delta', { index: 0, delta: { type: 'input_json_delta', partial_json } }),
  end: (called) =>
    event('content_block_stop', { index: 0 }) +
    event('message_delta', {
      delta: { stop_reason: called ? 'tool_use' : 'end_turn' },
      usage: { output_tokens: 9 },
    }) +
    event('message_stop'),
};

/** It ends by repeating the whole output. */
function responses(): Format {
  const head = { id: 'resp_1', object: 'response', created_at: 1, model: 'bench' };
  const at = { item_id: 'item_1', output_index: 0 };
  let item: object;
  let said = '';
  const send = (type: string, fields: object): string => event(`response.${type}`, fields);
  return {
    start(call) {
      item = call
        ? {
            type: 'function_call',
            id: at.item_id,
            call_id: call.id,
            name: call.name,
            arguments: '',
          }
        : { type: 'message', id: at.item_id, role: 'assistant', content: [] };
      return send('created', { response: head }) + send('output_item.added', { ...at, item });
    },
    text: (delta) => (
      (said += delta),
      send('output_text.delta', { ...at, content_index: 0, delta })
    ),
    arguments: (delta) => (
      (said += delta),
      send('function_call_arguments.delta', { ...at, delta })
    ),
    end(called, input_tokens = 9) {
      const content = [{ type: 'output_text', text: said, annotations: [] }];
      const done = {
        ...item,
        status: 'completed',
        ...(called ? { arguments: said } : { content }),
      };
      const usage = { input_tokens, output_tokens: 9 };
      return (
        send('output_item.done', { ...at, item: done }) +
        send('completed', { response: { ...head, status: 'completed', output: [done], usage } })
      );
    },
  };
}

/** A call comes whole, in one event. */
function gemini(): Format {
  let started: object | undefined;
  const send = (part: object, finishReason?: string, usageMetadata?: object): string => {
    const candidates = [{ index: 0, content: { role: 'model', parts: [part] }, finishReason }];
    return `data: ${JSON.stringify({ candidates, usageMetadata })}\n\n`;
  };
  return {
    start: (call) => ((started = call), ''),
    text: (text) => send({ text }),
    arguments: (json) => send({ functionCall: { ...started, args: JSON.parse(json) } }),
    end: (_called, promptTokenCount = 9) =>
      send({ text: '' }, 'STOP', { promptTokenCount, candidatesTokenCount: 9 }),
  };
}

function frames(events: Record<string, object | undefined>): Buffer {
  return Buffer.concat(
    Object.entries(events).flatMap(([type, fields]) =>
      fields ? [encodeEventStreamMessage(type, fields)] : [],
    ),
  );
}

const block = { contentBlockIndex: 0 };

const converse: Format<Buffer> = {
  start: (call) =>
    frames({
      messageStart: { role: 'assistant' },
      contentBlockStart: call && {
        ...block,
        start: { toolUse: { toolUseId: call.id, name: call.name } },
      },
    }),
  text: (text) => frames({ contentBlockDelta: { ...block, delta: { text } } }),
  arguments: (input) => frames({ contentBlockDelta: { ...block, delta: { toolUse: { input } } } }),
  end: (called, inputTokens = 9) =>
    frames({
      contentBlockStop: block,
      messageStop: { stopReason: called ? 'tool_use' : 'end_turn' },
      metadata: { usage: { inputTokens, outputTokens: 9, totalTokens: inputTokens + 9 } },
    }),
};

export function isConverse(path: string): boolean {
  return path.endsWith('/converse-stream');
}

/** For one answer, of the formats that are text. */
export function textFormatAt(path: string): Format {
  if (path.startsWith('/v1/messages')) return anthropic;
  if (path.startsWith('/v1/responses')) return responses();
  return path.includes(':streamGenerateContent') ? gemini() : openai;
}

export function formatAt(path: string): Format<string | Buffer> {
  return isConverse(path) ? converse : textFormatAt(path);
}
