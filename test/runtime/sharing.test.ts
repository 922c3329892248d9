import { setTimeout as sleep } from 'node:timers/promises';
import { startMockProvider } from '../credentials/mock-provider.ts';
import { createProject, eventually, type Files } from '../harness/index.ts';
import { startMcpServer, type TestMcpServer } from '../servers/mcp-server.ts';
import { startModel } from '../servers/model.ts';
import { startNameServer } from '../servers/name-server.ts';
import { startLinkedStack } from './linked-stack.ts';
import {
  auditedCalls,
  connector,
  flow,
  flowReaches,
  fn,
  latch,
  model,
  offered,
  runFlow,
} from './support.ts';

let linked: Awaited<ReturnType<typeof startLinkedStack>>;
let server: TestMcpServer;
let held = latch();
let names: Awaited<ReturnType<typeof startNameServer>>;
const ran = () => server.executions.map(({ name }) => name);

async function organisation(files: Files = {}) {
  const { stack } = linked;
  const project = await createProject(
    { ...connector('shop', server.url, { trust: { content: true } }), ...files },
    { stack },
  );
  const user = await project.user('ann');
  await offered(user, '/mcp/shop/echo');
  return { project, user };
}

/** Which of them settles first. */
const first = (named: Record<string, Promise<unknown>>) =>
  Promise.race(Object.entries(named).map(([name, promise]) => promise.then(() => name)));

beforeAll(async () => {
  server = await startMcpServer({
    tools: [
      { name: 'echo' },
      { name: 'slow', handler: () => held.opened.then(() => 'late') },
      {
        name: 'list',
        handler: ({ length }) => ({
          content: [],
          structuredContent: { rows: Array(length).fill({}) },
        }),
      },
    ],
  });
  names = await startNameServer((name) => name.startsWith('slow') && held.opened);
  linked = await startLinkedStack({
    NODE_OPTIONS: '--max-old-space-size=300',
    GANGWAY_MCP_CLIENT_NAME_SERVERS: names.address,
    GANGWAY_LIMITS_FUNCTION_CPU_MS: '60000',
    GANGWAY_DRAIN_SECONDS: '10',
  });
}, 120_000);
beforeEach(() => {
  held = latch();
  server.executions.length = 0;
});
afterEach(() => {
  held.open();
  linked.link.maxBodyBytes = Infinity;
});
afterAll(() => Promise.all([linked.close(), server.close(), names.close()]));

test("users who wait on a token endpoint that hangs hold up nobody else's first call", async () => {
  const provider = await startMockProvider();
  const keys = { auth: 'client_credentials', oauth_client_id: 'id', oauth_client_secret: 's' };
  const noisy = await organisation(connector('stuck', provider.url, keys));
  await offered(noisy.user, '/mcp/stuck/whoami');
  const quiet = await organisation();
  const users = [];
  for (let n = 0; n < 140; n++) users.push(await noisy.project.user(`user${n}`));

  provider.quirks['/token'] = (_seen, usual) => held.opened.then(usual);
  await linked.stack.sql('UPDATE grants SET usable_until = now()');
  linked.link.asked.length = 0;
  const waiting = users.map((user) => user.invoke('/mcp/stuck/whoami'));
  await eventually(() =>
    expect(linked.link.asked.filter((name) => name === 'leases.connector').length).toBeGreaterThan(
      126,
    ),
  );
  const others = Promise.all([quiet, noisy].map(({ user }) => user.invoke('/mcp/shop/echo')));
  expect(await first({ others, waiting: Promise.race(waiting) })).toBe('others');
  expect((await others).map(({ status }) => status)).toEqual([200, 200]);
  held.open();
  await Promise.all(waiting);
  await provider.close();
});

