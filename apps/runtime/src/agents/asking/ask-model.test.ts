import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { Egress } from '#egress';
import { askModel } from './ask-model.ts';
import type { ModelMessage, ModelRequest } from '../models/model-request.ts';

type Reply = (response: ServerResponse) => void;

const apiKey = 'sk-test-0123456789';
const egress = new Egress({
  allowed_hosts: [],
  allowed_private_hosts: [],
  allow_private_addresses: true,
  max_response_bytes: 1_000_000,
});
let replies: Reply[];
// eslint-disable-next-line @typescript-eslint/no-explicit-any
let received: { url?: string; headers: IncomingHttpHeaders; body: any }[];

const server = createServer(async (request, response) => {
  received.push({ url: request.url, headers: request.headers, body: await json(request) });
  replies[Math.min(received.length, replies.length) - 1]!(response);
});

beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
afterAll(async () => {
  await egress.close();
  server.close().closeAllConnections();
});

function ask(script: Reply[], { model = {}, lease = {}, silenceMs = 20_000, ...request } = {}) {
  [replies, received] = [script, []];
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return askModel(
    {
      model: {
        name: 'default',
        provider: 'openai_compatible',
        model: 'm',
        contextTokens: 100_000,
        ...model,
      },
      lease: { baseUrl, apiKey, headers: {}, expiresInMs: 1000, ...lease },
      http: egress.for({ orgSlug: 'acme', purpose: 'model' }),
      lessons: {},
      silenceMs,
    },
    {
      system: ['Be brief.'],
      messages: [prompt],
      tokens: 10,
      outputTokens: 1000,
      tools: [],
      mustAnswer: false,
      signal: new AbortController().signal,
      onDelta: () => {},
      ...(request as Partial<ModelRequest>),
    },
  );
}

const sse = (...events: unknown[]) =>
  events
    .map((data) => `data: ${typeof data === 'string' ? data : JSON.stringify(data)}\n\n`)
    .join('');
const open = (response: ServerResponse) =>
  response.writeHead(200, { 'content-type': 'text/event-stream' });
const stream =
  (...events: unknown[]): Reply =>
  (response) =>
    open(response).end(sse(...events));
const status =
  (code: number, message = 'No.', headers = { 'retry-after': '0' }): Reply =>
  (response) =>
    response.writeHead(code, headers).end(JSON.stringify({ error: { message } }));
const delta = (fields: object, finish_reason?: string) => ({
  choices: [{ delta: fields, finish_reason }],
});
const fragment = (name: string | undefined, args: unknown, more = {}) =>
  delta({ tool_calls: [{ function: { name, arguments: args }, ...more }] });
const hello = stream(delta({ content: 'Hello' }, 'stop'), '[DONE]');

function step(parts: object[]): ModelMessage {
  const replies = parts
    .filter((part) => 'alias' in part)
    .map((call) => ({ call, text: 'Found.', pictures: [], isError: false }));
  return { role: 'assistant', parts, replies } as ModelMessage;
}
const call = { type: 'call', id: 'call_0', alias: 'find', arguments: {} };
const user = (text: string): ModelMessage => ({ role: 'user', parts: [{ type: 'text', text }] });
const prompt = user('Hi');

