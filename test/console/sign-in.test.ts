import { createProject, eventually } from '../harness/index.ts';
import { attempt, Browser, join } from '../people/fixtures.ts';
import { startIdentityProvider } from '../servers/identity-provider.ts';
import {
  button,
  field,
  fill,
  look,
  password,
  revealed,
  row,
  sees,
  submit,
  useConsole,
} from './console-steps.ts';

const { open } = useConsole();
let provider;
afterAll(() => provider?.close());

/** An admin who has signed in with her password, in Chromium. */
async function signedIn(path: string) {
  const project = await createProject();
  const { browser } = await join(project, 'ada@example.com', {
    name: 'Ada',
    orgAdmin: true,
    groups: ['staff'],
  });
  const home = `${browser.origin}/o/${project.org}`;
  const page = await open(`${home}/console${path}`);
  await fill(page, { 'E-mail address': 'ada@example.com', Password: password });
  await button(page, 'Sign in').click();
  return { project, page, home, elsewhere: browser };
}

test('a member sees her sessions, and ends one with its runtime tokens', async () => {
  const { project, page, elsewhere } = await signedIn('/account');
  const phone = new Browser(project.stack);
  const agent = 'Mozilla/5.0 (Android 14; Mobile; rv:128.0) Gecko/128.0 Firefox/128.0';
  await phone.signIn(project.org, 'ada@example.com', password, { 'user-agent': agent });
  const users = [await phone.user(), await elsewhere.user()];
  const statuses = () =>
    Promise.all(users.map(async (user) => (await user.request('GET', '/v1/tools')).status));

  const { mySessions } = await project.graphql('{ mySessions { id } }', {}, phone.headers);
  for (const id of [mySessions[0].id, 'nonsense'])
    expect((await attempt(project, 'endSession', { id })).error.code).toBe('not_found');
  expect(await statuses()).toEqual([200, 200]);

  await sees(page, 'This browser');
  await page.reload();
  await sees(row(page, 'Firefox on Android'), '127.0.0.1');
  await look(page, 'sessions');
  await button(page, 'End the session in Firefox on Android').click();
  await eventually(async () => expect(await statuses()).toEqual([401, 200]));
  await button(page, 'End all others').click();
  await eventually(async () => expect(await statuses()).toEqual([401, 401]));
  await page.reload();
  await sees(page, 'This browser');
});

test('single sign-on is tested, turned on and required, and an admin gets back in when it breaks', async () => {
  const { project, page, home } = await signedIn('/organisation?tab=sso');
  provider = await startIdentityProvider([await field(page, 'Redirect URL').inputValue()], {
    inBrowsers: 'ada',
  });
  provider.accounts.set('ada', {
    email: 'ada@example.com',
    email_verified: true,
    name: 'Ada Okafor',
    groups: ['ops'],
  });
  await fill(page, {
    Issuer: provider.issuer,
    'Client ID': provider.clientId,
    'Client secret': 'wrong',
  });
  await button(page, 'Test').click();
  await sees(page, 'refuses this client ID and secret');
  await fill(page, { 'Client secret': provider.clientSecret });
  await button(page, 'Test').click();
  await sees(page, 'The test passed');
  expect(await page.locator('.facts dd').allTextContents()).toEqual([
    'ada@example.com',
    'Ada Okafor',
    'An organisation admin',
    'opsstaff',
  ]);
  await look(page, 'single-sign-on-test');
  await button(page, 'Turn on').click();
  await sees(page, 'Single sign-on is on.');

  await page.goto(await field(page, 'Sign-in URL').inputValue());
  await page.getByRole('link', { name: 'End my password, and continue' }).click();
  await page.waitForURL(`${home}**`);
  await page.goto(`${home}/console/organisation?tab=sso`);
  await page.getByRole('switch', { name: 'Require single sign-on' }).click();
  await submit(page, 'Require it');
  const recoveryUrl = await revealed(page, 'Recovery link');
  await sees(page, 'ada@example.com has the recovery link.');
  await look(page, 'single-sign-on-required');

  const later = await open(`${new URL(home).origin}/sign-in?org=${project.org}`);
  await sees(later, 'This organisation requires single sign-on.');
  expect(await field(later, 'Password').count()).toBe(0);
  await look(later, 'sign-in-required');
  provider.accounts.clear();
  await later.getByRole('link', { name: 'Continue with single sign-on' }).click();
  await sees(later, 'Your identity provider refused the sign-in.');
  await later.goto(recoveryUrl);
  await look(later, 'recover');
  await button(later, 'Allow passwords, and choose mine').click();
  await fill(later, { Password: password, 'Password again': password });
  await button(later, 'Set password').click();
  await later.waitForURL(`${home}**`);
  await later.goto(`${home}/console/organisation?tab=sso`);
  expect(await later.getByRole('switch', { name: 'Require single sign-on' }).isChecked()).toBe(
    false,
  );
});
