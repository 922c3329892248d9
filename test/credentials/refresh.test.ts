import { eventually } from '../harness/index.ts';
import { connect } from './connect.ts';
import {
  as,
  askLease,
  connected,
  disconnect,
  during,
  files,
  grantOf,
  reportRefusal,
  setUp,
  whoami,
} from './fixture.ts';
import { oauthError, startMockProvider, withFields } from './mock-provider.ts';

const reconnect = { authorizationRequired: { reason: 'needs_reconnect' } };
const replying = (fields) => (mock) => (mock.quirks['/token'] = withFields(fields));
const tokenOf = ({ lease }) => lease.headers.authorization.replace('Bearer ', '');
const reaches = (user, state) =>
  eventually(async () => expect((await grantOf(user)).state).toBe(state));

/** Holds back the reply to the next refresh, after the provider has rotated the tokens. */
function holdRefresh(mock) {
  const [arrived, released] = [Promise.withResolvers(), Promise.withResolvers()];
  mock.quirks['/token'] = async ({ params }, usual) => {
    const answer = usual();
    if (params.refresh_token) {
      arrived.resolve();
      await released.promise;
    }
    return answer;
  };
  return { arrived: arrived.promise, release: released.resolve };
}

test('many reports of one refused token make one refresh, and a stale report makes none', async () => {
  const { mock, ann } = await connected();
  const first = await askLease(ann);
  const refused = { fingerprint: first.lease.fingerprint, status: 401 };
  const answers = await Promise.all(Array.from({ length: 20 }, () => askLease(ann, refused)));
  answers.push(await askLease(ann, refused));
  expect(new Set(answers.map(tokenOf)).size).toBe(1);
  expect(tokenOf(answers[0])).not.toBe(tokenOf(first));
  expect(answers[0].lease.identity).toBe(first.lease.identity);
  expect(mock.refreshes()).toHaveLength(1);
});

test('when a leased token and its successor both die, nobody is told to reconnect', async () => {
  const { mock, ann } = await connected();
  await whoami(ann);
  await whoami(ann);
  await reportRefusal(ann);
  mock.accessTokens.clear();
  // A runtime that has dropped its lease meanwhile needs only one resend, and succeeds at once.
  expect([200, 503]).toContain((await ann.invoke('/mcp/app/whoami')).status);
  expect((await ann.invoke('/mcp/app/whoami')).body.content[0].text).toBe('ann');
});

test('a server that refuses even a fresh token leads to Connect', async () => {
  const { mock, ann } = await connected();
  await whoami(ann);
  mock.quirks['/token'] = withFields({ access_token: 'unknown-to-the-server' });
  mock.accessTokens.clear();
  expect((await ann.invoke('/mcp/app/whoami')).body.error.code).toBe('authorization_required');
});

test('a token of unknown life that dies without warning is renewed on the 401, and the call runs once', async () => {
  const { mock, ann } = await connected(replying({ expires_in: undefined, token_type: 'bearer' }));
  await whoami(ann);
  mock.accessTokens.clear();
  expect((await ann.invoke('/mcp/app/whoami')).body.content[0].text).toBe('ann');
  expect([mock.refreshes().length, mock.mcp.executions.length]).toEqual([1, 2]);
});

test('a refresh token and scopes that the reply leaves out are kept', async () => {
  const { mock, ann } = await connected(
    (mock) => (mock.rotates = false),
    'auth: oauth\noauth_scopes: [read]',
  );
  for (const absent of [undefined, null, '', undefined]) {
    replying({ refresh_token: absent, scope: absent })(mock);
    expect(await reportRefusal(ann)).toHaveProperty('lease');
  }
  expect(new Set(mock.refreshes().map(({ params }) => params.refresh_token)).size).toBe(1);
  expect((await grantOf(ann)).scopes).toEqual(['read']);
});

test('the form of refresh that a provider takes is remembered', async () => {
  const { mock, ann } = await connected(undefined, 'auth: oauth\noauth_scopes: [read]');
  mock.quirks['/token'] = ({ params }, usual) =>
    params.scope ? usual() : oauthError('invalid_request');
  await reportRefusal(ann);
  await reportRefusal(ann);
  expect(mock.refreshes().map(({ params }) => params.scope)).toEqual([undefined, 'read', 'read']);
});

test('a token is refreshed ahead of expiry with nobody asking, and nobody waits for that', async () => {
  const { mock, project, ann } = await connected();
  const before = await askLease(ann);
  const held = holdRefresh(mock);
  await project.stack.sql(
    'UPDATE grants SET refresh_at = now(), sweep_at = now() WHERE user_id = $1',
    [ann.id],
  );
  await held.arrived;
  expect(tokenOf(await askLease(ann))).toBe(tokenOf(before));
  held.release();
  await eventually(async () => expect(tokenOf(await askLease(ann))).not.toBe(tokenOf(before)));
  expect(mock.refreshes()).toHaveLength(1);
});

