import { setTimeout as sleep } from 'node:timers/promises';
import { listen } from '../../examples/loopback.ts';
import { during } from '../credentials/fixture.ts';
import {
  createProject,
  eventually,
  type OwnStack,
  startStack,
  type TestUser,
} from '../harness/index.ts';
import { startMcpServer, type TestMcpServer } from '../servers/mcp-server.ts';
import {
  connector,
  forward,
  latch,
  legacyClient,
  mcpServer,
  modernClient,
  offered,
} from './support.ts';

let stack: OwnStack;
let server: TestMcpServer;
let ann: TestUser;
let ben: TestUser;
let gate: ReturnType<typeof latch>;

const defaultTimeoutMs = 3000;
const tools = [
  {
    name: 'busy',
    handler: async (_args, { progress, signal }) => {
      const opened = gate.opened.then(() => true);
      for (let step = 1; !signal.aborted; step++) {
        if (await Promise.race([opened, sleep(100)])) break;
        await progress(step);
      }
      return 'done';
    },
  },
  { name: 'silent', handler: () => gate.opened.then(() => 'done') },
];

beforeAll(async () => {
  const env = { GANGWAY_MCP_CLIENT_DEFAULT_TIMEOUT_MS: String(defaultTimeoutMs) };
  [stack, server] = await Promise.all([
    startStack({ runtimes: 2, env }),
    startMcpServer({ tools }),
  ]);
  const files = {
    ...connector('usual', server.url),
    ...connector('strict', server.url, { timeout: '1s' }),
    ...connector('patient', server.url, { timeout: '5m' }),
    ...mcpServer('team', ['/mcp/patient/*']),
  };
  const project = await createProject(files, { stack });
  [ann, ben] = [await project.user('ann'), await project.user('ben')];
  for (const slug of ['usual', 'strict', 'patient']) await offered(ann, `/mcp/${slug}/busy`);
}, 120_000);
beforeEach(() => {
  gate = latch();
  server.executions.length = 0;
});
afterEach(() => gate.open());
afterAll(() => Promise.all([server.close(), stack.stop()]));

test("progress stretches the default timeout, but not a connector's own", async () => {
  const busy = ann.invoke('/mcp/usual/busy');
  await eventually(() => expect(server.executions).toHaveLength(1));
  const ended = await Promise.all([
    ann.invoke('/mcp/usual/silent'),
    ann.invoke('/mcp/strict/busy'),
  ]);
  expect(ended.map(({ body }) => body.error.code)).toEqual(['outcome_unknown', 'outcome_unknown']);
  gate.open();
  expect((await busy).body.content).toEqual([{ type: 'text', text: 'done' }]);
});

test("re-export's reply does not stay silent while a call does", async () => {
  let speaking = 0;
  const proxy = await during(
    listen((request, response) => {
      if (request.method === 'POST')
        response.once('pipe', (reply) => reply.once('data', () => speaking++));
      forward(request, response, stack.runtime.url);
    }),
  );
  const url = `${proxy.origin}/mcp/team`;
  const clients = [await modernClient(url, ann.token), await legacyClient(url, ann.token)];
  speaking = 0;
  // A call that asks for progress takes another path in the server.
  const calls = clients.flatMap((client) =>
    [{}, { progressToken: 'p' }].map((_meta) =>
      client.callTool({ name: 'silent', ...('progressToken' in _meta && { _meta }) }),
    ),
  );
  await eventually(() => expect(speaking).toBe(4), { timeoutMs: 29_000 });
  gate.open();
  const texts = (await Promise.all(calls)).map(({ content }) => content[0].text);
  expect(texts).toEqual(Array(4).fill('done'));
  await Promise.all(clients.map((client) => client.close()));
}, 60_000);

describe('a client of 2025', () => {
  test.each([
    ['a plain call', {}],
    ['a call with progress', { onprogress: () => undefined }],
  ])('cancels %s upstream', async (_name, options) => {
    const client = await legacyClient(`${ann.runtimeUrl}/mcp/team`, ann.token);
    const cancel = new AbortController();
    const call = client.callTool({ name: 'busy' }, undefined, {
      ...options,
      signal: cancel.signal,
    });
    await eventually(() => expect(server.executions).toHaveLength(1));
    cancel.abort();
    await expect(call).rejects.toThrow();
    await eventually(() => expect(server.executions[0].cancelled).toBe(true));
    await client.close();
  });

  test("cancels through another runtime, and only its own session's call", async () => {
    const post = (user: TestUser, session: string, message: object, runtime = stack.runtimes[0]) =>
      user.fetch(
        'POST',
        '/mcp/team',
        { jsonrpc: '2.0', ...message },
        {
          runtime,
          headers: { accept: 'application/json, text/event-stream', 'mcp-session-id': session },
        },
      );
    const callers = [
      [ben, 'a'],
      [ann, 'b'],
      [ann, 'a'],
    ] as const;
    const calls = callers.map(([user, session], index) =>
      post(user, session, {
        id: 1,
        method: 'tools/call',
        params: { name: 'busy', arguments: { index } },
      }),
    );
    await eventually(() => expect(server.executions).toHaveLength(3));
    const notice = { method: 'notifications/cancelled', params: { requestId: 1 } };
    expect((await post(ann, 'a', notice, stack.runtimes[1])).status).toBe(202);
    await eventually(() => expect(server.executions.some(({ cancelled }) => cancelled)).toBe(true));
    gate.open();
    const replies = await Promise.all(calls.map(async (call) => (await call).text()));
    expect(replies.map((reply) => reply.includes('"done"'))).toEqual([true, true, false]);
  });
});

test.each(['nonsense', '', '500'])(
  're-export refuses the cursor "%s", which it did not give',
  async (cursor) => {
    const client = await legacyClient(`${ann.runtimeUrl}/mcp/team`, ann.token);
    await expect(client.listTools({ cursor })).rejects.toMatchObject({ code: -32602 });
    await client.close();
  },
);
