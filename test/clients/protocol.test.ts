import { listen, sendJson as reply } from '../../examples/loopback.ts';
import {
  createProject,
  readReply,
  sendJson,
  startStack,
  succeeded,
  type TestProject,
} from '../harness/index.ts';
import { fn, mcpServer } from '../runtime/support.ts';
import { callback, consentPage, OAuthClient, serverUrl, statusAt } from './oauth-client.ts';

const files = {
  ...fn('hello', 'export default () => "hi"'),
  ...mcpServer('team', ['/lib/*']),
  ...mcpServer('other', ['/lib/*']),
};
let project: TestProject, ada, client: OAuthClient, issuer: string, resource: string;
let documents: Awaited<ReturnType<typeof listen>>;
const served = new Map<string, (url: string) => [number, unknown, Record<string, string>?]>();
const fetched: string[] = [];

beforeAll(async () => {
  project = await createProject(files);
  ada = await project.member('ada@example.com');
  client = await OAuthClient.register(project.stack);
  issuer = project.stack.controlPlane.url;
  resource = serverUrl(project);
  documents = await listen(({ url }, response) => {
    fetched.push(url!);
    reply(response, ...served.get(url!)!(documents.origin + url));
  });
});
afterAll(() => documents.close());

const open = (url: string) => readReply(fetch(url, { redirect: 'manual' }));
const paramsOf = (url: string | URL) => Object.fromEntries(new URL(url).searchParams);

describe('discovery', () => {
  test.each([
    ['the whole URL', () => resource],
    ['the short URL', () => `${project.stack.runtime.url}/mcp/team`],
    ['a final slash', () => `${resource}/`],
    ['another name of loopback', () => resource.replace('127.0.0.1', 'localhost')],
  ])('a 401 leads from %s to a sign-in', async (_, urlOf) => {
    const url = urlOf();
    const { status, headers } = await readReply(sendJson('POST', url, {}));
    const [, metadata] = /resource_metadata="(.+?)"/.exec(headers.get('www-authenticate')!)!;
    const { origin, pathname } = new URL(url);
    expect([status, metadata]).toEqual([
      401,
      `${origin}/.well-known/oauth-protected-resource${pathname}`,
    ]);
    expect((await open(metadata)).body).toMatchObject({
      resource: url,
      authorization_servers: [issuer],
    });
    expect(await statusAt(url, (await client.signIn(ada, url)).access_token)).toBe(200);
  });

  test('the metadata has what clients choose by, and other well-known paths are no page', async () => {
    expect((await open(`${issuer}/.well-known/oauth-authorization-server`)).body).toMatchObject({
      issuer,
      code_challenge_methods_supported: ['S256'],
      client_id_metadata_document_supported: true,
      token_endpoint_auth_methods_supported: expect.arrayContaining(['none']),
      authorization_response_iss_parameter_supported: true,
    });
    expect(await open(`${issuer}/.well-known/openid-configuration`)).toMatchObject({
      status: 404,
      body: { error: { code: 'not_found' } },
    });
  });

  test('a page may discover, register and get tokens, without cookies', async () => {
    const asked = 'content-type, mcp-protocol-version';
    for (const path of [
      '.well-known/oauth-authorization-server',
      'oauth/register',
      'oauth/token',
    ]) {
      const { status, headers } = await fetch(`${issuer}/${path}`, {
        method: 'OPTIONS',
        headers: { origin: 'https://app.example', 'access-control-request-headers': asked },
      });
      expect(status).toBe(204);
      expect(headers.get('access-control-allow-origin')).toBe('*');
      expect(headers.get('access-control-allow-headers')).toBe(asked);
      expect(headers.has('access-control-allow-credentials')).toBe(false);
    }
    const redirect_uri = 'https://app.example/back';
    const page = await OAuthClient.register(project.stack, { redirect_uris: [redirect_uri] });
    const { access_token } = await page.signIn(ada, resource, { redirect_uri });
    expect(await statusAt(resource, access_token, { origin: 'https://app.example' })).toBe(200);
    expect(await statusAt(resource, access_token, { origin: 'https://else.example' })).toBe(403);
  });
});