test("one organisation's hanging token endpoint holds up no other's refreshes", async () => {
  const hanging = await during(startMockProvider());
  const crowd = await setUp(hanging, 'auth: client_credentials\noauth_client_id: machine');
  const { sql } = crowd.project.stack;
  await askLease(crowd.ann);
  const { mock, ann } = await connected();
  hanging.quirks['/token'] = () => new Promise(() => {});
  // Copies with no token stand for the grants of many users.
  await sql(
    `INSERT INTO grants (id, org_id, project_id, connector_id, holder_id, registration_id, state, renewable, sweep_at)
     SELECT gen_random_uuid(), org_id, project_id, connector_id, gen_random_uuid(), registration_id, state, true, now()
     FROM grants, generate_series(1, 40) WHERE project_id = $1`,
    [crowd.project.id],
  );
  try {
    await eventually(() => expect(hanging.sentTo('/token').length).toBeGreaterThan(32));
    await sql('UPDATE grants SET sweep_at = now() WHERE user_id = $1', [ann.id]);
    await eventually(() => expect(mock.refreshes()).toHaveLength(1));
  } finally {
    await crowd.project.deploy({});
  }
});

test('refreshes are spread over the late part of the token life, and a lease ends before its token', async () => {
  const { mock, project, ann } = await connected(replying({ expires_in: '100' }));
  for (const name of ['b', 'c', 'd', 'e'])
    await connect(await project.user(name), 'app', as(mock, name));
  const rows = await project.stack.sql(
    'SELECT extract(epoch FROM usable_until - sweep_at)::float AS lead FROM grants WHERE project_id = $1',
    [project.id],
  );
  expect(rows.every(({ lead }) => lead > 14 && lead < 25)).toBe(true);
  expect(new Set(rows.map(({ lead }) => lead)).size).toBeGreaterThan(1);
  expect((await askLease(ann)).lease.expiresInMs).toBeLessThanOrEqual(90_000);
});

test('an idle grant is only kept alive, until it is used again', async () => {
  const { mock, project, ann } = await connected();
  const { sql } = project.stack;
  const hoursToSweep = async () =>
    (
      await sql(
        'SELECT extract(epoch FROM sweep_at - now())::float / 3600 AS h FROM grants WHERE user_id = $1',
        [ann.id],
      )
    )[0].h;
  await whoami(ann);
  await sql(
    `UPDATE grants SET used_at = now() - interval '1 day', sweep_at = now() WHERE user_id = $1`,
    [ann.id],
  );
  await eventually(async () => expect(await hoursToSweep()).toBeGreaterThan(100));
  expect(mock.refreshes()).toHaveLength(1);
  await askLease(ann);
  expect(await hoursToSweep()).toBeLessThan(1);
});

describe('a failed refresh', () => {
  test('in an outage keeps the grant and its unexpired token, backs off, and recovers by itself', async () => {
    const { mock, project, ann } = await connected();
    const before = await askLease(ann);
    mock.quirks['/token'] = () => ({
      ...oauthError('invalid_grant', 503),
      headers: { 'retry-after': '600' },
    });
    for (let n = 0; n < 3; n++)
      expect((await reportRefusal(ann)).error).toMatchObject({ code: 'unavailable' });
    expect(mock.refreshes()).toHaveLength(1);
    expect((await grantOf(ann)).state).toBe('provider_unavailable');
    expect(tokenOf(await askLease(ann))).toBe(tokenOf(before));

    mock.quirks = {};
    // Stands for the ten minutes that the provider asked for.
    await project.stack.sql(
      `UPDATE grants SET retry_at = retry_at - interval '10 minutes', sweep_at = sweep_at - interval '10 minutes'
       WHERE user_id = $1`,
      [ann.id],
    );
    await reaches(ann, 'connected');
    expect(await whoami(ann)).toBe('ann');
  });

  test('with invalid_grant ends the grant, and Connect mends it', async () => {
    const { mock, ann } = await connected();
    await whoami(ann);
    mock.accessTokens.clear();
    mock.refreshTokens.clear();
    expect((await ann.invoke('/mcp/app/whoami')).body.error.code).toBe('authorization_required');
    expect(await askLease(ann)).toEqual(reconnect);
    expect([(await grantOf(ann)).state, mock.refreshes().length]).toEqual(['needs_reconnect', 1]);
    await connect(ann, 'app', as(mock, 'ann'));
    expect(await whoami(ann)).toBe('ann');
  });

  test('with an unknown error offers Connect, but the grant recovers if the error passes', async () => {
    const { mock, ann } = await connected();
    mock.quirks['/token'] = () => oauthError('tenant_being_migrated');
    expect(await reportRefusal(ann)).toEqual(reconnect);
    mock.quirks = {};
    await reaches(ann, 'connected');
  });

  test("over an admin's wrong client secret costs nobody their grant", async () => {
    const { mock, ann } = await connected(
      undefined,
      'auth: oauth\noauth_client_id: app\noauth_client_secret: typo',
    );
    mock.quirks['/token'] = () => oauthError('invalid_client', 401);
    expect((await reportRefusal(ann)).error.message).toMatch(/invalid_client.*connection is kept/);
    mock.quirks = {};
    await reaches(ann, 'connected');
  });
});