describe('an OpenAI-compatible server', () => {
  test('gives text whose characters are split between packets, and its usage', async () => {
    const usage = { choices: [], usage: { prompt_tokens: 12, completion_tokens: 3 } };
    const bytes = Buffer.from(sse(delta({ content: '日本' }), delta({}, 'stop'), usage, '[DONE]'));
    const middle = bytes.indexOf('本') + 1;
    const answer = await ask([
      (response) =>
        open(response).write(bytes.subarray(0, middle), () => response.end(bytes.subarray(middle))),
    ]);
    expect(answer).toEqual({
      parts: [{ type: 'text', text: '日本' }],
      usage: { inputTokens: 12, outputTokens: 3 },
    });
    expect(received[0]).toMatchObject({
      url: '/v1/chat/completions',
      headers: { authorization: `Bearer ${apiKey}` },
    });
  });

  test.each([
    [
      'interleaved by index',
      [
        fragment('a', '{"x"', { index: 0, id: '1' }),
        fragment('b', '{"y":2}', { index: 1, id: '2' }),
        fragment(undefined, ':1}', { index: 0 }),
      ],
    ],
    ['with no index or id', [fragment('a', '{"x":1}'), fragment('b', '{"y":2}')]],
    [
      'under one index and one id',
      [
        fragment('a', '{"x":1}', { index: 0, id: '1' }),
        fragment('b', '{"y":2}', { index: 0, id: '1' }),
      ],
    ],
    [
      'with the name in every fragment',
      [
        fragment('a', '{"x"', { index: 0 }),
        fragment('a', ':1}', { index: 0 }),
        fragment('b', '{"y":2}', { index: 1 }),
      ],
    ],
    [
      'with arguments as an object, or encoded twice',
      [
        fragment('a', { x: 1 }, { index: 0 }),
        fragment('b', JSON.stringify('{"y":2}'), { index: 1 }),
      ],
    ],
  ])('may send calls %s', async (_how, events) => {
    const { parts } = await ask([stream(...events, delta({}, 'stop'))]);
    expect(parts).toMatchObject([
      { alias: 'a', arguments: { x: 1 } },
      { alias: 'b', arguments: { y: 2 } },
    ]);
    expect(new Set(parts.map((part) => part.type === 'call' && part.id)).size).toBe(2);
  });

  test('may call one tool twice under one index', async () => {
    const { parts } = await ask([
      stream(fragment('a', '{"x":1}'), fragment('a', '{"x":2}'), '[DONE]'),
    ]);
    expect(parts).toMatchObject([{ arguments: { x: 1 } }, { arguments: { x: 2 } }]);
  });

  test('has an id replaced that an earlier step used', async () => {
    const messages = [prompt, step([call])];
    const { parts } = await ask([stream(fragment('a', '', { id: 'call_0' }), '[DONE]')], {
      messages,
    });
    expect(parts).toEqual([
      { type: 'call', id: expect.stringMatching(/^\w{9}$/), alias: 'a', arguments: {} },
    ]);
  });

  test.each([
    ['{"x":', 'tool_calls'],
    ['[1]', 'tool_calls'],
    ['', 'length'],
  ])('has the arguments %p, ending in %s, marked as malformed', async (args, reason) => {
    const { parts } = await ask([stream(fragment('a', args), delta({}, reason))]);
    expect(parts).toMatchObject([{ malformed: expect.any(String), arguments: {} }]);
  });

  test('gets back its reasoning and signatures', async () => {
    const extra_content = { google: { thought_signature: 'sig' } };
    const first = await ask([
      stream(delta({ reasoning_content: 'Hm.' }), fragment('a', '{}', { extra_content }), '[DONE]'),
    ]);
    const messages = [prompt, step(first.parts)];
    await ask([hello], { messages });
    expect(received[0]!.body.messages[2]).toMatchObject({
      reasoning_content: 'Hm.',
      tool_calls: [{ extra_content }],
    });
  });

  test('gets back each block of reasoning_details whole, with its signature', async () => {
    const block = { type: 'reasoning.text', format: 'anthropic-claude-v1', index: 0 };
    const sealed = { type: 'reasoning.encrypted', data: 'abc', index: 1 };
    const fragments = [
      { ...block, text: 'Let' },
      { ...block, text: ' me.' },
      { ...block, signature: 'sig' },
      sealed,
    ];
    const events = fragments.map((detail) => delta({ reasoning_details: [detail] }));
    const first = await ask([stream(...events, fragment('a', '{}'), '[DONE]')]);
    await ask([hello], { messages: [prompt, step(first.parts)] });
    expect(received[0]!.body.messages[2].reasoning_details).toEqual([
      { ...block, text: 'Let me.', signature: 'sig' },
      sealed,
    ]);
  });

  test.each([
    ['1.108', { thinking: '', index: 0 }],
    ['1.95', { thinking: 'Let me.' }],
  ])('gets back the thinking_blocks of LiteLLM %s whole', async (_, { index, thinking }) => {
    const block = { type: 'thinking', index };
    const redacted = { type: 'redacted_thinking', data: 'abc' };
    const events = [
      { reasoning_content: 'Let', thinking_blocks: [{ ...block, thinking: 'Let' }] },
      { reasoning_content: ' me.', thinking_blocks: [{ ...block, thinking: ' me.' }] },
      { thinking_blocks: [{ ...block, thinking, signature: 'sig' }] },
      { thinking_blocks: [{ ...block, thinking: '', signature: 'of an empty one' }] },
      { thinking_blocks: [redacted] },
      { thinking_blocks: [redacted] },
    ].map((each) => delta(each));
    const first = await ask([stream(...events, fragment('a', '{}'), '[DONE]')]);
    await ask([hello], { messages: [prompt, step(first.parts)] });
    expect(received[0]!.body.messages[2].thinking_blocks).toEqual([
      { type: 'thinking', thinking: 'Let me.', signature: 'sig' },
      { type: 'thinking', thinking: '', signature: 'of an empty one' },
      redacted,
      redacted,
    ]);
  });

  test('may send text as a list of parts, then as a string', async () => {
    const parts = delta({ content: [{ type: 'text', text: 'No' }] });
    const answer = await ask([stream(parts, delta({ content: ', do not.' }), '[DONE]')]);
    expect(answer.parts).toEqual([{ type: 'text', text: 'No, do not.' }]);
  });

  test('has a long number in its arguments kept to the digit', async () => {
    const json = '{"id":1234567890123456789}';
    const { parts } = await ask([stream(fragment('a', json), '[DONE]')]);
    expect(parts.map((part) => part.type === 'call' && JSON.stringify(part.arguments))).toEqual([
      json,
    ]);
  });

  test('is sent no lone surrogate', async () => {
    await ask([hello], { messages: [user('a\ud83d \\ud83d 😀')] });
    expect(received[0]!.body.messages[1].content).toBe('a\ufffd \\ud83d 😀');
  });

  test('need not close the stream after its last event', async () => {
    const answer = await ask([
      (response) => open(response).write(sse(delta({ content: 'Hi' }), '[DONE]')),
    ]);
    expect(answer.parts).toEqual([{ type: 'text', text: 'Hi' }]);
  });
});

