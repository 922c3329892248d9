import { useMockProvider } from '../../../../test/credentials/protocol-fixture.ts';
import { ask } from './reply.ts';

const fixture = useMockProvider();
const { discover, http } = fixture;
const root = '/.well-known/oauth-protected-resource';
const wellKnown = '/.well-known/oauth-authorization-server';
let mock;
beforeEach(() => (mock = fixture.mock));

describe('resource metadata', () => {
  test('is read from the URL in the challenge before any well-known one', async () => {
    mock.challenge = `Basic realm="x", Bearer resource_metadata="${mock.origin}/meta?v=2"`;
    mock.serverDocuments['/meta?v=2'] = { ...mock.resourceMetadata, scopes_supported: ['named'] };
    expect((await discover()).scopes).toEqual(['named']);
  });

  test('is found at the root alone', async () => {
    mock.serverDocuments = { [root]: { ...mock.resourceMetadata, resource: mock.origin } };
    expect(await discover()).toMatchObject({ issuer: mock.issuer, resource: mock.origin });
  });

  test('under the path wins over a root document about another API', async () => {
    mock.serverDocuments[root] = { resource: `${mock.origin}/api`, authorization_servers: [] };
    expect((await discover()).resource).toBe(mock.url);
  });

  test('about another resource is refused, unless the connector names that resource', async () => {
    const resource = (mock.resourceMetadata.resource = `${mock.origin}/api`);
    await expect(discover()).rejects.toThrow(`oauth_resource: "${resource}"`);
    expect(mock.requests).toEqual([]);
    expect((await discover({ resource })).issuer).toBe(mock.issuer);
  });

  test('is found for a server that lists without a token, and no tool is called', async () => {
    mock.listsAnonymously = true;
    expect((await discover()).issuer).toBe(mock.issuer);
    expect(mock.mcp.requests.map(({ rpc }) => rpc)).not.toContain('tools/call');
  });

  test('may be absent, when the server is its own authorization server', async () => {
    mock.serverDocuments = { [wellKnown]: { ...mock.metadata, issuer: mock.origin } };
    expect(await discover()).toMatchObject({ issuer: mock.origin, resource: mock.url });
  });

  test('that is down is not taken for absent', async () => {
    const decoy = { ...mock.metadata, issuer: mock.origin };
    mock.serverDocuments = { [`${root}/mcp`]: 503, [wellKnown]: decoy };
    await expect(discover()).rejects.toMatchObject({ code: 'unreachable' });
  });
});

test.each([
  `${wellKnown}/realms/x`,
  '/.well-known/openid-configuration/realms/x',
  '/realms/x/.well-known/openid-configuration',
])('an issuer with a path is found at %s, past a decoy at the root', async (path) => {
  const issuer = `${mock.issuer}/realms/x`;
  mock.resourceMetadata.authorization_servers = [issuer];
  mock.documents[path] = { ...mock.metadata, issuer, token_endpoint: `${issuer}/token` };
  expect((await discover()).tokenEndpoint).toBe(`${issuer}/token`);
});

describe('an issuer that differs from the advertised one', () => {
  test('by a trailing slash is accepted, as the metadata spells it', async () => {
    mock.resourceMetadata.authorization_servers = [`${mock.issuer}/`];
    expect((await discover()).issuer).toBe(mock.issuer);
  });

  test.each(['path', 'origin'])('by %s needs the line that the diagnosis gives', async (kind) => {
    const issuer = (mock.metadata.issuer = kind === 'path' ? `${mock.issuer}/v2` : mock.origin);
    await expect(discover()).rejects.toThrow(`oauth_issuer: "${issuer}"`);
    expect((await discover({ issuer })).issuer).toBe(issuer);
  });

  test("cannot put its own token endpoint under a configured issuer's name", async () => {
    mock.resourceMetadata.authorization_servers = [mock.origin];
    mock.serverDocuments[wellKnown] = { ...mock.metadata, token_endpoint: `${mock.origin}/token` };
    expect((await discover({ issuer: mock.issuer })).tokenEndpoint).toBe(`${mock.issuer}/token`);
  });
});

describe('the diagnosis', () => {
  test('lists every URL tried, and manual endpoints are the way out', async () => {
    mock.serverDocuments = {};
    const { message } = await discover().catch((error) => error);
    expect(message).toMatch(/publishes no OAuth metadata.*oauth_token_endpoint/);
    for (const tried of [
      '/mcp (401)',
      `${root}/mcp (404)`,
      `${root} (404)`,
      `${wellKnown} (404)`,
    ]) {
      expect(message).toContain(mock.origin + tried);
    }
    const manual = { authorizationEndpoint: `${mock.issuer}/a`, tokenEndpoint: `${mock.issuer}/t` };
    expect(await discover(manual)).toMatchObject(manual);
  });

  test('tells a firewall from a server with no OAuth', async () => {
    const blocked = () => ({ status: 403, body: '<html>Denied</html>' });
    mock.quirks = { [wellKnown]: blocked, '/.well-known/openid-configuration': blocked };
    await expect(discover()).rejects.toThrow(/blocked/);
  });

  test('names a host that never answers', async () => {
    mock.quirks['/stall'] = () => new Promise(() => {});
    const asked = ask(http, `${mock.issuer}/stall`, { signal: AbortSignal.timeout(50) });
    await expect(asked).rejects.toThrow(`${new URL(mock.issuer).host} did not answer in time`);
  });
});

test.each([
  ['a web page', { body: '<html>Welcome</html>' }],
  ['a redirect to another site', { status: 302, headers: { location: 'http://www.localhost/' } }],
])('%s at a well-known URL is passed over', async (_name, answer) => {
  mock.quirks[wellKnown] = () => answer;
  mock.documents['/.well-known/openid-configuration'] = mock.metadata;
  expect((await discover()).issuer).toBe(mock.issuer);
});

test("the connector's headers go to its own origin alone", async () => {
  const { intercept } = mock.mcp;
  const sent = [];
  mock.mcp.intercept = (request, ...rest) => {
    sent.push(request.headers['x-gate']);
    return intercept(request, ...rest);
  };
  await discover({}, { 'x-gate': 'key' });
  expect(sent).toEqual(['key', 'key']);
  expect(mock.requests.map(({ headers }) => headers['x-gate'])).toEqual([undefined]);
});

describe('a URL that the policy forbids', () => {
  const elsewhere = () => mock.issuer.replace('127.0.0.1', 'other.localhost');

  test.each([
    ['the challenge', () => (mock.challenge = `Bearer resource_metadata="${elsewhere()}/m"`)],
    ['the issuer', () => (mock.resourceMetadata.authorization_servers = [elsewhere()])],
    ['the token endpoint', () => (mock.metadata.token_endpoint = `${elsewhere()}/token`)],
    ['the authorization endpoint', () => (mock.metadata.authorization_endpoint = elsewhere())],
  ])('in %s is never dialled', async (_name, point) => {
    point();
    await expect(discover()).rejects.toThrow(
      'other.localhost is not in [mcp_client] allowed_hosts',
    );
    expect(mock.requests.filter(({ headers }) => headers.host.startsWith('other'))).toEqual([]);
  });

  test('is never handed to a browser', async () => {
    mock.metadata.authorization_endpoint = 'javascript:alert(1)';
    await expect(discover()).rejects.toThrow(/javascript: URL cannot be used/);
  });
});
