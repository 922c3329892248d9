import { createProject, eventually } from '../harness/index.ts';
import { connect, openPopup, Popup } from './connect.ts';
import {
  as,
  askLease,
  connected,
  during,
  files,
  mutate,
  reportRefusal,
  setUp,
  whoami,
} from './fixture.ts';
import { startMockProvider } from './mock-provider.ts';

const needs = (reason) => ({ authorizationRequired: { reason } });
const credentialsSeenBy = ({ requests, mcp }) =>
  [...requests, ...mcp.requests].filter(
    ({ headers, params = {} }) =>
      headers.authorization ?? params.client_secret ?? params.refresh_token,
  );
const client = 'auth: oauth\noauth_client_id: app\noauth_client_secret: "{{ .env.SECRET }}"';

test('a new URL ends grants and pending consents, and changing it back revives neither', async () => {
  const { mock, project, ann } = await connected();
  const elsewhere = await during(startMockProvider());
  const popup = await openPopup(await project.user('ben'), 'app');
  const callback = await popup.visit(as(mock, 'ben'));

  await project.deploy(files(elsewhere.url));
  expect(await askLease(ann)).toEqual(needs('needs_reconnect'));
  await project.deploy(files(mock.url));
  expect(await askLease(ann)).toEqual(needs('needs_reconnect'));
  await expect(popup.return(callback)).rejects.toThrow(/settings changed/);
  expect(credentialsSeenBy(elsewhere)).toEqual([]);
});

test('a server that names another provider gets no refresh there, and the next consent registers anew', async () => {
  const { mock, project, ann } = await connected();
  const elsewhere = await during(startMockProvider());
  mock.resourceMetadata.authorization_servers = [elsewhere.issuer];
  expect(await reportRefusal(ann)).toHaveProperty('lease');
  expect(elsewhere.requests).toEqual([]);

  await connect(await project.user('ben'), 'app', as(elsewhere, 'ben'));
  expect(elsewhere.sentTo('/register')).toHaveLength(1);
  expect(await askLease(ann)).toEqual(needs('needs_reconnect'));
  expect(elsewhere.refreshes()).toEqual([]);
});

test.each(['/mcp', '/named'])(
  'an outage of %s that leads discovery elsewhere ends no grant',
  async (down) => {
    const { mock, project, ann } = await connected((mock) => {
      mock.challenge = `Bearer resource_metadata="${mock.origin}/named"`;
      mock.serverDocuments = { '/named': mock.resourceMetadata };
    });
    const other = await during(startMockProvider());
    mock.serverDocuments['/.well-known/oauth-protected-resource'] = {
      resource: mock.origin,
      authorization_servers: [other.issuer],
    };
    const { intercept } = mock.mcp;
    mock.mcp.intercept = (request, response, message) =>
      request.url === down
        ? !!response.writeHead(503).end()
        : intercept(request, response, message);
    const discovered = async () =>
      (await mutate(project, 'discoverOAuth', 'client { issuer }')).client.issuer;

    expect(await discovered()).toBe(mock.issuer);
    expect(await reportRefusal(ann)).toHaveProperty('lease');
    await mutate(project, 'resetRegistration');
    expect(await discovered()).toBe(other.issuer);
  },
);

test("a configured secret follows a server to another provider only on an admin's word", async () => {
  const [mock, elsewhere] = [await during(startMockProvider()), await during(startMockProvider())];
  const { project, ann } = await setUp(mock, client, { variables: { SECRET: 's3cret' } });
  await connect(ann, 'app', as(mock, 'ann'));
  mock.resourceMetadata.authorization_servers = [elsewhere.issuer];
  await expect(connect(ann, 'app', as(elsewhere, 'ann'))).rejects.toThrow(/secret was not sent/);
  expect(credentialsSeenBy(elsewhere)).toEqual([]);
  expect(await whoami(ann)).toBe('ann');

  await mutate(project, 'resetRegistration');
  await connect(ann, 'app', as(elsewhere, 'ann'));
  expect(credentialsSeenBy(elsewhere)).toHaveLength(1);
});

test.each(['oauth_token_endpoint', 'oauth_issuer'])(
  'a pasted client secret does not follow a new %s',
  async (key) => {
    const [mock, elsewhere] = [
      await during(startMockProvider()),
      await during(startMockProvider()),
    ];
    const keys = 'auth: client_credentials\noauth_client_id: app\noauth_client_secret:';
    const { project, ann } = await setUp(mock, `${keys} pasted`);
    expect(await askLease(ann)).toHaveProperty('lease');
    const moved = `${key}: ${elsewhere.issuer}${key === 'oauth_issuer' ? '' : '/token'}`;
    await project.deploy(files(mock.url, `${keys} '{{ sealed "oauth_client_secret" }}'\n${moved}`));
    expect((await askLease(ann)).error?.message).toMatch(/oauth_client_secret/);
    expect(credentialsSeenBy(elsewhere)).toEqual([]);
  },
);

