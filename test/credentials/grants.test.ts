import { eventually, oneSecond, succeeded, wholeLog } from '../harness/index.ts';
import { startTracker } from '../servers/tracker.ts';
import { connect } from './connect.ts';
import {
  as,
  askLease,
  connected,
  disconnect,
  dump,
  during,
  files,
  grantOf,
  reportRefusal,
  setUp,
  whoami,
} from './fixture.ts';
import { oauthError, startMockProvider, withFields } from './mock-provider.ts';

const needs = (reason) => ({ authorizationRequired: { reason } });

test("two users and two organisations with the same slugs never get each other's token", async () => {
  const tracker = await during(startTracker({ accessTokenSeconds: 3600 }));
  const [acme, globex] = [await setUp(tracker), await setUp(tracker)];
  const users = { ann: acme.ann, ben: await acme.project.user('ben'), other: globex.ann };
  await connect(users.ann, 'app', as(tracker, 'ann@example.com'));
  expect(await askLease(users.ben)).toEqual(needs('not_connected'));
  expect(await askLease(users.other)).toEqual(needs('not_connected'));

  await connect(users.ben, 'app', as(tracker, 'ben@example.com'));
  await connect(users.other, 'app', as(tracker, 'other@example.com'));
  const names = Array.from({ length: 30 }, (_, n) => Object.keys(users)[n % 3]);
  const accounts = await Promise.all(names.map((name) => whoami(users[name])));
  expect(accounts).toEqual(names.map((name) => `${name}@example.com`));
  expect(tracker.registrations).toHaveLength(2);
});

test('no refresh token reaches the runtime, a reply, a log or the database in clear', async () => {
  const tracker = await during(startTracker({ accessTokenSeconds: 3600 }));
  const { project, ann } = await setUp(tracker);
  await connect(ann, 'app', as(tracker, 'ann@example.com'));
  await whoami(ann);
  tracker.expireAccessTokens();
  await whoami(ann);

  const forRuntime = JSON.stringify([await reportRefusal(ann), await askLease(ann)]);
  const elsewhere = JSON.stringify([
    await ann.tools(),
    await grantOf(ann),
    await project.graphql(`query ($project: String!) {
      grants(project: $project, connector: "app") { nodes { state account scopes problem connectedBy } } }`),
    await wholeLog(project.stack.controlPlane),
    await wholeLog(project.stack.runtime),
    await dump(project.stack),
  ]);
  expect(tracker.issued).toHaveLength(3);
  expect(forRuntime).toContain(tracker.issued[2].accessToken);
  expect(elsewhere).toContain(project.orgId);
  for (const { accessToken, refreshToken } of tracker.issued) {
    expect(forRuntime.includes(refreshToken)).toBe(false);
    expect(elsewhere.includes(refreshToken) || elsewhere.includes(accessToken)).toBe(false);
  }
});

test("the database refuses a token in clear, and one user's sealed tokens do not open as another's", async () => {
  const { mock, project, ann } = await connected();
  const ben = await project.user('ben');
  await connect(ben, 'app', as(mock, 'ben'));
  const give = (tokens, values) =>
    project.stack.sql(`UPDATE grants SET tokens = ${tokens} WHERE user_id = $1`, values);
  await expect(give(`'{"accessToken":"x"}'`, [ben.id])).rejects.toThrow(/check constraint/);
  await give('(SELECT tokens FROM grants WHERE user_id = $2)', [ben.id, ann.id]);
  expect(await askLease(ben)).toEqual({ error: expect.objectContaining({ code: 'unavailable' }) });
});

test('a server that lists for anyone still counts as not connected', async () => {
  const mock = await during(startMockProvider());
  mock.listsAnonymously = true;
  const { ann } = await setUp(mock);
  expect((await ann.tools()).servers).toMatchObject([{ slug: 'app', status: 'not_connected' }]);
  expect((await ann.invoke('/mcp/app/whoami')).body.error.code).toBe('authorization_required');
  await connect(ann, 'app', as(mock, 'ann'));
  expect(await whoami(ann)).toBe('ann');
});

test('an anonymous user gets neither a lease nor a ticket', async () => {
  const { project } = await connected();
  const nobody = await project.anonymous();
  expect((await askLease(nobody)).error.code).toBe('not_found');
  expect((await nobody.request('POST', '/v1/connections/app')).status).toBe(404);
});

describe('disconnecting', () => {
  test('revokes the grant at the provider, and calls stop', async () => {
    const tracker = await during(startTracker({ accessTokenSeconds: 3600 }));
    const { ann } = await setUp(tracker);
    await connect(ann, 'app', as(tracker, 'ann@example.com'));
    await whoami(ann);
    expect(await disconnect(ann)).toBe('revoked');
    expect(tracker.revocations[0].token).toBe(tracker.issued[0].refreshToken);
    await oneSecond();
    expect((await ann.invoke('/mcp/app/whoami')).body.error.code).toBe('authorization_required');
    expect(await disconnect(ann)).toBe('no_grant');
  });

  test.each([
    ['failed', (mock) => mock.close(), undefined],
    ['unsupported', undefined, (mock) => delete mock.metadata.revocation_endpoint],
  ])('deletes the grant, and says so when revocation is %s', async (revocation, after, before) => {
    const { mock, ann } = await connected(before);
    await after?.(mock);
    expect(await disconnect(ann)).toBe(revocation);
    expect(await askLease(ann)).toEqual(needs('not_connected'));
  });

  test('works after policy has hidden the connector', async () => {
    const { mock, project, ann } = await connected();
    await project.deploy(files(mock.url, 'auth: oauth\nsecurity: { access: false }'));
    expect((await askLease(ann)).error.code).toBe('not_found');
    expect(await disconnect(ann)).toBe('revoked');
  });

  test('follows from deleting the connector', async () => {
    const { mock, project } = await connected();
    await project.deploy({});
    await eventually(() => expect(mock.refreshTokens.size).toBe(0));
  });
});