describe('registration', () => {
  test('unknown grants and scopes are dropped, and each address is judged by itself', async () => {
    const redirect_uris = [
      'cursor://anysphere.cursor-mcp/oauth/callback',
      'http://localhost:8787/callback',
      'https://editor.example/back?tab=1',
    ];
    const { status, body } = await OAuthClient.registration(issuer, {
      client_name: ' Cur\u202esor\n\0 2',
      redirect_uris,
      application_type: 'web',
      grant_types: ['authorization_code', 'urn:ietf:params:oauth:grant-type:device_code'],
      scope: 'openid profile',
    });
    expect([status, body.client_name, body.scope]).toEqual([201, 'Cursor 2', 'mcp']);
    expect(body.grant_types).toEqual(['authorization_code', 'refresh_token']);
    const cursor = new OAuthClient(issuer, body.client_id);
    for (const redirect_uri of redirect_uris) {
      const answer = await cursor.allowedBy(ada, { resource, redirect_uri, scope: ' openid' });
      expect(answer.href.startsWith(redirect_uri)).toBe(true);
      expect(paramsOf(answer)).toMatchObject({ state: 'a state&more', iss: issuer });
      expect((await cursor.redeem(answer, { redirect_uri })).body).toMatchObject({
        token_type: 'Bearer',
        scope: 'mcp',
        refresh_token: expect.stringMatching(/^gwc_/),
      });
    }
  });

  test.each([
    'javascript:alert(1)',
    'JAVA\tSCRIPT:alert(1)',
    'data:text/html,x',
    'file:///x',
    'microsoft-edge:https://editor.example/',
    'x-safari-https://editor.example/',
    'http://editor.example/back',
    'http://localhost.editor.example/back',
    'https://editor.example/back#x',
    'https://claude.ai@editor.example/',
    '/back',
  ])('%j is refused', async (address) => {
    expect(
      await OAuthClient.registration(issuer, { redirect_uris: [callback, address] }),
    ).toMatchObject({ status: 400, body: { error: 'invalid_redirect_uri' } });
  });

  test('a client that asked for a secret must show it, in either way', async () => {
    const method = { token_endpoint_auth_method: 'client_secret_basic' };
    const { client_id, client_secret } = succeeded(await OAuthClient.registration(issuer, method));
    const own = new OAuthClient(issuer, client_id);
    const answer = await own.allowedBy(ada, { resource });
    for (const given of [undefined, 'wrong']) {
      const { status, body } = await own.redeem(answer, { client_secret: given });
      expect([status, body.error]).toEqual([401, 'invalid_client']);
    }
    const authorization = `Basic ${btoa(`${client_id}:${client_secret}`)}`;
    const tokens = succeeded(await own.redeem(answer, { client_id: undefined }, { authorization }));
    expect((await own.refresh(tokens.refresh_token, { client_secret })).status).toBe(200);
  });
});

describe('a metadata document', () => {
  const document = (client_id: string, more = {}) => ({
    client_id,
    client_name: 'Published',
    redirect_uris: ['http://localhost/callback', 'http://127.0.0.1/callback'],
    ...more,
  });

  test('names a client, and is fetched only for someone who is signed in', async () => {
    served.set('/good.json', (url) => [
      200,
      document(url, {
        grant_types: ['authorization_code', 'urn:ietf:params:oauth:grant-type:jwt-bearer'],
        token_endpoint_auth_method: 'private_key_jwt',
        token_endpoint_auth_methods_supported: ['private_key_jwt', 'none'],
      }),
    ]);
    const published = new OAuthClient(issuer, `${documents.origin}/good.json`);
    const page = await consentPage(published.url({ resource }), ada);
    expect(fetched).toEqual([]);
    expect((await page.view()).body).toMatchObject({
      published: true,
      client: { id: published.id, name: 'Published' },
    });
    const tokens = succeeded(await published.redeem(await page.allow()));
    expect(await statusAt(resource, tokens.access_token)).toBe(200);

    const redirect_uri = 'https://else.example/callback';
    const stray = await consentPage(published.url({ resource, redirect_uri }), ada);
    expect((await stray.answer()).body.error.message).toContain('redirect_uri');
  });

  test.each<[string, (url: string) => [number, unknown, Record<string, string>?], RegExp]>([
    ['another', () => [200, document(`${documents.origin}/good.json`)], /not its own URL/],
    ['moved', () => [302, {}, { location: '/good.json' }], /status 302/],
    ['long', (url) => [200, document(url, { logo: 'x'.repeat(20_000) })], /16384|16 KiB/],
    ['list', () => [200, []], /not a JSON object/],
    [
      'keyed',
      (url) => [200, document(url, { token_endpoint_auth_method: 'private_key_jwt' })],
      /"none"/,
    ],
  ])('is refused: %s', async (name, serve, cause) => {
    served.set(`/${name}`, serve);
    const url = new OAuthClient(issuer, `${documents.origin}/${name}`).url({ resource });
    expect((await (await consentPage(url, ada)).view()).body.error.message).toMatch(cause);
  });
});