test('names that resolve slowly hold up no other name', async () => {
  const at = (host: string) => `http://${host}.test:${server.port}/mcp`;
  const slow = Array.from({ length: 8 }, (_, n) => `slow${n}`);
  held.open();
  const noisy = await organisation(
    Object.assign({}, ...slow.map((slug) => connector(slug, at(slug)))),
  );
  const quiet = await organisation(connector('named', at('quick')));
  await offered(quiet.user, '/mcp/named/echo');
  for (const slug of slow) await offered(noisy.user, `/mcp/${slug}/echo`);

  held = latch();
  names.asked.length = 0;
  const waiting = slow.map((slug) => noisy.user.invoke(`/mcp/${slug}/echo`));
  await eventually(() => expect(new Set(names.asked).size).toBe(8));
  const named = quiet.user.invoke('/mcp/named/echo');
  expect(await first({ named, waiting: Promise.race(waiting) })).toBe('named');
  expect((await named).status).toBe(200);
  held.open();
  await Promise.all(waiting);
});

test("large requests wait for their sender's share of memory, and hold up nobody else", async () => {
  const [noisy, quiet] = [await organisation(), await organisation()];
  const rows = Array(120_000).fill({});
  const flood = Array.from({ length: 11 }, () =>
    noisy.user.invoke('/mcp/shop/slow', { rows, text: 'x'.repeat(3e6) }),
  );
  await eventually(() => expect(ran()).toContain('slow'));
  expect((await quiet.user.invoke('/mcp/shop/echo', { text: 'x'.repeat(100_000) })).status).toBe(
    200,
  );
  // Past the wait for room, which the rest are still in.
  const refusal = await Promise.race(flood);
  expect([refusal.status, refusal.body.error.message]).toEqual([
    503,
    expect.stringMatching(/memory/),
  ]);
  expect(ran().length).toBeLessThan(6);
  held.open();
  await Promise.all(flood);
  expect((await noisy.user.invoke('/mcp/shop/echo', { rows })).status).toBe(200);
});

test.each([
  [{ rows: Array(1_300_000).fill({}) }, /more than 262144 JSON values/],
  [Object.fromEntries(Array.from({ length: 30_000 }, (_, n) => [n, 0])), /more than 26214 keys/],
])('JSON that is far larger parsed than written is refused unparsed (%#)', async (input, cause) => {
  const { project, user } = await organisation();
  const graphql = project.request('POST', '/graphql', {
    query: '{ __typename }',
    variables: input,
  });
  for (const { status, body } of [await user.invoke('/mcp/shop/echo', input), await graphql]) {
    expect([status, body.error.message]).toEqual([413, expect.stringMatching(cause)]);
  }
  // The same characters in a string are only text.
  const text = JSON.stringify(input).slice(0, 1e6);
  expect((await user.invoke('/mcp/shop/echo', { text })).status).toBe(200);
});

test('large results all come, and one with too many values says so', async () => {
  const { user } = await organisation();
  const list = (length: number) => user.invoke('/mcp/shop/list', { length });
  const replies = await Promise.all(Array.from({ length: 12 }, () => list(60_000)));
  expect(replies.map(({ body }) => body.truncated)).toEqual(Array(12).fill(true));
  expect(JSON.stringify((await list(600_000)).body)).toMatch(/more than 524288 JSON values/);
});

test("functions that spin take no thread that another organisation's function comes back to", async () => {
  const spin = fn(
    'app/spin',
    `export default async () => {
    await gangway.functions.execute('/mcp/shop/echo');
    for (;;);
  }`,
  );
  const noisy = await organisation({
    ...spin,
    ...flow('spin', [{ id: 'spin', tool: '/lib/app/spin' }]),
  });
  const quiet = await organisation(
    fn('app/wait', `export default () => gangway.functions.execute('/mcp/shop/slow')`),
  );
  const waiting = quiet.user.invoke('/lib/app/wait');
  await eventually(() => expect(ran()).toEqual(['slow']));
  const run = (await noisy.user.request('POST', '/v1/flows/spin/runs')).body;
  await auditedCalls(noisy.project, noisy.user, 1, '/mcp/shop/echo');
  held.open();
  expect((await waiting).status).toBe(200);
  await flowReaches(noisy.user, run, 'running');
  await noisy.user.request('POST', `/v1/flows/spin/runs/${run.id}/stop`);
  await flowReaches(noisy.user, run, 'stopped');
});

