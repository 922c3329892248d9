import { setTimeout as sleep } from 'node:timers/promises';
import { settingsSchema } from '#server/settings';
import { connect, embedding } from '../credentials/connect.ts';
import {
  createProject,
  eventually,
  oneSecond,
  type Files,
  type OwnStack,
} from '../harness/index.ts';
import { startMcpServer, type TestMcpServer } from '../servers/mcp-server.ts';
import { startModel } from '../servers/model.ts';
import { startTracker } from '../servers/tracker.ts';
import { startLinkedStack } from './linked-stack.ts';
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
  offered,
  runFlow,
} from './support.ts';

let stack: OwnStack;
let server: TestMcpServer;
let held = latch();
let link: Awaited<ReturnType<typeof startLinkedStack>>['link'];
let close: () => Promise<unknown>;

const ran = () => server.executions.map(({ name }) => name);
const readiness = (status: number) =>
  eventually(async () => expect((await fetch(`${stack.runtime.url}/readyz`)).status).toBe(status));
const closed = () => connector('shop', server.url, { security: { access: false } });
const steps = (...tools: string[]) =>
  tools.map((tool, index) => ({ id: `s${index}`, tool: `/mcp/shop/${tool}` }));

async function setUp(files: Files = {}) {
  const project = await createProject({ ...connector('shop', server.url), ...files }, { stack });
  const user = await project.user('ann');
  await offered(user, '/mcp/shop/echo');
  const invoke = (tool: string, options = {}) => user.invoke(`/mcp/shop/${tool}`, {}, options);
  return { project, user, invoke };
}

beforeAll(async () => {
  server = await startMcpServer({
    tools: [
      { name: 'echo' },
      { name: 'pay' },
      { name: 'slow', handler: () => held.opened.then(() => 'late') },
    ],
  });
  ({ stack, link, close } = await startLinkedStack({
    GANGWAY_LIMITS_CONNECTOR_CALLS_IN_FLIGHT: '1',
    GANGWAY_LIMITS_FUNCTION_CPU_MS: '300',
    GANGWAY_LIMITS_REQUEST_BYTES: '50000',
    GANGWAY_LIMITS_RUNS_PER_RUNTIME: '12',
    GANGWAY_LIMITS_USER_CALLS_PER_MINUTE: '40',
  }));
}, 120_000);
beforeEach(async () => {
  held = latch();
  server.executions.length = 0;
  await readiness(200);
});
afterEach(() => {
  link.blocked = undefined;
  held.open();
});
afterAll(() => Promise.all([close(), server.close()]));

test('a warm call asks for the audit write alone, and a run for one write per step', async () => {
  const { user, invoke } = await setUp(flow('two', steps('echo', 'echo')));
  await link.expectOperations(() => invoke('echo'), ['audit.write']);
  await link.expectOperations(
    () => runFlow(user, 'two'),
    ['runs.claim', 'runs.write', 'runs.write', 'runs.write', 'runs.read'],
  );
});

test('a request outlasts the second in which a balancer still picks a control plane that is stopping', async () => {
  const { user } = await setUp(flow('one', steps('echo')));
  link.claimsTurnedAway = 10;
  expect((await runFlow(user, 'one')).status).toBe('done');
  expect([link.claimsTurnedAway, ran()]).toEqual([0, ['echo']]);
});

test('a consent holds at once on every runtime, before the feed has told of it', async () => {
  const tracker = await startTracker();
  const { user } = await setUp({
    ...embedding,
    ...connector('tracker', tracker.url, { auth: 'oauth' }),
  });
  const [first, second] = stack.runtimes.map((runtime) => ({ runtime }));
  const whoami = async () => (await user.invoke('/mcp/tracker/whoami', {}, second)).body;
  const listed = async () => (await user.tools('api', first)).tools.map((tool) => tool.name);
  expect((await whoami()).error.code).toBe('authorization_required');
  expect(await listed()).not.toContain('whoami');

  for (const feed of link.feeds) feed.cork();
  try {
    await connect(user, 'tracker', (url) => tracker.consent(url, 'ann@example.com'));
    expect((await whoami()).content[0].text).toBe('ann@example.com');
    expect(await listed()).toContain('whoami');
  } finally {
    for (const feed of link.feeds) feed.uncork();
    await tracker.close();
  }
});

