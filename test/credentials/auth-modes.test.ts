import { generateKeyPairSync } from 'node:crypto';
import { jwtVerify } from 'jose';
import { modelFile } from '../browser/chat-steps.ts';
import { TestChat } from '../chat/chat-client.ts';
import { createProject, eventually, succeeded } from '../harness/index.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import { calls, startModel } from '../servers/model.ts';
import { connect, Popup } from './connect.ts';
import {
  as,
  askLease,
  connected,
  dump,
  during,
  files,
  grantOf,
  mutate,
  reportRefusal,
  setUp,
  whoami,
} from './fixture.ts';
import { oauthError, startMockProvider } from './mock-provider.ts';

const write = async (user) => (await user.invoke('/mcp/app/write')).body;
const written = (user) =>
  eventually(async () => expect((await write(user)).content[0].text).toBe('written'));

describe('fixed credentials', () => {
  async function serve(keys, variables = {}) {
    const server = await during(startMcpServer({ tools: [{ name: 'whoami' }] }));
    const project = await createProject(files(server.url, keys), { variables });
    const headersOf = async (attributes = {}) => {
      await whoami(await project.user('ann', attributes));
      return server.executions.at(-1).headers;
    };
    return { server, project, headersOf };
  }

  test.each([
    ['token: pasted-7f3a', { authorization: 'Bearer pasted-7f3a' }],
    ['token: Token pasted-7f3a', { authorization: 'Token pasted-7f3a' }],
    ['token: pasted-7f3a\ntoken_header: X-Api-Key', { 'x-api-key': 'pasted-7f3a' }],
  ])('%j is sent, and cannot be read back', async (keys, expected) => {
    const { project, headersOf } = await serve(`auth: token\n${keys}`);
    expect(await headersOf()).toMatchObject(expected);
    const { connector } = await project.graphql(
      'query ($project: String!) { connector(project: $project, slug: "app") { tokenSet source } }',
    );
    expect(connector.tokenSet).toBe(true);
    expect((connector.source + (await dump(project.stack))).includes('pasted-7f3a')).toBe(false);
  });

  test('a refused token is a diagnosis, unless it has been replaced since', async () => {
    const { server, project } = await serve('auth: token\ntoken: "{{ .env.TOKEN }}"', {
      TOKEN: 'old',
    });
    const ann = await project.user('ann');
    const refused = { fingerprint: (await askLease(ann)).lease.fingerprint, status: 401 };
    expect((await askLease(ann, refused)).error).toMatchObject({ code: 'auth_expired' });
    await project.deploy(files(server.url, 'auth: token\ntoken: "{{ .env.TOKEN }}"'), {
      TOKEN: 'new',
    });
    expect((await askLease(ann, refused)).lease.headers.authorization).toBe('Bearer new');
  });

  test("headers read the project's variables and the user, once and as text", async () => {
    const keys = 'headers:\n  X-Key: "{{ .env.KEY }}"\n  X-Name: "{{ .user.name }}"';
    const { project, headersOf } = await serve(keys, { KEY: 'k1' });
    expect(await headersOf({ name: '{{ .env.KEY }}' })).toMatchObject({
      'x-key': 'k1',
      'x-name': '{{ .env.KEY }}',
    });
    const sent = (await headersOf({ name: 'Zoë 李' }))['x-name'];
    expect(Buffer.from(sent, 'latin1').toString()).toBe('Zoë 李');

    const mallory = await project.user('mallory', { name: 'x\r\nX-Admin: true' });
    expect((await askLease(mallory)).error.message).toMatch(/X-Name.*line break/i);
    expect((await askLease(await project.anonymous())).error.code).toBe('not_found');
  });

  test("the servers' own environment is out of reach", async () => {
    const { server, project } = await serve('headers:\n  X-Key: "{{ .env.GANGWAY_MASTER_KEY }}"');
    expect((await askLease(await project.user('ann'))).error.message).toContain(
      'GANGWAY_MASTER_KEY',
    );
    expect(server.requests).toEqual([]);
  });
});

