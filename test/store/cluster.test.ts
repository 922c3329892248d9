import {
  createProject,
  eventually,
  onPostgres,
  type OwnStack,
  startStack,
  type TestProject,
  type TestUser,
} from '../harness/index.ts';
import { type Service, startRedis } from '../harness/services.ts';
import { approval, asRuntime, callRecord } from './as-runtime.ts';

const files = {
  'functions/app/ping.yaml': 'type: function\ndescription: Answers.',
  'functions/app/ping.js': "export default () => 'pong';",
};

let stack: OwnStack;
let redis: Service | undefined;
let project: TestProject;

// Two control planes share counts through Redis, and one needs none.
beforeAll(async () => {
  redis = onPostgres ? await startRedis() : undefined;
  stack = await startStack({
    controlPlanes: redis ? 2 : 1,
    runtimes: redis ? 3 : 2,
    env: {
      GANGWAY_REDIS_URL: redis?.url ?? '',
      GANGWAY_LIMITS_USER_CALLS_PER_MINUTE: '4',
      GANGWAY_LIMITS_CUSTOMER_CALLS_PER_MINUTE: '6',
      GANGWAY_LIMITS_ORGANISATION_CALLS_PER_MINUTE: '10',
    },
  });
}, 120_000);
beforeEach(async () => {
  project = await createProject(files, { stack });
});
afterAll(async () => {
  await stack.stop();
  await redis?.close();
});

(onPostgres ? test : test.skip)('control planes share their counts through Redis', async () => {
  const ann = await project.user('ann');
  const report = async (controlPlane, count: number) => {
    const counts = [{ orgId: project.orgId, scope: 'user', id: ann.id, metric: 'messages', count }];
    const node = asRuntime({ stack: { ...stack, controlPlane } } as TestProject);
    return (await node.call('audit.write', { records: [], counts })).over;
  };
  await report(stack.controlPlanes[0], 1000);
  // Each look counts one message. At this pace they could not reach the limit of 120 by themselves.
  await eventually(
    async () => expect(await report(stack.controlPlanes[1], 1)).toMatchObject([{ id: ann.id }]),
    { intervalMs: 500 },
  );
});

/** Calls as each user in turn, on the first control plane's two runtimes in turn, until one is refused. */
async function callUntilRefused(users: TestUser[]) {
  for (let passed = 0; passed < 30; passed++) {
    const runtime = stack.runtimes.at(-(passed % 2));
    const { status, body, headers } = await users[passed % users.length].invoke(
      '/lib/app/ping',
      {},
      { runtime },
    );
    if (status !== 200)
      return {
        passed,
        status,
        message: body.error.message,
        wait: Number(headers.get('retry-after')),
      };
  }
}

test.each([
  ['user', 4, 1, undefined],
  ['customer', 6, 5, 'acme'],
  ['organisation', 10, 7, undefined],
])('the limit per %s holds across runtimes', async (scope, limit, count, customer) => {
  const users = await Promise.all(
    Array.from({ length: count }, (_, index) => project.user(`u${index}`, {}, { customer })),
  );
  const refusal = await callUntilRefused(users);
  // A runtime hears of the others' counts in the reply to its own, so one more call gets through.
  expect(refusal).toMatchObject({
    passed: limit + 1,
    status: 429,
    message: expect.stringContaining(`${scope}_calls_per_minute`),
  });
  expect(refusal?.wait).toBeGreaterThan(0);

  const stranger = await (await createProject(files, { stack })).user('u0', {}, { customer });
  expect((await stranger.invoke('/lib/app/ping')).status).toBe(200);
});

test('without Redis a control plane goes on counting from where it was', async () => {
  const ann = await project.user('ann');
  const report = async (count: number) => {
    const counts = [{ orgId: project.orgId, scope: 'user', id: ann.id, metric: 'calls', count }];
    return (await asRuntime(project).call('audit.write', { records: [], counts })).over;
  };
  expect(await report(2)).toEqual([]);
  await redis?.stop();
  expect(await report(1)).toEqual([]);
  expect(await report(1)).toMatchObject([{ scope: 'user', id: ann.id }]);
});

test('a control plane sweeps what has expired, and nothing else', async () => {
  const ann = await project.user('ann');
  const runtime = asRuntime(project);
  const aged = [
    ['invoke', '23 hours'],
    ['invoke', '25 hours'],
    ['flow', '29 days'],
    ['flow', '31 days'],
    ['turn', '900 days'],
  ];
  for (const [kind, key] of aged) {
    const request = { kind, name: 'x', key, input: '{}', conversation: { id: 'c', title: 'Old' } };
    await runtime.write(await runtime.call('runs.claim', request, ann), 0, ['x'], {
      status: 'done',
    });
  }
  for (const fingerprint of ['1 minute', '2 hours'])
    await runtime.call('cards.raise', { fingerprint, request: approval }, ann);
  await stack.sql(
    'UPDATE runs SET created_at = now() - key::interval, updated_at = now() - key::interval',
  );
  await stack.sql('UPDATE cards SET expires_at = now() - fingerprint::interval');
  const daysAgo = (days: number) =>
    callRecord(project, ann, { at: Date.now() - days * 86_400_000, target: `${days} days` });
  await runtime.call('audit.write', {
    records: [daysAgo(364), ...Array.from({ length: 1500 }, () => daysAgo(373))],
    counts: [],
  });
  await project.graphql('query ($project: String!) { usage(project: $project) { calls } }');

  await stack.controlPlane.kill('SIGKILL');
  await stack.controlPlane.start();
  await eventually(async () => {
    const left = await stack.sql(
      `SELECT kind || ' ' || key AS what FROM runs UNION SELECT 'card ' || fingerprint FROM cards
       UNION SELECT 'record ' || target FROM audit_records WHERE user_id = $1 ORDER BY 1`,
      [ann.id],
    );
    expect(left.map(({ what }) => what)).toEqual([
      'card 1 minute',
      'flow 29 days',
      'invoke 23 hours',
      'record 364 days',
      'turn 900 days',
    ]);
  });
});
