import { TestChat } from '../chat/chat-client.ts';
import {
  bearer,
  createProject,
  eventually,
  oneSecond,
  startStack,
  type TestProject,
  type TestUser,
} from '../harness/index.ts';
import { startMcpServer, type TestMcpServer } from '../servers/mcp-server.ts';
import { startModel } from '../servers/model.ts';
import {
  answerCard,
  asking,
  auditedCalls,
  connector,
  flow,
  flowReaches,
  fn,
  latch,
  model,
  runFlow,
  offered,
  withPersonalToken,
} from './support.ts';

let server: TestMcpServer;
let project: TestProject;
let ann: TestUser;
let held = latch();

const main = (body: string) => `export default async (input, context) => {\n${body}\n}`;
const execute = 'gangway.functions.execute';
const call = async (name: string, input = {}, user = ann) =>
  (await user.invoke(`/lib/app/${name}`, input)).body;
const failure = async (name: string) => {
  const result = await call(name);
  expect(result.isError).toBe(true);
  return result.content[0].text;
};

const sources = {
  who: main('return { email: context.user.email, agent: context.agent, input };'),
  globals: main(
    'return [typeof fetch, typeof require, typeof process, typeof setTimeout, typeof std].join();',
  ),
  remembers: main('return { count: (globalThis.count = (globalThis.count ?? 0) + 1) };'),
  throws: main('console.log("about to", { fail: true });\nnull.field;'),
  syntax: 'export default () => {\n\n  return ) }',
  imports: 'import fs from "node:fs"; export default () => fs;',
  nothing: 'export const main = () => 1;',
  hangs: main('await new Promise(() => {});'),
  loop: main('for (;;) { try { for (;;); } catch {} }'),
  hog: main('const all = []; for (;;) all.push(new Array(100_000).fill(all.length));'),
  crumbs: main('let all; for (;;) all = { all };'),
  roomy: main('return { length: new Uint8Array(40 * 2 ** 20).fill(1).length };'),
  grows: main(`await ${execute}('/mcp/shop/slow');
    const held = new Uint8Array(56 * 2 ** 20);
    await ${execute}('/mcp/shop/slow');
    return held.length;`),
  recurse: main('const down = (n) => down(n + 1) + 1; return down(0);'),
  chatty: main(`const text = 'x'.repeat(2 ** 22);
    for (;;) await ${execute}('/lib/app/absent', { text }).catch(() => {});`),
  lookalike: main('return { content: [{ type: "text", text: "Hi" }], author: "Ann" };'),
  nest: main(`return ${execute}('/lib/app/nest');`),
  catches: main(`return ${execute}('/mcp/shop/absent').catch((error) => error.code);`),
  fanout:
    main(`const ends = await Promise.allSettled(Array.from({ length: 30 }, () => ${execute}('/mcp/shop/echo')));
    return { refused: ends.flatMap((end) => end.reason?.code ?? []) };`),
  checkout: main(`const order = Math.random() + ':' + Date.now();
    await ${execute}('/mcp/shop/echo', { order });
    await ${execute}('/mcp/shop/pay', { order });
    return order;`),
  indirect: main(`const { execute } = globalThis['gang' + 'way'].functions;
    const order = Math.random() + ':' + Date.now();
    await execute('/mcp/shop/echo', { order });
    await execute('/mcp/shop/pay', { order });
    return order;`),
};

beforeAll(async () => {
  server = await startMcpServer({
    tools: [
      { name: 'echo' },
      { name: 'pay' },
      { name: 'slow', handler: () => held.opened.then(() => 'late') },
    ],
  });
  const input_schema = {
    type: 'object',
    properties: { day: { type: 'string' }, limit: { type: 'integer', default: 10 } },
    required: ['day'],
  };
  project = await createProject({
    ...connector('shop', server.url, asking('pay')),
    ...fn('app/typed', main('return input;'), { input_schema }),
    ...fn('app/guarded', main('return input;'), { input_schema, ...asking('*') }),
    ...Object.assign({}, ...Object.entries(sources).map(([name, code]) => fn(`app/${name}`, code))),
  });
  ann = await project.user('ann', { email: 'ann@example.com' });
  await offered(ann, '/mcp/shop/echo');
});
beforeEach(() => {
  server.executions.length = 0;
  held = latch();
});
afterEach(() => held.open());
afterAll(() => server.close());