describe('more access', () => {
  const guarded = (mock) => (mock.scopeOfTool.write = 'write');
  const reading = 'auth: oauth\noauth_scopes: [read]';

  test('is asked for beside what the grant has, which goes on working meanwhile', async () => {
    const { mock, ann } = await connected(guarded, reading);
    await whoami(ann);
    expect((await write(ann)).error.code).toBe('authorization_required');
    expect([await whoami(ann), mock.refreshes()]).toEqual(['ann', []]);
    await connect(ann, 'app', as(mock, 'ann'));
    expect((await grantOf(ann)).scopes).toEqual(['read', 'write']);
    await written(ann);
  });

  test('pauses a chat on a card, and the call runs once after consent', async () => {
    const mock = await during(startMockProvider());
    const model = await during(startModel(calls('write', {})));
    guarded(mock);
    const project = await createProject({
      ...files(mock.url, reading),
      'models/default.yaml': modelFile(model.url),
    });
    const ann = await project.user('ann');
    await connect(ann, 'app', as(mock, 'ann'));
    await whoami(ann);

    const chat = new TestChat(ann);
    await chat.say('Write it.');
    expect(chat.reply.data('connect')).toMatchObject([
      { reason: 'more_access', scopes: ['write'], state: 'pending' },
    ]);
    await connect(ann, 'app', as(mock, 'ann'));
    await chat.resume();
    expect(chat.reply.calls).toMatchObject([{ state: 'output-available' }]);
    expect(mock.mcp.executions.filter(({ name }) => name === 'write')).toHaveLength(1);
  });

  const report = async (user, challenge) =>
    askLease(user, {
      fingerprint: (await askLease(user)).lease.fingerprint,
      status: 403,
      challenge,
    });
  const insufficient = 'Bearer error="insufficient_scope", scope="write"';

  test('is asked for once, however often the server wants it', async () => {
    const { mock, ann } = await connected(undefined, reading);
    expect(await report(ann, insufficient)).toEqual({
      authorizationRequired: { reason: 'more_access', scopes: ['write'] },
    });
    await connect(ann, 'app', as(mock, 'ann'));
    expect((await report(ann, insufficient)).error.message).toMatch(/still refuses/);
  });

  test("stays within the admin's limit, and a plain 403 asks for nothing", async () => {
    const { ann } = await connected(undefined, `${reading}\noauth_max_scopes: [read]`);
    expect((await report(ann, insufficient)).error.message).toMatch(/oauth_max_scopes/);
    expect((await report(ann)).error.code).toBe('forbidden');
    expect((await grantOf(ann)).state).toBe('connected');
  });

  test('that the provider does not know spoils no later consent', async () => {
    const { mock, ann } = await connected(undefined, reading);
    await report(ann, insufficient);
    const refusing = async (url) => `${await mock.consent(url)}&error=invalid_scope`;
    await expect(connect(ann, 'app', refusing)).rejects.toThrow(/invalid_scope/);
    await connect(ann, 'app', as(mock, 'ann'));
    expect((await grantOf(ann)).scopes).toEqual(['read']);
  });
});

test('oauth_shared: an admin discovers and connects while it is disabled, and everyone acts as that account', async () => {
  const mock = await during(startMockProvider());
  const { project, ann } = await setUp(mock, 'auth: oauth_shared\nenabled: false');
  const admin = await project.member('boss@example.com', { orgAdmin: true });
  const sharedGrant = async () =>
    (
      await project.graphql(`query ($project: String!) { connector(project: $project, slug: "app") {
        sharedGrant { state account connectedBy connectedByRemovedUser } } }`)
    ).connector.sharedGrant;

  const { client } = await mutate(project, 'discoverOAuth', 'client { issuer source }');
  expect([client, await sharedGrant()]).toEqual([{ issuer: mock.issuer, source: 'dynamic' }, null]);
  const { ticket } = await mutate(
    project,
    'createConsentTicket',
    'ticket { ticket consentId popupUrl }',
    admin.headers,
  );
  await new Popup(ticket, { cookie: admin.cookie }).complete(as(mock, 'robot'));
  expect(await sharedGrant()).toEqual({
    state: 'connected',
    account: 'robot',
    connectedBy: 'boss@example.com',
    connectedByRemovedUser: false,
  });

  await project.deploy(files(mock.url, 'auth: oauth_shared'));
  expect([await whoami(ann), await whoami(await project.anonymous())]).toEqual(['robot', 'robot']);
  expect((await ann.request('POST', '/v1/connections/app')).status).toBe(400);
  expect(succeeded(await ann.request('DELETE', '/v1/connections/app')).revocation).toBe('no_grant');

  await project.stack.sql('DELETE FROM users WHERE id = $1', [admin.id]);
  expect(await sharedGrant()).toMatchObject({ state: 'connected', connectedByRemovedUser: true });
  expect((await mutate(project, 'disconnect', 'revocation')).revocation).toBe('revoked');
  expect((await askLease(ann)).error).toEqual({
    code: 'auth_expired',
    message: expect.stringContaining('An admin must connect'),
  });
});

