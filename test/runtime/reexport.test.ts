import { get } from 'node:http';
import { ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { listen } from '../../examples/loopback.ts';
import {
  bearer,
  createProject,
  eventually,
  oneSecond,
  type TestProject,
  type TestUser,
} from '../harness/index.ts';
import { startMcpServer, type TestMcpServer } from '../servers/mcp-server.ts';
import {
  connector,
  fn,
  forward,
  legacyClient,
  mcpServer,
  modernClient,
  offered,
  toolPaths,
  withPersonalToken,
} from './support.ts';

let server: TestMcpServer;
let project: TestProject;
let ann: TestUser;

const urlOf = (user: TestUser, name = 'team') => `${user.runtimeUrl}/mcp/${name}`;
const names = async (client) => (await client.listTools()).tools.map((tool) => tool.name);
const hello = fn('app/hello', 'export default ({ name }) => [`Hello ${name}`]');

const clients = {
  '1.x': async (url: string, token: string, onChange = () => {}) => {
    const client = await legacyClient(url, token);
    client.setNotificationHandler(ToolListChangedNotificationSchema, onChange);
    return client;
  },
  '2.x': (url: string, token: string, onChanged?: () => void) =>
    modernClient(
      url,
      token,
      onChanged && { listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged } } },
    ),
};

beforeAll(async () => {
  server = await startMcpServer({
    tools: [
      { name: 'get_issue', description: 'Reads an issue.' },
      { name: 'admin_only' },
      {
        name: 'hang',
        handler: (_args, { signal }) =>
          new Promise((resolve) => (signal.onabort = () => resolve(''))),
      },
    ],
  });
  const security = {
    access: true,
    exclude: [{ if: '{{ not .user.admin }}', names: ['admin_only'] }],
  };
  project = await createProject({
    ...connector('shop', server.url, { security }),
    ...connector('twin', server.url),
    ...hello,
    ...fn('app/unlisted', 'export default () => 1'),
    ...mcpServer('team', ['/lib/app/hello', '/mcp/shop/*']),
    ...mcpServer('twins', ['/mcp/shop/get-issue', '/mcp/twin/get-issue']),
    ...mcpServer('closed', ['/lib/app/hello'], { security: { access: false } }),
  });
  ann = await project.user('ann');
  await offered(ann, '/mcp/shop/get-issue');
  await offered(ann, '/mcp/twin/get-issue');
});
afterAll(() => server.close());

describe.each(Object.entries(clients))('the official %s client', (version, open) => {
  test('lists and calls what the resource lists and policy allows', async () => {
    const client = await open(urlOf(ann), ann.token);
    expect(await names(client)).toEqual(['hello', 'get_issue', 'hang']);
    expect(await client.callTool({ name: 'hello', arguments: { name: 'Ann' } })).toMatchObject({
      structuredContent: { result: ['Hello Ann'] },
    });
    expect((await client.callTool({ name: 'get_issue', arguments: { id: 1 } })).content).toEqual([
      { type: 'text', text: '{"id":1}' },
    ]);
    for (const name of ['admin_only', 'unlisted', 'absent']) {
      await expect(client.callTool({ name })).rejects.toThrow(`Unknown tool: ${name}`);
    }
    expect(JSON.stringify(server.requests)).not.toContain(ann.token);
    await client.close();

    const admin = await open(urlOf(ann), (await project.user('root', { admin: true })).token);
    expect(await names(admin)).toContain('admin_only');
    await admin.close();
  });

  test('lists all tools although some have stray schemas', async () => {
    const stray = await startMcpServer({
      intercept: (_request, response, message) => {
        if (message?.method !== 'tools/list') return false;
        const tools = [
          { name: 'a', inputSchema: { type: 'object', properties: [], required: null } },
          {
            name: 'b',
            inputSchema: { type: 'object', properties: { any: true }, required: ['any', 1] },
          },
        ];
        return !!response.end(
          JSON.stringify({ jsonrpc: '2.0', id: message.id, result: { tools } }),
        );
      },
    });
    const own = await createProject({
      ...connector('stray', stray.url),
      ...mcpServer('team', ['/mcp/stray/*']),
    });
    const user = await own.user('ann');
    await offered(user, '/mcp/stray/b');
    const client = await open(urlOf(user), user.token);
    expect((await client.listTools()).tools.map((tool) => tool.inputSchema)).toEqual([
      { type: 'object' },
      { type: 'object', properties: { any: {} }, required: ['any'] },
    ]);
    await client.close();
    await stray.close();
  });

  test('hears when its list changes', async () => {
    const files = { ...hello, ...mcpServer('team', ['/lib/app/*']) };
    const own = await createProject(files);
    const user = await own.user('ann');
    let changes = 0;
    // The 1.x client opens its stream in the background, which only the wire shows.
    let listening = false;
    const relay = await listen((request, response) => {
      forward(request, response, user.runtimeUrl);
      response.once('pipe', () => (listening ||= request.method === 'GET'));
    });
    const client = await open(`${relay.origin}/mcp/team`, user.token, () => void changes++);
    if (version === '1.x') await eventually(() => expect(listening).toBe(true));
    await own.deploy({ ...files, ...fn('app/later', 'export default () => 1') });
    await eventually(() => expect(changes).toBeGreaterThan(0));
    expect(await names(client)).toEqual(['hello', 'later']);
    await client.close();
    await relay.close();
  });
});

