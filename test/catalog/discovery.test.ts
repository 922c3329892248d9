import { createProject, eventually } from '../harness/index.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import { catalogOf, connectorFile, named, serve, toolPaths } from './catalog-api.ts';
import { closeAfterTest } from './close-after-test.ts';
import { modern, strayServer } from './stray-server.ts';

describe.each(['modern', 'legacy'] as const)('a %s server', (era) => {
  test('is listed on save, page by page, and its tools can be called', async () => {
    const tools = named('search_issues', 'Get.Issue', 'create issue');
    const { ann, catalog } = await serve({ era, tools, pageSize: 2 });

    await eventually(async () => expect((await catalog.read()).status.state).toBe('connected'));
    expect((await catalog.read()).status.protocolVersion).toBe(
      era === 'modern' ? '2026-07-28' : '2025-11-25',
    );
    expect(await toolPaths(ann)).toEqual([
      '/mcp/crm/create-issue',
      '/mcp/crm/get-issue',
      '/mcp/crm/search-issues',
    ]);
    expect((await ann.invoke('/mcp/crm/get-issue', { id: 7 })).body.content).toEqual([
      { type: 'text', text: '{"id":7}' },
    ]);
  });

  test('is probed without a call', async () => {
    const { mcp, catalog } = await serve({ era, tools: named('a', 'b', 'B') });
    await catalog.refresh();
    await catalog.mutate('setToolExposed', { tool: 'a', exposed: false });

    expect(await catalog.probe()).toMatchObject({
      ok: true,
      toolsOffered: 3,
      toolsExposed: 1,
      server: { name: expect.any(String) },
    });
    expect(mcp.requests.map(({ rpc }) => rpc)).not.toContain('tools/call');
  });
});

test('the interval finds a new tool with no notification', async () => {
  const { mcp, ann } = await serve({ tools: named('a') }, 'refresh_interval: 1s');
  await eventually(async () => expect(await toolPaths(ann)).toEqual(['/mcp/crm/a']));

  mcp.setTools(named('a', 'b'), { notify: false });
  await eventually(async () => expect(await toolPaths(ann)).toEqual(['/mcp/crm/a', '/mcp/crm/b']));
});

test("a server's ttlMs brings the next listing forward", async () => {
  const answer = { tools: [{ name: 'a', inputSchema: { type: 'object' } }], ttlMs: 1000 };
  const { endpoint, count } = await strayServer({ ...modern, 'tools/list': () => answer });
  await createProject(connectorFile(endpoint.url));
  await eventually(() => expect(count('tools/list')).toBeGreaterThan(1));
});

test('a tool that goes is missing, and is active under its path when it returns', async () => {
  const { mcp, ann, catalog } = await serve({ tools: named('a', 'b') });
  await catalog.refresh();

  mcp.setTools(named('a'));
  await catalog.refresh();
  expect(await catalog.states()).toEqual({ a: 'active', b: 'missing' });
  await eventually(async () => expect(await toolPaths(ann)).toEqual(['/mcp/crm/a']));
  expect((await ann.invoke('/mcp/crm/b')).body.error.code).toBe('tool_missing');

  mcp.setTools(named('a', 'b'));
  await catalog.refresh();
  await eventually(async () => expect(await toolPaths(ann)).toContain('/mcp/crm/b'));
  expect((await ann.invoke('/mcp/crm/b')).status).toBe(200);
  const history = (await catalog.read()).changes.filter(({ tool }) => tool === 'b');
  expect(history.map(({ kind }) => kind)).toEqual(['returned', 'missing', 'added']);
});

test('a path stays with the name that first held it, until that is pruned', async () => {
  const { mcp, ann, catalog } = await serve({ tools: named('get_issue') });
  await catalog.refresh();

  mcp.setTools(named('get.issue', 'get_issue'));
  await catalog.refresh();
  expect((await catalog.read()).tools).toContainEqual(
    expect.objectContaining({ name: 'get.issue', state: 'conflict', conflictsWith: 'get_issue' }),
  );

  mcp.setTools(named('get.issue'));
  await catalog.refresh();
  await eventually(async () =>
    expect((await ann.invoke('/mcp/crm/get-issue')).body.error?.code).toBe('tool_missing'),
  );
  expect(mcp.executions.map(({ name }) => name)).not.toContain('get.issue');

  await catalog.mutate('pruneTools');
  await eventually(async () => expect(await toolPaths(ann)).toContain('/mcp/crm/get-issue'));
  expect((await ann.invoke('/mcp/crm/get-issue')).status).toBe(200);
  expect(mcp.executions.at(-1).name).toBe('get.issue');
});

