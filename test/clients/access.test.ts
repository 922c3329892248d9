import {
  bearer,
  createProject,
  eventually,
  oneSecond,
  readReply,
  sendJson,
  succeeded,
  type TestProject,
  TestUser,
} from '../harness/index.ts';
import { attempt, Browser, mutate } from '../people/fixtures.ts';
import {
  answerCard,
  asking,
  connector,
  fn,
  mcpServer,
  modernClient,
  offered,
} from '../runtime/support.ts';
import { startMcpServer, type TestMcpServer } from '../servers/mcp-server.ts';
import { consentPage, OAuthClient, serverUrl, statusAt } from './oauth-client.ts';

let project: TestProject, client: OAuthClient, url: string, upstream: TestMcpServer;
let people = 0;
const site = { redirect_uri: 'https://chat.example/back' };

const files = () => ({
  ...connector('wiki', upstream.url, {
    security: {
      access: true,
      exclude: [{ if: "'{{ .client.host }}' == 'chat.example'", names: ['write'] }],
    },
  }),
  ...fn('hello', 'export default () => "hi"'),
  ...mcpServer('team', ['/mcp/wiki/*']),
  ...mcpServer('other', ['/lib/hello', '/mcp/wiki/read'], { prompts: ['wiki'] }),
  ...mcpServer('local', ['/lib/*'], {
    security: { access: "'{{ .client.host }}' == 'localhost'" },
  }),
});

beforeAll(async () => {
  upstream = await startMcpServer({ tools: [{ name: 'read' }, { name: 'write' }] });
  project = await createProject(files());
  client = await OAuthClient.register(project.stack);
  url = serverUrl(project);
});
afterAll(() => upstream.close());

async function signedIn(of = project, by = client, params = {}) {
  const person = await of.member(`person${people++}@example.com`);
  return { ...person, ...(await by.signIn(person, serverUrl(of), params)) };
}

const fields = 'nodes { id name host project server owner permitted }';
const clientsOf = async ({ headers }, of = project) =>
  (await of.graphql(`{ myClients { ${fields} } }`, {}, headers)).myClients.nodes;

test('a token opens its own server, and no other server, organisation or door', async () => {
  const stranger = await createProject(files());
  const ada = await signedIn();
  const { runtime } = project.stack;
  const at = (address: string) => statusAt(address, ada.access_token);
  expect([await at(url), await at(`${runtime.url}/mcp/team`)]).toEqual([200, 200]);
  for (const address of [
    serverUrl(project, 'other'),
    `${runtime.url}/mcp/other`,
    serverUrl(stranger),
    url.replace('/main/', '/second/'),
  ])
    expect([address, await at(address)]).toEqual([address, 401]);

  const asUser = new TestUser({ access_token: ada.access_token, runtime_url: runtime.url });
  const { paths } = succeeded(await asUser.request('GET', '/openapi.json'));
  const doors = Object.entries<object>(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => [method.toUpperCase(), path.replace(/\{\w+\}/g, 'team')]),
  );
  expect(doors).toEqual(expect.arrayContaining([['POST', '/v1/chat']]));
  for (const [method, path] of doors) {
    const server = path.startsWith('/v1/orgs/') ? project.stack.controlPlane : runtime;
    const { status } = await asUser.request(method, path, undefined, { runtime: server });
    expect([path, status]).toEqual([path, 401]);
  }
  for (const token of [ada.access_token, ada.refresh_token])
    expect((await project.request('GET', '/v1/session', undefined, bearer(token))).status).toBe(
      401,
    );
  expect(await statusAt(url, ada.refresh_token)).toBe(401);

  const outsider = await stranger.member('eve@example.com', { orgAdmin: true });
  const page = await consentPage(client.url({ resource: url }), outsider);
  expect((await page.view()).body.servers).toEqual([]);
  expect((await page.answer({ project: 'main', name: 'team' })).status).toBe(403);

  const other = await OAuthClient.register(project.stack);
  expect((await other.refresh(ada.refresh_token)).body.error).toBe('invalid_grant');
  const widened = await client.refresh(ada.refresh_token, { resource: serverUrl(stranger) });
  expect(widened.body.error).toBe('invalid_target');
  await other.post('revoke', { token: ada.refresh_token });
  expect((await client.refresh(ada.refresh_token)).status).toBe(200);
});

