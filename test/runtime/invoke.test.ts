import { reservePort } from '../../dist/apps/cli/src/servers/free-port.js';
import {
  createProject,
  eventually,
  oneSecond,
  type TestProject,
  type TestUser,
} from '../harness/index.ts';
import { startMcpServer, type TestMcpServer } from '../servers/mcp-server.ts';
import {
  answerCard,
  asking,
  auditedCalls,
  connector,
  latch,
  offered,
  toolPaths,
} from './support.ts';

let server: TestMcpServer;
let project: TestProject;
let ann: TestUser;
let held = latch();

const security = {
  ...asking('pay').security,
  exclude: [
    { if: '{{ not .user.admin }}', names: ['secret'] },
    { if: true, names: ['push'], arguments: { branch: ['main'] } },
  ],
};
const runs = (name: string) => server.executions.filter((call) => call.name === name).length;
const keyed = (key: string) => ({ headers: { 'idempotency-key': key } });

beforeAll(async () => {
  server = await startMcpServer({
    tools: [
      { name: 'echo' },
      { name: 'pay' },
      { name: 'push' },
      { name: 'secret' },
      { name: 'fail', handler: () => ({ content: [{ type: 'text', text: 'no' }], isError: true }) },
      { name: 'slow', handler: () => held.opened.then(() => 'late') },
    ],
  });
  project = await createProject(connector('shop', server.url, { security }));
  ann = await project.user('ann');
  await offered(ann, '/mcp/shop/echo');
});
beforeEach(() => {
  server.executions.length = 0;
  server.intercept = undefined;
});
afterAll(() => server.close());

const refuseCalls = (refuse: (response) => void) => {
  server.intercept = (_request, response, message) => {
    if (message?.method !== 'tools/call') return false;
    refuse(response);
    return true;
  };
};

test('a call gives its result, and each call and refusal has an audit record', async () => {
  const user = await project.user('audited');
  expect(await user.invoke('/mcp/shop/echo', { a: 1 })).toMatchObject({
    status: 200,
    body: { content: [{ type: 'text', text: '{"a":1}' }], isError: false },
  });
  expect(await user.invoke('/mcp/shop/fail')).toMatchObject({
    status: 200,
    body: { isError: true },
  });
  await user.invoke('/mcp/shop/secret');
  expect(JSON.stringify(server.executions)).not.toContain(user.token);
  expect(await auditedCalls(project, user, 3)).toMatchObject([
    { agent: 'api', connector: 'shop', target: '/mcp/shop/echo', outcome: 'ok' },
    { target: '/mcp/shop/fail', outcome: 'tool_error' },
    { rule: 'connector/shop exclude[0]', outcome: 'not_found' },
  ]);
});

test('a denied tool looks like one that does not exist', async () => {
  const [denied, absent] = await Promise.all([
    ann.invoke('/mcp/shop/secret'),
    ann.invoke('/mcp/shop/nobody'),
  ]);
  expect(denied.status).toBe(404);
  expect(denied.body.error.message.replace('secret', 'nobody')).toBe(absent.body.error.message);
  expect(await toolPaths(ann)).not.toContain('/mcp/shop/secret');
  expect((await ann.invoke('/mcp/shop/push', { branch: 'main' })).status).toBe(404);
  expect(server.executions).toEqual([]);
});

test('two tokens of one user are each decided by their own attributes', async () => {
  const promoted = await project.user('ann', { admin: true });
  expect((await promoted.invoke('/mcp/shop/secret')).status).toBe(200);
  expect((await ann.invoke('/mcp/shop/secret')).status).toBe(404);
});

test.each([
  [{}, /path/],
  [{ path: '/mcp/shop/echo', args: {} }, /args/],
  [{ path: '/mcp/shop/echo', arguments: [] }, /JSON object/],
  [
    { path: '/mcp/shop/echo', arguments: JSON.parse('{"a":'.repeat(200) + '1' + '}'.repeat(200)) },
    /deep/,
  ],
])('a bad request names its cause (%#)', async (body, cause) => {
  expect(await ann.request('POST', '/v1/invoke', body)).toMatchObject({
    status: 400,
    body: { error: { code: 'invalid_request', message: expect.stringMatching(cause) } },
  });
});

test('a path that the database cannot hold does not stop later calls', async () => {
  expect((await ann.invoke('/mcp/shop/\0\ud800', {}, keyed('odd'))).status).toBeLessThan(500);
  expect((await ann.invoke('/mcp/shop/\0\ud800')).status).toBe(404);
  expect((await ann.invoke('/mcp/shop/echo')).status).toBe(200);
});

test('a policy change holds within a second', async () => {
  const own = await createProject(connector('shop', server.url));
  const user = await own.user('ann');
  await offered(user, '/mcp/shop/echo');
  expect((await user.invoke('/mcp/shop/echo')).status).toBe(200);
  await own.deploy(connector('shop', server.url, { security: { access: false } }));
  await oneSecond();
  expect((await user.invoke('/mcp/shop/echo')).status).toBe(404);
  expect(runs('echo')).toBe(1);
});

