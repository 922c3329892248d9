import { setTimeout as sleep } from 'node:timers/promises';
import {
  bearer,
  eventually,
  type OwnStack,
  readReply,
  sendJson,
  startStack,
} from '../harness/index.ts';
import { named, serve, toolPaths } from './catalog-api.ts';

let stack: OwnStack;

beforeAll(async () => {
  stack = await startStack({ controlPlanes: 2 });
}, 120_000);
afterAll(() => stack.stop());

test('two control planes make one listing at a time, and each answers after its own', async () => {
  let [running, most] = [0, 0];
  const intercept = async (_request, _response, message) => {
    if (message?.method !== 'tools/list') return;
    most = Math.max(most, ++running);
    await sleep(300);
    running--;
  };
  const { mcp, project, catalog } = await serve({ tools: named('a'), intercept }, '', {}, stack);
  await catalog.refresh();
  mcp.setTools(named('a', 'b'));

  const query =
    'mutation { refreshTools(project: "main", connector: "crm") { connector { toolCounts { active } } } }';
  const headers = bearer(project.adminToken);
  const replies = await Promise.all(
    stack.controlPlanes.map(({ url }) =>
      readReply(sendJson('POST', `${url}/graphql`, { query }, { headers })),
    ),
  );
  expect(replies.map(({ body }) => body.data.refreshTools.connector.toolCounts.active)).toEqual([
    2, 2,
  ]);
  expect(most).toBe(1);
});

test('they hold one stream between them, and one takes it over from the other', async () => {
  const { mcp, listings } = await serve({ tools: named('a') }, 'live_updates: true', {}, stack);
  const streams = () => mcp.requests.filter(({ rpc }) => rpc === 'subscriptions/listen').length;
  await eventually(() => expect(listings()).toBe(2));
  expect([mcp.listeners(), streams()]).toEqual([1, 1]);

  const holder = async () =>
    (await stack.sql(`SELECT owner FROM claims WHERE key LIKE 'listener:%'`))[0]?.owner;
  const first = await holder();
  for (const node of stack.controlPlanes) {
    await node.kill('SIGTERM');
    const wasHolder = (await holder()) !== first;
    if (wasHolder) await eventually(() => expect([mcp.listeners(), streams()]).toEqual([1, 2]));
    await node.start();
    if (wasHolder) break;
  }
  expect([mcp.listeners(), streams()]).toEqual([1, 2]);
}, 120_000);

test('a listing that nobody has used for a month is swept, and its own tools become missing', async () => {
  const tools = (headers) => named('common', headers['x-role']);
  const { project, catalog } = await serve(
    { tools },
    'headers:\n  X-Role: "{{ .user.role }}"',
    {},
    stack,
  );
  const [gone, active] = [
    await project.user('a', { role: 'rare' }),
    await project.user('b', { role: 'usual' }),
  ];
  for (const user of [gone, active])
    await eventually(async () => expect(await toolPaths(user)).toHaveLength(2));
  await stack.sql(
    `UPDATE listings SET attempted_at = now() - interval '40 days', due_at = now() - interval '40 days' WHERE user_id = $1`,
    [gone.id],
  );

  // A node sweeps as it starts.
  await stack.controlPlanes[1].kill('SIGTERM');
  await stack.controlPlanes[1].start();
  await eventually(async () =>
    expect(await catalog.states()).toEqual({ common: 'active', rare: 'missing', usual: 'active' }),
  );
}, 120_000);
