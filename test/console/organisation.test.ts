import { eventually } from '../harness/index.ts';
import { join, personOf } from '../people/fixtures.ts';
import { startIdentityProvider } from '../servers/identity-provider.ts';
import {
  button,
  choose,
  dialog,
  field,
  fill,
  go,
  look,
  password,
  revealed,
  row,
  sees,
  submit,
  tab,
  useConsole,
} from './console-steps.ts';

const { open, asAdmin } = useConsole();

test('a project admin signs in, comes back to their page, and sees only their project', async () => {
  const { page, project, admin } = await asAdmin('/organisation?tab=projects');
  await button(page, 'New project').click();
  await submit(page, 'Create', { Slug: 'support' });
  await look(page, 'projects');
  await join(project, 'ben@example.com', { name: 'Ben Lindqvist', adminOf: ['support'] });

  const ben = await open(`${admin.cookie.url}/console`);
  await fill(ben, {
    Organisation: project.org,
    'E-mail address': 'ben@example.com',
    Password: 'not the password',
  });
  await ben.keyboard.press('Enter');
  await ben.getByRole('alert').waitFor();
  await look(ben, 'sign-in');
  await fill(ben, { Password: password });
  await ben.keyboard.press('Enter');
  await sees(ben, 'Get started');
  await button(ben, /^support/).click();
  await ben.getByRole('menu').waitFor();
  expect(await ben.getByRole('menuitemradio').allTextContents()).toEqual([
    'support',
    expect.stringContaining(project.org),
  ]);
  await ben.goto('/console/people');
  await sees(ben, 'This page is for an admin of the organisation');
  await ben.goto('/console/connectors?project=main');
  await sees(ben, 'This page is for an admin of this project');

  await ben.goto('/sign-in?next=//127.0.0.1:9/elsewhere');
  await fill(ben, { 'E-mail address': 'ben@example.com', Password: password });
  await ben.keyboard.press('Enter');
  await ben.waitForURL(`${admin.cookie.url}/o/${project.org}/`);
  await ben.goto('/console/account');
  await button(ben, 'New token').click();
  await ben.getByLabel('admin: use the admin API').check();
  await submit(ben, 'Create', { Name: 'Laptop' });
  const authorization = `Bearer ${await revealed(ben, 'Token')}`;
  expect(await project.graphql('{ me { email } }', {}, { authorization })).toEqual({
    me: { email: 'ben@example.com' },
  });
  await look(ben, 'account');
});

test('a member gets groups, attributes and a reset link, and is suspended and removed', async () => {
  const { page, project } = await asAdmin('/account');
  await join(project, 'ben@example.com', { name: 'Ben Lindqvist' });
  await go(page, 'People');
  await page.getByRole('link', { name: 'Ben Lindqvist' }).click();
  await fill(page, { Groups: 'support\non call', Attributes: '{"region": "emea"}' });
  await button(page, 'Save').click();
  await sees(page, 'Saved.');
  expect(await personOf(project, 'ben@')).toMatchObject({
    groups: expect.arrayContaining(['support', 'on call']),
    attributes: { region: 'emea' },
    aiAccess: true,
    orgAdmin: false,
  });
  await look(page, 'person');

  await choose(page, 'Actions for ben@example.com', 'Reset password');
  await submit(page, 'Create link');
  const link = await revealed(page, 'Reset link');
  const ben = await open(link);
  await fill(ben, { Password: 'another long password', 'Password again': 'another long password' });
  await button(ben, 'Set password').click();
  await sees(ben.getByRole('navigation'), 'Ben Lindqvist');
  await ben.goto(link);
  await sees(ben, 'This link cannot be used');

  await go(page, 'People');
  await choose(page, 'Actions for ben@example.com', 'Suspend');
  await sees(row(page, 'ben@'), 'Suspended');
  await look(page, 'people');
  await tab(page, 'Groups');
  await look(page, 'groups');
  await page.getByRole('link', { name: 'on call' }).click();
  await button(page, 'Group: on call').waitFor();
  await choose(page, 'Actions for ben@example.com', 'Remove');
  await submit(page, 'Remove');
  expect(await personOf(project, 'ben@')).toBeUndefined();
  await go(page, 'Organisation audit');
  await sees(row(page, /remove/), 'ada@example.com');
  await row(page, /remove/)
    .getByRole('button')
    .click();
  await look(page, 'audit-record');
});