test('with its feed cut, a runtime checks each call afresh, and refuses what it cannot check', async () => {
  const { project, invoke } = await setUp();
  const other = await setUp();
  await Promise.all([invoke('echo'), other.invoke('echo')]);
  link.blocked = /feed/;
  for (const feed of link.feeds) feed.destroy();
  await readiness(503);

  expect((await invoke('echo')).status).toBe(200);
  await project.deploy(closed());
  await oneSecond();
  expect((await invoke('echo')).status).toBe(404);

  link.blocked = /./;
  server.executions.length = 0;
  const refusal = await other.invoke('echo');
  expect([refusal.status, refusal.headers.get('retry-after'), ran()]).toEqual([503, '1', []]);
  link.blocked = undefined;
  await readiness(200);
  expect((await other.invoke('echo')).status).toBe(200);
});

test('a withdrawal holds within a second at a runtime whose feed has fallen silent', async () => {
  const { project, invoke } = await setUp();
  await link.expectOperations(() => invoke('echo'), ['audit.write']);
  link.blocked = /feed/;
  for (const feed of link.feeds) feed.cork();
  await project.deploy(closed());
  await sleep(1000);
  expect((await invoke('echo')).status).toBe(404);
  await readiness(503);
  for (const feed of link.feeds) feed.destroy();
});

test('a withdrawal holds within a second at a runtime whose feed comes late', async () => {
  const { project, invoke } = await setUp();
  await link.expectOperations(() => invoke('echo'), ['audit.write']);
  for (const feed of link.feeds) {
    const write = feed.write.bind(feed);
    feed.write = (line) => Boolean(setTimeout(() => write(line), 3500).unref());
  }
  // From here on lines come as often as ever, but each is old.
  await sleep(3600);
  await invoke('echo');
  await project.deploy(closed());
  await sleep(1000);
  expect((await invoke('echo')).status).toBe(404);
  for (const feed of link.feeds) feed.destroy();
});

test('when the audit write fails, the result still comes, and no call starts until it is stored', async () => {
  const { project, user, invoke } = await setUp();
  link.blocked = /audit/;
  expect((await invoke('echo')).status).toBe(200);
  expect((await invoke('echo')).status).toBe(503);
  expect(ran()).toEqual(['echo']);
  link.blocked = undefined;
  expect(await auditedCalls(project, user, 2)).toMatchObject([
    { outcome: 'ok' },
    { outcome: 'unavailable' },
  ]);
  await readiness(200);
  expect((await invoke('echo')).status).toBe(200);
});

test.each([
  ['without a key', {}],
  ['with a key', { 'idempotency-key': 'checkout' }],
])('a paused function that is told to try again repeats no call (%s)', async (_name, headers) => {
  const { user, invoke } = await setUp({
    ...connector('shop', server.url, asking('pay')),
    ...fn(
      'app/checkout',
      `export default async () => {
      for (const tool of ['echo', 'pay']) await gangway.functions.execute('/mcp/shop/' + tool);
    }`,
    ),
  });
  const checkout = () => user.invoke('/lib/app/checkout', {}, { headers });
  await answerCard(user, (await checkout()).body.error.cardId);
  link.blocked = /audit/;
  await invoke('absent');
  expect((await checkout()).status).toBe(503);
  link.blocked = undefined;
  await readiness(200);
  expect([(await checkout()).status, ran()]).toEqual([200, ['echo', 'pay']]);
});

test('functions that run side by side share one limit of CPU time', async () => {
  const { project, user } = await setUp({
    ...fn('app/loop', 'export default () => { for (;;) { try { for (;;); } catch {} } }'),
    ...fn('app/work', 'export default () => { for (let i = 0; i < 2e6; i++); }'),
    ...fn(
      'app/spread',
      `export default () => Promise.all(
      Array.from({ length: 35 }, () => gangway.functions.execute('/lib/app/work')))`,
    ),
  });
  for (const name of ['loop', 'spread']) {
    expect((await user.invoke(`/lib/app/${name}`)).body).toMatchObject({
      isError: true,
      content: [{ text: expect.stringMatching(/more than 300 ms of CPU/) }],
    });
  }
  expect(await auditedCalls(project, user, 35, '/lib/app/work')).toContainEqual(
    expect.objectContaining({ outcome: 'tool_error' }),
  );
  expect(settingsSchema.shape.limits.parse(undefined).function_cpu_ms).toBe(5000);
});