describe('switching account', () => {
  test('keeps the old grant until the new one succeeds, and then revokes it', async () => {
    const { mock, ann } = await connected();
    mock.quirks['/token'] = () => oauthError('invalid_grant');
    await expect(connect(ann, 'app', as(mock, 'work'))).rejects.toThrow(/invalid_grant/);
    expect([await whoami(ann), (await grantOf(ann)).account]).toEqual(['ann', 'ann']);

    mock.quirks = {};
    await connect(ann, 'app', as(mock, 'work'));
    expect((await grantOf(ann)).account).toBe('work');
    await eventually(async () => expect(await whoami(ann)).toBe('work'));
    await eventually(() =>
      expect([...mock.refreshTokens.values()]).toMatchObject([{ account: 'work' }]),
    );
  });

  test.each(['directly', 'after a disconnect'])(
    "%s offers none of the old account's tools when the new one cannot be listed",
    async (how) => {
      const { mock, ann } = await connected();
      await whoami(ann);
      const usual = mock.mcp.intercept;
      mock.mcp.intercept = (request, response, message) =>
        message?.method === 'tools/list' && request.headers.authorization
          ? Boolean(response.writeHead(500).end())
          : usual(request, response, message);
      if (how !== 'directly') await disconnect(ann);
      await connect(ann, 'app', as(mock, 'work'));
      await eventually(async () =>
        expect((await ann.tools('api')).servers).toMatchObject([{ status: 'unavailable' }]),
      );
      expect((await ann.invoke('/mcp/app/write')).body.error.code).toBe('unreachable');

      mock.mcp.intercept = usual;
      await connect(ann, 'app', as(mock, 'work'));
      expect(await whoami(ann)).toBe('work');
    },
  );

  test('to the same one revokes nothing, which could take the new tokens too', async () => {
    const { mock, ann } = await connected();
    await connect(ann, 'app', as(mock, 'ann'));
    expect(await whoami(ann)).toBe('ann');
    expect(mock.sentTo('/revoke')).toEqual([]);
  });

  test('revokes nothing when the provider fails to say whose the new account is', async () => {
    const { mock, ann } = await connected((mock) => {
      mock.metadata.userinfo_endpoint = `${mock.issuer}/userinfo`;
      mock.documents['/userinfo'] = { email: 'ann@example.com' };
      mock.quirks['/token'] = withFields({ id_token: `e30.${btoa('{"sub":"u1"}')}.` });
    });
    mock.quirks['/userinfo'] = () => ({ status: 503 });
    await connect(ann, 'app', as(mock, 'ann'));
    expect(await whoami(ann)).toBe('ann');
    expect(mock.sentTo('/revoke')).toEqual([]);
  });

  // The same name may be another workspace.
  test.each(['work', 'ann'])('to %s voids an approval given for the old one', async (account) => {
    const asking = 'auth: oauth\nsecurity: { access: true, ask: [{ if: true, names: [write] }] }';
    const { mock, ann } = await connected(undefined, asking);
    await whoami(ann);
    const { cardId } = (await ann.invoke('/mcp/app/write')).body.error;
    succeeded(await ann.request('POST', `/v1/cards/${cardId}`, { action: 'accept' }));
    await connect(ann, 'app', as(mock, account));
    await eventually(async () => expect(await whoami(ann)).toBe(account));
    expect((await ann.invoke('/mcp/app/write')).status).toBe(403);
    expect(mock.mcp.executions.map(({ name }) => name)).not.toContain('write');
  });
});

test("an admin pages through a connector's grants, and filters them by state", async () => {
  const { mock, project, ann } = await connected();
  for (const name of ['ben', 'cleo'])
    await connect(await project.user(name), 'app', as(mock, name));
  mock.quirks['/token'] = () => oauthError('invalid_grant');
  await reportRefusal(ann);

  const page = async (variables) =>
    (
      await project.graphql(
        `query ($project: String!, $after: String, $state: GrantState) {
          grants(project: $project, connector: "app", first: 2, after: $after, state: $state) {
            nodes { account connectedBy problem } pageInfo { hasNextPage endCursor } } }`,
        variables,
      )
    ).grants;
  const first = await page({});
  const second = await page({ after: first.pageInfo.endCursor });
  expect([...first.nodes, ...second.nodes].map(({ account }) => account).sort()).toEqual([
    'ann',
    'ben',
    'cleo',
  ]);
  expect([first.pageInfo.hasNextPage, second.pageInfo.hasNextPage]).toEqual([true, false]);
  expect((await page({ state: 'needs_reconnect' })).nodes).toEqual([
    { account: 'ann', connectedBy: 'ann', problem: expect.stringContaining('invalid_grant') },
  ]);
});