test('a grant with no refresh token says when it will lapse, and then asks to reconnect', async () => {
  const { ann } = await connected(replying({ refresh_token: undefined, expires_in: 60 }));
  expect(Date.parse((await grantOf(ann)).lapsesAt) - Date.now()).toBeGreaterThan(30_000);
  const brief = await connected(replying({ refresh_token: undefined, expires_in: 0.2 }));
  await reaches(brief.ann, 'needs_reconnect');
});

describe('a grant with no refresh token', () => {
  test('survives a stray 401, and the refused call runs once', async () => {
    const { mock, ann } = await connected(replying({ refresh_token: undefined }));
    await whoami(ann);
    const usual = mock.mcp.intercept;
    mock.mcp.intercept = (request, response, message) => {
      if (message?.method !== 'tools/call') return usual(request, response, message);
      mock.mcp.intercept = usual;
      return Boolean(response.writeHead(401).end());
    };
    expect((await ann.invoke('/mcp/app/write')).status).toBe(200);
    expect(mock.mcp.executions.filter(({ name }) => name === 'write')).toHaveLength(1);
    expect((await grantOf(ann)).state).toBe('connected');
  });

  test('asks for Connect while the server refuses it, and recovers if that passes', async () => {
    const { mock, ann } = await connected(replying({ refresh_token: undefined }));
    await whoami(ann);
    const [[token, account]] = mock.accessTokens;
    mock.accessTokens.clear();
    expect((await ann.invoke('/mcp/app/whoami')).body.error.code).toBe('authorization_required');
    await reaches(ann, 'needs_reconnect');
    mock.accessTokens.set(token, account);
    await reaches(ann, 'connected');
    expect(await whoami(ann)).toBe('ann');
  });
});

test('a guessed expiry never ends a grant', async () => {
  const claims = btoa(JSON.stringify({ exp: Date.now() / 1000 + 60 })).replaceAll('=', '');
  const access_token = `e30.${claims}.`;
  const { ann } = await connected((mock) => {
    mock.accessTokens.set(access_token, { account: 'ann' });
    replying({ access_token, refresh_token: null, expires_in: null })(mock);
  });
  expect(await grantOf(ann)).not.toHaveProperty('lapsesAt');
  expect((await askLease(ann)).lease.expiresInMs).toBe(300_000);
});

describe('during a refresh', () => {
  test('a disconnect wins, and the tokens that arrive late are revoked', async () => {
    const { mock, ann } = await connected();
    const held = holdRefresh(mock);
    const waiting = reportRefusal(ann);
    await held.arrived;
    await disconnect(ann);
    held.release();
    expect(await waiting).toEqual({ authorizationRequired: { reason: 'not_connected' } });
    expect([await grantOf(ann), mock.refreshTokens.size]).toEqual([undefined, 0]);
  });

  test('so does an edit that ends the grant', async () => {
    const { mock, project, ann } = await connected();
    const held = holdRefresh(mock);
    const waiting = reportRefusal(ann);
    await held.arrived;
    await project.deploy(files(mock.url, 'auth: oauth\noauth_client_id: other'));
    held.release();
    expect([await waiting, mock.refreshTokens.size]).toEqual([reconnect, 0]);
  });

  test.each(['succeeds', 'fails'])('a reconnect wins over one that then %s', async (outcome) => {
    const { mock, ann } = await connected();
    if (outcome === 'fails') mock.refreshTokens.clear();
    const held = holdRefresh(mock);
    const waiting = reportRefusal(ann);
    await held.arrived;
    await connect(ann, 'app', as(mock, 'work'));
    held.release();
    expect(mock.accessTokens.get(tokenOf(await waiting)).account).toBe('work');
    expect(mock.accessTokens.get(tokenOf(await reportRefusal(ann))).account).toBe('work');
  });

  test('a write that fails is made again, so the rotated token is not lost', async () => {
    const { mock, project, ann } = await connected();
    const { sql } = project.stack;
    const name = `hiccup_${ann.id.slice(0, 8)}`;
    // A sequence is not rolled back, so it counts the writes that fail.
    await sql(`CREATE SEQUENCE ${name}; ALTER TABLE grants ADD CONSTRAINT ${name} CHECK (
      CASE WHEN user_id = '${ann.id}' AND version > 0 THEN nextval('${name}') > 2 END) NOT VALID`);
    try {
      expect(await reportRefusal(ann)).toHaveProperty('lease');
      expect(await sql(`SELECT last_value::int AS n FROM ${name}`)).toEqual([{ n: 3 }]);
    } finally {
      await sql(`ALTER TABLE grants DROP CONSTRAINT ${name}; DROP SEQUENCE ${name}`);
    }
    expect(await reportRefusal(ann)).toHaveProperty('lease');
    expect(mock.refreshes()).toHaveLength(2);
  });
});