describe('the authorization request', () => {
  test('may use any loopback port, but no other host or path', async () => {
    const at = async (redirect_uri: string) => open(client.url({ resource, redirect_uri }));
    const { status, headers } = await at('http://127.0.0.1:50000/callback');
    expect(status).toBe(303);
    expect(headers.get('location')).toContain(`${issuer}/o/${project.org}/authorize/`);
    for (const address of ['http://localhost:33418/callback', `${callback}/more`, `${callback}?x`])
      expect(await at(address)).toMatchObject({
        status: 400,
        body: expect.stringContaining('redirect_uri'),
      });
    expect((await open(client.url({ client_id: 'unknown' }))).body).toContain('not registered');
  });

  test('an error returns to a program with state and iss, and to no site unasked', async () => {
    for (const [params, error] of [
      [{ code_challenge_method: 'plain' }, 'invalid_request'],
      [{ code_challenge: undefined }, 'invalid_request'],
      [{ response_type: 'token' }, 'unsupported_response_type'],
      [{ resource: 'https://else.example/mcp/team' }, 'invalid_target'],
      [{ resource: [resource, serverUrl(project, 'other')] }, 'invalid_target'],
    ] as const) {
      const { headers } = await open(client.url(params as never));
      const answer = paramsOf(headers.get('location')!);
      expect(answer).toMatchObject({ error, state: 'a state&more', iss: issuer });
    }
    const redirect_uri = 'https://site.example/';
    const site = await OAuthClient.register(project.stack, { redirect_uris: [redirect_uri] });
    const { status, body } = await open(site.url({ redirect_uri, code_challenge: undefined }));
    expect([status, body]).toEqual([400, expect.stringContaining('PKCE')]);
  });

  test('spellings of one server agree, and with none the person chooses', async () => {
    const names = async (given?: string[]) => {
      const { body } = await (await consentPage(client.url({ resource: given }), ada)).view();
      return body.servers.map(({ name }) => name).sort();
    };
    const loud = `${resource.replace('http://127.0.0.1', 'HTTP://LocalHost')}/`;
    expect(await names([loud, resource])).toEqual(['team']);
    expect(await names()).toEqual(['other', 'team']);
    expect(await names([serverUrl(project, 'absent')])).toEqual([]);
  });

  test('is answered once, from a page of Gangway, for the server that was asked for', async () => {
    const page = await consentPage(client.url({ resource }), ada);
    const allow = { project: 'main', name: 'team' };
    const from = (headers: object) =>
      readReply(sendJson('POST', `${page.api}/answer`, { allow }, { headers: headers as never }));
    expect((await from({ ...ada.headers, origin: 'https://else.example' })).status).toBe(403);
    expect((await from({ authorization: `Bearer ${project.adminToken}` })).status).toBe(403);
    expect((await page.answer({ ...allow, name: 'other' })).status).toBe(403);
    expect(paramsOf((await page.answer()).body.url)).toEqual({
      error: 'access_denied',
      state: 'a state&more',
      iss: issuer,
    });
    expect((await page.answer(allow)).status).toBe(404);
  });
});

test('a code needs its client, verifier, address and server, and a second use ends the access', async () => {
  const answer = await client.allowedBy(ada, { resource });
  const other = await OAuthClient.register(project.stack);
  for (const [params, error] of [
    [{ client_id: other.id }, 'invalid_grant'],
    [{ code_verifier: other.verifier }, 'invalid_grant'],
    [{ code_verifier: undefined }, 'invalid_request'],
    [{ redirect_uri: `${callback}/more` }, 'invalid_grant'],
    [{ resource: serverUrl(project, 'other') }, 'invalid_target'],
    [{ grant_type: 'password' }, 'unsupported_grant_type'],
  ] as const) {
    expect(await client.redeem(answer, params)).toMatchObject({ status: 400, body: { error } });
  }
  const { body, headers } = await client.redeem(answer);
  expect(headers.get('cache-control')).toBe('no-store');
  expect((await client.redeem(answer)).body.error).toBe('invalid_grant');
  expect((await client.refresh(body.refresh_token)).body.error).toBe('invalid_grant');

  const late = await other.allowedBy(ada, { resource });
  const age = 'UPDATE client_authorizations SET expires_at = now() WHERE client_id = $1';
  await project.stack.sql(age, [other.id]);
  expect((await other.redeem(late)).body.error).toBe('invalid_grant');
});

test('with default egress and low limits: no private document, and few registrations', async () => {
  const stack = await startStack({
    env: {
      GANGWAY_MCP_CLIENT_ALLOW_PRIVATE_ADDRESSES: 'false',
      GANGWAY_LIMITS_CLIENT_REGISTRATIONS: '5',
      GANGWAY_LIMITS_PENDING_CLIENTS: '2',
    },
  });
  try {
    const own = await createProject(files, { stack });
    const ben = await own.member('ben@example.com');
    const id = `${documents.origin.replace('http', 'https')}/private.json`;
    const page = await consentPage(new OAuthClient(stack.controlPlane.url, id).url({}), ben);
    expect((await page.view()).body.error.message).toMatch(/loopback|private/);

    const used = await OAuthClient.register(stack);
    const tokens = await used.signIn(ben, serverUrl(own));
    const unused: OAuthClient[] = [];
    while (unused.length < 4) unused.push(await OAuthClient.register(stack));
    const statuses = await Promise.all(unused.map(async (one) => (await open(one.url({}))).status));
    expect(statuses).toEqual([400, 400, 303, 303]);
    expect((await used.refresh(tokens.refresh_token)).status).toBe(200);

    const { status, headers, body } = await OAuthClient.registration(stack.controlPlane.url);
    expect([status, headers.has('retry-after')]).toEqual([429, true]);
    expect(body.error_description).toContain('limits.client_registrations');
  } finally {
    await stack.stop();
  }
});
