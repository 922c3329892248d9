import { bearer, createProject, eventually, type TestProject } from '../harness/index.ts';
import { startTracker } from '../servers/tracker.ts';
import {
  attempt,
  Browser,
  connectTracker,
  join,
  mutate,
  password,
  personOf,
  tokenOf,
  trackerFile,
  withLink,
  withToken,
} from './fixtures.ts';

let project: TestProject;
const browser = () => new Browser(project.stack);
const invite = (email: string, as?: Record<string, string>) =>
  mutate(project, 'invitePerson', { email }, { ...withLink, as });

beforeAll(async () => {
  project = await createProject();
});

test('an invitation works once, and makes a member who can sign in and out', async () => {
  const { link } = await invite(' Ann@Example.com ');
  expect(await personOf(project, 'ann@')).toMatchObject({
    email: 'ann@example.com',
    status: 'invited',
  });
  const described = await browser().request('POST', '/v1/sign-in/link', { token: tokenOf(link) });
  expect(described.body).toEqual({
    purpose: 'invitation',
    email: 'ann@example.com',
    organisation: { slug: project.org, name: project.org },
  });

  const short = await browser().accept(link, { password: 'short' });
  expect(short.body.error.message).toContain('at least 12 characters');
  const racing = await Promise.all([1, 2].map(() => browser().accept(link, { name: 'Ann' })));
  expect(racing.map(({ status }) => status).sort()).toEqual([204, 404]);
  expect(await personOf(project, 'ann@')).toMatchObject({
    name: 'Ann',
    status: 'active',
    signInMethod: 'password',
  });

  const ann = browser();
  const signedIn = await ann.signIn(project.org.toUpperCase(), 'ANN@example.com');
  expect(signedIn.headers.get('set-cookie')).toMatch(/HttpOnly; SameSite=Lax/);
  expect(await ann.email()).toBe('ann@example.com');
  const stolen = ann.headers;
  await ann.request('DELETE', '/v1/session');
  expect((await project.request('GET', '/v1/session', undefined, stolen)).status).toBe(401);
  expect((await attempt(project, 'invitePerson', { email: 'ann@example.com' })).error.code).toBe(
    'conflict',
  );

  const stored = JSON.stringify(
    await project.stack.sql('SELECT * FROM users WHERE org_id = $1', [project.orgId]),
  );
  for (const secret of [password, tokenOf(link)])
    expect(stored + project.stack.controlPlane.logs()).not.toContain(secret);
});

test('a link ends when it is replaced, expires, or its admin steps down', async () => {
  const replaced = await invite('bo@example.com');
  const expired = await invite('bo@example.com');
  expect((await browser().accept(replaced.link)).status).toBe(404);
  await project.stack.sql('UPDATE sign_in_links SET expires_at = now() WHERE user_id = $1', [
    expired.person.id,
  ]);
  expect((await browser().accept(expired.link)).body.error.message).toContain(
    'Ask an admin for a new one',
  );

  const admin = await project.member('leaver@example.com', { orgAdmin: true });
  const planted = await invite('bo@example.com', admin.headers);
  await mutate(project, 'updatePerson', { id: admin.id, input: { orgAdmin: false } });
  expect((await browser().accept(planted.link)).status).toBe(404);
});

test('a wrong password, address or organisation all get the same answer', async () => {
  await join(project, 'cy@example.com');
  const other = await createProject();
  const replies = [
    await browser().signIn(project.org, 'cy@example.com', 'not the password'),
    await browser().signIn(project.org, 'nobody@example.com'),
    await browser().signIn(other.org, 'cy@example.com'),
  ];
  expect(replies.map(({ status }) => status)).toEqual([401, 401, 401]);
  expect(new Set(replies.map(({ body }) => body.error.message)).size).toBe(1);
  expect((await browser().signIn('a\0b', 'cy@example.com')).status).toBe(400);
});

test('guesses are limited, parallel ones too, and other accounts still sign in', async () => {
  await join(project, 'di@example.com');
  await join(project, 'ed@example.com');
  const guesses = await Promise.all(
    Array.from({ length: 14 }, (_, n) =>
      browser().signIn(project.org, 'di@example.com', `guess ${n}`, {
        'x-forwarded-for': `192.0.2.${n}`,
      }),
    ),
  );
  expect(guesses.filter(({ status }) => status === 401)).toHaveLength(10);
  const locked = await browser().signIn(project.org, 'di@example.com');
  expect(locked.status).toBe(429);
  expect(Number(locked.headers.get('retry-after'))).toBeGreaterThan(60);
  expect((await browser().signIn(project.org, 'ed@example.com')).status).toBe(204);
});

test("another site's page can neither sign in nor use a member's cookie", async () => {
  const foreign = { origin: 'https://other.example' };
  const admin = await project.member('flo@example.com', { orgAdmin: true });
  expect((await browser().signIn(project.org, 'flo@example.com', password, foreign)).status).toBe(
    403,
  );
  for (const as of [{ ...admin.headers, ...foreign }, { cookie: admin.headers.cookie }]) {
    expect((await attempt(project, 'createProject', { slug: 'forged' }, { as })).error.code).toBe(
      'forbidden',
    );
    expect((await project.request('DELETE', '/v1/session', undefined, as)).status).toBe(403);
  }
  const query = encodeURIComponent(
    'mutation { createProject(slug: "forged") { errors { code } } }',
  );
  await project.request('GET', `/graphql?query=${query}`, undefined, admin.headers);
  expect((await project.graphql('{ projects { nodes { slug } } }')).projects.nodes).toEqual([
    { slug: 'main' },
  ]);
});

test('using a reset link ends the old password, sessions, tokens and grants', async () => {
  const tracker = await startTracker();
  try {
    await project.deploy({ 'connectors/tracker.yaml': trackerFile(tracker) });
    const { id, browser: old } = await join(project, 'gus@example.com');
    const refreshToken = await connectTracker(tracker, old);
    const input = { name: 'laptop', scopes: ['admin'] };
    const { secret } = await mutate(
      project,
      'createPersonalToken',
      { input },
      { ...withToken, as: old.headers },
    );

    const { link } = await mutate(project, 'createPasswordResetLink', { id }, withLink);
    expect(await old.email()).toBe('gus@example.com');
    const fresh = browser();
    await fresh.accept(link, { password: 'an altogether new one' });

    expect(await old.email()).toBeUndefined();
    expect((await project.request('GET', '/v1/session', undefined, bearer(secret))).status).toBe(
      401,
    );
    expect((await browser().signIn(project.org, 'gus@example.com')).status).toBe(401);
    const gus = await fresh.user();
    await eventually(async () =>
      expect((await gus.tools()).servers).toMatchObject([{ status: 'not_connected' }]),
    );
    await eventually(() =>
      expect(tracker.revocations.map(({ token }) => token)).toContain(refreshToken),
    );
  } finally {
    await tracker.close();
  }
});

test('changing a password needs the current one, and ends the other sessions', async () => {
  const { browser: here } = await join(project, 'hal@example.com');
  const elsewhere = browser();
  await elsewhere.signIn(project.org, 'hal@example.com');
  const change = (currentPassword: string) =>
    attempt(
      project,
      'changePassword',
      { currentPassword, newPassword: 'something else entirely' },
      { as: here.headers },
    );

  expect((await change('a wrong guess')).error.message).toBe('currentPassword is wrong.');
  expect((await change(password)).errors).toEqual([]);
  expect([await here.email(), await elsewhere.email()]).toEqual(['hal@example.com', undefined]);
  expect(
    (await browser().signIn(project.org, 'hal@example.com', 'something else entirely')).status,
  ).toBe(204);
});