test('single sign-on that is set up in the console signs a colleague in', async () => {
  const { page, project, admin } = await asAdmin('/organisation?tab=sso');
  const provider = await startIdentityProvider([await field(page, 'Redirect URL').inputValue()]);
  try {
    provider.accounts.set('dee', {
      email: 'dee@example.com',
      email_verified: true,
      name: 'Dee Rao',
    });
    await fill(page, {
      Issuer: provider.issuer,
      'Client ID': provider.clientId,
      'Client secret': provider.clientSecret,
      Domains: 'example.com',
    });
    await button(page, 'Turn on').click();
    await sees(page, 'Single sign-on is on.');
    await look(page, 'single-sign-on');

    const dee = await open(`${admin.cookie.url}/sign-in?org=${project.org}&next=/console/account`);
    const [authorization] = await Promise.all([
      dee.waitForRequest((request) => request.url().startsWith(provider.issuer)),
      dee.getByRole('link', { name: 'Continue with single sign-on' }).click(),
    ]);
    // This provider has no page of its own, so the browser has been turned away there.
    await sees(dee, 'Your identity provider refused the sign-in.');
    expect(new URL(authorization.url()).searchParams.get('client_id')).toBe(provider.clientId);
    const begun = await dee.request.get(`/v1/sign-in/sso/${project.org}?next=/console/account`, {
      maxRedirects: 0,
    });
    await dee.goto(String(await provider.signIn(begun.headers().location, 'dee')));
    await sees(dee, `dee@example.com in ${project.org}`);
  } finally {
    await provider.close();
  }
});

test('the organisation is renamed, suspended in one click, and deleted', async () => {
  const { page, project } = await asAdmin('/organisation');
  const ann = await project.user('ann');
  const status = async () => (await ann.request('GET', '/v1/tools')).status;
  await fill(page, { 'Organisation name': 'Acme', 'Days to keep': '30' });
  await button(page, 'Rename').click();
  await sees(page.getByRole('navigation'), 'Acme');
  await button(page, 'Save').click();
  await sees(dialog(page), 'Keep only 30 days?');
  await submit(page, 'Delete older records');
  expect(await project.graphql('{ auditRetentionDays }')).toEqual({ auditRetentionDays: 30 });

  await button(page, 'Suspend the organisation').click();
  await eventually(async () => expect(await status()).toBe(403));
  await look(page, 'organisation');
  await button(page.getByRole('alert'), 'Resume the organisation').click();
  await eventually(async () => expect(await status()).toBe(200));

  await button(page, 'Delete').click();
  await submit(page, 'Delete the organisation', {
    [`Type ${project.org} to confirm`]: project.org,
  });
  await page.waitForURL(/sign-in/);
  expect(
    await project.stack.sql('SELECT 1 FROM organisations WHERE id = $1', [project.orgId]),
  ).toEqual([]);
});

test('a person’s page clears a name, parts groups at commas, and asks before one suspends oneself', async () => {
  const { page, project, admin } = await asAdmin('/people');
  await button(page, 'Invite').click();
  await submit(page, 'Create invitation', { 'E-mail address': 'late@example.com' });
  await revealed(page, 'Invitation link');
  await sees(row(page, 'late@'), 'Invited');
  await project.stack.sql('UPDATE sign_in_links SET expires_at = now() WHERE org_id = $1', [
    project.orgId,
  ]);
  await page.reload();
  await sees(row(page, 'late@'), 'Link no longer works');

  await page.getByRole('link', { name: 'Ada Okafor' }).click();
  await fill(page, { Name: '', Groups: 'sales, emea\ncn=ops,dc=acme' });
  await button(page, 'Save').click();
  await sees(page, 'Saved.');
  await choose(page, 'Actions for ada@example.com', 'Suspend');
  await sees(dialog(page), 'Suspend yourself?');
  const { person } = await project.graphql(`{ person(id: "${admin.id}") { name groups status } }`);
  expect(person).toEqual({
    name: null,
    groups: ['cn=ops,dc=acme', 'emea', 'sales'],
    status: 'active',
  });
});