test.each([
  ['2025-11-25', {}],
  [
    '2026-07-28',
    {
      'io.modelcontextprotocol/protocolVersion': '2026-07-28',
      'io.modelcontextprotocol/clientCapabilities': {},
    },
  ],
])('under %s a plain call is answered just as the SDK answers it', async (revision, envelope) => {
  const post = async (meta: object) => {
    const params = {
      name: 'hello',
      arguments: { name: 'Ann' },
      _meta: Object.keys(meta).length ? meta : undefined,
    };
    const headers = {
      accept: 'application/json, text/event-stream',
      'mcp-protocol-version': revision,
      'mcp-method': 'tools/call',
      'mcp-name': 'hello',
    };
    const response = await ann.fetch(
      'POST',
      '/mcp/team',
      { jsonrpc: '2.0', id: 7, method: 'tools/call', params },
      { headers },
    );
    return JSON.parse(/\{.*\}/.exec(await response.text())![0]);
  };
  const plain = await post(envelope);
  expect(plain.result.isError).toBe(false);
  expect(await post({ ...envelope, progressToken: 1 })).toEqual(plain);
});

test('tools that would share a name are both listed under longer ones', async () => {
  const client = await modernClient(urlOf(ann, 'twins'), ann.token);
  expect(await names(client)).toEqual(['shop__get_issue', 'twin__get_issue']);
  await expect(client.callTool({ name: 'get_issue' })).rejects.toThrow('Unknown tool');
  await client.close();
});

test('cancelling a call cancels it upstream', async () => {
  const client = await modernClient(urlOf(ann), ann.token);
  const cancel = new AbortController();
  const call = client.callTool({ name: 'hang' }, { signal: cancel.signal }).catch(() => {});
  await eventually(() => expect(server.executions.at(-1)).toMatchObject({ name: 'hang' }));
  cancel.abort();
  await call;
  await eventually(() => expect(server.executions.at(-1)).toMatchObject({ cancelled: true }));
  await client.close();
});

test('the scope, the policy of the resource, Host and Origin are all checked', async () => {
  const ping = (user: TestUser, name: string, headers = {}) =>
    user
      .fetch(
        'POST',
        `/mcp/${name}`,
        { jsonrpc: '2.0', id: 1, method: 'ping' },
        {
          headers: { accept: 'application/json, text/event-stream', ...headers },
        },
      )
      .then(({ status }) => status);
  expect(await ping(ann, 'team')).toBe(200);
  expect(await ping(ann, 'closed')).toBe(404);
  expect(await ping(ann, 'team', { origin: 'https://other.example' })).toBe(403);
  expect(await ping(await project.user('ann', {}, { scopes: ['chat', 'invoke'] }), 'team')).toBe(
    403,
  );
  const headers = { ...bearer(ann.token), host: 'other.example' };
  const status = await new Promise((resolve) =>
    get(urlOf(ann), { headers }, (reply) => resolve(reply.resume().statusCode)),
  );
  expect(status).toBe(403);
});

test('a personal token works until it is revoked', async () => {
  const { secret, revoke } = await withPersonalToken(project, 'mcp');
  const client = await modernClient(urlOf(ann), secret);
  const call = () => client.callTool({ name: 'hello', arguments: { name: 'Mia' } });
  expect((await call()).isError).toBe(false);
  await call();
  await revoke();
  await oneSecond();
  await expect(call()).rejects.toThrow();
  await client.close();
});

test('one Gangway connected to another gets live updates', async () => {
  const files = { ...hello, ...mcpServer('team', ['/lib/app/*']) };
  const upstream = await createProject(files);
  const { token } = await upstream.user('gateway');
  const downstream = await createProject(
    connector('other', urlOf(ann), { auth: 'token', token, live_updates: true }),
  );
  const user = await downstream.user('ben');
  await offered(user, '/mcp/other/hello');
  await upstream.deploy({ ...files, ...fn('app/later', 'export default () => "new"') });
  await offered(user, '/mcp/other/later');
  expect((await user.invoke('/mcp/other/later')).body.content[0].text).toBe('new');
});

test('a chain that loops back is cut off, in calls and in lists', async () => {
  const files = {
    ...fn('app/again', `export default () => gangway.functions.execute('/mcp/self/again')`),
    ...mcpServer('team', ['/lib/app/*']),
  };
  const own = await createProject(files);
  const user = await own.user('ann');
  const self = connector('self', urlOf(user), {
    auth: 'token',
    token: user.token,
    live_updates: true,
  });
  await own.deploy({ ...files, ...self, ...mcpServer('team', ['/lib/app/*', '/mcp/self/*']) });
  await offered(user, '/mcp/self/again');

  expect((await user.invoke('/lib/app/again')).body).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('cut off') }],
  });
  const client = await modernClient(urlOf(user), user.token);
  expect(await names(client)).toEqual(['again']);
  expect((await toolPaths(user)).filter((path) => path.startsWith('/mcp/'))).toEqual([
    '/mcp/self/again',
  ]);
  await client.close();
});
