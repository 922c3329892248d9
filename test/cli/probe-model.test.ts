import { rm } from 'node:fs/promises';
import { runGangway, writeFolder } from '../harness/command.ts';
import { startKeyedModel } from '../servers/probed-model.ts';

let model;
let spare;
beforeEach(async () => ([model, spare] = [await startKeyedModel(), await startKeyedModel()]));
afterEach(() => Promise.all([model.close(), spare.close()]));

async function probe(keys: object = {}, { env = 'KEY=right-key', args = '--model default' } = {}) {
  const common = { provider: 'anthropic', model: 'scripted', api_key: '{{ .env.KEY }}' };
  const cwd = await writeFolder({
    'gangway.yaml': 'ai_instructions: Private words.',
    '.env': env,
    'models/default.yaml': JSON.stringify({
      ...common,
      base_url: model.url,
      fallback: 'spare',
      ...keys,
    }),
    'models/spare.yaml': JSON.stringify({ ...common, base_url: spare.url, api_key: 'right-key' }),
  });
  try {
    return await runGangway(['probe', ...args.split(' ').filter(Boolean)], { cwd });
  } finally {
    await rm(cwd, { recursive: true });
  }
}

test.each(['anthropic', 'openai_compatible', 'openai', 'google', 'bedrock'])(
  'a model of %s answers, calls, reads the result and answers again',
  async (provider) => {
    const { code, stdout } = await probe({ provider }, { args: '--model default --json' });
    const spent = { inputTokens: expect.any(Number), outputTokens: expect.any(Number) };
    expect(JSON.parse(stdout)).toMatchObject({
      ok: true,
      stages: ['text', 'tool_call', 'tool_result', 'second_message'].map((name) => ({
        name,
        ...spent,
      })),
      learned: [],
    });
    expect([code, model.refusals, model.requests.length]).toEqual([0, [], 4]);
    expect(JSON.stringify(model.requests)).not.toContain('Private words');
  },
);

test('it says what it had to learn of a model', async () => {
  model.maxOutput = 4096;
  expect(await probe()).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(
      /^ok +Text +\d+ ms, \d+ tokens in[^]*learned: .*at most 4096 tokens/,
    ),
  });
});

test('a wrong key is named as the cause, is not shown, and is not made up for by the fallback', async () => {
  const { code, stdout, stderr } = await probe({}, { env: 'KEY=wrong-key' });
  expect([code, stdout]).toEqual([
    1,
    expect.stringMatching(/^FAILED +Text.*\nauth_expired.*api_key/),
  ]);
  expect(stdout + stderr).not.toContain('wrong-key');
  expect(spare.requests).toEqual([]);
});

test.each([
  ['calls no tool', ['Hello.'], /FAILED +Tool call.*\n.*without calling the tool/],
  [
    'ignores the result',
    ({ tools, step, call }) =>
      tools.length > 0 && step === 0
        ? { calls: [call('get_code', { locker: 'blue' })] }
        : 'It is 1.',
    /FAILED +Tool result.*\n.*did not give the code/,
  ],
])('a model that %s fails at that stage', async (_what, script, message) => {
  model.script = script;
  expect(await probe()).toMatchObject({ code: 1, stdout: expect.stringMatching(message) });
});

test('a missing variable, a server that is down and a wrong command line are explained', async () => {
  expect((await probe({ model: '{{ .env.NAME }}' })).stdout).toMatch(/config_error.*NAME/);
  expect(model.requests).toEqual([]);
  await model.close();
  expect((await probe()).stdout).toMatch(/unreachable.*base_url/);
  expect((await probe({}, { args: '--model other' })).stderr).toContain('default, spare');
  expect((await probe({}, { args: '' })).stderr).toContain('--connector or --model');
});
