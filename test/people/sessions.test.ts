import { createProject, type TestProject } from '../harness/index.ts';
import { Browser, join } from './fixtures.ts';

let first: TestProject;
let second: TestProject;
let ids: Record<string, string>;

const naming = ({ org }: TestProject, member?: string) => ({
  'x-gangway-organisation': org,
  ...(member && { 'x-gangway-member': member }),
});

async function signedInToBoth() {
  const browser = new Browser(first.stack);
  for (const { org } of [first, second]) await browser.signIn(org, 'ada@example.com');
  return browser;
}

/** The organisation that a request acts in, or why it is refused. */
async function actsIn(browser: Browser, headers: Record<string, string>) {
  const { body } = await browser.request(
    'POST',
    '/graphql',
    { query: '{ organisation { slug } }' },
    headers,
  );
  return body.data?.organisation.slug ?? body.errors[0].extensions.code;
}

beforeAll(async () => {
  [first, second] = await Promise.all([createProject(), createProject()]);
  const [ada, bo] = await Promise.all([
    join(first, 'ada@example.com', { orgAdmin: true }),
    join(first, 'bo@example.com'),
    join(second, 'ada@example.com', { orgAdmin: true }),
  ]);
  ids = { ada: ada.id, bo: bo.id };
});

test('a browser is signed in to several organisations, and each request acts in the one it names', async () => {
  const browser = await signedInToBoth();
  expect(await actsIn(browser, naming(first))).toBe(first.org);
  expect(await actsIn(browser, naming(second))).toBe(second.org);
  expect(await actsIn(browser, {})).toBe('invalid_request');
  expect(await actsIn(browser, naming(second, ids.ada))).toBe('unauthenticated');
  for (const { org } of [first, second]) {
    expect((await browser.request('GET', `/v1/orgs/${org}/audit?format=csv`)).status).toBe(200);
  }

  await browser.request('DELETE', '/v1/session', undefined, naming(first));
  expect(await actsIn(browser, naming(first))).toBe('unauthenticated');
  expect((await browser.request('GET', '/v1/sessions')).body.sessions).toMatchObject([
    { organisation: { slug: second.org }, user: { email: 'ada@example.com' } },
  ]);
});

test('a page must name its organisation even with one session, and a script need not', async () => {
  const browser = new Browser(first.stack);
  await browser.signIn(first.org, 'ada@example.com');
  expect(await actsIn(browser, { 'sec-fetch-site': 'same-origin' })).toBe('invalid_request');
  expect(await actsIn(browser, {})).toBe(first.org);
});

test('signing out with no organisation named ends every session', async () => {
  const browser = await signedInToBoth();
  const copy = new Browser(first.stack);
  for (const cookie of browser.jar.cookies) copy.jar.cookies.set(...cookie);
  await browser.request('DELETE', '/v1/session');
  expect((await copy.request('GET', '/v1/sessions')).body).toEqual({ sessions: [] });
});

test("once another person has signed in, the first one's page can neither act nor sign them out", async () => {
  const browser = new Browser(first.stack);
  await browser.signIn(first.org, 'ada@example.com');
  const before = browser.headers;
  await browser.signIn(first.org, 'bo@example.com');
  expect(await actsIn(browser, naming(first, ids.ada))).toBe('unauthenticated');
  await browser.request('DELETE', '/v1/session', undefined, naming(first, ids.ada));
  expect(await actsIn(browser, naming(first, ids.bo))).toBe(first.org);
  expect((await first.request('GET', '/v1/session', undefined, before)).status).toBe(401);
});

test('a cookie from 0.1.0, whose name has no organisation, is valid beside newer ones', async () => {
  const { cookie } = await first.member('old@example.com');
  const browser = new Browser(first.stack);
  browser.jar.cookies.set(`gangway_session_${new URL(cookie.url).port}`, cookie.value);
  await browser.signIn(second.org, 'ada@example.com');
  expect(await actsIn(browser, naming(first))).toBe(first.org);
  expect(await actsIn(browser, naming(second))).toBe(second.org);
  await browser.request('DELETE', '/v1/session', undefined, naming(first));
  expect(await actsIn(browser, naming(first))).toBe('unauthenticated');
});
