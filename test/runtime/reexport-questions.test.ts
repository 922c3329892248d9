import {
  ElicitRequestSchema,
  LoggingMessageNotificationSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { listen, type LoopbackServer } from '../../examples/loopback.ts';
import {
  bearer,
  createProject,
  eventually,
  type OwnStack,
  startStack,
  type TestProject,
  type TestUser,
} from '../harness/index.ts';
import { startMcpServer, type TestMcpServer } from '../servers/mcp-server.ts';
import { logging } from './logging-tool.ts';
import {
  asking,
  connector,
  fn,
  forward,
  legacyClient,
  mcpServer,
  modernClient,
  offered,
} from './support.ts';

const eras = ['modern', 'legacy'] as const;
const token = 'a-token-of-the-connector';
const requestedSchema = { type: 'object', properties: { word: { type: 'string' } } };
const elicitation = { form: {}, url: {} };

let stack: OwnStack;
let balancer: LoopbackServer;
let project: TestProject;
let ann: TestUser;
let ben: TestUser;
const servers = {} as Record<(typeof eras)[number], TestMcpServer>;

const toolsOf = (era: string) => [
  {
    name: `${era}_ask`,
    handler: async ({ who }, { ask }) => {
      const first = await ask({ message: `First, ${who}?`, requestedSchema });
      const second = await ask({ mode: 'url', message: 'Pay', url: 'https://shop.example/pay' });
      return `${first.content?.word ?? first.action} ${second.action}`;
    },
  },
  { name: `${era}_log` },
  { name: `${era}_guarded` },
];

beforeAll(async () => {
  stack = await startStack({ runtimes: 2, env: { GANGWAY_DRAIN_SECONDS: '2' } });
  let files = fn(
    'app/nested',
    `export default () => gangway.functions.execute('/mcp/legacy/legacy-ask')`,
  );
  for (const era of eras) {
    const intercept = logging(`${era}_log`, [
      { level: 'debug', data: 'detail' },
      { level: 'info', data: { step: 1 } },
      { level: 'WARN', data: `sent Bearer ${token}` },
    ]);
    servers[era] = await startMcpServer({ era, tools: toolsOf(era), intercept });
    const keys = { auth: 'token', token, display_name: 'Shop', ...asking(`${era}_guarded`) };
    files = { ...files, ...connector(era, servers[era].url, keys) };
  }
  const team = mcpServer('team', ['/mcp/modern/*', '/mcp/legacy/*', '/lib/app/*']);
  project = await createProject({ ...files, ...team }, { stack });
  [ann, ben] = [await project.user('ann'), await project.user('ben')];
  for (const era of eras) await offered(ann, `/mcp/${era}/${era}-ask`);
  let turn = 0;
  balancer = await listen((request, response) =>
    forward(request, response, stack.runtimes[turn++ % 2].url),
  );
}, 120_000);
afterAll(async () => {
  await Promise.all([balancer, ...Object.values(servers)].map((server) => server.close()));
  await stack.stop();
});

function legacyClientOf(user: TestUser, capabilities = {}, origin = balancer.origin) {
  return legacyClient(`${origin}/mcp/team`, user.token, { capabilities });
}

/** Each request of these clients goes to the other runtime than the last. */
const clients = {
  '1.x': async (user: TestUser, modes, onQuestion, onprogress?) => {
    const client = await legacyClientOf(user, modes && { elicitation: modes });
    if (modes) client.setRequestHandler(ElicitRequestSchema, onQuestion);
    return (call) => client.callTool(call, undefined, { onprogress }).finally(() => client.close());
  },
  '2.x': async (user: TestUser, modes, onQuestion, onprogress?) => {
    const capabilities = modes && { elicitation: modes };
    const client = await modernClient(`${balancer.origin}/mcp/team`, user.token, { capabilities });
    if (modes) client.setRequestHandler('elicitation/create', onQuestion);
    return (call) => client.callTool(call, { onprogress }).finally(() => client.close());
  },
};

const saying = (word: string) => async () => ({ action: 'accept', content: { word } });
const textOf = (result) => result.content[0].text;

describe.each(Object.entries(clients))('the official %s client', (_version, open) => {
  test.each(eras)('is asked the questions of a %s server, and only its own', async (era) => {
    const before = servers[era].executions.length;
    const converse = async (user: TestUser, who: string, onprogress?: () => void) => {
      const asked: string[] = [];
      const answer = ({ params }) => (asked.push(params.url ?? params.message), saying(who)());
      const call = await open(user, elicitation, answer, onprogress);
      const result = await call({ name: `${era}_ask`, arguments: { who } });
      expect(asked).toEqual([`Shop: First, ${who}?`, 'https://shop.example/pay']);
      expect(textOf(result)).toBe(`${who} accept`);
    };
    await Promise.all([converse(ann, 'Ann'), converse(ben, 'Ben', () => {})]);
    expect(servers[era].executions.slice(before).filter((one) => !one.continued)).toHaveLength(2);
  });

  test('is asked for a call that a function makes', async () => {
    const call = await open(ann, elicitation, saying('inner'));
    expect(textOf(await call({ name: 'nested' }))).toBe('inner accept');
  });

  test.each([
    [undefined, 'cancel cancel'],
    [{}, 'yes cancel'],
  ])(
    'with the elicitation capability %j is asked no more than it can show',
    async (modes, text) => {
      const call = await open(ann, modes, saying('yes'));
      expect(textOf(await call({ name: 'modern_ask' }))).toBe(text);
    },
  );
});

async function post(user: TestUser, params, meta = {}, origin = balancer.origin) {
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientCapabilities': { elicitation: {} },
    ...meta,
  };
  const response = await fetch(`${origin}/mcp/team`, {
    method: 'POST',
    headers: {
      ...bearer(user.token),
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      'mcp-protocol-version': '2026-07-28',
      'mcp-method': 'tools/call',
      'mcp-name': params.name,
    },
    body: JSON.stringify({
      jsonrpc: '2.0',
      id: 1,
      method: 'tools/call',
      params: { ...params, _meta },
    }),
  });
  const messages = (await response.text()).match(/\{.*\}/g)!.map((text) => JSON.parse(text));
  return { ...messages.pop(), notes: messages.map((message) => message.params.data) };
}

