import { connect, embedding } from '../credentials/connect.ts';
import { startMockProvider } from '../credentials/mock-provider.ts';
import { createProject, eventually } from '../harness/index.ts';
import { catalogOf, connectorFile, named, serve, toolPaths } from './catalog-api.ts';
import { closeAfterTest } from './close-after-test.ts';

const byRole = 'headers:\n  X-Role: "{{ .user.role }}"\n';
const toolsOfRole = (headers) => [
  { name: 'read', description: `Reads as ${headers['x-role']}.` },
  ...(headers['x-role'] === 'boss' ? named('fire') : []),
];
const descriptions = async (user) =>
  (await user.tools()).tools
    .filter(({ path }) => path.startsWith('/mcp/'))
    .map(({ description }) => description);

test('each user is offered their own listing alone, and admins see the union', async () => {
  const { project, mcp, catalog } = await serve({ tools: toolsOfRole }, byRole);
  const [boss, clerk] = [
    await project.user('bo', { role: 'boss' }),
    await project.user('cy', { role: 'clerk' }),
  ];

  await eventually(async () =>
    expect(await descriptions(boss)).toEqual(['The fire tool.', 'Reads as boss.']),
  );
  await eventually(async () => expect(await descriptions(clerk)).toEqual(['Reads as clerk.']));
  expect((await clerk.invoke('/mcp/crm/fire')).body.error.code).toBe('not_found');
  expect(mcp.executions).toEqual([]);
  expect(await catalog.states()).toEqual({ fire: 'active', read: 'active' });
});

test('one user with other attributes gets the listing for those', async () => {
  const { project } = await serve({ tools: toolsOfRole }, byRole);
  const before = await project.user('bo', { role: 'boss' });
  await eventually(async () => expect(await toolPaths(before)).toContain('/mcp/crm/fire'));

  const demoted = await project.user('bo', { role: 'clerk' });
  await eventually(async () => expect(await toolPaths(demoted)).toEqual(['/mcp/crm/read']));
});

test('users who are offered the same share one stored content', async () => {
  const { project } = await serve({ tools: toolsOfRole }, byRole);
  await Promise.all(
    Array.from({ length: 20 }, async (_, i) => {
      const user = await project.user(`user-${i}`, { role: i % 2 ? 'boss' : 'clerk' });
      await eventually(async () => expect(await toolPaths(user)).toContain('/mcp/crm/read'));
    }),
  );

  const count = async (table) =>
    (await project.stack.sql(`SELECT FROM ${table} WHERE org_id = $1`, [project.orgId])).length;
  expect([
    await count('listings'),
    await count('listing_contents'),
    await count('tool_definitions'),
  ]).toEqual([20, 2, 3]);
});

test('a stale listing is used at once and refreshed behind, and a tool is missing when the last listing drops it', async () => {
  const { project, mcp, catalog } = await serve({ tools: named('read', 'old') }, byRole);
  for (const id of ['a', 'b']) {
    const user = await project.user(id, { role: id });
    await eventually(async () => expect(await toolPaths(user)).toHaveLength(2));
  }
  const gate = Promise.withResolvers<void>();
  mcp.setTools(named('read'));
  mcp.intercept = () => gate.promise;
  await project.stack.sql('UPDATE listings SET due_at = now() WHERE org_id = $1', [project.orgId]);

  // Another attribute makes the runtime ask for the user's access again.
  const a = await project.user('a', { role: 'a', visit: 2 });
  expect(await toolPaths(a)).toHaveLength(2);
  gate.resolve();
  await eventually(async () => expect(await toolPaths(a)).toEqual(['/mcp/crm/read']));
  expect((await catalog.states()).old).toBe('active');

  const b = await project.user('b', { role: 'b', visit: 2 });
  await eventually(async () => expect(await toolPaths(b)).toEqual(['/mcp/crm/read']));
  expect((await catalog.states()).old).toBe('missing');
});

describe('a listing that is under way is made again', () => {
  /** Lists once for the user, then holds back the listing that their next visit starts. */
  async function holdListing(mcp, project, attributes = {}) {
    let [visits, arrived] = [0, false];
    const visit = async () =>
      toolPaths(await project.user('ann', { ...attributes, visit: ++visits }));
    await eventually(async () => expect(await visit()).toHaveLength(1));
    const gate = Promise.withResolvers<void>();
    const { intercept } = mcp;
    mcp.intercept = (_request, _response, message) => {
      if (message?.method !== 'tools/list') return;
      mcp.intercept = intercept;
      arrived = true;
      return gate.promise;
    };
    await project.stack.sql('UPDATE listings SET due_at = now() WHERE org_id = $1', [
      project.orgId,
    ]);
    await eventually(async () => {
      await visit();
      expect(arrived).toBe(true);
    });
    return gate.resolve;
  }

  test('when the headers change', async () => {
    const settings = (team) => `${byRole}  X-Team: ${team}\nconnect_timeout: 50s`;
    const tools = (headers) => named(headers['x-team'] ?? 'none');
    const { mcp, project, catalog } = await serve({ tools }, settings('"{{ .user.role }}-red"'));
    const release = await holdListing(mcp, project, { role: 'a' });
    await project.deploy(connectorFile(mcp.url, settings('"{{ .user.role }}-blue"')));
    release();
    await eventually(async () => expect((await catalog.states())['a-blue']).toBe('active'));
  });

  test('when the user switches account', async () => {
    const provider = closeAfterTest(await startMockProvider());
    const accountOf = ({ authorization }) =>
      provider.accessTokens.get(authorization.slice(7)).account;
    provider.mcp.setTools((headers) => named(accountOf(headers)));
    const project = await createProject({
      ...embedding,
      ...connectorFile(provider.url, 'auth: oauth\nconnect_timeout: 50s'),
    });
    const ann = await project.user('ann');
    await connect(ann, 'crm', (url) => provider.consent(url, 'home'));
    const release = await holdListing(provider.mcp, project);
    // The old token stays good, so that the old listing succeeds.
    provider.quirks['/revoke'] = () => ({});
    await connect(ann, 'crm', (url) => provider.consent(url, 'work'));
    release();
    await eventually(async () =>
      expect(await catalogOf(project).states()).toEqual({ home: 'missing', work: 'active' }),
    );
  });
});

