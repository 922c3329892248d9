import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { sendJson } from '../../examples/loopback.ts';
import {
  answer,
  briefPrefix,
  calledTool,
  heldPrompt,
  inJson,
  record,
  workload,
} from './workload.ts';

export interface ModelBody {
  tools: { name?: string; function?: { name: string } }[];
  messages: { role: string; content: string | { text?: string }[] }[];
}

/** The events of one answer in a wire format. */
interface Format {
  start(call?: { id: string; name: string }, inputTokens?: number): string;
  text(text: string): string;
  arguments(json: string): string;
  end(called: boolean, inputTokens?: number): string;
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

export function formatAt(path: string): Format {
  return path.startsWith('/v1/messages') ? anthropic : openai;
}

/** Some contenders serialise a result once, and some twice. */
function unescaped(json: string): string {
  return json.replaceAll('\\', '');
}

function textOf({ role, content }: ModelBody['messages'][number]): string | undefined {
  if (role !== 'user') return undefined;
  return typeof content === 'string' ? content : content[0]!.text;
}

const foundTool = new RegExp(`"name":"(\\w*${calledTool})"`);

/** A tool that is not offered is searched for once in each message. */
function nextCall(offered: string[], since: string[], input: object): [string, object] {
  const direct = offered.find((name) => name.endsWith(calledTool));
  if (direct) return [direct, input];
  const name = foundTool.exec(unescaped(since[1] ?? ''))?.[1];
  return name ? ['call_tool', { name, arguments: input }] : ['search_tools', { query: calledTool }];
}

export async function serveModel(
  path: string,
  { messages, tools }: ModelBody,
  response: ServerResponse,
): Promise<void> {
  const format = formatAt(path);
  const promptAt = messages.findLastIndex(textOf);
  const prompt = textOf(messages[promptAt]!)!;
  const isBrief = prompt.startsWith(briefPrefix);
  const since = messages.slice(promptAt + 1).map((message) => JSON.stringify(message));
  const calls = since.filter((message) => /Record [\da-f]{40}/.test(message)).length;
  const names = tools.map((tool) => tool.function?.name ?? tool.name!);
  const lacksResult =
    calls > 0 &&
    !unescaped(since.at(-1)!).includes(unescaped(inJson(record(`${prompt} ${calls - 1}`))));
  const onDemand = names.includes('call_tool');
  if (
    lacksResult ||
    since.length > 2 * (workload.calls + Number(onDemand)) ||
    (!isBrief && !onDemand && names.length < workload.tools)
  ) {
    return sendJson(response, 400, { error: { message: 'A tool or a result is missing.' } });
  }
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  if (prompt === heldPrompt) return void response.write(format.start() + format.text(heldPrompt));
  const send = async (events: string): Promise<void> => {
    response.write(events);
    if (!isBrief) await sleep(workload.deltaMs);
  };
  if (calls < (isBrief ? 1 : workload.calls)) {
    const [name, input] = nextCall(names, since, { key: `${prompt} ${calls}` });
    await send(format.start({ id: `call_${messages.length}`, name }));
    return void response.end(format.arguments(JSON.stringify(input)) + format.end(true));
  }
  await send(format.start());
  for (const delta of answer(prompt)) await send(format.text(delta));
  response.end(format.end(false));
}
