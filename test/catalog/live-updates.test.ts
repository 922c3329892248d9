import { Popup } from '../credentials/connect.ts';
import { startMockProvider } from '../credentials/mock-provider.ts';
import { createProject, eventually } from '../harness/index.ts';
import { catalogOf, connectorFile, named, serve, toolPaths } from './catalog-api.ts';
import { closeAfterTest } from './close-after-test.ts';
import { event, eventStream } from './stray-server.ts';

const live = 'live_updates: true';
const opensStream = (request, message) =>
  request.method === 'GET' || message?.method === 'subscriptions/listen';

describe.each(['modern', 'legacy'] as const)('a listener on a %s server', (era) => {
  test('makes a new tool usable, and stops when the connector is disabled', async () => {
    const { mcp, project, ann, catalog, listings } = await serve({ era, tools: named('a') }, live);
    // One listing is for the save, and one for the opening of the stream.
    await eventually(() => expect([mcp.listeners(), listings()]).toEqual([1, 2]));
    expect((await catalog.read()).status.listener).toBe('listening');

    mcp.setTools(named('a', 'b'));
    await eventually(async () => expect(await toolPaths(ann)).toContain('/mcp/crm/b'));
    expect((await ann.invoke('/mcp/crm/b')).status).toBe(200);

    await project.deploy(connectorFile(mcp.url, `${live}\nenabled: false`));
    await eventually(() => expect(mcp.listeners()).toBe(0));
  });

  test('reconnects after a cut, and lists what it missed', async () => {
    const streams = [];
    const intercept = (request, response, message) =>
      void (opensStream(request, message) && streams.push(response));
    const { mcp, ann, listings } = await serve({ era, tools: named('a'), intercept }, live);
    await eventually(() => expect(listings()).toBe(2));

    mcp.setTools(named('a', 'b'), { notify: false });
    streams[0].destroy();
    await eventually(async () => expect(await toolPaths(ann)).toContain('/mcp/crm/b'));
    expect(streams).toHaveLength(2);
  });
});

test.each([
  ['legacy', 'answers GET with 405', (response) => response.writeHead(405).end()],
  ['legacy', 'answers GET with a page', (response) => response.writeHead(200).end('Hello')],
  [
    'modern',
    'acknowledges no tool notifications',
    (response) =>
      response.writeHead(200, eventStream).write(
        event({
          method: 'notifications/subscriptions/acknowledged',
          params: { notifications: {} },
        }),
      ),
  ],
] as const)('a listener stands down when a %s server %s', async (era, _how, decline) => {
  let asked = 0;
  const intercept = (request, response, message) =>
    opensStream(request, message) && !!(++asked && (decline(response), 1));
  const { project, catalog } = await serve({ era, tools: named('a'), intercept }, live);

  await eventually(async () =>
    expect((await catalog.read()).status).toMatchObject({
      state: 'connected',
      listener: 'unsupported',
      warnings: [expect.stringContaining('interval')],
    }),
  );
  expect(asked).toBe(1);
  const lines = () => project.stack.controlPlane.logs().split('\n');
  await eventually(() =>
    expect(
      lines().find((line) => line.includes(project.id) && line.includes('stood down')),
    ).toBeDefined(),
  );
});

test('a listener closes its stream when the token changes, and opens one with the new token', async () => {
  const open = new Set<string>();
  const intercept = (request, response, message) => {
    if (!opensStream(request, message)) return;
    open.add(request.headers.authorization);
    response.on('close', () => open.delete(request.headers.authorization));
  };
  const using = (token: string) => `${live}\nauth: token\ntoken: ${token}`;
  const { mcp, project } = await serve({ tools: named('a'), intercept }, using('first'));
  await eventually(() => expect([...open]).toEqual(['Bearer first']));
  await project.deploy(connectorFile(mcp.url, using('second')));
  await eventually(() => expect([...open]).toEqual(['Bearer second']));
});

describe('with a shared account, a listener', () => {
  async function shared(settings = '') {
    const provider = closeAfterTest(await startMockProvider());
    const project = await createProject(
      connectorFile(provider.url, `auth: oauth_shared\n${settings}`),
    );
    const admin = await project.member('boss@example.com', { orgAdmin: true });
    const connect = async () => {
      const { createConsentTicket: made } = await project.graphql(
        `mutation ($project: String!) {
          createConsentTicket(project: $project, connector: "crm") { ticket { ticket consentId popupUrl } }
        }`,
        {},
        admin.headers,
      );
      const popup = new Popup(made.ticket, { cookie: admin.cookie });
      await popup.complete((url) => provider.consent(url, 'robot'));
      await eventually(() => expect(provider.mcp.listeners()).toBe(1));
    };
    return { provider, project, connect, catalog: catalogOf(project) };
  }

  test('closes its stream on a disconnect, until the next consent', async () => {
    const { provider, catalog, connect } = await shared(live);
    await connect();

    await catalog.mutate('disconnect');
    await eventually(() => expect(provider.mcp.listeners()).toBe(0));
    expect((await catalog.read()).status.diagnosis.code).toBe('auth_expired');
    await connect();
  });

  test('starts though it was asked for while the consent was ending', async () => {
    const { provider, project, catalog, connect } = await shared();
    provider.quirks['/token'] = async (_seen, usual) => {
      await project.deploy(connectorFile(provider.url, `auth: oauth_shared\n${live}`));
      return usual();
    };
    await connect();
    expect((await catalog.read()).status.listener).toBe('listening');
  });
});

test('notifications on the reply of a call schedule one discovery, with no listener', async () => {
  const { mcp, ann, listings } = await serve({ tools: named('a') });
  await eventually(async () => expect(await toolPaths(ann)).toHaveLength(1));
  mcp.setTools(named('a', 'b'), { notify: false });
  mcp.intercept = (_request, response, message) => {
    if (message?.method !== 'tools/call') return false;
    const notices = event({ method: 'notifications/tools/list_changed' }).repeat(50);
    return !!response
      .writeHead(200, eventStream)
      .end(notices + event({ id: message.id, result: { content: [] } }) + notices);
  };

  expect((await ann.invoke('/mcp/crm/a')).status).toBe(200);

  await eventually(async () => expect(await toolPaths(ann)).toHaveLength(2));
  expect([listings(), mcp.listeners()]).toEqual([2, 0]);
});
