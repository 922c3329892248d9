import { bearer, createProject, eventually, type TestProject } from '../harness/index.ts';
import { startIdentityProvider } from '../servers/identity-provider.ts';
import {
  attempt,
  Browser,
  join,
  mutate,
  operator,
  personOf,
  withLink,
  withToken,
} from './fixtures.ts';

let project: TestProject, idp: Awaited<ReturnType<typeof startIdentityProvider>>;
let input, signInUrl: string;

beforeEach(async () => {
  project = await createProject();
  const { singleSignOn } = await project.graphql('{ singleSignOn { redirectUri signInUrl } }');
  signInUrl = singleSignOn.signInUrl;
  idp = await startIdentityProvider([singleSignOn.redirectUri]);
  const { issuer, clientId, clientSecret } = idp;
  input = { issuer, clientId, clientSecret, domains: ['example.com'] };
  for (const name of ['ada', 'new'])
    idp.accounts.set(name, { email: `${name}@example.com`, email_verified: true, groups: ['ops'] });
  idp.accounts.set('out', { email: 'out@elsewhere.example', email_verified: true });
});
afterEach(() => idp.close());

const locationOf = async (browser: Browser, url: string) =>
  (await browser.request('GET', url)).headers.get('location')!;
const roundTrip = async (browser: Browser, url: string, subject: string) =>
  locationOf(browser, (await idp.signIn(await locationOf(browser, url), subject)).href);
const setRequired = (required: boolean, browser?: Browser) =>
  attempt(
    project,
    'requireSingleSignOn',
    { required },
    { select: 'recoveryUrl', as: browser?.headers },
  );
const recover = (url: string) =>
  new Browser(project.stack).request('POST', '/v1/sign-in/recover', { token: url.split('=')[1] });
const passwordOpens = async (email: string) =>
  (await new Browser(project.stack).signIn(project.org, email)).status === 204;

async function tokenOf(browser: Browser) {
  const args = { input: { name: 'cli', scopes: ['admin'] } };
  const { secret } = await mutate(project, 'createPersonalToken', args, {
    ...withToken,
    as: browser.headers,
  });
  return async () =>
    (await project.request('GET', '/v1/session', undefined, bearer(secret))).status;
}

async function adminBySso() {
  await mutate(project, 'setSingleSignOn', { input });
  const ada = await join(project, 'ada@example.com', { orgAdmin: true });
  await roundTrip(ada.browser, `${signInUrl}?mode=end_password`, 'ada');
  return ada;
}

test('a test before it is on says who one would be, and changes nothing', async () => {
  const { browser } = await join(project, 'ada@example.com', { orgAdmin: true, groups: ['staff'] });
  const other = await join(project, 'bea@example.com', { orgAdmin: true });
  const [token, before] = [await tokenOf(browser), await personOf(project, 'ada@')];
  const read = async (as: Browser) =>
    (
      await project.graphql(
        '{ singleSignOn { provider { issuer } test { outcome { failure email groups newMember orgAdmin } } } }',
        {},
        as.headers,
      )
    ).singleSignOn;
  const { url } = await mutate(
    project,
    'testSingleSignOn',
    { input },
    { select: 'url', as: browser.headers },
  );

  for (const [subject, outcome] of [
    ['out', { email: 'out@elsewhere.example', failure: expect.stringContaining('no account') }],
    ['unknown', { email: null, failure: expect.stringContaining('refused') }],
    ['new', { failure: null, groups: ['ops'], newMember: true, orgAdmin: false }],
    ['ada', { failure: null, groups: ['ops', 'staff'], newMember: false, orgAdmin: true }],
  ] as const) {
    await roundTrip(browser, url, subject);
    expect(await read(browser)).toMatchObject({ provider: null, test: { outcome } });
  }
  expect([await personOf(project, 'ada@'), await personOf(project, 'new@')]).toEqual([
    before,
    undefined,
  ]);
  expect([await browser.email(), await token(), await passwordOpens('ada@example.com')]).toEqual([
    'ada@example.com',
    200,
    true,
  ]);

  expect((await read(other.browser)).test).toBeNull();
  for (const stranger of [other.browser, new Browser(project.stack)])
    expect(await locationOf(stranger, url)).toContain('error=expired');
  expect(await locationOf(browser, signInUrl)).toContain('error=not_set_up');

  const tested = { input: { ...input, clientSecret: null } };
  expect((await attempt(project, 'setSingleSignOn', tested)).error.message).toContain(
    'clientSecret',
  );
  await mutate(project, 'setSingleSignOn', tested, { as: browser.headers });
  const newcomer = new Browser(project.stack);
  await roundTrip(newcomer, signInUrl, 'new');
  expect(await newcomer.email()).toBe('new@example.com');
});

test('while it is required, nothing that came from a password works, and all of it does afterwards', async () => {
  const ada = await adminBySso();
  const ben = await join(project, 'ben@example.com', { orgAdmin: true });
  const [token, user] = [await tokenOf(ben.browser), await ben.browser.user()];
  const status = async () => (await user.request('GET', '/v1/tools')).status;
  const reset = await mutate(project, 'createPasswordResetLink', { id: ben.id }, withLink);
  const invited = await mutate(project, 'invitePerson', { email: 'cy@example.com' }, withLink);
  expect(await status()).toBe(200);
  expect((await setRequired(true, ben.browser)).error.message).toContain('First sign in');

  const { recoveryUrl } = await setRequired(true, ada.browser);
  await eventually(async () => expect(await status()).toBe(401));
  await mutate(project, 'updatePerson', { id: ben.id, input: { groups: ['staff'] } });
  await mutate(project, 'setSingleSignOn', { input });
  expect([
    await ben.browser.email(),
    await token(),
    await passwordOpens('ben@example.com'),
  ]).toEqual([undefined, 401, false]);
  for (const { link } of [reset, invited])
    expect((await new Browser(project.stack).accept(link)).body.error.message).toContain(
      'requires single sign-on',
    );
  expect((await attempt(project, 'createPasswordResetLink', { id: ben.id })).error.code).toBe(
    'conflict',
  );
  expect((await attempt(project, 'removeSingleSignOn')).error.code).toBe('conflict');
  expect(await ada.browser.email()).toBe('ada@example.com');

  await setRequired(false, ada.browser);
  expect([await token(), await passwordOpens('ben@example.com')]).toEqual([200, true]);
  expect((await recover(recoveryUrl)).status).toBe(404);
});

test('a recovery link works once, and only while it is the latest and its holder is an admin', async () => {
  const ada = await adminBySso();
  const { recoveryUrl: replaced } = await setRequired(true, ada.browser);
  const { recoveryUrl } = await setRequired(true, ada.browser);
  expect((await recover(replaced)).status).toBe(404);
  await mutate(project, 'updatePerson', { id: ada.id, input: { orgAdmin: false } });
  expect((await recover(recoveryUrl)).status).toBe(404);
  await mutate(project, 'updatePerson', { id: ada.id, input: { orgAdmin: true } });

  const replies = await Promise.all([recover(recoveryUrl), recover(recoveryUrl)]);
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 404]);
  await new Browser(project.stack).accept(replies.find(({ status }) => status === 200)!.body);
  expect(await passwordOpens('ada@example.com')).toBe(true);
});

test('an operator lets an admin back in', async () => {
  await setRequired(true, (await adminBySso()).browser);
  await new Browser(project.stack).accept(
    await operator(project.stack, 'org', 'admin', project.org, 'ada@example.com'),
  );
  expect(await passwordOpens('ada@example.com')).toBe(true);
});
