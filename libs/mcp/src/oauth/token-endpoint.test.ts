import { execFileSync } from 'node:child_process';
import { generateKeyPairSync, X509Certificate } from 'node:crypto';
import { jwtVerify, UnsecuredJWT } from 'jose';
import { oauthError, withFields } from '../../../../test/credentials/mock-provider.ts';
import { useMockProvider } from '../../../../test/credentials/protocol-fixture.ts';
import { accountOf, beginAuthorization, termsFor, TokenEndpoint } from './index.ts';

const fixture = useMockProvider();
const { discover, http } = fixture;
const redirectUri = 'http://127.0.0.1/callback';
const basic = { secret: 'sh:h+h', method: 'client_secret_basic' };
let mock;
beforeEach(() => (mock = fixture.mock));

/** Consents and exchanges the code. `issuer` picks a preset, and is never dialled. */
async function connect({ client = {}, issuer = mock.issuer, ...oauth } = {}) {
  const provider = { ...(await discover()), issuer };
  const terms = termsFor(provider, { authorizationParams: {}, scopes: ['read'], ...oauth });
  const endpoint = new TokenEndpoint(
    http,
    provider,
    { id: 'app', method: 'none', ...client },
    terms,
  );
  const request = { clientId: 'app', redirectUri, state: 's', moreScopes: [] };
  const { url, verifier, scopes } = beginAuthorization(provider, terms, request);
  const code = new URL(await mock.consent(url)).searchParams.get('code');
  let tokens = await endpoint.exchange(code, verifier, redirectUri);
  const refresh = async () => (tokens = await endpoint.refresh(tokens.refreshToken, scopes));
  return { endpoint, tokens, refresh };
}

const everyLeg = (name) =>
  [...mock.sentTo('/authorize'), ...mock.sentTo('/token')].map((seen) => seen.params[name]);

test.each(['', '/'])('resource is sent byte for byte on every leg: origin + "%s"', async (end) => {
  const resource = (mock.resourceMetadata.resource = mock.origin + end);
  await (await connect()).refresh();
  expect(everyLeg('resource')).toEqual([resource, resource, resource]);
});

test('resource can be left out and an audience named, on every leg alike', async () => {
  await (await connect({ resource: false, authorizationParams: { audience: 'api' } })).refresh();
  expect(everyLeg('resource')).toEqual([undefined, undefined, undefined]);
  expect(everyLeg('audience')).toEqual(['api', 'api', 'api']);
});

describe('replies', () => {
  const reading = async (fields) => {
    mock.quirks['/token'] = withFields(fields);
    return (await connect()).tokens;
  };

  test('may be forms, through a rotation', async () => {
    mock.quirks['/token'] = (_seen, usual) => ({ body: `${new URLSearchParams(usual().body)}` });
    const { refresh } = await connect();
    await refresh();
    expect(await refresh()).toMatchObject({ lifeMs: 3_600_000, scopes: ['read'] });
  });

  test('may begin with a byte-order mark', async () => {
    mock.quirks['/token'] = (_seen, usual) => ({ body: `\ufeff${JSON.stringify(usual().body)}` });
    expect((await connect()).tokens.accessToken).toMatch(/^at-/);
  });

  test.each(['bearer', 'user', 'bot', null])('may give the type %s', async (token_type) => {
    expect((await reading({ token_type })).accessToken).toMatch(/^at-/);
  });

  test.each([{ token_type: 'DPoP' }, { access_token: 'a\r\nb: c' }])('may not give %j', (fields) =>
    expect(reading(fields)).rejects.toThrow(/not a bearer token/),
  );

  test("give the person's token before the bot's", async () => {
    const authed_user = { access_token: 'person', token_type: 'user', scope: 'a,b' };
    const tokens = await reading({ token_type: 'bot', authed_user });
    expect(tokens).toMatchObject({
      accessToken: 'person',
      scopes: ['a', 'b'],
      refreshToken: undefined,
    });
  });

  test.each([
    ['3599', 3_599_000],
    [0, undefined],
    [null, undefined],
    [1e18, undefined],
  ])('with expires_in %j give a life of %s', async (expires_in, lifeMs) => {
    expect((await reading({ expires_in })).lifeMs).toBe(lifeMs);
  });

  test("with no expires_in take a JWT's exp as a hint", async () => {
    const access_token = new UnsecuredJWT().setExpirationTime('4h').encode();
    const { lifeMs, lifeIsGuess } = await reading({ access_token, expires_in: undefined });
    expect([Math.round(lifeMs / 3_600_000), lifeIsGuess]).toEqual([4, true]);
  });
});

test.each([
  ['revoked', oauthError('invalid_grant', 400)],
  ['revoked', oauthError('invalid_grant', 401)],
  ['revoked', { body: 'error=bad_refresh_token' }],
  ['revoked', { body: { ok: false, error: 'invalid_refresh_token' } }],
  ['temporary', oauthError('invalid_grant', 503)],
  ['temporary', oauthError('invalid_grant', 429)],
  ['temporary', oauthError('temporarily_unavailable')],
  ['temporary', { status: 502, body: '<html>Bad gateway</html>' }],
  ['temporary', { status: 403, body: '<html>Blocked</html>' }],
  ['temporary', { body: {} }],
  ['client', oauthError('invalid_client', 401)],
  ['refused', oauthError('something_new')],
])('a refresh fails as %s on %j, and is sent once', async (kind, answer) => {
  const { refresh } = await connect();
  mock.quirks['/token'] = () => answer;
  await expect(refresh()).rejects.toMatchObject({ kind });
  expect(mock.refreshes()).toHaveLength(1);
});

