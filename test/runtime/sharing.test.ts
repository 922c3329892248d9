import { startMockProvider } from '../credentials/mock-provider.ts';
import { createProject, eventually, type Files } from '../harness/index.ts';
import { startMcpServer, type TestMcpServer } from '../servers/mcp-server.ts';
import { startLinkedStack } from './linked-stack.ts';
import { connector, latch, offered } from './support.ts';

let linked: Awaited<ReturnType<typeof startLinkedStack>>;
let server: TestMcpServer;
let held = latch();

async function organisation(files: Files = {}) {
  const { stack } = linked;
  const project = await createProject({ ...connector('shop', server.url), ...files }, { stack });
  const user = await project.user('ann');
  await offered(user, '/mcp/shop/echo');
  return { project, user };
}

/** Which of them settles first. */
const first = (named: Record<string, Promise<unknown>>) =>
  Promise.race(Object.entries(named).map(([name, promise]) => promise.then(() => name)));

beforeAll(async () => {
  server = await startMcpServer({
    tools: [{ name: 'echo' }, { name: 'slow', handler: () => held.opened.then(() => 'late') }],
  });
  linked = await startLinkedStack({});
}, 120_000);
beforeEach(() => {
  held = latch();
  server.executions.length = 0;
});
afterEach(() => held.open());
afterAll(() => Promise.all([linked.close(), server.close()]));

test("users who wait on a token endpoint that hangs hold up nobody else's first call", async () => {
  const provider = await startMockProvider();
  const keys = { auth: 'client_credentials', oauth_client_id: 'id', oauth_client_secret: 's' };
  const noisy = await organisation(connector('stuck', provider.url, keys));
  await offered(noisy.user, '/mcp/stuck/whoami');
  const quiet = await organisation();
  const users = [];
  for (let n = 0; n < 140; n++) users.push(await noisy.project.user(`user${n}`));

  provider.quirks['/token'] = (_seen, usual) => held.opened.then(usual);
  await linked.stack.sql('UPDATE grants SET usable_until = now(), expires_at = now()');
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
