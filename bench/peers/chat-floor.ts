/** The least that the workload can cost in Node: no SDK, and no check of anything. */
import { createParser } from 'eventsource-parser';
import { request } from 'undici';
import { format, mcpUrl, serveChat, system, upstream } from './serve-chat.ts';

const isAnthropic = format === 'anthropic';

function post(url: string, ...pieces: (string | Buffer)[]): ReturnType<typeof request> {
  const headers = { 'content-type': 'application/json' };
  return request(url, { method: 'POST', headers, body: pieces.length > 1 ? pieces : pieces[0] });
}

async function rpc<Result>(method: string, params: object): Promise<Result> {
  const { body } = await post(mcpUrl, JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }));
  return ((await body.json()) as { result: Result }).result;
}

const listing = await rpc<{ tools: Record<string, unknown>[] }>('tools/list', {});
const tools = listing.tools.map(({ name, description, inputSchema }) =>
  isAnthropic
    ? { name, description, input_schema: inputSchema }
    : { type: 'function', function: { name, description, parameters: inputSchema } },
);
const head = Buffer.from(
  `{"model":"bench","stream":true,"tools":${JSON.stringify(tools)},"messages":`,
);

async function step(messages: object[], onText: (text: string) => void) {
  const url = upstream + (isAnthropic ? '/v1/messages' : '/v1/chat/completions');
  const { body } = await post(url, head, `${JSON.stringify(messages)}}`);
  const call = { id: '', name: '', arguments: '' };
  const parser = createParser({
    onEvent({ data }) {
      if (data === '[DONE]') return;
      const event = JSON.parse(data);
      const delta = isAnthropic ? event.delta : event.choices[0].delta;
      const text = delta?.text ?? delta?.content;
      if (text) return onText(text);
      const started = event.content_block ?? delta?.tool_calls?.[0];
      call.id ||= started?.id ?? '';
      call.name ||= started?.name ?? started?.function?.name ?? '';
      call.arguments += delta?.partial_json ?? started?.function?.arguments ?? '';
    },
  });
  await new Promise((resolve, reject) => {
    body
      .on('data', (bytes) => parser.feed(bytes.toString()))
      .on('end', resolve)
      .on('error', reject);
  });
  return call;
}

await serveChat(async (prompt, onText) => {
  const messages: object[] = [
    { role: 'system', content: system },
    { role: 'user', content: prompt },
  ];
  for (;;) {
    const call = await step(messages, onText);
    if (!call.id) return;
    const params = { name: call.name, arguments: JSON.parse(call.arguments) };
    const { content } = await rpc<{ content: object }>('tools/call', params);
    messages.push(
      { role: 'assistant', tool_calls: [{ id: call.id, function: call }] },
      { role: 'tool', tool_call_id: call.id, content },
    );
  }
});