test('a hundred unchanged refreshes write nothing, however the server orders its answer', async () => {
  let turn = 0;
  const tools = () => {
    const properties = ++turn % 2 ? { x: {}, y: {} } : { y: {}, x: {} };
    const both = [{ name: 'a', inputSchema: { type: 'object', properties } }, { name: 'b' }];
    return turn % 2 ? both : both.reverse();
  };
  const { project, catalog, listings } = await serve({ tools });
  await catalog.refresh();
  // A row's `xmin` changes whenever the row is written.
  const rows = () =>
    Promise.all([
      ...[
        'tools',
        'tool_definitions',
        'tool_changes',
        'listing_contents',
        'catalogs',
        'revisions',
      ].map((table) =>
        project.stack.sql(`SELECT xmin::text FROM ${table} WHERE org_id = $1 ORDER BY 1`, [
          project.orgId,
        ]),
      ),
      project.stack.sql('SELECT id FROM listings WHERE org_id = $1', [project.orgId]),
      project.stack.sql(`SELECT seq FROM changes WHERE change->>'orgId' = $1 ORDER BY 1`, [
        project.orgId,
      ]),
    ]);
  const [before, listedBefore] = [await rows(), listings()];

  for (let i = 0; i < 100; i++) await catalog.refresh();

  expect(listings()).toBeGreaterThanOrEqual(listedBefore + 100);
  expect(before[0]).toHaveLength(2);
  expect(await rows()).toEqual(before);
});

test('a failed listing marks nothing, and the admin sees why', async () => {
  const { mcp, ann, catalog } = await serve({ tools: named('a') });
  await catalog.refresh();

  mcp.intercept = (_request, response, message) =>
    message?.method === 'tools/list' && !!response.writeHead(503).end();
  await catalog.refresh();

  expect((await catalog.read()).status).toMatchObject({
    state: 'stale',
    diagnosis: { code: 'unreachable', step: 'list' },
  });
  expect(await catalog.states()).toEqual({ a: 'active' });
  expect((await ann.invoke('/mcp/crm/a')).status).toBe(200);
});

test('a server that hangs holds up no other, and its tools arrive when it answers', async () => {
  const gate = Promise.withResolvers<void>();
  const slow = closeAfterTest(
    await startMcpServer({ tools: named('late'), intercept: () => gate.promise }),
  );
  const { ann } = await serve(
    { tools: named('a') },
    '',
    connectorFile(slow.url, 'connect_timeout: 50s', 'slow'),
  );

  await eventually(async () => expect(await toolPaths(ann)).toEqual(['/mcp/crm/a']));
  expect((await ann.tools()).servers).toContainEqual(
    expect.objectContaining({ slug: 'slow', status: 'listing' }),
  );

  gate.resolve();
  await eventually(async () => expect(await toolPaths(ann)).toContain('/mcp/slow/late'));
});

test('a server that was down at first is tried again by itself', async () => {
  const { mcp, ann } = await serve({
    tools: named('a'),
    intercept: (_request, response) => !!response.writeHead(502).end(),
  });
  await eventually(async () => expect((await ann.tools()).servers[0].status).toBe('unavailable'));

  mcp.intercept = undefined;
  await eventually(async () => expect(await toolPaths(ann)).toEqual(['/mcp/crm/a']));
});

test("a disabled connector's tools are listed on request, so that one is hidden before it is live", async () => {
  const { mcp, project, ann, catalog } = await serve({ tools: named('a', 'b') }, 'enabled: false');
  await catalog.refresh();
  expect((await catalog.mutate('setToolExposed', { tool: 'b', exposed: false })).errors).toEqual(
    [],
  );
  expect(await toolPaths(ann)).toEqual([]);
  await project.deploy(connectorFile(mcp.url));
  await eventually(async () => expect(await toolPaths(ann)).toEqual(['/mcp/crm/a']));
});

test('a disabled connector is not listed until it is enabled, but can be probed', async () => {
  const { mcp, project, catalog } = await serve({ tools: named('a') }, 'enabled: false');
  expect(await catalog.states()).toEqual({});
  expect(mcp.requests).toEqual([]);
  expect(await catalog.probe()).toMatchObject({ ok: true, toolsOffered: 1 });
  expect(await catalog.read()).toMatchObject({ status: { state: 'disabled' }, tools: [] });

  await project.deploy(connectorFile(mcp.url));
  await eventually(async () => expect(await catalog.states()).toEqual({ a: 'active' }));
});

