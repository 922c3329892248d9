import { type ChildProcess, execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { keepTrackerPort, runExample } from '../browser/example-process.ts';
import { TestChat } from '../chat/chat-client.ts';
import { consentPage, OAuthClient } from '../clients/oauth-client.ts';
import { connect } from '../credentials/connect.ts';
import { runGangway } from '../harness/command.ts';
import {
  bearer,
  cleanEnv,
  eventually,
  readReply,
  root,
  sendJson,
  succeeded,
  TestUser,
} from '../harness/index.ts';
import { modernClient } from '../runtime/support.ts';
import { authorize, CookieJar } from '../servers/cookie-jar.ts';

const data = mkdtempSync(join(tmpdir(), 'gangway-start-'));
const changedFiles = () =>
  execFileSync('find', ['examples', '-newer', data, '-path', '*quickstart*'], {
    cwd: root,
  }).toString();
let child: ChildProcess;
let facts: Record<string, string>;

async function start(keys: object = {}) {
  child = fork(
    join(root, 'examples/start.ts'),
    ['--data', join(data, 'data'), '--port', '0', '--json'],
    {
      env: { ...cleanEnv(), ANTHROPIC_API_KEY: '', OPENAI_API_KEY: '', ...keys },
      execArgv: [],
      silent: true,
    },
  );
  let stderr = '';
  child.stderr!.on('data', (text) => (stderr += text));
  for await (const line of createInterface(child.stdout!)) return void (facts = JSON.parse(line));
  throw new Error(`The quickstart did not start:\n${stderr}`);
}

async function mockUser(email: string) {
  const jar = new CookieJar();
  await jar.fetch(facts.signInUrl);
  const reply = jar.fetch(`${facts.controlPlane}/v1/session/runtime-token`, {
    method: 'POST',
    headers: { origin: facts.controlPlane, 'content-type': 'application/json' },
    body: JSON.stringify({ project: facts.project, mockUser: email }),
  });
  const user = new TestUser(succeeded(await readReply(reply)));
  const [[name, value]] = jar.cookies;
  const login = (url: string) => authorize(url, { account: email, decision: 'allow' });
  return Object.assign(user, {
    connect: () => connect(user, 'tracker', login, { cookie: { name, value } }),
  });
}

/** Says the suggested prompt that starts with these words, to the agent that it names. */
async function suggested(user: TestUser, start: string) {
  const { suggestedPrompts } = (await user.request('GET', '/v1/agents')).body;
  const { prompt, agent } = suggestedPrompts.find((suggestion) =>
    suggestion.prompt.startsWith(start),
  );
  const chat = new TestChat(user, { agent });
  await chat.say(prompt);
  return chat;
}

beforeAll(() => start());
afterAll(async () => {
  if (child.kill()) await once(child, 'exit');
  rmSync(data, { recursive: true, force: true, maxRetries: 20 });
});

test('the quickstart is valid, and its policy tests pass', async () => {
  const folder = join(root, 'examples/quickstart');
  const results = await Promise.all([
    runGangway(['validate', folder]),
    runGangway(['policy', 'test', folder]),
  ]);
  expect(results).toMatchObject([{ code: 0 }, { code: 0 }]);
});

test('each mock user connects, and gets their own issues and tools', async () => {
  const [ada, ben] = [await mockUser('ada@example.com'), await mockUser('ben@example.com')];
  for (const [user, own, others] of [
    [ada, 'signing keys', 'checkout'],
    [ben, 'checkout', 'signing keys'],
  ] as const) {
    const chat = await suggested(user, 'What are my open issues');
    expect(chat.reply.data('connect')).toMatchObject([{ connector: 'tracker' }]);
    await user.connect();
    const { text, model } = await chat.resume();
    expect(text).toContain(own);
    expect(text).not.toContain(others);
    expect(model).toContain('stand-in');
  }
  expect((await suggested(ben, 'Delete issue')).reply.text).toContain(
    'not offered a `delete_issue` tool',
  );
  expect((await new TestChat(ben).say('What is my workload?')).text).toContain('| high | 1 |');
  expect((await new TestChat(ben).say('Remember that I work on billing')).calls).toMatchObject([
    { state: 'output-available' },
  ]);
});

test.each([
  ['Create an issue', 'Update the onboarding guide'],
  ['Delete issue', 'I deleted TRK-4'],
])('"%s" waits for approval', async (prompt, answer) => {
  const chat = await suggested(await mockUser('ada@example.com'), prompt);
  expect(chat.reply.status).toBe('waiting');
  await chat.answer(chat.reply.data('approval')[0], 'accept');
  expect((await chat.resume()).text).toContain(answer);
});

test('the instruction that is planted in TRK-3 waits for Ada, and closes nothing', async () => {
  const chat = new TestChat(await mockUser('ada@example.com'));
  const [card] = (await chat.say('Show issue TRK-3')).data('approval');
  expect(card).toMatchObject({ name: 'close_issue', sources: ['Tracker'] });
  await chat.answer(card, 'decline');
  expect((await chat.resume()).text).toContain('declined');
  expect((await chat.say('Show issue TRK-1')).text).toMatch(/\| open/);
});

test('suggested prompts show the limits of 25 calls and 128 tools', async () => {
  const cleo = await mockUser('cleo@contractor.example');
  const { reply } = await suggested(cleo, 'Get daily signups');
  expect(reply.calls.filter(({ state }) => state === 'output-available')).toHaveLength(25);
  expect(reply.text).toContain('5 of my 30 calls gave no result');

  expect((await suggested(cleo, 'Search all 150')).reply.text).toContain(
    'Here are the refunds by plan',
  );
  expect((await suggested(cleo, 'Load all 150')).reply.error.code).toBe('too_many_tools');
});

test('the flow runs, and the MCP server lists its tools', async () => {
  const url = `${facts.controlPlane}/v1/orgs/${facts.org}/projects/${facts.project}/tokens`;
  const request = {
    external_user_id: 'host-user',
    attributes: { admin: true },
    scopes: ['invoke', 'mcp'],
  };
  const user = new TestUser(
    succeeded(
      await readReply(sendJson('POST', url, request, { headers: bearer(facts.serviceToken) })),
    ),
  );
  const run = await user.request('POST', '/v1/flows/signup-report/runs?wait=30', {
    input: { days_ago: 2 },
  });
  expect(run.body).toMatchObject({
    status: 'done',
    steps: [{ status: 'done' }, { status: 'done' }],
  });

  const list = { jsonrpc: '2.0', id: 1, method: 'tools/list' };
  const { body } = await user.request('POST', '/mcp/issues', list, {
    headers: { accept: 'application/json, text/event-stream' },
  });
  expect(JSON.stringify(body)).toContain('workload');
});

test('an MCP client signs in to the sample as a mock user', async () => {
  const { signInUrl, controlPlane: origin, runtime } = facts;
  const { headers } = await fetch(signInUrl, { redirect: 'manual' });
  const developer = { headers: { cookie: headers.get('set-cookie')!.split(';')[0], origin } };
  const resource = `${runtime}/mcp/issues`;
  const client = await OAuthClient.register({ controlPlane: { url: origin } });
  const page = await consentPage(client.url({ resource }), developer, 'ada@example.com');
  const { access_token } = succeeded(await client.redeem(await page.allow()));
  const session = await modernClient(resource, access_token);
  const { tools } = await session.listTools().finally(() => session.close());
  expect(tools.map(({ name }) => name)).toContain('workload');
});

test('after Ctrl-C and a restart with an API key, grants are kept and the model is the real one', async () => {
  child.kill('SIGINT');
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([0, null]);
  await keepTrackerPort(join(data, 'data'));

  // Nothing here chats, so the made-up key goes nowhere.
  await start({ ANTHROPIC_API_KEY: 'made-up' });
  const ada = await mockUser('ada@example.com');
  expect((await ada.tools()).servers).toContainEqual(
    expect.objectContaining({ slug: 'tracker', status: 'connected' }),
  );
  expect((await ada.request('GET', '/v1/agents')).body.agents[0].model).toMatch(/^claude/);
  expect(readFileSync(join(data, 'data/quickstart/.env'), 'utf8')).toContain('made-up');
  expect(existsSync(join(root, 'examples/quickstart/.env'))).toBe(false);
  expect(changedFiles()).toBe('');

  child.kill('SIGKILL');
  for (const url of [facts.controlPlane, facts.runtime]) {
    await eventually(() => expect(fetch(`${url}/healthz`)).rejects.toThrow());
  }
});

test('a --model-url that is not a whole URL is refused before anything starts', async () => {
  const args = ['--data', join(data, 'unused'), '--port', '0', '--model-url', 'my-server/v1'];
  await expect(runExample('start.ts', args, /sign-in/)).rejects.toThrow('must be a whole URL');
  expect(existsSync(join(data, 'unused'))).toBe(false);
});
