import { ssoFailures } from '#contracts';
import { bearer, createProject, type TestProject, wholeLog } from '../harness/index.ts';
import { startIdentityProvider } from '../servers/identity-provider.ts';
import { attempt, Browser, join, mutate, personOf, withLink, withToken } from './fixtures.ts';

type Provider = Awaited<ReturnType<typeof startIdentityProvider>>;
let project: TestProject;
let other: TestProject;
let idp: Provider;

const redirectUri = async (of: TestProject) =>
  (await of.graphql('{ singleSignOn { redirectUri } }')).singleSignOn.redirectUri;
const settings = ({ issuer, clientId, clientSecret }: Provider, more = {}) => ({
  input: { issuer, clientId, clientSecret, domains: ['Example.com'], ...more },
});

function account(name: string, claims: object = {}, provider = idp) {
  provider.accounts.set(name, { email: `${name}@example.com`, email_verified: true, ...claims });
}

/** Goes as far as the provider's redirect back. */
async function begin(
  browser: Browser,
  subject: string,
  { next = '', mode = '', of = project, provider = idp } = {},
) {
  const { ssoUrl } = (await browser.request('GET', `/v1/sign-in/methods?organisation=${of.org}`))
    .body;
  const { headers } = await browser.request(
    'GET',
    `${ssoUrl}?next=${encodeURIComponent(next)}&mode=${mode}`,
  );
  return (await provider.signIn(headers.get('location')!, subject)).href;
}

async function finish(browser: Browser, callback: string) {
  const landed = new URL(
    (await browser.request('GET', callback)).headers.get('location')!,
    browser.origin,
  );
  return { browser, landed: landed.href, error: landed.searchParams.get('error') ?? undefined };
}

async function signIn(
  subject: string,
  options?: Parameters<typeof begin>[2],
  browser = new Browser(project.stack),
) {
  return finish(browser, await begin(browser, subject, options));
}

async function personalToken(browser: Browser) {
  const input = { name: 'cli', scopes: ['admin'] };
  const { secret } = await mutate(
    project,
    'createPersonalToken',
    { input },
    { ...withToken, as: browser.headers },
  );
  return async () =>
    (await project.request('GET', '/v1/session', undefined, bearer(secret))).status;
}

beforeAll(async () => {
  [project, other] = await Promise.all([createProject(), createProject()]);
  idp = await startIdentityProvider([await redirectUri(project), await redirectUri(other)]);
  await mutate(project, 'setSingleSignOn', settings(idp));
  await mutate(other, 'setSingleSignOn', settings(idp));
});
afterAll(() => idp.close());

test('a sign-in that fails keeps where it was to lead', async () => {
  account('una', { email_verified: false });
  const { landed, error, browser } = await signIn('una', { next: '/authorize/1' });
  expect(error).toBe('unverified');
  expect(new URL(landed).searchParams.get('next')).toBe(`${browser.origin}/authorize/1`);
});

test('a verified address gets an account, and each sign-in re-reads its groups', async () => {
  account('ann', { name: 'Ann', groups: ['sales', 'emea'] });
  const { browser, landed } = await signIn('ann', { next: '/c/1?x=y' });
  expect(landed).toBe(`${browser.origin}/c/1?x=y`);
  expect(await browser.email()).toBe('ann@example.com');
  const ann = await personOf(project, 'ann@');
  expect(ann).toMatchObject({
    name: 'Ann',
    orgAdmin: false,
    groups: ['emea', 'sales'],
    signInMethod: 'sso',
  });

  await mutate(project, 'addToGroup', { group: 'emea', people: [ann.id] });
  await mutate(project, 'removeFromGroup', { group: 'sales', people: [ann.id] });
  expect((await personOf(project, 'ann@')).groups).toEqual(['emea', 'sales']);
  account('ann', { groups: 'support', email: 'ann.new@example.com' });
  await signIn('ann');
  expect(await personOf(project, 'ann.new@')).toMatchObject({
    id: ann.id,
    groups: ['emea', 'support'],
    providerGroups: ['support'],
  });
});

