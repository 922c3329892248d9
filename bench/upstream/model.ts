import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { sendJson } from '../../examples/loopback.ts';
import { answer, calledTool, heldPrompt, record, workload } from './workload.ts';

export interface ModelBody {
  tools: { name?: string; function?: { name: string } }[];
  messages: { role: string; content: string | { text?: string }[] }[];
}

/** The events of one answer in a wire format. */
interface Format {
  start(call?: { id: string; name: string }): string;
  text(text: string): string;
  arguments(json: string): string;
  end(called: boolean): string;
}

function chunk(delta: object, finish_reason: string | null = null): string {
  const head = { id: 'chatcmpl-1', object: 'chat.completion.chunk', created: 1, model: 'bench' };
  const usage = finish_reason && { prompt_tokens: 9, completion_tokens: 9, total_tokens: 18 };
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
  end: (called) => `${chunk({}, called ? 'tool_calls' : 'stop')}data: [DONE]\n\n`,
};

function event(type: string, fields: object = {}): string {
  return `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;
}

const anthropic: Format = {
  start: (call) =>
    event('message_start', {
      message: { id: 'msg_1', model: 'bench', usage: { input_tokens: 9 } },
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

export async function serveModel(
  path: string,
  body: ModelBody,
  response: ServerResponse,
): Promise<void> {
  const format = path.startsWith('/v1/messages') ? anthropic : openai;
  const { content } = body.messages.find(({ role }) => role === 'user')!;
  const prompt = typeof content === 'string' ? content : content[0]!.text!;
  const step = body.messages.filter(({ role }) => role === 'assistant').length;
  const names = body.tools.map((tool) => tool.function?.name ?? tool.name!);
  const newest = JSON.stringify(body.messages.at(-1));
  if (
    names.length < workload.tools ||
    (step > 0 && !newest.includes(record(`${prompt} ${step - 1}`)))
  ) {
    return sendJson(response, 400, { error: { message: 'A tool or a result is missing.' } });
  }
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  if (prompt === heldPrompt) return void response.write(format.start() + format.text(heldPrompt));
  if (step < workload.calls) {
    const name = names.find((candidate) => candidate.endsWith(calledTool))!;
    const input = JSON.stringify({ key: `${prompt} ${step}` });
    response.write(format.start({ id: `call_${step}`, name }));
    await sleep(workload.deltaMs);
    response.end(format.arguments(input) + format.end(true));
    return;
  }
  response.write(format.start());
  for (const delta of answer(prompt)) {
    await sleep(workload.deltaMs);
    response.write(format.text(delta));
  }
  response.end(format.end(false));
}