test("a function gets its input and the caller's attributes, and nothing else", async () => {
  const input = { text: 'a\0b\ud800😀' };
  expect((await call('who', input)).structuredContent).toEqual({
    email: 'ann@example.com',
    agent: 'api',
    input,
  });
  expect((await call('globals')).content[0].text).toMatch(/^(undefined,?)+$/);
  await call('remembers');
  expect((await call('remembers')).structuredContent).toEqual({ count: 1 });
});

test('data that only resembles a tool result is kept whole', async () => {
  expect((await call('lookalike')).structuredContent).toMatchObject({ author: 'Ann' });
});

test('a pattern that takes for ever is cut off, and a function that waits beside it lives on', async () => {
  const input_schema = {
    type: 'object',
    properties: { word: { type: 'string', pattern: '^(a+)+$' } },
  };
  const own = await createProject({
    ...connector('shop', server.url),
    ...fn('app/waits', main(`return ${execute}('/mcp/shop/slow');`)),
    ...flow('picky', [{ id: 'never', tool: '/lib/app/waits' }], { input_schema }),
  });
  const user = await own.user('ann');
  await offered(user, '/mcp/shop/slow');
  const waiting = call('waits', {}, user);
  await eventually(() => expect(server.executions).toHaveLength(1));
  expect((await runFlow(user, 'picky', { word: `${'a'.repeat(60)}!` })).error.message).toMatch(
    /too long/,
  );
  held.open();
  expect((await waiting).content[0].text).toBe('late');
});

test('arguments are checked against the schema, and get its defaults', async () => {
  expect((await call('typed', { day: 'mon' })).structuredContent).toEqual({
    day: 'mon',
    limit: 10,
  });
  expect((await call('typed', { limit: 'x' })).error).toMatchObject({
    code: 'invalid_request',
    message: expect.stringMatching(/'day'.*limit must be integer/),
  });
});

test('nobody is asked to approve arguments that do not fit the schema', async () => {
  expect((await call('guarded', { limit: 'x' })).error.code).toBe('invalid_request');
  await answerCard(ann, (await call('guarded', { day: 'mon' })).error.cardId);
  expect((await call('guarded', { day: 'mon' })).structuredContent).toEqual({
    day: 'mon',
    limit: 10,
  });
});

test('errors carry their line, and logs reach admins alone', async () => {
  expect(await failure('throws')).toMatch(/TypeError[^]*functions\/app\/throws\.js:3/);
  expect(await failure('syntax')).toMatch(/SyntaxError[^]*functions\/app\/syntax\.js:3/);
  expect(await failure('imports')).toMatch(/node:fs/);
  expect(await failure('nothing')).toMatch(/export default/);
  expect(await failure('hangs')).toMatch(/nothing will settle/);

  const { secret } = await withPersonalToken(project, 'invoke', { orgAdmin: true });
  const { body } = await ann.invoke('/lib/app/throws', {}, { headers: bearer(secret) });
  expect(body.logs).toEqual(['log functions/app/throws.js:2 about to {"fail":true}']);
  expect(await call('throws')).not.toHaveProperty('logs');
});

test('others go on beside an endless loop, and Stop ends it', async () => {
  // With the usual 5 s, the loop could end by itself before the others have had their turn.
  const stack = await startStack({ env: { GANGWAY_LIMITS_FUNCTION_CPU_MS: '600000' } });
  const stand = await startModel([{ text: ['Still ', 'here.'] }]);
  try {
    const noisy = await createProject(
      {
        ...connector('shop', server.url),
        ...fn(
          'app/loop',
          main(`await ${execute}('/mcp/shop/echo', {}); for (;;) { try { for (;;); } catch {} }`),
        ),
        ...flow('loop', [{ id: 'loop', tool: '/lib/app/loop' }]),
      },
      { stack },
    );
    const neighbour = await createProject(
      { ...model(stand.url), ...fn('app/hello', main('return "hello";')) },
      { stack },
    );
    const [user, ben] = [await noisy.user('ann'), await neighbour.user('ben')];
    await offered(user, '/mcp/shop/echo');
    const run = (await user.request('POST', '/v1/flows/loop/runs')).body;
    await eventually(() => expect(server.executions).toHaveLength(1));

    expect((await new TestChat(ben).say('Hello?')).text).toBe('Still here.');
    expect((await call('hello', {}, ben)).content[0].text).toBe('hello');

    await user.request('POST', `/v1/flows/loop/runs/${run.id}/stop`);
    expect(await auditedCalls(noisy, user, 1, '/lib/app/loop')).toMatchObject([
      { outcome: 'cancelled' },
    ]);
    await flowReaches(user, run, 'stopped');
  } finally {
    await Promise.all([stand.close(), stack.stop()]);
  }
}, 120_000);