test.each([
  ['an unverified address', { email_verified: false }, 'unverified'],
  [
    'an address that is not said to be verified',
    { email_verified: undefined },
    'address_not_vouched',
  ],
  [
    'a stock Entra ID token, with no address',
    { email: undefined, email_verified: undefined },
    'address_not_vouched',
  ],
  [
    'a domain that Entra ID has not verified',
    { email_verified: undefined, xms_edov: false },
    'address_not_vouched',
  ],
  ['another domain', { email: 'eve@notexample.com' }, 'not_invited'],
  [
    'an address that lower-cases to a different one',
    { email: '\u212Aim@example.com' },
    'unverified',
  ],
  [
    'groups that are withheld',
    {
      _claim_names: { groups: 'graph' },
      _claim_sources: { graph: { endpoint: 'https://graph.example/' } },
    },
    'groups_withheld',
  ],
  ['groups that cannot be read', { groups: [{ id: 1 }] }, 'provider_error'],
])('%s gets no account', async (_name, claims, error) => {
  account('eve', claims);
  const outcome = await signIn('eve');
  expect(outcome.error).toBe(error);
  expect(await outcome.browser.email()).toBeUndefined();
  const { organisationAuditRecords } = await project.graphql(
    '{ organisationAuditRecords(first: 1) { nodes { action detail } } }',
  );
  expect(organisationAuditRecords.nodes).toMatchObject([
    { action: 'person.sign_in_failed', detail: { method: 'sso', reason: ssoFailures[error] } },
  ]);
});

test.each([
  ['text', { email_verified: 'true' }],
  ['entra', { email_verified: undefined, xms_edov: true }],
])("a provider's own way to say that an address is verified counts (%s)", async (name, claims) => {
  account(name, claims);
  expect(await (await signIn(name)).browser.email()).toBe(`${name}@example.com`);
});

test('an invitation admits an address in another domain, with the roles that it gave', async () => {
  const input = { adminOf: ['main'] };
  const { link } = await mutate(
    project,
    'invitePerson',
    { email: 'bo@partner.example', input },
    withLink,
  );
  account('bo', { email: 'bo@partner.example' });
  const { browser } = await signIn('bo');
  expect(await personOf(project, 'bo@')).toMatchObject({ status: 'active', adminOf: ['main'] });
  expect((await browser.accept(link)).status).toBe(404);
});

test("an address that has passed to someone else does not open its last holder's account", async () => {
  account('cy');
  await signIn('cy');
  account('newcomer', { email: 'cy@example.com' });
  expect((await signIn('newcomer')).error).toBe('address_taken');
});

test('a sign-in ends only in the browser and organisation where it began, and once', async () => {
  account('di');
  const browser = new Browser(project.stack);
  const callback = await begin(browser, 'di', { next: '//elsewhere.example/' });
  const stranger = new Browser(project.stack);
  expect((await finish(stranger, callback)).error).toBe('expired');
  await begin(stranger, 'di');
  expect((await finish(stranger, callback)).error).toBe('expired');
  expect((await finish(browser, callback.replace(project.org, other.org))).error).toBe('expired');

  expect((await finish(browser, callback)).landed).toBe(`${browser.origin}/o/${project.org}`);
  expect((await finish(browser, callback)).error).toBe('expired');
  expect((await signIn('unknown to the provider')).error).toBe('refused');
});

describe('a member of groups at the provider who is given a password', () => {
  async function withPassword(name: string) {
    account(name, { groups: ['finance', 'contractors'] });
    await signIn(name);
    const { id } = await personOf(project, `${name}@`);
    const { link } = await mutate(project, 'createPasswordResetLink', { id }, withLink);
    const browser = new Browser(project.stack);
    await browser.accept(link);
    return { id, browser };
  }
  const aDayPasses = (id: string) =>
    project.stack.sql(
      `UPDATE users SET sign_in_due_at = sign_in_due_at - interval '25 hours' WHERE id = $1`,
      [id],
    );

  test('loses a group that the provider takes away', async () => {
    await withPassword('ivy');
    expect(await personOf(project, 'ivy@')).toMatchObject({
      groups: ['contractors', 'finance'],
      assignedGroups: [],
    });
    account('ivy', { groups: ['contractors'] });
    await signIn('ivy');
    expect((await personOf(project, 'ivy@')).groups).toEqual(['contractors']);
  });

  test('cannot keep the groups by never going back to the provider', async () => {
    const { id, browser } = await withPassword('jo');
    expect(await browser.email()).toBe('jo@example.com');
    await aDayPasses(id);
    expect(await browser.email()).toBeUndefined();
    expect((await browser.signIn(project.org, 'jo@example.com')).body.error.message).toMatch(
      /identity provider/,
    );

    await mutate(project, 'updatePerson', { id, input: { groups: ['finance', 'contractors'] } });
    expect((await browser.signIn(project.org, 'jo@example.com')).status).toBe(204);
    await mutate(project, 'removeFromGroup', { group: 'finance', people: [id] });
    expect(await personOf(project, 'jo@')).toMatchObject({
      groups: ['contractors'],
      signInDueAt: null,
    });
  });
});