test('a pasted token cannot be read back as a client ID', async () => {
  const mock = await during(startMockProvider());
  const { project } = await setUp(mock, 'auth: token\ntoken: pasted');
  const reply = await project
    .deploy(files(mock.url, `auth: oauth\noauth_client_id: '{{ sealed "token" }}'`))
    .then(() => mutate(project, 'discoverOAuth', 'client { clientId }'), String);
  expect(JSON.stringify(reply)).not.toContain('"pasted"');
});

test('a deploy that spells the same URL with other variables ends no grant', async () => {
  const mock = await during(startMockProvider());
  const project = await createProject(files('{{ .env.APP }}/mcp'), {
    variables: { APP: mock.origin },
  });
  const ann = await project.user('ann');
  await connect(ann, 'app', as(mock, 'ann'));
  await project.deploy(files('{{ .env.APP }}'), { APP: mock.url });
  expect(await askLease(ann)).toHaveProperty('lease');
});

test('a variable that is no URL is diagnosed, and ends no grant', async () => {
  const mock = await during(startMockProvider());
  const project = await createProject(files('{{ .env.APP }}'), { variables: { APP: mock.url } });
  const ann = await project.user('ann');
  await connect(ann, 'app', as(mock, 'ann'));
  await project.deploy(files('{{ .env.APP }}'), { APP: '' });
  expect((await mutate(project, 'discoverOAuth')).errors[0].message).toMatch(/url of app/);
  await project.deploy(files('{{ .env.APP }}'), { APP: mock.url });
  expect(await askLease(ann)).toHaveProperty('lease');
});

test('a slow discovery at the old URL ends no grant of the new one', async () => {
  const [old, mock] = [await during(startMockProvider()), await during(startMockProvider())];
  const { project, ann } = await setUp(old);
  const answer = Promise.withResolvers<void>();
  old.quirks['/.well-known/oauth-authorization-server'] = (_seen, usual) =>
    answer.promise.then(usual);
  const slow = mutate(project, 'discoverOAuth');
  await eventually(() => expect(old.requests).toHaveLength(1));
  await project.deploy(files(mock.url));
  await connect(ann, 'app', as(mock, 'ann'));
  answer.resolve();
  const { errors } = await slow;
  expect(await askLease(ann)).toHaveProperty('lease');
  expect(errors).toMatchObject([{ code: 'conflict' }]);
});

test('a grant survives a new client secret and other edits, but not a new client', async () => {
  const mock = await during(startMockProvider());
  const { project, ann } = await setUp(mock, client, { variables: { SECRET: 'old' } });
  await connect(ann, 'app', as(mock, 'ann'));
  await project.deploy(files(mock.url, `${client}\ntimeout: 5s\noauth_issuer: ${mock.issuer}`), {
    SECRET: 'new',
  });
  expect(await reportRefusal(ann)).toHaveProperty('lease');
  expect(mock.refreshes()[0].headers.authorization).toBe(`Basic ${btoa('app:new')}`);
  expect(mock.sentTo('/register')).toEqual([]);

  await project.deploy(files(mock.url, client.replace('id: app', 'id: other')));
  expect(await askLease(ann)).toEqual(needs('needs_reconnect'));
});

test('an authorization server that is no web address is diagnosed', async () => {
  const mock = await during(startMockProvider());
  mock.resourceMetadata.authorization_servers = ['urn:example:login'];
  const { project } = await setUp(mock);
  expect((await mutate(project, 'discoverOAuth')).errors).toMatchObject([{ code: 'config_error' }]);
});

test('an admin who is suspended while at the provider connects no shared account', async () => {
  const mock = await during(startMockProvider());
  const { project } = await setUp(mock, 'auth: oauth_shared');
  const admin = await project.member('boss@example.com', { orgAdmin: true });
  const { ticket } = await mutate(
    project,
    'createConsentTicket',
    'ticket { ticket consentId popupUrl }',
    admin.headers,
  );
  const popup = new Popup(ticket, { cookie: admin.cookie });
  const callback = await popup.visit(as(mock, 'boss'));
  await project.graphql(
    `mutation { setPersonSuspended(id: "${admin.id}", suspended: true) { errors { code } } }`,
  );
  await expect(popup.return(callback)).rejects.toThrow(/needs an admin/);
});