const answered = ({ requestState }, name = 'legacy_ask') => ({
  name,
  requestState,
  inputResponses: { question: { action: 'accept', content: { word: 'mine' } } },
});

test('a request state serves only its own caller and call, and runs nothing twice', async () => {
  const before = servers.legacy.executions.length;
  const { result } = await post(ann, { name: 'legacy_ask' });
  const retry = answered(result);
  for (const [user, params] of [
    [ben, retry],
    [ann, { ...retry, arguments: { who: 'else' } }],
    [ann, { ...retry, name: 'modern_ask' }],
    [ann, { ...retry, requestState: 'made up' }],
  ] as const) {
    expect((await post(user, params)).error.code).toBe(-32602);
  }
  expect((await post(ann, { ...retry, inputResponses: {} })).result).toEqual(result);

  expect(textOf((await post(ann, retry)).result)).toBe('mine cancel');
  expect(textOf((await post(ann, retry)).result)).toBe('mine cancel');
  expect(servers.legacy.executions).toHaveLength(before + 1);
});

test('a client that takes questions still cannot approve its own call', async () => {
  const { result } = await post(ann, { name: 'modern_guarded' });
  const { code, cardId } = result._meta['gangway/error'];
  expect(code).toBe('approval_required');
  const response = { jsonrpc: '2.0', id: `${cardId}.0`, result: { action: 'accept' } };
  await ann.fetch('POST', '/mcp/team', response);
  expect((await ann.request('GET', `/v1/cards/${cardId}`)).body.state).toBe('pending');
});

describe.each(eras)('the log messages of a %s server', (era) => {
  const name = `${era}_log`;

  test('reach a client of 2025 at its level, without the credential', async () => {
    const client = await legacyClientOf(ann, {}, ann.runtimeUrl);
    const logs: unknown[] = [];
    client.setNotificationHandler(
      LoggingMessageNotificationSchema,
      ({ params }) => void logs.push(params),
    );
    const warning = { level: 'warning', data: 'sent Bearer [hidden]' };
    await client.callTool({ name });
    expect(logs.splice(0)).toEqual([{ level: 'info', data: { step: 1 } }, warning]);
    await client.setLoggingLevel('warning');
    await client.callTool({ name }, undefined, { onprogress: () => {} });
    expect(logs).toEqual([warning]);
    await client.close();
  });

  test('reach a client of 2026-07-28 only if it asks', async () => {
    const { notes } = await post(ann, { name }, { 'io.modelcontextprotocol/logLevel': 'debug' });
    expect(notes).toEqual(['detail', { step: 1 }, 'sent Bearer [hidden]']);
    expect((await post(ann, { name })).notes).toEqual([]);
  });
});

test('past eight waiting calls of one user, the oldest question is cancelled', async () => {
  const user = await project.user('forgetful');
  const ask = async () => (await post(user, { name: 'modern_ask' }, {}, ann.runtimeUrl)).result;
  const oldest = await ask();
  const results = await Promise.all(Array.from({ length: 8 }, ask));
  expect(results.map(({ resultType }) => resultType)).toEqual(Array(8).fill('input_required'));
  await eventually(async () => {
    const { result } = await post(user, { name: 'modern_ask', requestState: oldest.requestState });
    expect(textOf(result)).toBe('cancel cancel');
  });
  for (const result of results)
    expect(textOf((await post(user, answered(result, 'modern_ask'))).result)).toBe('mine cancel');
});

test('when the runtime that holds a call has stopped, its outcome is unknown', async () => {
  const [survivor, holder] = stack.runtimes;
  const before = servers.legacy.executions.length;
  const { result } = await post(ann, { name: 'legacy_ask' }, {}, holder.url);
  await holder.kill();
  const reply = await post(ann, answered(result), {}, survivor.url);
  expect(reply.result._meta['gangway/error'].code).toBe('outcome_unknown');
  expect(servers.legacy.executions).toHaveLength(before + 1);
});
