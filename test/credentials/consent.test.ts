import { consentPath } from '#contracts';
import { startStack, succeeded } from '../harness/index.ts';
import { connect, hostOrigin, openPopup } from './connect.ts';
import {
  as,
  askLease,
  connected,
  disconnect,
  during,
  files,
  grantOf,
  mutate,
  reportRefusal,
  setUp,
  whoami,
} from './fixture.ts';
import { oauthError, startMockProvider, withFields } from './mock-provider.ts';

async function unconnected(keys?: string) {
  const mock = await during(startMockProvider());
  return { mock, login: as(mock, 'ann'), ...(await setUp(mock, keys)) };
}

const statusOf = async (user, { consentId }) =>
  succeeded(await user.request('GET', `/v1/connections/app?consent=${consentId}`)).consent;

describe('a ticket', () => {
  test('names the organisation, person, server and opener, and works once', async () => {
    const { mock, project, ann } = await unconnected();
    const popup = await openPopup(ann, 'app');
    expect(await popup.press('describe')).toEqual({
      connector: 'app',
      organisation: project.org,
      person: 'ann@example.com',
      server: new URL(mock.url).host,
      openedBy: hostOrigin,
      shared: false,
    });
    const presses = await Promise.allSettled([1, 2, 3].map(() => popup.press('continue')));
    expect(presses.map(({ status }) => status).sort()).toEqual([
      'fulfilled',
      'rejected',
      'rejected',
    ]);
  });

  test("of an embedded user needs a page of embed_origins, directly or around Gangway's frame", async () => {
    const { project, ann } = await unconnected();
    const frame = project.stack.controlPlane.url;
    const openedBy = async (opener) =>
      (await (await openPopup(ann, 'app', opener)).press('describe')).openedBy;
    expect(await openedBy({ origin: frame, hostOrigin })).toBe(hostOrigin);
    for (const opener of [
      { origin: 'https://other.example' },
      { origin: 'https://other.example', hostOrigin },
      { origin: 'null' },
      { origin: frame },
      { origin: frame, hostOrigin: 'https://other.example' },
    ]) {
      await expect(openedBy(opener)).rejects.toThrow(/embed_origins/);
    }
  });

  test("of a member needs that member's cookie", async () => {
    const { project, login } = await unconnected();
    const [mia, boss] = [
      await project.member('mia@example.com'),
      await project.member('boss@example.com', { orgAdmin: true }),
    ];
    const user = await mia.user();
    for (const options of [{ origin: project.stack.controlPlane.url }, { cookie: boss.cookie }]) {
      await expect(connect(user, 'app', login, options)).rejects.toThrow(
        /not signed in as the person/,
      );
    }
    await connect(user, 'app', login, { cookie: mia.cookie });
    expect((await grantOf(user)).state).toBe('connected');
  });

  test("can be presented only by the popup's own page", async () => {
    const { project, ann } = await unconnected();
    const { ticket } = succeeded(await ann.request('POST', '/v1/connections/app'));
    const body = { ticket, origin: hostOrigin };
    const reply = await project.request('POST', `${consentPath}/continue`, body, {
      origin: hostOrigin,
    });
    expect([reply.status, reply.headers.get('set-cookie')]).toEqual([403, null]);
  });

  test('tells only its owner how it stands', async () => {
    const { project, ann } = await unconnected();
    const popup = await openPopup(ann, 'app');
    expect(await statusOf(ann, popup)).toEqual({ state: 'pending' });
    await popup.press('cancel');
    expect(await statusOf(ann, popup)).toMatchObject({
      state: 'failed',
      message: 'Connecting was cancelled.',
    });
    expect((await statusOf(await project.user('ben'), popup)).state).toBe('expired');
  });
});

describe('the callback', () => {
  test('in another browser stores nothing, and spends the state', async () => {
    const { mock, ann, login } = await unconnected();
    const popup = await openPopup(ann, 'app');
    const callback = await popup.visit(login);
    expect(await (await fetch(callback)).text()).toContain('another browser');
    await expect(popup.return(callback)).rejects.toThrow(/another browser/);
    expect([mock.sentTo('/token'), await grantOf(ann)]).toEqual([[], undefined]);
  });

  test('exchanges its code once however often it comes, and a repeat spoils nothing', async () => {
    const { mock, ann, login } = await unconnected();
    const popup = await openPopup(ann, 'app');
    const callback = await popup.visit(login);
    await Promise.all([1, 2, 3].map(() => popup.return(callback)));
    await popup.return(`${callback}&error=access_denied`);
    expect(mock.sentTo('/token')).toHaveLength(1);
    expect([await statusOf(ann, popup), await whoami(ann)]).toEqual([
      { state: 'connected', accountId: expect.any(String) },
      'ann',
    ]);
  });

  test("shows a provider's refusal as text", async () => {
    const { ann, login } = await unconnected();
    const popup = await openPopup(ann, 'app');
    const callback = `${await popup.visit(login)}&error=access_denied&error_description=<b>No%00</b>`;
    await expect(popup.return(callback)).rejects.toThrow('&#60;b&#62;No &#60;/b&#62;');
    expect((await statusOf(ann, popup)).message).toBe(
      'Access was not granted (access_denied: <b>No </b>).',
    );
  });

  test.each([
    [
      'the attempt has expired',
      /not finished in time/,
      ({ project, ann }) =>
        project.stack.sql('UPDATE consents SET expires_at = now() WHERE user_id = $1', [ann.id]),
    ],
    ['the user has disconnected', /removed meanwhile/, ({ ann }) => disconnect(ann)],
    [
      'the user has lost access',
      /no connector/,
      ({ project, mock }) =>
        project.deploy(files(mock.url, 'auth: oauth\nsecurity: { access: false }')),
    ],
  ])('stores nothing when %s', async (_name, why, interfere) => {
    const setting = await unconnected();
    const popup = await openPopup(setting.ann, 'app');
    const callback = await popup.visit(setting.login);
    await interfere(setting);
    await expect(popup.return(callback)).rejects.toThrow(why);
    expect(setting.mock.sentTo('/token')).toEqual([]);
  });
});