test('a full runtime refuses more invokes and runs, and names its limit', async () => {
  const quiet = await setUp();
  const slugs = ['shop', 'other'];
  const { user } = await setUp({
    ...connector('other', server.url),
    ...Object.assign(
      {},
      ...slugs.map((slug) => flow(slug, [{ id: 'slow', tool: `/mcp/${slug}/slow` }])),
    ),
  });
  await offered(user, '/mcp/other/slow');
  // One of the twelve places is kept for other organisations, and one for invokes of other users.
  for (const [room, send] of [
    [10, (slug: string) => user.invoke(`/mcp/${slug}/slow`)],
    [11, (slug: string) => user.request('POST', `/v1/flows/${slug}/runs?wait=30`)],
  ] as const) {
    held = latch();
    const replies = Array.from({ length: room + 1 }, (_, index) => send(slugs[index % 2]));
    const { status, headers, body } = await Promise.race(replies);
    expect([status, headers.get('retry-after')]).toEqual([503, '1']);
    expect(body.error.message).toMatch(/runs_per_runtime/);
    expect((await quiet.invoke('echo', { headers: { 'idempotency-key': `${room}` } })).status).toBe(
      200,
    );
    held.open();
    expect((await Promise.all(replies)).filter((reply) => reply.status < 300)).toHaveLength(room);
  }
});

test('a call that is stopped while it waits for its connector is recorded as cancelled', async () => {
  const { project, user, invoke } = await setUp(flow('queued', steps('echo')));
  const first = invoke('slow');
  await eventually(() => expect(ran()).toEqual(['slow']));
  const run = (await user.request('POST', '/v1/flows/queued/runs?wait=0.1')).body;
  await user.request('POST', `/v1/flows/queued/runs/${run.id}/stop`);
  expect(await auditedCalls(project, user, 1, '/mcp/shop/echo')).toMatchObject([
    { outcome: 'cancelled' },
  ]);
  held.open();
  await first;
});

test("calls past a connector's cap wait and are decided again, and the queue has an end", async () => {
  const { project, user, invoke } = await setUp();
  const first = invoke('slow');
  await eventually(() => expect(ran()).toEqual(['slow']));
  // One of the eight places in the queue is kept for other users.
  const queued = Array.from({ length: 8 }, () => invoke('echo'));
  const overflow = await Promise.race(queued);
  expect([overflow.status, overflow.headers.get('retry-after')]).toEqual([429, '1']);

  await project.deploy(closed());
  await eventually(async () => expect((await user.tools()).servers).toEqual([]));
  // A decision stands for 50 ms, and all of this may have taken less.
  await sleep(60);
  held.open();
  expect((await first).status).toBe(200);
  expect((await Promise.all(queued)).filter(({ status }) => status === 404)).toHaveLength(7);
  expect(ran()).toEqual(['slow']);
});

test("a question that waits for its answer holds no place in the connector's cap", async () => {
  const question = { message: 'Sure?', requestedSchema: { type: 'object', properties: {} } };
  const asker = await startMcpServer({
    era: 'legacy',
    tools: [
      { name: 'echo' },
      { name: 'order', handler: (_args, { ask }) => ask(question).then(({ action }) => action) },
    ],
  });
  const { project, invoke } = await setUp(connector('shop', asker.url));
  const order = () => invoke('order', { headers: { 'idempotency-key': 'order' } });
  const { cardId } = (await order()).body.error;
  expect((await (await project.user('ben')).invoke('/mcp/shop/echo')).status).toBe(200);
  await answerCard(await project.user('ann'), cardId, 'decline');
  await eventually(async () => expect((await order()).body.content[0].text).toBe('decline'));
  await asker.close();
});

test.each([
  ['a lease', /leases.connector/],
  ['anything', /^(?!feed|tokens.credential|access|project|catalog|runs.claim|runs.read)/],
  ['its memories', /memories.list/],
  ["its model's lease", /leases.model/],
])('a flow that cannot get %s from the control plane goes on once it can', async (_what, cut) => {
  const stand = await startModel(['Fine.']);
  const { user } = await setUp({
    ...model(stand.url),
    ...flow('both', [...steps('echo'), { id: 'ask', agent: 'analyst', prompt: 'Well?' }]),
  });
  Object.assign(link, { blocked: cut, refused: [] });
  const run = (await user.request('POST', '/v1/flows/both/runs')).body;
  await eventually(() => expect(link.refused.length).toBeGreaterThan(2));
  link.blocked = undefined;
  expect([(await flowReaches(user, run, 'done')).output, ran()]).toEqual(['Fine.', ['echo']]);
  await stand.close();
});