describe('a failure', () => {
  test.each<[string, Reply]>([
    ['a 429', status(429)],
    ['a 503', status(503)],
    ['a reset', (response) => response.destroy()],
    ['an error event', stream({ error: { message: 'Overloaded' } })],
    ['a stream cut inside a call', stream(fragment('a', '{"x"'))],
  ])('before any output is retried: %s', async (_name, failure) => {
    expect((await ask([failure, hello])).parts).toEqual([{ type: 'text', text: 'Hello' }]);
    expect(received).toHaveLength(2);
  });

  test.each<[string, Reply, string]>([
    [
      'an error after output',
      stream(delta({ content: 'Hel' }), { error: { message: 'Boom' } }),
      'unavailable',
    ],
    ['a stream cut after output', stream(delta({ content: 'Hel' })), 'unreachable'],
    ['a 400', status(400), 'config_error'],
    ['endless calls', stream(...Array(501).fill(fragment('a', '{}')), '[DONE]'), 'too_large'],
    ['a web page', (response) => response.end('<html></html>'), 'config_error'],
    ['a long Retry-After', status(429, 'Later.', { 'retry-after': '600' }), 'rate_limited'],
  ])('is not retried: %s', async (_name, failure, code) => {
    await expect(ask([failure, hello])).rejects.toMatchObject({ code });
    expect(received).toHaveLength(1);
  });

  test('that lasts is tried four times', async () => {
    await expect(ask([status(500)])).rejects.toMatchObject({ code: 'unavailable' });
    expect(received).toHaveLength(4);
  });

  test.each(['openai_compatible', 'google'])(
    'of %s to send anything ends the step',
    async (provider) => {
      const stalled = ask([(response) => open(response).write(': waiting\n\n')], {
        silenceMs: 300,
        model: { provider },
      });
      await expect(stalled).rejects.toThrow('sent nothing');
    },
  );

  describe.each(['openai_compatible', 'anthropic', 'openai', 'google', 'bedrock'])(
    'of %s',
    (provider) => {
      test.each([400, 401, 500])('with status %i repeats no credential', async (code) => {
        const echo =
          code === 401 ? 'Wrong key sk-test-01***' : `Bad key ${apiKey} or gateway-secret`;
        const lease = { headers: { 'X-Gateway': 'Bearer gateway-secret' } };
        const error = await ask([status(code, echo)], { model: { provider }, lease }).catch(
          (e) => e,
        );
        expect(error.message).toContain(`HTTP ${code}`);
        expect(error.message).not.toMatch(/sk-test|gateway-secret/);
        expect(received[0]!.headers['x-gateway']).toBe('Bearer gateway-secret');
      });

      test('to finish its stream is no answer', async () => {
        await expect(ask([stream(), status(400)], { model: { provider } })).rejects.toThrow(
          'HTTP 400',
        );
      });
    },
  );

  const body =
    (code: number, error: object, headers = {}): Reply =>
    (response) =>
      response.writeHead(code, headers).end(JSON.stringify({ error }));

  test('for want of a key says that none was sent', async () => {
    const asked = ask([status(401)], { lease: { apiKey: '' } });
    await expect(asked).rejects.toThrow('its api_key is missing or blank');
  });

  test.each<[string, Reply, RegExp]>([
    [
      "a gateway's upstream",
      body(400, {
        message: 'Provider returned error',
        metadata: { raw: '{"error":{"message":"Too cold"}}' },
      }),
      /Provider returned error Too cold/,
    ],
    [
      'a 403',
      status(403, 'Key sk-test****6789 does not have access to model m'),
      /said: Key \*{3} does not have access/,
    ],
    ['an empty account', body(429, { message: 'Pay.', code: 'insufficient_quota' }), /no credit/],
    ['a wrong key under a 400', status(400, 'API key not valid.'), /check its api_key/],
  ])('gives the reason of %s at once', async (_name, failure, reason) => {
    await expect(ask([failure])).rejects.toThrow(reason);
    expect(received).toHaveLength(1);
  });

  test.each<[string, Reply]>([
    ["Gemini's body", body(429, { message: 'Quota.', details: [{ retryDelay: '89.2s' }] })],
    ['milliseconds', body(429, {}, { 'retry-after-ms': '89500' })],
  ])('gives the delay that is stated in %s', async (_name, failure) => {
    await expect(ask([failure], { model: { provider: 'google' } })).rejects.toMatchObject({
      message: expect.stringContaining('Try again in 90 s'),
      details: { retryAfterSeconds: 90 },
    });
    expect(received).toHaveLength(1);
  });
});