test('an error that echoes the refresh token is repeated without it', async () => {
  const { refresh } = await connect();
  mock.quirks['/token'] = ({ params }) => ({
    body: { error: 'invalid_grant', error_description: `Bad\0 ${params.refresh_token}!` },
  });
  await expect(refresh()).rejects.toThrow('(invalid_grant: Bad  …!)');
});

describe('scope on refresh', () => {
  const scopesSent = () => mock.refreshes().map(({ params }) => params.scope);

  test('is left out, added after a refusal, and then remembered', async () => {
    const { refresh } = await connect();
    mock.quirks['/token'] = ({ params }, usual) =>
      params.scope ? usual() : oauthError('invalid_request');
    await refresh();
    await refresh();
    expect(scopesSent()).toEqual([undefined, 'read', 'read']);
  });

  test('is sent to Entra, and dropped if it is refused', async () => {
    const { refresh } = await connect({ issuer: 'https://login.microsoftonline.com/t/v2.0' });
    mock.quirks['/token'] = ({ params }, usual) =>
      params.scope ? oauthError('invalid_scope') : usual();
    await refresh();
    expect(scopesSent()).toEqual(['read offline_access', undefined]);
  });
});

describe('client authentication', () => {
  const methodOf = ({ headers, params }) =>
    [headers.authorization && 'basic', params.client_secret && 'post'].filter(Boolean).join('+');
  const only = (method) => (seen, usual) =>
    methodOf(seen) === method ? usual() : oauthError('invalid_client', 401);

  test.each([
    ['basic', 'post'],
    ['post', 'basic'],
  ])('falls from %s to %s once, and keeps it for refresh and revocation', async (first, works) => {
    mock.quirks = { '/token': only(works), '/revoke': only(works) };
    const client = { ...basic, method: `client_secret_${first}` };
    const { endpoint, refresh } = await connect({ client });
    expect(await endpoint.revoke(await refresh())).toBe('revoked');
    expect(mock.sentTo('/token').map(methodOf)).toEqual([first, works, works]);
  });

  test("keeps to an admin's choice", async () => {
    mock.quirks['/token'] = only('post');
    const connecting = connect({ client: { ...basic, methodIsFixed: true } });
    await expect(connecting).rejects.toMatchObject({ kind: 'client' });
    expect(mock.sentTo('/token')[0].headers.authorization).toBe(`Basic ${btoa('app:sh%3Ah%2Bh')}`);
  });

  test.each([
    ['ec', { namedCurve: 'P-256' }],
    ['rsa', { modulusLength: 2048 }],
    ['ed25519', {}],
  ])('signs an assertion with an %s key', async (type, options) => {
    const keys = generateKeyPairSync(type, options);
    const privateKey = keys.privateKey.export({ type: 'pkcs8', format: 'pem' });
    await connect({ client: { privateKey, method: 'private_key_jwt' } });
    const assertion = mock.sentTo('/token')[0].params.client_assertion;
    const { payload } = await jwtVerify(assertion, keys.publicKey);
    expect(payload).toMatchObject({ iss: 'app', sub: 'app', aud: mock.issuer });
  });

  describe('with a certificate', () => {
    const issuer = 'https://login.microsoftonline.com/t/v2.0';
    const selfSigned = () =>
      execFileSync(
        'openssl',
        'req -x509 -newkey rsa:2048 -nodes -keyout - -subj /CN=app'.split(' '),
        { encoding: 'utf8', stdio: 'pipe' },
      );
    const keyOf = (pem) => pem.slice(0, pem.indexOf('-----BEGIN CERTIFICATE'));
    const signedBy = (privateKey) =>
      connect({ issuer, client: { privateKey, method: 'private_key_jwt' } });

    test('names it to Entra, and addresses the token endpoint', async () => {
      const pem = selfSigned();
      await signedBy(pem);
      const { publicKey, fingerprint256 } = new X509Certificate(pem);
      const { protectedHeader } = await jwtVerify(
        mock.sentTo('/token')[0].params.client_assertion,
        publicKey,
        {
          audience: mock.metadata.token_endpoint,
          requiredClaims: ['nbf', 'exp', 'jti'],
        },
      );
      const thumbprint = Buffer.from(fingerprint256.replaceAll(':', ''), 'hex').toString(
        'base64url',
      );
      expect(protectedHeader).toEqual({ alg: 'PS256', typ: 'JWT', 'x5t#S256': thumbprint });
    });

    test('says when it is missing, or is for another key', async () => {
      const [one, other] = [selfSigned(), selfSigned()];
      await expect(signedBy(keyOf(one))).rejects.toThrow(/then its certificate/);
      await expect(signedBy(other.replace(keyOf(other), keyOf(one)))).rejects.toThrow(
        /another key/,
      );
    });
  });

  test('is not shown where the provider quotes it', async () => {
    mock.quirks['/token'] = ({ headers }) => ({
      status: 400,
      body: { error: 'invalid_client', error_description: headers.authorization },
    });
    await expect(connect({ client: { ...basic, methodIsFixed: true } })).rejects.toThrow('Basic …');
  });
});

test('the account comes from userinfo when the ID token has only a subject', async () => {
  mock.metadata.userinfo_endpoint = `${mock.issuer}/userinfo`;
  const tokens = { accessToken: 'at', idToken: new UnsecuredJWT({ sub: 'u1' }).encode() };
  expect(await accountOf(http, await discover(), tokens)).toBe('u1');
  mock.documents['/userinfo'] = { email: 'ada@example.com' };
  expect(await accountOf(http, await discover(), tokens)).toBe('ada@example.com');
});