test('policy, the consent page and audit know the client, and no server gets its token', async () => {
  const chat = await OAuthClient.register(project.stack, {
    client_name: 'Chat',
    redirect_uris: [site.redirect_uri],
  });
  const ada = await signedIn();
  const fromChat = await chat.signIn(ada, url, site);
  const [editor, chatter] = [
    await modernClient(url, ada.access_token),
    await modernClient(url, fromChat.access_token),
  ];
  try {
    const names = async (one) => (await one.listTools()).tools.map(({ name }) => name);
    await eventually(async () => expect(await names(editor)).toEqual(['read', 'write']));
    await eventually(async () => expect(await names(chatter)).toEqual(['read']));
    await editor.callTool({ name: 'write' });
    await expect(chatter.callTool({ name: 'write' })).rejects.toThrow('Unknown tool');
  } finally {
    await Promise.all([editor.close(), chatter.close()]);
  }
  expect(upstream.executions.map(({ headers }) => headers.authorization)).toEqual([undefined]);
  const inChat = (await (await ada.user()).tools()).tools.map(({ path }) => path);
  expect(inChat).toContain('/mcp/wiki/write');

  const { explain } = await project.graphql(
    `query ($project: String!, $user: PolicyUserInput!) {
      explain(project: $project, user: $user, mcpServer: "team", tool: "/mcp/wiki/write") { decision }
    }`,
    { user: { id: ada.id, client: 'chat.example' } },
  );
  expect(explain.decision).toBe('deny');

  const records = async (filter: object) =>
    (
      await project.graphql(
        `query ($project: String!, $filter: AuditFilter) {
          auditRecords(project: $project, filter: $filter) { nodes { client decision action target } }
        }`,
        { filter: { userId: ada.id, ...filter } },
      )
    ).auditRecords.nodes;
  await eventually(async () =>
    expect(await records({ type: 'call' })).toMatchObject([
      { client: 'Chat (chat.example)', decision: 'deny' },
      { client: 'Editor (localhost)', decision: 'allow' },
    ]),
  );
  expect(await records({ client: 'Editor (localhost)' })).toHaveLength(1);
  expect(await records({ type: 'admin' })).toMatchObject([
    { action: 'client.allow', target: 'Chat (chat.example)' },
    { action: 'client.allow', target: 'Editor (localhost)' },
  ]);

  const shown = async (by: OAuthClient, params = {}) => {
    const { servers } = (await (await consentPage(by.url(params), ada)).view()).body;
    return Object.fromEntries(servers.map((server) => [server.name, server]));
  };
  expect(Object.keys(await shown(chat, site)).sort()).toEqual(['other', 'team']);
  expect(await shown(client)).toMatchObject({
    local: { connectors: [], functions: ['hello'], builtIns: true },
    other: {
      connectors: [{ slug: 'wiki', tools: ['read'], resources: false, prompts: true }],
      functions: ['hello'],
      builtIns: false,
    },
  });
});

test("one client can neither answer another's question nor spend its approval", async () => {
  const question = { message: 'Sure?', requestedSchema: { type: 'object', properties: {} } };
  const desk = await startMcpServer({
    tools: [
      { name: 'pay' },
      { name: 'ask', handler: async (_, { ask }) => (await ask(question)).action },
    ],
  });
  const own = await createProject({
    ...connector('desk', desk.url, asking('pay')),
    ...mcpServer('team', ['/mcp/desk/*']),
  });
  const ada = await signedIn(own);
  const other = await (await OAuthClient.register(own.stack)).signIn(ada, serverUrl(own));
  const [first, second] = [ada, other].map(({ access_token }) => async (params) => {
    const _meta = {
      'io.modelcontextprotocol/protocolVersion': '2026-07-28',
      'io.modelcontextprotocol/clientCapabilities': { elicitation: {} },
    };
    const request = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { ...params, _meta } };
    const { body } = await readReply(
      sendJson('POST', serverUrl(own), request, {
        headers: {
          ...bearer(access_token),
          accept: 'application/json, text/event-stream',
          'mcp-protocol-version': '2026-07-28',
          'mcp-method': 'tools/call',
          'mcp-name': params.name,
        },
      }),
    );
    return body.result ?? body.error;
  });
  try {
    await offered(await own.user('ann'), '/mcp/desk/pay');
    const { cardId } = (await first({ name: 'pay' }))._meta['gangway/error'];
    await answerCard(await ada.user(), cardId);
    expect((await second({ name: 'pay' }))._meta['gangway/error'].code).toBe('approval_required');
    expect((await first({ name: 'pay' })).isError).toBe(false);

    const { requestState, inputRequests } = await first({ name: 'ask' });
    const answer = (action: string) => ({
      name: 'ask',
      requestState,
      inputResponses: { [Object.keys(inputRequests)[0]]: { action, content: {} } },
    });
    expect((await second(answer('accept'))).code).toBe(-32602);
    const response = {
      jsonrpc: '2.0',
      id: requestState,
      result: { action: 'accept', content: {} },
    };
    await sendJson('POST', serverUrl(own), response, { headers: bearer(other.access_token) });
    expect((await first(answer('decline'))).content[0].text).toBe('decline');
  } finally {
    await desk.close();
  }
});

