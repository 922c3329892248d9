import { createProject, eventually, type TestProject, type TestUser } from '../harness/index.ts';
import { startMcpServer, type TestMcpServer } from '../servers/mcp-server.ts';
import { calls, startModel } from '../servers/model.ts';
import {
  answerCard,
  asking,
  connector,
  flow,
  flowReaches,
  fn,
  model,
  offered,
  runFlow,
} from './support.ts';

let server: TestMcpServer;
let stand: Awaited<ReturnType<typeof startModel>>;
let project: TestProject;
let ann: TestUser;

const echo = (id: string, args: object = {}, rest = {}) => ({
  id,
  tool: '/mcp/shop/echo',
  arguments: args,
  ...rest,
});
const ran = () => server.executions.map(({ name }) => name);
const buying = [
  echo('reserve'),
  { id: 'pay', tool: '/mcp/shop/pay' },
  echo('ship', { shipped: true }),
];

beforeAll(async () => {
  server = await startMcpServer({
    tools: [
      { name: 'echo' },
      { name: 'pay' },
      {
        name: 'fail',
        handler: () => ({ content: [{ type: 'text', text: 'Out of stock' }], isError: true }),
      },
      {
        name: 'hang',
        handler: (_args, { signal }) =>
          new Promise((resolve) => (signal.onabort = () => resolve(''))),
      },
    ],
  });
  stand = await startModel(calls('pay', { amount: 3 }));
  const input_schema = {
    type: 'object',
    properties: { count: { type: 'integer' } },
    required: ['count'],
  };
  project = await createProject({
    ...model(stand.url),
    ...connector('shop', server.url, asking('pay')),
    ...fn('app/double', 'export default ({ count }) => ({ count: count * 2, tags: ["a"] })'),
    'agents/clerk.yaml': JSON.stringify({
      type: 'agent',
      security: { access: true, exclude: [{ if: true, names: ['fail'] }] },
    }),
    ...flow(
      'typed',
      [
        { id: 'double', tool: '/lib/app/double', arguments: { count: '{{ .input.count }}' } },
        echo('small', {}, { if: '{{ .steps.double.count }} < 5' }),
        echo('unknown', {}, { if: '{{ .input.absent }} == 1' }),
        echo('send', {
          count: '{{ .steps.double.count }}',
          tags: '{{ .steps.double.tags }}',
          note: 'for {{ .user.email }}',
        }),
      ],
      { input_schema },
    ),
    ...flow('buy', buying),
    ...flow('broken', [{ id: 'stock', tool: '/mcp/shop/fail' }, echo('never')]),
    ...flow('hang', [{ id: 'hang', tool: '/mcp/shop/hang' }, echo('never')]),
    ...flow(
      'long',
      Array.from({ length: 26 }, (_, index) => echo(`s${index}`)),
    ),
    ...flow('ask', [
      { id: 'clerk', agent: 'clerk', prompt: 'Pay for {{ .input.item }}.' },
      echo('log', { said: '{{ .steps.clerk }}' }),
    ]),
    ...flow('admins', [echo('only')], { security: { access: '{{ .user.admin }}' } }),
  });
  ann = await project.user('ann', { email: 'ann@example.com' });
  await offered(ann, '/mcp/shop/echo');
});
beforeEach(() => void (server.executions.length = 0));
afterAll(() => Promise.all([server.close(), stand.close()]));

test('references keep their types, and a step runs only if its condition is true', async () => {
  expect(await runFlow(ann, 'typed', { count: 4 })).toMatchObject({
    status: 'done',
    steps: ['done', 'skipped', 'skipped', 'done'].map((status) => ({ status })),
    output: { count: 8, tags: ['a'], note: 'for ann@example.com' },
  });
  expect((await runFlow(ann, 'typed', { count: 'four' })).error.message).toMatch(
    /count must be integer/,
  );
});

test('a run pauses for approval, then goes on by itself without repeating a step', async () => {
  const run = await runFlow(ann, 'buy');
  expect(run).toMatchObject({
    status: 'waiting',
    cards: [{ kind: 'approval', path: '/mcp/shop/pay' }],
  });
  await answerCard(ann, run.cards[0].id);
  expect(await flowReaches(ann, run, 'done')).toMatchObject({
    cards: [],
    output: { shipped: true },
  });
  expect(ran()).toEqual(['echo', 'pay', 'echo']);
});

test('a declined approval or a failed tool ends the run, and names the step', async () => {
  const run = await runFlow(ann, 'buy');
  await answerCard(ann, run.cards[0].id, 'decline');
  expect((await flowReaches(ann, run, 'failed')).error.message).toMatch(/"pay".*declined/);
  expect((await runFlow(ann, 'broken')).error.message).toMatch(/"stock".*Out of stock/);
  expect(ran()).toEqual(['echo', 'fail']);
});

test('a run keeps the steps that it began with, under the policy of the present', async () => {
  const shop = connector('shop', server.url, asking('pay'));
  const own = await createProject({ ...shop, ...flow('buy', buying) });
  const user = await own.user('ann');
  await offered(user, '/mcp/shop/pay');
  const run = await runFlow(user, 'buy');
  const security = { access: true, exclude: [{ if: true, names: ['echo'] }] };
  await own.deploy({
    ...shop,
    ...flow('buy', [{ id: 'other', tool: '/mcp/shop/fail' }], { security }),
  });
  await answerCard(user, run.cards[0].id);
  expect((await flowReaches(user, run, 'failed')).error).toMatchObject({ code: 'not_found' });
  expect(ran()).toEqual(['echo', 'pay']);
});

test("an agent step keeps the agent's own policy, pauses, and hands its answer on", async () => {
  const run = await runFlow(ann, 'ask', { item: 'tea' });
  expect(stand.requests[0].prompt).toBe('Pay for tea.');
  expect(stand.requests[0].tools).not.toContain('shop__fail');
  await answerCard(ann, run.cards[0].id);
  // The step that takes its answer is the guard's to hold.
  const [held] = await eventually(async () => {
    const { cards } = await flowReaches(ann, run, 'waiting');
    expect(cards).toMatchObject([{ name: 'echo' }]);
    return cards;
  });
  await answerCard(ann, held.id);
  expect((await flowReaches(ann, run, 'done')).output.said).toContain('{"amount":3}');
  expect([stand.requests.length, ran()]).toEqual([2, ['pay', 'echo']]);
});

test('a run makes 25 external calls at most', async () => {
  expect((await runFlow(ann, 'long')).error.code).toBe('call_limit');
  expect(server.executions).toHaveLength(25);
});

test('stopping a run cancels its call and skips the rest', async () => {
  const run = (await ann.request('POST', '/v1/flows/hang/runs')).body;
  await eventually(() => expect(ran()).toEqual(['hang']));
  await ann.request('POST', `/v1/flows/hang/runs/${run.id}/stop`);
  await flowReaches(ann, run, 'stopped');
  await eventually(() => expect(server.executions).toMatchObject([{ cancelled: true }]));
});

test("a key starts one run, which is its user's alone, and a denied flow does not exist", async () => {
  const start = () =>
    ann.request(
      'POST',
      '/v1/flows/typed/runs?wait=30',
      { input: { count: 9 } },
      { headers: { 'idempotency-key': 'k' } },
    );
  const { body: run } = await start();
  expect((await start()).body).toEqual(run);
  expect(ran()).toEqual(['echo']);
  const ben = await project.user('ben');
  expect((await ben.request('GET', `/v1/flows/typed/runs/${run.id}`)).status).toBe(404);
  expect((await runFlow(ben, 'admins')).error.code).toBe('not_found');
});