test('a removed member stays out, under a new address too, until they are invited again', async () => {
  account('ed');
  await signIn('ed');
  const { id } = await personOf(project, 'ed@');
  await mutate(project, 'setPersonSuspended', { id, suspended: true });
  expect((await signIn('ed')).error).toBe('suspended');
  await mutate(project, 'removePerson', { id });
  expect((await signIn('ed')).error).toBe('not_invited');
  account('ed', { email: 'edward@example.com' });
  expect((await signIn('ed')).error).toBe('not_invited');

  account('ed');
  await mutate(project, 'invitePerson', { email: 'ed@example.com' });
  expect(await (await signIn('ed')).browser.email()).toBe('ed@example.com');
});

test('sessions and personal tokens lapse without a fresh sign-in, and tokens return with one', async () => {
  account('flo');
  const { browser } = await signIn('flo');
  const tokenStatus = await personalToken(browser);
  await project.stack.sql(
    `UPDATE users SET signed_in_at = now() - interval '3 hours' WHERE org_id = $1 AND email = 'flo@example.com'`,
    [project.orgId],
  );
  expect(await tokenStatus()).toBe(200);

  await mutate(project, 'setSingleSignOn', settings(idp, { signInHours: 2, clientSecret: null }));
  expect([await tokenStatus(), await browser.email()]).toEqual([401, undefined]);
  await signIn('flo');
  expect(await tokenStatus()).toBe(200);
  const hoursLeft =
    (Date.parse((await personOf(project, 'flo@')).signInDueAt) - Date.now()) / 3_600_000;
  expect(hoursLeft).toBeCloseTo(2, 1);
});

test('moving to single sign-on ends the password, and keeps tokens only for someone signed in already', async () => {
  const [gus, hal] = [
    await join(project, 'gus@example.com'),
    await join(project, 'hal@example.com'),
  ];
  const [gusToken, halToken] = [await personalToken(gus.browser), await personalToken(hal.browser)];
  account('gus');
  account('hal');
  await signIn('gus', {}, gus.browser);
  await signIn('hal');
  expect([await gusToken(), await halToken()]).toEqual([200, 401]);
  expect((await new Browser(project.stack).signIn(project.org, 'gus@example.com')).status).toBe(
    401,
  );
});

test("an admin's password ends only after a warning", async () => {
  const own = await createProject();
  const provider = await startIdentityProvider([await redirectUri(own)]);
  try {
    await mutate(own, 'setSingleSignOn', settings(provider));
    await join(own, 'root@example.com', { orgAdmin: true });
    const before = await personOf(own, 'root@');
    account('root', { groups: ['ops'] }, provider);
    const attempt = (name, mode = '') => signIn(name, { of: own, provider, mode });

    expect((await attempt('root')).error).toBe('ends_password');
    expect(await personOf(own, 'root@')).toEqual(before);

    expect((await attempt('root', 'end_password')).error).toBeUndefined();
    expect((await personOf(own, 'root@')).signInMethod).toBe('sso');
  } finally {
    await provider.close();
  }
});

test('settings are checked on save, and the secret goes to no other issuer and is never shown', async () => {
  const second = await startIdentityProvider([await redirectUri(other)], { claimsInIdToken: true });
  try {
    const set = async (input: object) => (await attempt(other, 'setSingleSignOn', input)).error;
    expect((await set(settings(second, { clientSecret: null }))).message).toContain('clientSecret');
    expect(await set(settings(second, { issuer: `${second.issuer}/wrong` }))).toMatchObject({
      code: 'config_error',
    });
    expect((await set(settings(second, { domains: ['@example.com'] }))).message).toContain(
      'must be a domain',
    );

    expect(await set(settings(second))).toBeUndefined();
    account('ida', { groups: ['ops'] }, second);
    await signIn('ida', { of: other, provider: second });
    expect((await personOf(other, 'ida@')).groups).toEqual(['ops']);

    expect((await set(settings(second, { clientSecret: 'mistyped' }))).message).toContain(
      'refuses this client',
    );
    expect((await signIn('ida', { of: other, provider: second })).error).toBeUndefined();
    const rows = await other.stack.sql(
      'SELECT * FROM sso_providers, audit_records a WHERE a.org_id = $1',
      [other.orgId],
    );
    expect(JSON.stringify(rows) + (await wholeLog(other.stack.controlPlane))).not.toContain(
      idp.clientSecret,
    );
  } finally {
    await second.close();
  }
});

test('single sign-on is turned off only while an admin has a password', async () => {
  account('jo');
  const { browser } = await signIn('jo');
  expect((await attempt(project, 'removeSingleSignOn')).error.code).toBe('conflict');
  await join(project, 'keeper@example.com', { orgAdmin: true });
  await mutate(project, 'removeSingleSignOn');
  expect(await browser.email()).toBeUndefined();
  expect((await finish(browser, `/v1/sign-in/sso/${project.org}`)).error).toBe('not_set_up');
});