test('a flow that has started is answered with its run, even if that cannot be read', async () => {
  const { user } = await setUp(flow('one', steps('echo')));
  link.blocked = /runs.read/;
  const { status, body } = await user.request('POST', '/v1/flows/one/runs?wait=30');
  expect([status, body.flow, ran()]).toEqual([201, 'one', ['echo']]);
});

test.each([
  [1, 3, /"s0".* 50000 bytes/],
  [20, 1, /"s1\d".* 800000 bytes/],
])('a flow of %d steps cannot copy its input %d times in each', async (length, copies, cause) => {
  const copy = { tool: '/lib/app/one', arguments: { all: Array(copies).fill('{{ .input }}') } };
  const all = Array.from({ length }, (_, index) => ({ id: `s${index}`, ...copy }));
  const { user } = await setUp({ ...fn('app/one', 'export default () => 1'), ...flow('big', all) });
  expect((await runFlow(user, 'big', { text: 'x'.repeat(30_000) })).error.message).toMatch(cause);
});

test("a user's rate is counted across runtimes, and touches nobody else", async () => {
  const { project, invoke } = await setUp();
  let reply;
  for (let count = 0; count < 80 && reply?.status !== 429; count++) {
    reply = await invoke('echo', { runtime: stack.runtimes[count % 2] });
  }
  expect(reply.body.error.message).toMatch(/40 calls a minute/);
  expect(Number(reply.headers.get('retry-after'))).toBeGreaterThan(0);
  expect(ran().length).toBeLessThanOrEqual(43);
  expect((await (await project.user('ben')).invoke('/mcp/shop/echo')).status).toBe(200);
});

test("a suspension stops a user's running flow and refuses their calls", async () => {
  const { project, user, invoke } = await setUp(flow('long', steps('slow', 'echo')));
  await user.request('POST', '/v1/flows/long/runs');
  await eventually(() => expect(ran()).toEqual(['slow']));
  await project.graphql(
    'mutation ($id: ID!) { setPersonSuspended(id: $id, suspended: true) { errors { message } } }',
    { id: user.id },
  );
  await eventually(() => expect(server.executions).toMatchObject([{ cancelled: true }]));
  expect((await invoke('echo')).body.error.code).toBe('forbidden');
});

test("flows outlive their runtime's death, and no call is repeated", async () => {
  const { project, user } = await setUp({
    ...connector('other', server.url),
    ...flow('cut', steps('echo', 'slow', 'echo')),
    ...flow('queued', [{ id: 'first', tool: '/mcp/other/echo' }, ...steps('echo')]),
  });
  await offered(user, '/mcp/other/echo');
  const runtime = stack.runtimes[1];
  const start = async (name: string) =>
    (await user.request('POST', `/v1/flows/${name}/runs`, {}, { runtime })).body;
  const cut = await start('cut');
  await eventually(() => expect(ran()).toEqual(['echo', 'slow']));
  // This one dies between two steps: its second call waits behind the slow one.
  const queued = await start('queued');
  await eventually(async () =>
    expect((await flowReaches(user, queued, 'running')).steps).toHaveLength(1),
  );

  await runtime.kill('SIGKILL');
  await stack.sql(`UPDATE claims SET expires_at = now() WHERE key LIKE 'run:%'`);
  expect((await flowReaches(user, cut, 'failed')).error.code).toBe('outcome_unknown');
  await flowReaches(user, queued, 'done');
  expect(ran()).toEqual(['echo', 'slow', 'echo', 'echo']);
  expect(await auditedCalls(project, user, 1, '/mcp/shop/slow')).toMatchObject([
    { outcome: 'outcome_unknown' },
  ]);
});

test('on SIGTERM a call under way is answered and audited before the runtime exits', async () => {
  const { project, user, invoke } = await setUp();
  const call = invoke('slow');
  await eventually(() => expect(ran()).toEqual(['slow']));
  const exited = stack.runtime.kill('SIGTERM');
  await eventually(async () =>
    expect(
      await fetch(`${stack.runtime.url}/readyz`).then(
        ({ ok }) => ok,
        () => false,
      ),
    ).toBe(false),
  );
  held.open();
  expect((await call).body.content[0].text).toBe('late');
  await exited;
  expect(await auditedCalls(project, user, 1)).toMatchObject([{ outcome: 'ok' }]);
});