describe('refresh', () => {
  test('twenty at once all get the same successor, and lose no session', async () => {
    const ada = await signedIn();
    const replies = await Promise.all(
      Array.from({ length: 20 }, async () => succeeded(await client.refresh(ada.refresh_token))),
    );
    const [successor, ...others] = new Set(replies.map(({ refresh_token }) => refresh_token));
    expect(others).toEqual([]);
    expect(successor).not.toBe(ada.refresh_token);
    for (const { access_token } of replies) expect(await statusAt(url, access_token)).toBe(200);

    // A window that is two tokens behind catches up.
    const newest = succeeded(await client.refresh(successor)).refresh_token;
    expect(newest).not.toBe(successor);
    expect(succeeded(await client.refresh(ada.refresh_token)).refresh_token).toBe(newest);
  });

  test('a replaced token ends the access once its grace is over, and a guessed one does nothing', async () => {
    const ada = await signedIn();
    const guessed = ada.refresh_token.replace('.1.', '.2.');
    expect((await client.refresh(guessed)).body.error).toBe('invalid_grant');
    const newest = succeeded(await client.refresh(ada.refresh_token));
    await project.stack.sql(
      `UPDATE client_authorizations
       SET rotations = ARRAY(SELECT at - interval '31 minutes' FROM unnest(rotations) at)
       WHERE member_id = $1`,
      [ada.id],
    );
    for (const { refresh_token } of [ada, newest])
      expect((await client.refresh(refresh_token)).body.error).toBe('invalid_grant');
    expect(await clientsOf(ada)).toEqual([]);
  });
});

test('within a second, each way of ending access holds, also for an open stream', async () => {
  const endings = {
    'the person revokes': async (one) =>
      mutate(project, 'revokeClient', { id: (await clientsOf(one))[0].id }, { as: one.headers }),
    'an admin revokes': async (one) =>
      mutate(project, 'revokeClient', { id: (await clientsOf(one))[0].id }),
    'the client revokes its refresh token': (one) =>
      client.post('revoke', { token: one.refresh_token }),
    'the client revokes its access token': (one) =>
      client.post('revoke', { token: one.access_token }),
    suspension: ({ id }) => mutate(project, 'setPersonSuspended', { id, suspended: true }),
    removal: ({ id }) => mutate(project, 'removePerson', { id }),
    'a password reset': async ({ id }) => {
      const select = 'link { url }';
      const { link } = await mutate(project, 'createPasswordResetLink', { id }, { select });
      succeeded(await new Browser(project.stack).accept(link));
    },
    nothing: async () => undefined,
  };
  const leave = new AbortController();
  const outcomes = Object.entries(endings).map(async ([name, end]) => {
    const one = await signedIn();
    const headers = { ...bearer(one.access_token), accept: 'text/event-stream' };
    const stream = await fetch(url, { headers, signal: leave.signal });
    expect(stream.status).toBe(200);
    let open = true;
    void stream
      .text()
      .catch(() => undefined)
      .then(() => (open = false));
    await end(one);
    await oneSecond();
    const status = await statusAt(url, one.access_token);
    return [name, [open, status, (await client.refresh(one.refresh_token)).body.error]];
  });
  expect(Object.fromEntries(await Promise.all(outcomes).finally(() => leave.abort()))).toEqual({
    ...Object.fromEntries(
      Object.keys(endings).map((name) => [name, [false, 401, 'invalid_grant']]),
    ),
    nothing: [true, 200, undefined],
  });
});

test("people see their own clients, and admins their organisation's, which they can limit", async () => {
  const own = await createProject(files());
  const chat = await OAuthClient.register(own.stack, { redirect_uris: [site.redirect_uri] });
  const [ada, ben] = [await signedIn(own), await signedIn(own, chat, site)];
  const [listed, ...more] = await clientsOf(ada, own);
  expect([listed, more]).toMatchObject([
    { name: 'Editor', host: 'localhost', project: 'main', server: 'team' },
    [],
  ]);
  const { id } = listed;
  const byOthers = [attempt(own, 'revokeClient', { id }, { as: ben.headers })];
  byOthers.push(attempt(project, 'revokeClient', { id }));
  for (const { error } of await Promise.all(byOthers)) expect(error.code).toBe('not_found');

  const statuses = () =>
    Promise.all([ada, ben].map(({ access_token }) => statusAt(serverUrl(own), access_token)));
  expect(await statuses()).toEqual([200, 200]);
  for (const entry of ['*.example', 'https://chat.example', 'localhost:80', '']) {
    const { error } = await attempt(own, 'setAllowedClients', { clients: [entry] });
    expect(error.message).toContain('expected a host');
  }
  await mutate(own, 'setAllowedClients', { clients: ['Chat.Example', 'cursor:'] });
  await oneSecond();
  expect(await statuses()).toEqual([401, 200]);
  expect((await client.refresh(ada.refresh_token)).body.error).toBe('invalid_grant');
  const page = await consentPage(client.url({ resource: serverUrl(own) }), ada);
  expect((await page.view()).body).toMatchObject({ permitted: false, servers: [] });
  expect((await page.answer({ project: 'main', name: 'team' })).status).toBe(403);
  expect(await own.graphql(`{ allowedClients organisationClients { ${fields} } }`)).toMatchObject({
    allowedClients: ['chat.example', 'cursor:'],
    organisationClients: {
      nodes: [
        { host: 'chat.example', permitted: true },
        { host: 'localhost', permitted: false },
      ],
    },
  });

  await mutate(own, 'setAllowedClients', { clients: null });
  await eventually(async () => expect(await statuses()).toEqual([200, 200]));
});