test("a new URL, by a variable too, withdraws the old server's tools", async () => {
  const first = closeAfterTest(await startMcpServer({ tools: named('old') }));
  const second = closeAfterTest(await startMcpServer({ era: 'legacy', tools: named('new') }));
  const files = connectorFile('"{{ .env.CRM }}"');
  const project = await createProject(files, { variables: { CRM: first.url } });
  const ann = await project.user('ann');
  await eventually(async () => expect(await toolPaths(ann)).toEqual(['/mcp/crm/old']));

  await project.deploy(files, { CRM: second.url });
  await eventually(async () => expect(await toolPaths(ann)).toEqual(['/mcp/crm/new']));
  expect(await catalogOf(project).states()).toEqual({ old: 'missing', new: 'active' });
});

test('a bad tool is set aside with a reason, and text that PostgreSQL dislikes is stored', async () => {
  const odd = {
    type: 'object',
    properties: { 'a\0b': { description: '\ud800 \0', default: '\udc00' } },
  };
  const tools = [
    { name: 'odd', description: 'nul \0 and half \ud83d', inputSchema: odd },
    { name: 'scalar', inputSchema: { type: 'string' } },
    { name: 'nul\0name' },
  ];
  const { mcp, ann, catalog } = await serve({ era: 'legacy', tools });
  await catalog.refresh();
  mcp.setTools([{ ...tools[0], inputSchema: { ...odd, title: '\0' } }, ...tools.slice(1)]);
  await catalog.refresh();

  const { status, changes } = await catalog.read();
  expect(status.state).toBe('connected');
  expect(status.notes).toMatchObject([
    { tool: 'scalar', setAside: true },
    { tool: 'nulname', setAside: true },
  ]);
  expect(changes[0].kind).toBe('changed');
  expect(await toolPaths(ann)).toEqual(['/mcp/crm/odd']);
});

test('5,000 tools are listed and paged, and one more is refused by the name of the limit', async () => {
  const tools = Array.from({ length: 5001 }, (_, i) => ({
    name: `tool_${String(i).padStart(4, '0')}`,
  }));
  const { mcp, project, ann, catalog } = await serve(
    { era: 'legacy', tools: tools.slice(0, 5000), pageSize: 1000 },
    'connect_timeout: 50s',
  );
  await eventually(async () => expect((await catalog.read()).toolCounts.active).toBe(5000));
  expect(await toolPaths(ann)).toHaveLength(5000);

  const query = `query ($project: String!, $after: String) { connector(project: $project, slug: "crm") {
    tools(first: 6, after: $after, search: "L_499") { nodes { name } pageInfo { hasNextPage endCursor } } } }`;
  const first = (await project.graphql(query)).connector.tools;
  const second = (await project.graphql(query, { after: first.pageInfo.endCursor })).connector
    .tools;
  expect([...first.nodes, ...second.nodes]).toEqual(tools.slice(4990, 5000));
  expect(second.pageInfo.hasNextPage).toBe(false);

  mcp.setTools(tools);
  await catalog.refresh();
  expect(await catalog.read()).toMatchObject({
    status: {
      diagnosis: { code: 'config_error', message: expect.stringContaining('tools_per_server') },
    },
    toolCounts: { active: 5000 },
  });
});

test.each([
  ['auth_expired', 'handshake', (response) => response.writeHead(401).end()],
  [
    'config_error',
    'handshake',
    (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<p>Welcome'),
  ],
  ['config_error', 'handshake', (response) => response.writeHead(404).end()],
  ['unreachable', 'handshake', (response) => response.writeHead(500).end()],
])('a probe diagnoses %s at the %s', async (code, step, answer) => {
  const { catalog } = await serve({ intercept: (_request, response) => !!answer(response) });
  expect(await catalog.probe()).toMatchObject({ ok: false, diagnosis: { code, step } });
});

test('a probe of a server that is not running fails at the connection', async () => {
  const { mcp, catalog } = await serve({}, 'enabled: false');
  await mcp.close();
  expect((await catalog.probe()).diagnosis).toMatchObject({ code: 'unreachable', step: 'connect' });
});