test('a run whose write a proxy refuses for its size fails at once, and says why', async () => {
  const { user } = await organisation({
    ...fn('app/big', `export default () => 'x'.repeat(100_000)`),
    ...flow('big', [
      { id: 'big', tool: '/lib/app/big' },
      { id: 'next', tool: '/mcp/shop/echo' },
    ]),
  });
  Object.assign(linked.link, { maxBodyBytes: 50_000, refused: [] });
  const cause = {
    code: 'too_large',
    message: expect.stringMatching(/not be stored.*proxy's limit/),
  };
  expect(await runFlow(user, 'big')).toMatchObject({ status: 'failed', error: cause });
  expect([linked.link.refused, ran()]).toEqual([['runs.write'], []]);

  const keyed = () => user.invoke('/lib/app/big', {}, { headers: { 'idempotency-key': 'big' } });
  await keyed();
  expect((await keyed()).body.error).toEqual(cause);
});

test('a run that no runtime can store is taken over five times, and then ended', async () => {
  const { user } = await organisation(flow('one', [{ id: 'one', tool: '/mcp/shop/echo' }]));
  const { link, stack } = linked;
  Object.assign(link, { blocked: /runs.write|runs.renew/ });
  const { id } = (await user.request('POST', '/v1/flows/one/runs')).body;
  const run = await eventually(
    async () => {
      await stack.sql(`UPDATE claims SET expires_at = now() WHERE key = 'run:${id}'`);
      await stack.sql('UPDATE runs SET offered_at = NULL WHERE id = $1', [id]);
      const { body } = await user.request('GET', `/v1/flows/one/runs/${id}`);
      expect(body.status).toBe('stopped');
      return body;
    },
    { timeoutMs: 60_000, intervalMs: 500 },
  );
  link.blocked = undefined;
  expect([run.error.message, ran()]).toEqual([
    expect.stringMatching(/one runtime after another/),
    [],
  ]);
  expect(await stack.sql('SELECT takeovers FROM runs WHERE id = $1', [id])).toEqual([
    { takeovers: 5 },
  ]);
});

test('a runtime that is stopping lets calls end, and hands flows and turns on before their next', async () => {
  const llm = await startModel(({ step, tool }) =>
    step < 2 ? { calls: [{ name: tool(step ? 'echo' : 'slow'), arguments: {} }] } : 'Done.',
  );
  const { user } = await organisation({
    ...model(llm.url),
    ...flow(
      'two',
      ['slow', 'echo'].map((id) => ({ id, tool: `/mcp/shop/${id}` })),
    ),
  });
  const [staying, leaving] = linked.stack.runtimes;
  const messages = [{ id: 'm', role: 'user', parts: [{ type: 'text', text: 'Go' }] }];
  const chat = async (runtime) =>
    (await user.request('POST', '/v1/chat', { id: 'c', messages }, { runtime })).body;
  const run = (await user.request('POST', '/v1/flows/two/runs', {}, { runtime: leaving })).body;
  const turn = chat(leaving);
  await eventually(() => expect(ran()).toEqual(['slow', 'slow']));

  await staying.kill('SIGKILL');
  const exited = leaving.kill('SIGTERM');
  await eventually(() =>
    expect(
      fetch(`${leaving.url}/readyz`).then(
        ({ ok }) => ok,
        () => false,
      ),
    ).resolves.toBe(false),
  );
  // A turn may go on for a fifth of the draining time.
  await sleep(2500);
  held.open();
  await exited;
  expect([await turn, ran()]).toEqual([expect.stringMatching(/interrupted/), ['slow', 'slow']]);

  expect(await linked.stack.sql(`SELECT FROM claims WHERE key = 'run:${run.id}'`)).toEqual([]);
  await staying.start();
  await flowReaches(user, run, 'done');
  expect(await chat(staying)).toContain('"status":"done"');
  expect(ran()).toEqual(['slow', 'slow', 'echo', 'echo']);
  await llm.close();
});
