import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../harness/index.ts';
import { calls, type Script, scriptedSummary, startModel } from '../servers/model.ts';
import { TestChat } from './chat-client.ts';
import { closing, modelFile, providers, scene } from './scene.ts';

const thinking: Script = [
  { reasoning: 'I should echo this.', calls: [{ name: 'desk__echo' }] },
  { reasoning: 'That worked.', text: ['No', ', do not delete it.'] },
];
const whole = { status: 'done', text: 'No, do not delete it.' };

describe.each([
  ...['openai', 'azure', 'deepseek', 'openrouter', 'mistral', 'ollama'].map((dialect) => [
    'openai_compatible',
    dialect,
  ]),
  ...providers.map((provider) => [provider, 'common']),
])('%s, as %s speaks it,', (provider, dialect) => {
  test('has two messages with calls, and what it refuses costs one retry for all', async () => {
    const settings = { provider, model: 'max_output_tokens: 1000', script: thinking };
    const { chat, model, ann } = await scene(settings);
    Object.assign(model, { dialect });
    for (const text of ['One', 'Two']) expect(await chat.say(text)).toMatchObject(whole);
    const refused = model.refusals.length;
    expect(refused).toBe({ openai: 2, azure: 2, mistral: 1 }[dialect] ?? 0);
    expect(await new TestChat(ann).say('Three')).toMatchObject(whole);
    expect(model.refusals).toHaveLength(refused);
  });

  test('goes on from an epoch in mid-turn, and from what another provider wrote', async () => {
    const other = closing(await startModel(thinking));
    const { chat, model, ann, mcp } = await scene({
      provider,
      connector: 'live_updates: true',
      files: {
        'models/other.yaml': modelFile(
          other.url,
          provider === 'anthropic' ? 'openai' : 'anthropic',
        ),
        'agents/other.yaml': 'model: other',
      },
    });
    Object.assign(model, { dialect, script: thinking });
    await new TestChat(ann, { id: chat.chat.id, agent: 'other' }).say('One');
    await eventually(() => expect(mcp.listeners()).toBe(1));
    const changeTools = async () => {
      mcp.setTools([{ name: 'echo' }, { name: 'new' }]);
      await eventually(async () => expect((await ann.tools('analyst')).tools).toHaveLength(3));
    };
    model.script = async ({ step }) => (step ? thinking[1] : changeTools().then(() => thinking[0]));
    expect(await chat.say('Two')).toMatchObject(whole);
    const last = model.requests.at(-1)!;
    expect(last.tools).toContain('desk__new');
    expect(last.summary).toBeUndefined();
  });
});

test('an Azure deployment of any name keeps its reasoning between steps', async () => {
  const azure = closing(await startModel(thinking));
  const file = modelFile(`${azure.azureUrl}?api-version=preview`, 'openai');
  const { chat } = await scene({
    files: { 'models/default.yaml': file.replace('scripted', 'prod-eu') },
  });
  expect(await chat.say('Go')).toMatchObject(whole);
  expect(azure.requests[1]).toMatchObject({
    path: '/openai/v1/responses',
    reasoning: [expect.any(String)],
  });
  expect(azure.refusals).toEqual([]);
});

test('an admin who asks Chat Completions for reasoning with tools is told which provider has it', async () => {
  const { chat, model } = await scene({ model: 'reasoning_effort: high' });
  model.dialect = 'openai';
  expect((await chat.say('Go')).error.message).toContain('"provider: openai"');
});

test.each([
  ['openai_compatible', { reasoning_effort: 'low', temperature: 1 }],
  ['anthropic', { output_config: { effort: 'low' }, temperature: 1 }],
  ['openai', { reasoning: { effort: 'low' } }],
  ['google', { generationConfig: { temperature: 1, thinkingConfig: expect.anything() } }],
  ['bedrock', { inferenceConfig: { temperature: 1, maxTokens: 32_000 } }],
])("%s is sent a model's settings, and its extra_body", async (provider, sent) => {
  const lines =
    'reasoning_effort: low\ntemperature: 1\nextra_body: { metadata: { user_id: team } }';
  const { chat, model } = await scene({ provider, model: lines });
  await chat.say('Go');
  expect(model.requests[0]!.body).toMatchObject({ ...sent, metadata: { user_id: 'team' } });
});

