import {
  ElicitRequestSchema,
  ListRootsRequestSchema,
  ResourceUpdatedNotificationSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { createProject, eventually, type TestProject, type TestUser } from '../harness/index.ts';
import { startEverything } from '../servers/everything.ts';
import { library } from '../servers/library.ts';
import { startMcpServer, type TestMcpServer } from '../servers/mcp-server.ts';
import { askingInRounds, requests } from '../servers/rounds.ts';
import {
  answerCard,
  asking,
  auditedCalls,
  connector,
  fn,
  legacyClient,
  mcpServer,
  modernClient,
  offered,
  toolPaths,
} from './support.ts';

const open: { close(): unknown }[] = [];
let servers: Record<'docs' | 'wiki' | 'big', TestMcpServer>;
let project: TestProject;
let ann: TestUser;
let root: TestUser;

const page = `<html>${'x'.repeat(300_000)}</html>`;
const longName = 'add.pull_request_review_comment_to_pending_review';
const text = (said: string) => ({ type: 'text', text: said });
const names = async (client) => (await client.listTools()).tools.map(({ name }) => name);
const textOf = async (client, uri: string) => (await client.readResource({ uri })).contents[0].text;

async function connect(name: string, user = ann, client = modernClient) {
  const made = await client(`${user.runtimeUrl}/mcp/${name}`, user.token);
  open.unshift(made);
  return made;
}

/** Both servers use the same URIs and names. */
function startShelf(label: string) {
  const link = (uri: string) => ({ type: 'resource_link', name: 'link', uri });
  const links = ['file:///plan', 'https://example.com/a', 'gangway://docs/file:///plan'].map(link);
  return startMcpServer({
    tools: [
      { name: `${label}_links`, handler: () => ({ content: links }) },
      {
        name: `${label}_map`,
        _meta: { ui: { resourceUri: 'ui://map/view' } },
        handler: () => ({ content: [text('A map.')], _meta: { view: 7, 'gangway/error': {} } }),
      },
      { name: `${label}_zoom`, _meta: { ui: { visibility: ['app'] } } },
    ],
    intercept: library((headers) => ({
      pageSize: 2,
      resources: {
        'file:///plan': { text: `The plan in ${label}, for ${headers.get('x-user')}.` },
        'file:///hr/pay': { text: 'Pay.' },
        'ui://map/view': { text: page, _meta: { ui: { prefersBorder: true } } },
      },
      templates: ['file:///{+path}'],
      prompts: {
        review: { content: (given) => text(`Review ${given.what} in ${label}.`) },
        fire: { content: () => text('Fire.') },
      },
      completions: ['plan', 'hr/pay'],
    })),
  });
}

beforeAll(async () => {
  const many = Array.from({ length: 130 }, (_, index) => ({ name: `tool_${index}` }));
  const [docs, wiki, big, everything] = await Promise.all([
    startShelf('docs'),
    startShelf('wiki'),
    startMcpServer({
      tools: [
        ...many,
        { name: longName },
        { name: 'call_tool' },
        { name: 'send_invoice', description: 'Sends a bill to a customer.' },
        { name: 'wipe', description: 'Destroys every bill.' },
        { name: 'huge', inputSchema: { type: 'object', description: 'x'.repeat(20_000) } },
      ],
    }),
    startEverything(),
  ]);
  servers = { docs, wiki, big };
  open.push(docs, wiki, big, everything);
  const unlessAdmin = { if: '{{ not .user.admin }}' };
  const exclude = [
    { ...unlessAdmin, names: ['resources/read'], arguments: { uri: { $glob: 'file:///hr/*' } } },
    { ...unlessAdmin, names: ['prompts/get'], arguments: { name: 'fire' } },
  ];
  const both = { resources: ['docs', 'wiki'], prompts: ['docs', 'wiki'] };
  const bills = { ...asking('send_invoice').security, exclude: [{ if: true, names: ['wipe'] }] };
  project = await createProject({
    ...connector('docs', docs.url, {
      headers: { 'x-user': '{{ .user.email }}' },
      security: { access: true, exclude },
    }),
    ...connector('wiki', wiki.url),
    ...connector('careful', wiki.url, asking('resources/read')),
    ...connector('narrow', wiki.url, {
      security: { access: true, include: [{ if: true, names: ['wiki_links'] }] },
    }),
    ...connector('big', big.url, { security: bills }),
    ...connector('everything', everything.url),
    ...fn(
      'app/read',
      `export default () => gangway.functions.execute('/mcp/wiki/resources/read', { uri: 'file:///plan' })`,
    ),
    ...mcpServer('both', ['/mcp/docs/*', '/mcp/wiki/*'], both),
    ...mcpServer('half', ['/mcp/docs/*', '/mcp/wiki/*'], { resources: ['docs'] }),
    ...mcpServer('tools', ['/mcp/docs/*']),
    ...mcpServer('guarded', [], { resources: ['careful', 'narrow'] }),
    ...mcpServer('everything', [], { resources: ['everything'], prompts: ['everything'] }),
    ...mcpServer('big', ['/mcp/big/*']),
    ...mcpServer('whole', ['/mcp/big/*'], { tool_loading: 'all' }),
    ...mcpServer('finder', ['/mcp/docs/*'], { tool_loading: 'search', resources: ['docs'] }),
  });
  ann = await project.user('ann', { email: 'ann@example.com' });
  root = await project.user('root', { email: 'root@example.com', admin: true });
  for (const user of [ann, root]) {
    await eventually(async () => {
      const { servers: found } = await user.tools('api');
      expect(new Set(found.map(({ status }) => status))).toEqual(new Set(['connected']));
    });
  }
});
afterAll(async () => {
  for (const one of open) await one.close();
});

describe.each([
  ['2026-07-28', modernClient],
  ['2025', legacyClient],
])('a client of %s', (_revision, client) => {
  test("reads two connectors' resources apart, as the user and within policy", async () => {
    const own = await connect('both', ann, client);
    const uris: string[] = [];
    let cursor;
    do {
      const { resources, nextCursor } = await own.listResources({ cursor });
      uris.push(...resources.map(({ uri }) => uri));
      cursor = nextCursor;
    } while (cursor);
    expect(uris).toEqual([
      'gangway://docs/file:///plan',
      'gangway://wiki/file:///plan',
      'gangway://wiki/file:///hr/pay',
      'ui://docs/map/view',
      'ui://wiki/map/view',
    ]);
    expect(await textOf(own, uris[0])).toBe('The plan in docs, for ann@example.com.');
    expect(await textOf(own, uris[1])).toContain('in wiki');

    const pay = 'gangway://docs/file:///hr/pay';
    for (const uri of [pay, 'file:///plan', 'gangway://big/x', 'gangway://docs/file:///absent']) {
      await expect(own.readResource({ uri })).rejects.toThrow(`Resource not found: ${uri}`);
    }
    const roundabout = 'gangway://docs/file:///a/%2e%2e/hr/pay';
    await expect(own.readResource({ uri: roundabout })).rejects.toThrow('without "." and ".."');
    await expect(own.listResources({ cursor: 'nonsense' })).rejects.toThrow('names no page');
    const admin = await connect('both', root, client);
    expect(await textOf(admin, pay)).toBe('Pay.');
    expect(await textOf(admin, uris[0])).toContain('root@example.com');
  });

  test('gets prompts and completions within policy', async () => {
    const own = await connect('both', ann, client);
    const { prompts } = await own.listPrompts();
    expect(prompts.map(({ name }) => name)).toEqual(['docs__review', 'wiki__review', 'wiki__fire']);
    const { messages } = await own.getPrompt({ name: 'wiki__review', arguments: { what: 'it' } });
    expect(messages).toEqual([{ role: 'user', content: text('Review it in wiki.') }]);
    for (const name of ['docs__fire', 'review']) {
      await expect(own.getPrompt({ name })).rejects.toThrow(`Unknown prompt: ${name}`);
    }

    const { resourceTemplates } = await own.listResourceTemplates();
    const completions = resourceTemplates.map(async ({ uriTemplate: uri }) => {
      const ref = { type: 'ref/resource', uri };
      return (await own.complete({ ref, argument: { name: 'path', value: '' } })).completion.values;
    });
    expect(await Promise.all(completions)).toEqual([['plan'], ['plan', 'hr/pay']]);
  });

  test("uses the reference server's resources and prompts under their own names", async () => {
    const own = await connect('everything', ann, client);
    const [{ uri }] = (await own.listResources()).resources;
    expect(uri).toMatch(/^demo:/);
    expect(await textOf(own, uri)).toContain('#');
    const { contents } = await own.readResource({ uri: 'demo://resource/dynamic/blob/1' });
    expect(Buffer.from(contents[0].blob, 'base64').toString()).toContain('Resource 1');
    const { messages } = await own.getPrompt({ name: 'args-prompt', arguments: { city: 'Oslo' } });
    expect(messages[0].content.text).toContain('Oslo');
    const { completion } = await own.complete({
      ref: { type: 'ref/prompt', name: 'completable-prompt' },
      argument: { name: 'department', value: 'E' },
    });
    expect(completion.values).toEqual(['Engineering']);
  });
});

test('a link leads back to the connector that gave it, and to no other', async () => {
  const linksOf = async (server: string, name: string) =>
    (await (await connect(server)).callTool({ name })).content.map(({ uri }) => uri);
  const rest = ['https://example.com/a', 'gangway://wiki/gangway://docs/file:///plan'];
  expect(await linksOf('both', 'wiki_links')).toEqual(['gangway://wiki/file:///plan', ...rest]);
  expect(await linksOf('half', 'wiki_links')).toEqual(['file:///plan', ...rest]);
  await expect(textOf(await connect('half'), 'file:///plan')).rejects.toThrow('not found');
});

test('nothing but a server that lists the connector reaches its resources', async () => {
  const sent = servers.wiki.requests.length;
  const { tools, resources, prompts } = (await connect('tools')).getServerCapabilities();
  expect([Boolean(tools), resources, prompts]).toEqual([true, undefined, undefined]);
  const invoked = await ann.invoke('/mcp/wiki/resources/read', { uri: 'file:///plan' });
  expect(invoked.body.error.code).toBe('not_found');
  expect((await ann.invoke('/lib/app/read')).body.isError).toBe(true);
  expect(servers.wiki.requests).toHaveLength(sent);
});

test('a read can need approval, is kept out by include rules, and is audited', async () => {
  const ben = await project.user('ben', { email: 'ben@example.com' });
  const own = await connect('guarded', ben);
  const { resourceTemplates } = await own.listResourceTemplates();
  expect(resourceTemplates).toMatchObject([{ uriTemplate: 'gangway://careful/file:///{+path}' }]);
  await expect(textOf(own, 'gangway://narrow/file:///plan')).rejects.toThrow('not found');
  const uri = 'gangway://careful/file:///plan';
  const refusal = await textOf(own, uri).catch((error) => error);
  await answerCard(ben, refusal.data['gangway/error'].cardId);
  expect(await textOf(own, uri)).toContain('The plan');
  expect(await auditedCalls(project, ben, 3)).toMatchObject([
    { door: 'reexport', target: '/mcp/careful/resources/templates/list', outcome: 'ok' },
    { target: '/mcp/narrow/resources/read', decision: 'deny' },
    { target: '/mcp/careful/resources/read', connector: 'careful', decision: 'ask', outcome: 'ok' },
  ]);
});

test.each([
  ['2026-07-28', modernClient],
  ['2025', legacyClient],
])('a client of %s hears of changes to its resources until it loses them', async (era, client) => {
  const shelf = library({});
  const server = await startMcpServer({ intercept: shelf });
  open.push(server);
  const files = (hidden: string[]) => ({
    ...connector('docs', server.url, {
      security: {
        access: true,
        exclude: [{ if: true, names: ['resources/read'], arguments: { uri: hidden } }],
      },
    }),
    ...mcpServer('team', ['/*'], { resources: ['docs'] }),
  });
  const own = await createProject(files(['x:pay']));
  const user = await own.user('ann');
  await eventually(async () => expect((await user.tools()).servers[0].status).toBe('connected'));
  const listener = await connect('team', user, client);
  const heard: string[] = [];
  const hear = ({ params }) => void heard.push(params.uri);
  const [plan, map, pay] = ['plan', 'map', 'pay'].map((name) => `gangway://docs/x:${name}`);
  let leave;
  if (era === '2025') {
    listener.setNotificationHandler(ResourceUpdatedNotificationSchema, hear);
    for (const uri of [plan, map]) await listener.subscribeResource({ uri });
    await expect(listener.subscribeResource({ uri: pay })).rejects.toThrow('not found');
    leave = () => listener.unsubscribeResource({ uri: map });
  } else {
    listener.setNotificationHandler('notifications/resources/updated', hear);
    const subscription = await listener.listen({ resourceSubscriptions: [plan, map, pay] });
    leave = () => subscription.close();
  }
  await eventually(() => expect(shelf.watched.toSorted()).toEqual(['x:map', 'x:plan']));
  await eventually(() => {
    shelf.changed('x:plan');
    expect(new Set(heard)).toEqual(new Set([plan]));
  });
  await auditedCalls(own, user, 2, '/mcp/docs/resources/subscribe');

  await own.deploy(files(['x:pay', 'x:plan']));
  await eventually(() => expect(shelf.watched).toEqual(['x:map']));
  await leave();
  await eventually(() => expect(shelf.watched).toEqual([]));
});

test("a round's questions come together, and only a named connector is told a client's roots", async () => {
  const rounds = [
    { a: requests.form('First?'), b: requests.form('Second?'), where: requests.roots },
    { b: requests.form('Third?') },
  ];
  const server = await startMcpServer({
    tools: [{ name: 'ask' }],
    intercept: askingInRounds({ ask: rounds }),
  });
  open.push(server);
  const own = await createProject({
    ...connector('desk', server.url),
    ...mcpServer('told', ['/mcp/desk/*'], { roots: ['desk'] }),
    ...mcpServer('untold', ['/mcp/desk/*']),
  });
  const user = await own.user('ann');
  await offered(user, '/mcp/desk/ask');
  const roots = [{ uri: 'file:///home/ann' }];
  const named = (name: string) => ({ action: 'accept', content: { name: `desk: ${name}` } });
  const call = async (name: string, client = modernClient) => {
    const capabilities = { elicitation: {}, roots: {} };
    const made = await client(`${user.runtimeUrl}/mcp/${name}`, user.token, { capabilities });
    open.unshift(made);
    const modern = client === modernClient;
    made.setRequestHandler(modern ? 'roots/list' : ListRootsRequestSchema, () => ({ roots }));
    made.setRequestHandler(modern ? 'elicitation/create' : ElicitRequestSchema, ({ params }) => ({
      action: 'accept',
      content: { name: params.message },
    }));
    return made.callTool({ name: 'ask' });
  };
  for (const client of [modernClient, legacyClient]) {
    expect(JSON.parse((await call('told', client)).content[0].text)).toEqual([
      { a: named('First?'), b: named('Second?'), where: { roots } },
      { b: named('Third?') },
    ]);
  }
  const refused = await call('untold');
  expect(refused.isError).toBe(true);
  expect(JSON.stringify(refused)).not.toContain('/home/ann');
});

test('an app passes through whole where its resources do, and its own tools reach no model', async () => {
  const own = await connect('half');
  const { tools } = await own.listTools();
  expect(Object.fromEntries(tools.map(({ name, _meta }) => [name, _meta.ui]))).toEqual({
    docs_links: undefined,
    docs_map: { resourceUri: 'ui://docs/map/view' },
    docs_zoom: { visibility: ['app'] },
    wiki_links: undefined,
    wiki_map: undefined,
  });
  expect((await own.readResource({ uri: 'ui://docs/map/view' })).contents).toMatchObject([
    { uri: 'ui://docs/map/view', text: page, _meta: { ui: { prefersBorder: true } } },
  ]);
  const { _meta } = await own.callTool({ name: 'docs_map' });
  expect([_meta.view, _meta['gangway/error']]).toEqual([7, undefined]);
  expect((await own.callTool({ name: 'docs_zoom' })).isError).toBe(false);
  await expect(own.callTool({ name: 'wiki_zoom' })).rejects.toThrow('Unknown tool');

  expect(await toolPaths(ann, 'analyst')).toContain('/mcp/docs/docs-map');
  expect(await toolPaths(ann, 'analyst')).not.toContain('/mcp/docs/docs-zoom');
  expect((await ann.invoke('/mcp/docs/docs-zoom')).body.error.code).toBe('not_found');
  expect((await ann.invoke('/mcp/docs/docs-map')).body._meta).toBeUndefined();

  const finder = await connect('finder');
  expect(await names(finder)).toEqual(['search_tools', 'call_tool', 'docs_map', 'docs_zoom']);
  const found = await finder.callTool({ name: 'search_tools', arguments: { query: 'docs zoom' } });
  expect(found.content[0].text).not.toContain('zoom');
  const called = await finder.callTool({ name: 'call_tool', arguments: { name: 'docs_zoom' } });
  expect(called.isError).toBe(true);
});

test.each(['modern', 'legacy'] as const)(
  'a %s server is told of apps once they are passed on, and is listed again',
  async (era) => {
    const extension = 'io.modelcontextprotocol/ui';
    let declared = false;
    const server = await startMcpServer({
      era,
      intercept: (_request, _response, message) => {
        const { capabilities, _meta } = message?.params ?? {};
        const said = capabilities ?? _meta?.['io.modelcontextprotocol/clientCapabilities'];
        if (said) declared = extension in (said.extensions ?? {});
      },
      tools: () => [
        {
          name: 'map',
          _meta: declared ? { ui: { resourceUri: 'ui://map' } } : {},
          handler: (_, { capabilities }) => String(capabilities.extensions?.[extension]?.mimeTypes),
        },
      ],
    });
    open.push(server);
    const files = (resources: string[]) => ({
      ...connector('atlas', server.url),
      ...mcpServer('team', ['/mcp/atlas/*'], { resources }),
    });
    const own = await createProject(files([]));
    const user = await own.user('ann');
    await offered(user, '/mcp/atlas/map');
    const client = await connect('team', user);
    const told = async () => (await client.callTool({ name: 'map' })).content[0].text;
    expect(await told()).toBe('undefined');

    await own.deploy(files(['atlas']));
    await eventually(async () => {
      expect((await client.listTools()).tools[0]._meta.ui).toEqual({ resourceUri: 'ui://map' });
    });
    expect(await told()).toBe('text/html;profile=mcp-app');
  },
);

test('past 128 tools a client searches and calls, and policy, cards and audit see the real tool', async () => {
  const cal = await project.user('cal', { email: 'cal@example.com' });
  const own = await connect('big', cal);
  const call = (name: string, given?: object) =>
    own.callTool({ name: 'call_tool', arguments: { name, arguments: given } });
  expect(await names(own)).toEqual(['search_tools', 'call_tool']);
  const found = await own.callTool({ name: 'search_tools', arguments: { query: 'bills' } });
  expect(JSON.parse(found.content[0].text)).toMatchObject({ name: 'send_invoice' });

  const held = await call('send_invoice', { to: 'Bo' });
  await answerCard(cal, held._meta['gangway/error'].cardId);
  expect((await call('send_invoice', { to: 'Bo' })).content).toEqual([text('{"to":"Bo"}')]);
  expect((await call('wipe')).content[0].text).toContain('There is no tool "wipe"');
  expect((await own.callTool({ name: 'call_tool' })).content[0].text).toContain('name is missing');
  expect((await call('big__call_tool')).isError).toBe(false);
  expect((await own.callTool({ name: 'tool_7' })).isError).toBe(false);
  expect(await auditedCalls(project, cal, 4)).toMatchObject([
    { target: '/mcp/big/send-invoice', decision: 'ask', outcome: 'ok' },
    { target: '/mcp/big/wipe', decision: 'deny' },
    { target: '/mcp/big/call-tool', outcome: 'ok' },
    { target: '/mcp/big/tool-7', outcome: 'ok' },
  ]);
});

test('another Gangway gets the whole list', async () => {
  const keys = { auth: 'token', token: ann.token };
  const outer = await createProject(connector('inner', `${ann.runtimeUrl}/mcp/big`, keys));
  await offered(await outer.user('dee'), '/mcp/inner/tool-129');
});

test('a name that some client would refuse is shortened, and the tool answers to both', async () => {
  const own = await connect('whole');
  const all = await names(own);
  expect(all).toHaveLength(134);
  for (const name of all) expect(name).toMatch(/^[\w-]{1,40}$/);
  const short = all.find((name) => name.startsWith('add_pull_request'));
  for (const name of [short, longName]) await own.callTool({ name });
  expect(servers.big.executions.filter(({ name }) => name === longName)).toHaveLength(2);
});

test('admins are warned of what clients would drop', async () => {
  const { resources } = await project.graphql(
    `query ($project: String!) {
      resources(project: $project) { nodes { policyWarnings { file message } } }
    }`,
  );
  const warnings = resources.nodes.flatMap(({ policyWarnings }) => policyWarnings);
  const saying = (name: string, words: string) => ({
    file: `mcp_servers/${name}.yaml`,
    message: expect.stringContaining(words),
  });
  expect(warnings).toEqual([
    saying('big', 'gets search_tools and call_tool'),
    saying('big', '/mcp/big/huge, whose input schema is over 16384 bytes'),
    saying('whole', 'some clients take only 128'),
    saying('whole', '/mcp/big/huge'),
  ]);
});