test('Anthropic gets back its signed thinking, and no blank text', async () => {
  const block = (index: number, content_block: object, ...parts: object[]) => [
    { type: 'content_block_start', index, content_block },
    ...parts.map((part) => ({ type: 'content_block_delta', index, delta: part })),
  ];
  const reply = stream(
    {
      type: 'message_start',
      message: { usage: { input_tokens: 5, cache_read_input_tokens: 100 } },
    },
    ...block(
      0,
      { type: 'thinking' },
      { type: 'thinking_delta', thinking: 'Hm.' },
      { type: 'signature_delta', signature: 'sig' },
    ),
    ...block(1, { type: 'text' }, { type: 'text_delta', text: '\n' }),
    ...block(2, { type: 'tool_use', id: 'toolu_1', name: 'find' }),
    { type: 'message_delta', delta: { stop_reason: 'tool_use' }, usage: { output_tokens: 7 } },
    { type: 'message_stop' },
  );
  const model = { provider: 'anthropic' };
  const first = await ask([reply], { model });
  expect(first.usage).toMatchObject({ inputTokens: 105, cachedInputTokens: 100, outputTokens: 7 });
  await ask([reply], { model, messages: [prompt, step(first.parts)] });
  expect(received[0]!.url).toBe('/v1/messages');
  expect(received[0]!.body.messages[1].content).toEqual([
    { type: 'thinking', thinking: 'Hm.', signature: 'sig' },
    { type: 'tool_use', id: 'toolu_1', name: 'find', input: {} },
  ]);
});

describe('the AI SDK adapter', () => {
  test("gives Gemini back a stored call's thought signature", async () => {
    const parts = [{ functionCall: { name: 'find', args: {} }, thoughtSignature: 'sig' }];
    const reply = stream({
      candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }],
    });
    const model = { provider: 'google', model: 'gemini-3-pro' };
    const stored = JSON.parse(JSON.stringify((await ask([reply], { model })).parts));
    await ask([reply], { model, messages: [prompt, step(stored)] });
    expect(received[0]!.body.contents[1].parts).toMatchObject(parts);
  });

  test('asks OpenAI for tools that are not strict, and to store nothing', async () => {
    const tools = [
      { alias: 'find', definition: { name: 'find', inputSchema: { type: 'object' } } },
    ];
    await ask([status(400)], { model: { provider: 'openai' }, tools }).catch(() => {});
    expect(received[0]!.body).toMatchObject({
      store: false,
      tools: [{ name: 'find', strict: false }],
    });
  });

  test('keeps results for Bedrock when no tool is left', async () => {
    const request = {
      model: { provider: 'bedrock' },
      messages: [prompt, step([call])],
      mustAnswer: true,
    };
    await ask([status(400)], request).catch(() => {});
    expect(received[0]!.body.toolConfig.tools).toHaveLength(1);
    expect(JSON.stringify(received[0]!.body.messages)).toContain('Found.');
  });

  test("never falls back on the operator's own key", async () => {
    process.env.OPENAI_API_KEY = 'operator-key';
    const asked = ask([hello], { model: { provider: 'openai' }, lease: { apiKey: undefined } });
    await expect(asked).rejects.toThrow('has no api_key');
    delete process.env.OPENAI_API_KEY;
    expect(received).toEqual([]);
  });
});