test.each(providers)('%s has its cached tokens audited apart', async (provider) => {
  const { chat, model, project } = await scene({
    provider,
    agent: `system_prompt: ${'Be thorough. '.repeat(2000)}`,
    script: calls('echo'),
  });
  await chat.say('Go');
  const { usage } = model.requests[1]!;
  expect(usage.cacheRead).toBeGreaterThan(6000);
  const query = `query ($project: String!) { auditRecords(project: $project) { nodes {
    inputTokens cachedInputTokens cacheWriteTokens providerModel } } }`;
  await eventually(async () => {
    const { nodes } = (await project.graphql(query)).auditRecords;
    const record = nodes.find(({ inputTokens }) => inputTokens === usage.input);
    expect(record).toMatchObject({ cachedInputTokens: usage.cacheRead });
    const countsWrites = ['anthropic', 'openai', 'bedrock'].includes(provider);
    expect(record.cacheWriteTokens ?? 0).toBe(countsWrites ? usage.cacheWrite : 0);
    if (provider !== 'google') expect(record.providerModel).toBe('scripted');
  });
});

describe('a wrong belief about a provider', () => {
  test('that it takes the prefix costs a retry with no reasoning', async () => {
    const { chat, model } = await scene({ provider: 'anthropic', script: thinking });
    await chat.say('One');
    model.script = ({ reasoning }) =>
      reasoning.length > 0 ? { status: 400, message: 'Something new is amiss.' } : 'Recovered.';
    expect((await chat.say('Two')).text).toBe('Recovered.');
    expect(model.requests).toHaveLength(4);
    expect(model.requests[3]!.messages).toHaveLength(5);
  });

  test('that it takes an optional field costs one retry, in any wording', async () => {
    const { chat, model } = await scene();
    model.script = ({ body }) => (body.stream_options ? { status: 400, message: 'No.' } : 'Yes.');
    for (const text of ['One', 'Two']) expect((await chat.say(text)).text).toBe('Yes.');
    expect(model.requests).toHaveLength(3);
  });

  test('that it takes some old step leaves a summary in its place', async () => {
    const { chat, model } = await scene({ script: thinking });
    await chat.say('One');
    model.script = ({ messages, isSummary }) => {
      if (isSummary) return scriptedSummary;
      return messages.some(({ role }) => role === 'tool')
        ? { status: 400, message: 'No.' }
        : 'Yes.';
    };
    expect((await chat.say('Two')).text).toBe('Yes.');
    expect(model.requests.at(-1)!.summary).toContain('desk__echo {} ran');
  });

  test('is not suspected of a filtered message, which later requests leave out', async () => {
    const { chat, model } = await scene();
    model.script = ({ messages }) =>
      JSON.stringify(messages).includes('rude')
        ? { status: 400, code: 'content_filter', message: 'The prompt was filtered.' }
        : 'Yes.';
    expect((await chat.say('Something rude')).error.message).toContain('content filter');
    expect(model.requests).toHaveLength(1);
    expect((await chat.say('Sorry')).text).toBe('Yes.');
  });
});

describe('a fallback', () => {
  async function withSpare(script: Script) {
    const spare = closing(await startModel(calls('echo')));
    const files = { 'models/spare.yaml': modelFile(spare.url, 'anthropic', 'display_name: Spare') };
    return { spare, ...(await scene({ model: 'fallback: spare', script, files })) };
  }

  test('answers while the model is down, which is not asked again at every step', async () => {
    const { chat, model, spare, mcp } = await withSpare([{ status: 503 }]);
    expect(await chat.say('Go')).toMatchObject({ status: 'done', model: 'Spare' });
    expect([model.requests.length, spare.requests.length, mcp.executions.length]).toEqual([
      2, 2, 1,
    ]);
    expect(spare.refusals).toEqual([]);
  });

  test('goes on from the middle of a turn, and repeats no call', async () => {
    const { chat, mcp } = await withSpare([{ calls: [{ name: 'desk__echo' }] }, { status: 404 }]);
    expect((await chat.say('Go')).text).toContain('Result: ');
    expect(mcp.executions).toHaveLength(1);
  });

  test('is not asked once words have been shown', async () => {
    async function* text() {
      yield 'Half';
      await sleep(50);
      await model.close();
    }
    const { chat, spare, model } = await withSpare(() => ({ text: text() }));
    expect(await chat.say('Go')).toMatchObject({ status: 'failed', text: 'Half' });
    expect(spare.requests).toEqual([]);
  });

  test('that fails too leaves both reasons', async () => {
    const { chat, spare } = await withSpare([{ status: 401 }]);
    spare.script = [{ status: 403, message: 'Project x does not have access to model scripted' }];
    expect((await chat.say('Go')).error.message).toMatch(
      /"default" refused its credential.*"spare" refused.*does not have access to model/,
    );
  });
});