describe('registration', () => {
  const clientIds = (mock) => mock.sentTo('/authorize').map(({ params }) => params.client_id);
  const forgetClient = (mock) => {
    const [dead] = clientIds(mock);
    mock.quirks['/token'] = ({ params }, usual) =>
      params.client_id === dead ? oauthError('invalid_client', 401) : usual();
  };

  test('happens once when many users connect at the same moment', async () => {
    const { mock, project } = await unconnected();
    const names = ['a', 'b', 'c', 'd', 'e'];
    await Promise.all(
      names.map(async (name) => connect(await project.user(name), 'app', as(mock, name))),
    );
    expect(mock.sentTo('/register')).toHaveLength(1);
  });

  test('that is not offered tells the user and the admin which redirect URL to register', async () => {
    const { mock, project, ann, login } = await unconnected();
    delete mock.metadata.registration_endpoint;
    const redirectUrl = `${project.stack.controlPlane.url}/connectors/oauth/callback`;
    const popup = await openPopup(ann, 'app');
    await expect(popup.complete(login)).rejects.toThrow(redirectUrl);
    expect(await statusOf(ann, popup)).toEqual({
      state: 'failed',
      message: expect.stringContaining('needs a client ID'),
    });
    expect((await mutate(project, 'discoverOAuth')).errors).toEqual([
      { code: 'config_error', message: expect.stringContaining(redirectUrl) },
    ]);
  });

  test('is renewed when its secret expires, while earlier grants keep their own client', async () => {
    const expiring = withFields({ client_secret: 'old', client_secret_expires_at: 1 });
    const { mock, project, ann } = await connected((mock) => (mock.quirks['/register'] = expiring));
    mock.quirks = {};
    await connect(await project.user('ben'), 'app', as(mock, 'ben'));
    const [old, renewed] = clientIds(mock);
    expect(renewed).not.toBe(old);
    expect(await reportRefusal(ann)).toHaveProperty('lease');
    expect(mock.refreshes()[0].params.client_id).toBe(old);
  });

  test('is renewed after the token endpoint has disowned the client', async () => {
    const { mock, ann } = await connected();
    forgetClient(mock);
    expect(await reportRefusal(ann)).toEqual({
      authorizationRequired: { reason: 'needs_reconnect' },
    });
    await connect(ann, 'app', as(mock, 'ann'));
    expect([mock.sentTo('/register').length, await whoami(ann)]).toEqual([2, 'ann']);
  });

  test.each([
    ['renewed if the provider has forgotten the client', forgetClient, 2],
    ['kept if the user only walked away', () => {}, 1],
  ])('after a trip that never came back is %s', async (_name, happen, registrations) => {
    const { mock, ann, login } = await unconnected();
    await (await openPopup(ann, 'app')).visit(login);
    happen(mock);
    await connect(ann, 'app', login);
    expect(mock.sentTo('/register')).toHaveLength(registrations);
  });

  test('can be reset by an admin, at no cost to existing grants', async () => {
    const { mock, project, ann } = await connected();
    await mutate(project, 'resetRegistration');
    const { client } = await mutate(project, 'discoverOAuth', 'client { clientId source }');
    expect(client.source).toBe('dynamic');
    expect(client.clientId).not.toBe(clientIds(mock)[0]);
    expect(await askLease(ann)).toHaveProperty('lease');
  });

  test('gives way to a metadata document for each connector, where the public URL is https', async () => {
    const publicUrl = 'https://localhost';
    const stack = await startStack({
      runtimes: 0,
      env: { GANGWAY_PUBLIC_URL: publicUrl, GANGWAY_RUNTIME_URL: publicUrl },
    });
    await during(Promise.resolve({ close: stack.stop }));
    const mock = await during(startMockProvider());
    mock.metadata.client_id_metadata_document_supported = true;
    const discovered = async (keys?: string) => {
      const { project } = await setUp(mock, keys, { stack });
      return (await mutate(project, 'discoverOAuth', 'client { clientId source }')).client;
    };

    const [one, two] = [await discovered(), await discovered()];
    expect([one.source, two.source, mock.sentTo('/register')]).toEqual([
      'document',
      'document',
      [],
    ]);
    expect(one.clientId).not.toBe(two.clientId);
    const document = await fetch(one.clientId.replace(publicUrl, stack.controlPlane.url));
    expect(await document.json()).toMatchObject({
      client_id: one.clientId,
      redirect_uris: [`${publicUrl}/connectors/oauth/callback`],
    });
    expect((await discovered('auth: oauth\noauth_registration: dynamic')).source).toBe('dynamic');
    expect((await discovered('auth: oauth\noauth_client_id: mine')).source).toBe('configured');
  });
});