describe('approval', () => {
  test("covers one call, with those arguments, and is the caller's own", async () => {
    const pay = (amount: number) => ann.invoke('/mcp/shop/pay', { amount });
    const { error } = (await pay(5)).body;
    expect(error).toEqual({
      code: 'approval_required',
      cardId: expect.any(String),
      message: expect.not.stringContaining('http'),
    });
    expect((await pay(5)).body.error.cardId).toBe(error.cardId);
    expect((await ann.request('GET', `/v1/cards/${error.cardId}`)).body.arguments).toEqual({
      amount: 5,
    });
    expect((await answerCard(await project.user('ben'), error.cardId)).status).toBe(404);

    await answerCard(ann, error.cardId);
    expect((await pay(500)).body.error.code).toBe('approval_required');
    const statuses = (await Promise.all([pay(5), pay(5), pay(5)])).map(({ status }) => status);
    expect(statuses.sort()).toEqual([200, 403, 403]);
    expect(server.executions).toMatchObject([{ name: 'pay', arguments: { amount: 5 } }]);
  });

  test('can be declined', async () => {
    const { cardId } = (await ann.invoke('/mcp/shop/pay', { amount: 7 })).body.error;
    await answerCard(ann, cardId, 'decline');
    expect((await ann.invoke('/mcp/shop/pay', { amount: 7 })).body.error.code).toBe('forbidden');
    expect(runs('pay')).toBe(0);
  });
});

describe('an Idempotency-Key', () => {
  test('gives the first result again, whatever the order of the arguments', async () => {
    const first = await ann.invoke('/mcp/shop/echo', { a: 1, b: 2 }, keyed('one'));
    const again = await ann.invoke('/mcp/shop/echo', { b: 2, a: 1 }, keyed('one'));
    expect(again).toMatchObject({ status: 200, body: first.body });
    expect((await ann.invoke('/mcp/shop/echo', { a: 2 }, keyed('one'))).status).toBe(409);
    expect(runs('echo')).toBe(1);

    await (await project.user('ben')).invoke('/mcp/shop/echo', { a: 1, b: 2 }, keyed('one'));
    expect(runs('echo')).toBe(2);
  });

  test('holds off a retry while the call runs, and outlives a caller who hung up', async () => {
    held = latch();
    const hangUp = new AbortController();
    const first = ann
      .invoke('/mcp/shop/slow', {}, { ...keyed('slow'), signal: hangUp.signal })
      .catch(() => {});
    await eventually(() => expect(runs('slow')).toBe(1));
    hangUp.abort();
    await first;
    const early = await ann.invoke('/mcp/shop/slow', {}, keyed('slow'));
    expect([early.status, early.headers.get('retry-after')]).toEqual([409, '1']);
    held.open();
    await eventually(async () =>
      expect((await ann.invoke('/mcp/shop/slow', {}, keyed('slow'))).body.content[0].text).toBe(
        'late',
      ),
    );
    expect(runs('slow')).toBe(1);
  });

  test('never sends again a call that may have run', async () => {
    refuseCalls((response) => response.writeHead(500).end());
    expect((await ann.invoke('/mcp/shop/echo', {}, keyed('lost'))).body.error.code).toBe(
      'outcome_unknown',
    );
    server.intercept = undefined;
    expect((await ann.invoke('/mcp/shop/echo', {}, keyed('lost'))).body.error.code).toBe(
      'outcome_unknown',
    );
    expect(runs('echo')).toBe(0);
  });

  test('is not spent by a call that was turned away', async () => {
    refuseCalls((response) => response.writeHead(429).end());
    // More often than one request may call, since each attempt is a request.
    for (let attempt = 0; attempt < 26; attempt++) {
      expect((await ann.invoke('/mcp/shop/echo', {}, keyed('busy'))).body.error.code).toBe(
        'rate_limited',
      );
    }
    server.intercept = undefined;
    expect((await ann.invoke('/mcp/shop/echo', {}, keyed('busy'))).status).toBe(200);
    expect((await ann.invoke('/mcp/shop/echo', {}, keyed('busy'))).status).toBe(200);
    expect(runs('echo')).toBe(1);
  });

  test('waits for an approval, and then runs once', async () => {
    const pay = () => ann.invoke('/mcp/shop/pay', { amount: 9 }, keyed('pay'));
    await answerCard(ann, (await pay()).body.error.cardId);
    expect([(await pay()).status, (await pay()).status, runs('pay')]).toEqual([200, 200, 1]);
  });
});

test('a server that keeps failing is failed fast, without touching the others', async () => {
  const other = await startMcpServer({ tools: [{ name: 'echo' }] });
  const own = await createProject({
    ...connector('bad', server.url),
    ...connector('good', other.url),
  });
  const [user, bob, cy] = await Promise.all(['ann', 'bob', 'cy'].map((name) => own.user(name)));
  await offered(user, '/mcp/bad/echo');
  await offered(user, '/mcp/good/echo');
  // A change to the project starts the count again, so those of the set-up must have arrived.
  await oneSecond();
  let attempts = 0;
  refuseCalls((response) => {
    attempts++;
    response.writeHead(500).end();
  });
  for (let call = 0; call < 8; call++)
    expect((await user.invoke('/mcp/bad/echo')).body.error.code).toBe('outcome_unknown');
  const reply = await user.invoke('/mcp/bad/echo');
  expect([reply.status, attempts]).toEqual([503, 8]);
  expect(Number(reply.headers.get('retry-after'))).toBeGreaterThan(0);
  expect((await user.invoke('/mcp/good/echo')).status).toBe(200);

  // One user's failures could be their own doing, so it takes a second user's to stop everyone.
  expect((await bob.invoke('/mcp/bad/echo')).body.error.code).toBe('outcome_unknown');
  expect([(await cy.invoke('/mcp/bad/echo')).status, attempts]).toEqual([503, 9]);
  await other.close();
});

test('a connector that was never reached gives its diagnosis', async () => {
  const gone = await startMcpServer();
  await gone.close();
  await reservePort(Number(new URL(gone.url).port));
  const user = await (await createProject(connector('gone', gone.url))).user('ann');
  expect((await user.invoke('/mcp/gone/echo')).body.error.code).toBe('unreachable');
});