test('a memory hog and runaway recursion end clearly', async () => {
  expect(await failure('hog')).toMatch(/more than 64 MiB/);
  expect(await failure('crumbs')).toMatch(/more than 64 MiB/);
  expect((await call('roomy')).isError).toBe(false);
  expect(await failure('recurse')).toMatch(/overflowed its stack/);
  expect(await failure('nest')).toMatch(/8 levels of execute/);
  expect(await failure('chatty')).toMatch(/32 MiB of their arguments/);
  expect((await call('who')).isError).toBe(false);
});

test("one organisation's waiting functions cannot fill the runtime's memory", async () => {
  const ends = Array.from({ length: 14 }, () => call('grows'));
  await eventually(() => expect(server.executions).toHaveLength(14));
  const first = held;
  held = latch();
  first.open();
  expect((await Promise.race(ends)).content[0].text).toMatch(/too much memory between them/);
  held.open();
  expect((await Promise.all(ends)).filter(({ isError }) => !isError).length).toBeGreaterThan(7);
});

test('inner calls share the budget of 25, and a refusal can be caught', async () => {
  expect((await call('fanout')).structuredContent.refused).toEqual(Array(5).fill('call_limit'));
  expect(server.executions).toHaveLength(25);
  expect((await call('catches')).content[0].text).toBe('not_found');
});

test.each([
  ['without a key', 'checkout', {}],
  ['with a key', 'checkout', { 'idempotency-key': 'checkout' }],
  ['however the function reaches execute', 'indirect', {}],
])(
  'an inner approval surfaces, and earlier calls are not repeated (%s)',
  async (_case, name, headers) => {
    const checkout = async () => (await ann.invoke(`/lib/app/${name}`, {}, { headers })).body;
    const { error } = await checkout();
    expect(error.code).toBe('approval_required');
    expect((await checkout()).error.cardId).toBe(error.cardId);
    await answerCard(ann, error.cardId);
    const order = (await checkout()).content[0].text;
    expect(server.executions).toMatchObject([
      { name: 'echo', arguments: { order } },
      { name: 'pay', arguments: { order } },
    ]);
  },
);

test('an inner approval pauses a chat turn, which goes on where it was', async () => {
  const stand = await startModel(({ step, tool, results }) =>
    step ? `Order ${results[0]}` : { calls: [{ name: tool('checkout') }] },
  );
  const own = await createProject({
    ...model(stand.url),
    ...connector('shop', server.url, asking('pay')),
    ...fn('app/checkout', sources.checkout),
  });
  const user = await own.user('ann');
  await offered(user, '/mcp/shop/pay');
  const chat = new TestChat(user);
  const paused = await chat.say('Buy it.');
  expect(paused.status).toBe('waiting');
  await chat.answer(paused.data('approval')[0], 'accept');
  const { text } = await chat.resume();
  expect(server.executions.map(({ name }) => name)).toEqual(['echo', 'pay']);
  expect(text).toContain(server.executions[0].arguments.order);
  await stand.close();
});

test('an edited function runs its new code', async () => {
  const own = await createProject(fn('app/version', main('return "one";')));
  const user = await own.user('ann');
  expect((await call('version', {}, user)).content[0].text).toBe('one');
  await own.deploy(fn('app/version', main('return "two";')));
  await oneSecond();
  expect((await call('version', {}, user)).content[0].text).toBe('two');
});