test('a server that fixes the identity when a session starts never serves one user as another', async () => {
  const owners = new Map();
  const whoami = (_input, { headers }) => {
    const session = headers['mcp-session-id'];
    if (!owners.has(session)) owners.set(session, headers['x-role']);
    return owners.get(session);
  };
  const { project, mcp } = await serve(
    { era: 'legacy', tools: [{ name: 'whoami', handler: whoami }] },
    byRole,
  );
  const otherTenant = await createProject(connectorFile(mcp.url, byRole));
  const roles = ['one', 'two', 'three'];
  const users = [
    await project.user('a', { role: roles[0] }),
    await project.user('b', { role: roles[1] }),
    await otherTenant.user('a', { role: roles[2] }),
  ];
  await Promise.all(
    users.map((user) => eventually(async () => expect(await toolPaths(user)).toHaveLength(1))),
  );

  const replies = await Promise.all(
    [...users, ...users].map((user) => user.invoke('/mcp/crm/whoami')),
  );
  expect(replies.map(({ body }) => body.content[0].text)).toEqual([...roles, ...roles]);
  expect(owners.size).toBe(3);
});

test('a per-user OAuth connector is listed on connect, and only for who has connected', async () => {
  const provider = closeAfterTest(await startMockProvider());
  const project = await createProject({
    ...embedding,
    ...connectorFile(provider.url, 'auth: oauth\nlive_updates: true'),
  });
  const catalog = catalogOf(project);
  const [ann, ben] = [await project.user('ann'), await project.user('ben')];
  expect((await catalog.read()).status).toMatchObject({
    state: 'awaiting_user',
    listener: 'unsupported',
    warnings: [expect.stringContaining('live_updates')],
  });

  await connect(ann, 'crm', (url) => provider.consent(url, 'ann'));
  await eventually(async () => expect(await toolPaths(ann)).toContain('/mcp/crm/whoami'));
  expect(await toolPaths(ben)).toEqual([]);
  expect((await ben.tools()).servers[0].status).toBe('not_connected');
  // The admin has no grant, and does not borrow Ann's.
  expect((await catalog.probe()).diagnosis.code).toBe('auth_expired');
  await catalog.refresh();
  expect((await catalog.read()).status).toMatchObject({ state: 'connected', diagnosis: null });

  await ann.request('DELETE', '/v1/connections/crm');
  await eventually(async () => expect(await toolPaths(ann)).toEqual([]));
});

test('a user who lacks an attribute that a header reads does not make the connector fail', async () => {
  const { project, catalog } = await serve({ tools: named('read') }, byRole);
  const boss = await project.user('bo', { role: 'boss' });
  await eventually(async () => expect(await toolPaths(boss)).toHaveLength(1));
  const lacking = await project.user('cy');
  await eventually(async () =>
    expect((await lacking.tools()).servers[0].status).toBe('unavailable'),
  );
  expect((await catalog.read()).status).toMatchObject({ state: 'connected', diagnosis: null });
});

describe('with per-user OAuth', () => {
  async function setUp() {
    const provider = closeAfterTest(await startMockProvider());
    provider.mcp.setTools(named('read', 'old'));
    const files = (more = '') => ({
      ...embedding,
      ...connectorFile(provider.url, `auth: oauth\n${more}`),
    });
    const project = await createProject(files());
    return {
      provider,
      files,
      project,
      catalog: catalogOf(project),
      ann: await project.user('ann'),
    };
  }

  test("a refresh renews an idle user's listing, so that a dropped tool can be pruned", async () => {
    const { provider, catalog, ann } = await setUp();
    expect((await catalog.mutate('refreshTools')).errors).toMatchObject([
      { message: expect.stringContaining('nobody to ask') },
    ]);
    await connect(ann, 'crm', (url) => provider.consent(url, 'ann'));
    await eventually(async () => expect(await toolPaths(ann)).toHaveLength(2));
    provider.mcp.setTools(named('read'));
    expect(await catalog.mutate('refreshTools', {}, 'staleListings')).toEqual({
      errors: [],
      staleListings: 0,
    });
    expect(await catalog.mutate('pruneTools', {}, 'pruned')).toEqual({
      errors: [],
      pruned: ['old'],
    });
  });

  test('enabling lists the tools for someone who is connected and has no listing', async () => {
    const { provider, files, project, catalog, ann } = await setUp();
    await connect(ann, 'crm', (url) => provider.consent(url, 'ann'));
    await eventually(async () => expect(await toolPaths(ann)).toHaveLength(2));
    await project.deploy(files('enabled: false'));
    await project.stack.sql('DELETE FROM listings WHERE org_id = $1', [project.orgId]);
    await project.deploy(files());
    await eventually(async () => expect((await catalog.read()).status.state).toBe('connected'));
  });
});
