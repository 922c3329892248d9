import { oauthError, withFields } from '../../../../test/credentials/mock-provider.ts';
import { useMockProvider } from '../../../../test/credentials/protocol-fixture.ts';
import { authorizationCode, beginAuthorization, register, termsFor } from './index.ts';

const fixture = useMockProvider();
const { discover, http } = fixture;
const redirectUri = 'https://gangway.example/connectors/oauth/callback';
let mock;
beforeEach(() => (mock = fixture.mock));

/** The query of the authorization URL. `issuer` picks a preset, and is never dialled. */
async function asked({ issuer = mock.issuer, ...oauth } = {}) {
  const provider = { ...(await discover()), issuer };
  const terms = termsFor(provider, { authorizationParams: {}, ...oauth });
  const request = { clientId: 'app', redirectUri, state: 's', moreScopes: [] };
  return Object.fromEntries(new URL(beginAuthorization(provider, terms, request).url).searchParams);
}

describe('scopes', () => {
  test("are the connector's, else the challenge's, else the resource's, else left out", async () => {
    mock.metadata.scopes_supported = ['everything', 'offline_access'];
    mock.resourceMetadata.scopes_supported = [];
    expect(await asked()).not.toHaveProperty('scope');
    mock.metadata.scopes_supported = ['everything'];
    mock.resourceMetadata.scopes_supported = ['read', 'write'];
    expect((await asked()).scope).toBe('read write');
    expect((await asked({ maxScopes: ['read'] })).scope).toBe('read');
    mock.challenge = 'Bearer scope="files:read"';
    expect((await asked()).scope).toBe('files:read');
    expect((await asked({ scopes: ['mine'] })).scope).toBe('mine');
  });

  test('gain offline_access where it is listed, with no forced prompt', async () => {
    mock.metadata.scopes_supported = ['offline_access'];
    const query = await asked({ scopes: ['read'] });
    expect([query.scope, query.prompt]).toEqual(['read offline_access', undefined]);
  });

  test('go with the consent prompt that an OpenID provider wants for offline_access, but for Entra', async () => {
    mock.metadata.scopes_supported = ['openid', 'offline_access'];
    const prompt = async (keys = {}) => (await asked({ scopes: ['read'], ...keys })).prompt;
    expect(await prompt()).toBe('consent');
    expect(await prompt({ authorizationParams: { prompt: 'login' } })).toBe('login');
    expect(await prompt({ authorizationParams: { prompt: '' } })).toBeUndefined();
    expect(await prompt({ scopes: [] })).toBeUndefined();
    expect(await prompt({ issuer: 'https://login.microsoftonline.com/t/v2.0' })).toBeUndefined();
  });
});

describe('presets', () => {
  test('ask Google for offline access, and the connector can override them', async () => {
    const issuer = 'https://accounts.google.com';
    expect(await asked({ issuer })).toMatchObject({ access_type: 'offline', prompt: 'consent' });
    expect(await asked({ issuer, authorizationParams: { prompt: '' } })).not.toHaveProperty(
      'prompt',
    );
  });

  test('leave resource out for Entra, unless the connector sets it', async () => {
    const entra = { issuer: 'https://login.microsoftonline.com/t/v2.0', scopes: ['api/.default'] };
    const { scope, resource, prompt } = await asked(entra);
    expect([scope, resource, prompt]).toEqual([
      'api/.default offline_access',
      undefined,
      undefined,
    ]);
    expect((await asked({ ...entra, resource: 'api://x' })).resource).toBe('api://x');
  });

  test('name the audience for Auth0, but not for a look-alike', async () => {
    expect((await asked({ issuer: 'https://acme.auth0.com/' })).audience).toBe(mock.url);
    expect(await asked({ issuer: 'https://acme.auth0.com.test/' })).not.toHaveProperty('audience');
  });
});

test("extra parameters cannot replace the protocol's own", async () => {
  const query = await asked({ authorizationParams: { state: 'x', redirect_uri: 'x', team: 'T1' } });
  expect(query).toMatchObject({ state: 's', redirect_uri: redirectUri, team: 'T1' });
});

test('S256 is sent where no method is listed, and refused where only others are', async () => {
  delete mock.metadata.code_challenge_methods_supported;
  expect((await asked()).code_challenge_method).toBe('S256');
  mock.metadata.code_challenge_methods_supported = ['plain'];
  await expect(asked()).rejects.toThrow(/S256/);
});

test("a callback's iss is compared when present, and required only when promised", async () => {
  const provider = await discover();
  const read = (sendsIssuer, query) => () =>
    authorizationCode({ ...provider, sendsIssuer }, new URLSearchParams({ code: 'c', ...query }));
  expect(read(false, {})()).toBe('c');
  expect(read(true, { iss: mock.issuer })()).toBe('c');
  expect(read(true, {})).toThrow(/did not name/);
  expect(read(false, { iss: `${mock.issuer}/` })).toThrow(/did not name/);
  expect(read(false, { iss: 'https://other.test', error: 'believe me' })).toThrow(/did not name/);
});

describe('registration', () => {
  const registered = async () => register(http, await discover(), redirectUri);

  test('sends a minimal body, and reads null as absent', async () => {
    mock.quirks['/register'] = withFields({ client_secret: null, client_secret_expires_at: null });
    expect(await registered()).toEqual({ id: expect.any(String), method: 'none' });
    expect(mock.sentTo('/register')[0].params).toEqual({
      client_name: 'Gangway',
      redirect_uris: [redirectUri],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
      application_type: 'web',
    });
  });

  test('follows the method that the reply assigns', async () => {
    const assigned = { client_secret: 's', token_endpoint_auth_method: 'client_secret_post' };
    mock.quirks['/register'] = withFields(assigned);
    expect(await registered()).toMatchObject({ secret: 's', method: 'client_secret_post' });
  });

  test('is not guessed at when it is not offered', async () => {
    delete mock.metadata.registration_endpoint;
    await expect(registered()).rejects.toThrow(new RegExp(`needs a client ID.*${redirectUri}`));
    expect(mock.sentTo('/register')).toEqual([]);
  });

  test.each([
    [{ status: 403, body: 'Forbidden' }, 'status 403'],
    [oauthError('invalid_redirect_uri'), 'invalid_redirect_uri'],
    [{ status: 201, body: { client_id: '' } }, 'no client ID'],
  ])('that is refused says so, and offers manual credentials: %j', async (answer, why) => {
    mock.quirks['/register'] = () => answer;
    await expect(registered()).rejects.toThrow(
      new RegExp(`refused the registration.*${why}.*oauth_client_id`),
    );
  });
});
