import { createAmazonBedrock } from '@ai-sdk/amazon-bedrock';
import { createGoogle } from '@ai-sdk/google';
import { createOpenAI } from '@ai-sdk/openai';
import { jsonSchema, stepCountIs, streamText } from 'ai';
import OpenAI from 'openai';
import { calls, startModel } from '../model.ts';

let model;

beforeEach(async () => (model = await startModel(calls('echo', { n: 1 }))));
afterEach(() => model.close());

const settings = () => ({ baseURL: model.url, apiKey: 'key' });
const clients = {
  responses: () => createOpenAI(settings())('gpt-6.2-sol'),
  gemini: () => createGoogle(settings())('gemini-4-argon'),
  converse: () =>
    createAmazonBedrock({ ...settings(), region: 'us-east-1' })('anthropic.claude-sonnet-5-6'),
};

async function run(api, options = {}) {
  const echo = { inputSchema: jsonSchema({ type: 'object' }), execute: ({ n }) => `Got ${n}` };
  let error;
  const stream = streamText({
    model: clients[api](),
    instructions: 'Be brief.',
    prompt: 'Hi',
    tools: { echo },
    stopWhen: stepCountIs(2),
    maxRetries: 0,
    providerOptions: { openai: { store: false } },
    onError: (event) => (error = event.error),
    ...options,
  });
  await stream.consumeStream();
  return error ? { error } : (await stream.steps).at(-1);
}

describe.each(Object.keys(clients))('%s', (api) => {
  test('runs the same script, and takes its own reasoning back', async () => {
    const script = model.script;
    model.script = (request) =>
      request.step ? script(request) : { ...script(request), reasoning: 'Hm.' };
    expect(await run(api)).toMatchObject({ text: 'Result: Got 1', finishReason: 'stop' });
    expect(model.requests[1]).toMatchObject({
      system: 'Be brief.',
      tools: ['echo'],
      prompt: 'Hi',
      calls: [{ name: 'echo', arguments: { n: 1 } }],
      reasoning: ['Hm.'],
    });
  });

  test('spends thinking against the output limit', async () => {
    model.script = [{ reasoningTokens: 12_000, text: 'At last.' }];
    const cut = await run(api, { maxOutputTokens: 8192 });
    expect(cut).toMatchObject({ text: '', finishReason: 'length' });
    expect(await run(api, { maxOutputTokens: 16_000 })).toMatchObject({ text: 'At last.' });
  });

  test('reports what it read from its cache', async () => {
    const bedrock = { cachePoint: { type: 'default' } };
    const content = 'Rules. '.repeat(3000);
    const { usage } = await run(api, {
      instructions: { role: 'system', content, providerOptions: { bedrock } },
    });
    expect(model.requests[0].usage.cacheRead).toBe(0);
    expect(usage.inputTokens).toBe(model.requests[1].usage.input);
    expect(usage.inputTokenDetails.cacheReadTokens).toBeGreaterThan(5000);
  });

  test('refuses a prompt over its window', async () => {
    model.window = 10;
    const { error } = await run(api);
    expect(error).toMatchObject({
      statusCode: 400,
      message: expect.stringMatching(/exceeds|long/),
    });
  });
});

test('Converse binds thinking to its prefix, as Claude does', async () => {
  const { error } = await run('converse', {
    prepareStep: ({ stepNumber }) => ({ instructions: `This is step ${stepNumber}.` }),
  });
  expect(error.message).toMatch(/following errors: .*bound to a different conversation/);
});

test.each([
  [undefined, 400],
  ['', 400],
  ['made up', 400],
  ['skip_thought_signature_validator', 200],
])('Gemini answers a call whose signature is %j with %d', async (thoughtSignature, status) => {
  const contents = [
    { role: 'user', parts: [{ text: 'Hi' }] },
    { role: 'model', parts: [{ functionCall: { name: 'echo' }, thoughtSignature }] },
    { role: 'user', parts: [{ functionResponse: { name: 'echo', response: {} } }] },
  ];
  const post = (contents) =>
    fetch(`${model.url}/models/m:streamGenerateContent?alt=sse`, {
      method: 'POST',
      body: JSON.stringify({ contents }),
    });
  model.script = ['Done.'];
  expect((await post(contents)).status).toBe(status);
  expect((await post([...contents, contents[0]])).status).toBe(200);
});

test('Azure encrypts reasoning only when asked, and refuses it back without', async () => {
  model.script = ['Done.'];
  const client = new OpenAI({ baseURL: model.azureUrl, apiKey: 'key', maxRetries: 0 });
  const ask = (input, include?) =>
    client.responses
      .stream({ model: 'our-deployment', store: false, input, include })
      .finalResponse();
  const again = async (include?) =>
    ask([...(await ask('Hi', include)).output, { role: 'user', content: 'So?' }]);
  await expect(again()).rejects.toThrow(/Items are not persisted/);
  expect((await again(['reasoning.encrypted_content'])).output[1].content[0].text).toBe('Done.');
});

test('Responses takes an answer without its reasoning only if it has lost its id too', async () => {
  model.script = ['Done.'];
  const client = new OpenAI({ baseURL: model.url, apiKey: 'key', maxRetries: 0 });
  const ask = (input) => client.responses.stream({ model: 'm', input }).finalResponse();
  const [reasoning, answer] = (await ask('Hi')).output;
  const next = { role: 'user', content: 'So?' };
  await expect(ask([answer, next])).rejects.toThrow(/without its required 'reasoning' item/);
  await expect(ask([reasoning, next])).rejects.toThrow(/without its required following item/);
  expect((await ask([{ ...answer, id: undefined }, next])).status).toBe('completed');
});