describe('client_credentials', () => {
  const machine = 'auth: client_credentials\noauth_client_id: machine\noauth_scopes: [read]';
  const withSecret = `${machine}\noauth_client_secret: "{{ .env.SECRET }}"`;

  test('shares one token, renews it on a 401, and widens it on a 403', async () => {
    const mock = await during(startMockProvider());
    mock.scopeOfTool.write = 'write';
    const { project, ann } = await setUp(mock, withSecret, { variables: { SECRET: 's' } });
    const users = [ann, await project.user('ben'), await project.anonymous()];
    expect(await Promise.all(users.map(whoami))).toEqual(['machine', 'machine', 'machine']);
    expect(await reportRefusal(ann)).toHaveProperty('lease');
    await written(ann);
    expect(mock.sentTo('/token').map(({ params }) => params.scope)).toEqual([
      'read',
      'read',
      'read write',
    ]);
  });

  test('keeps working without a scope that the server wants and the provider refuses', async () => {
    const mock = await during(startMockProvider());
    let allowed = ['read', 'write'];
    mock.quirks['/token'] = ({ params }, usual) =>
      params.scope.split(' ').every((scope) => allowed.includes(scope))
        ? usual()
        : oauthError('invalid_scope');
    const { ann } = await setUp(mock, withSecret, { variables: { SECRET: 's' } });
    const scopeOf = ({ lease }) =>
      mock.accessTokens.get(lease?.headers.authorization.slice(7))?.scope;
    const wanting = async (scope) =>
      askLease(ann, {
        fingerprint: (await askLease(ann)).lease.fingerprint,
        status: 403,
        challenge: `Bearer error="insufficient_scope", scope="${scope}"`,
      });

    expect(scopeOf(await wanting('write'))).toBe('read write');
    await wanting('erase');
    expect(scopeOf(await askLease(ann))).toBe('read write');
    expect((await wanting('erase')).error.message).toMatch(/still refuses/);
    allowed = ['read'];
    expect(scopeOf(await reportRefusal(ann))).toBe('read');
  });

  test('stops asking for a scope that oauth_max_scopes no longer allows', async () => {
    const mock = await during(startMockProvider());
    mock.scopeOfTool.write = 'write';
    const { project, ann } = await setUp(mock, withSecret, { variables: { SECRET: 's' } });
    await written(ann);
    await project.deploy(files(mock.url, `${withSecret}\noauth_max_scopes: [read]`));
    await reportRefusal(ann);
    expect(mock.sentTo('/token').at(-1).params.scope).toBe('read');
  });

  test('with a wrong secret is a diagnosis, and works once the secret is mended', async () => {
    const mock = await during(startMockProvider());
    mock.quirks['/token'] = ({ headers }, usual) =>
      headers.authorization === `Basic ${btoa('machine:right')}`
        ? usual()
        : oauthError('invalid_client', 401);
    const { project, ann } = await setUp(mock, withSecret, { variables: { SECRET: 'wrong' } });
    expect((await askLease(ann)).error).toEqual({
      code: 'auth_expired',
      message: expect.stringMatching(/invalid_client.*client credentials/),
    });
    await project.deploy(files(mock.url, withSecret), { SECRET: 'right' });
    expect(await askLease(ann)).toHaveProperty('lease');
  });

  test('does not hold the refusal of an old secret against the new one', async () => {
    const mock = await during(startMockProvider());
    const mended = Promise.withResolvers();
    mock.quirks['/token'] = async ({ headers }, usual) => {
      if (headers.authorization === `Basic ${btoa('machine:right')}`) return usual();
      await mended.promise;
      return oauthError('invalid_client', 401);
    };
    const { project, ann } = await setUp(mock, withSecret, { variables: { SECRET: 'wrong' } });
    const early = askLease(ann);
    await eventually(() => expect(mock.sentTo('/token')).not.toEqual([]));
    await project.deploy(files(mock.url, withSecret), { SECRET: 'right' });
    mended.resolve();
    expect(await askLease(ann)).toHaveProperty('lease');
    expect(await early).toHaveProperty('lease');
  });

  test('signs an assertion with a private key', async () => {
    const mock = await during(startMockProvider());
    const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
    const variables = { KEY: privateKey.export({ type: 'pkcs8', format: 'pem' }) };
    const { ann } = await setUp(mock, `${machine}\noauth_private_key: "{{ .env.KEY }}"`, {
      variables,
    });
    expect(await whoami(ann)).toBe('machine');
    const { payload } = await jwtVerify(
      mock.sentTo('/token')[0].params.client_assertion,
      publicKey,
    );
    expect(payload.sub).toBe('machine');
  });
});
