import type { Page } from 'playwright-core';
import { expectAccessible, inspect, screenshot } from '../browser/browser.ts';
import { createProject, type TestProject } from '../harness/index.ts';
import { join, mutate, personOf } from '../people/fixtures.ts';
import {
  button,
  choose,
  dialog,
  fill,
  go,
  password,
  revealed,
  sees,
  submit,
  useConsole,
} from './console-steps.ts';

const { open } = useConsole();
let acme: TestProject;
let globex: TestProject;

beforeAll(async () => {
  [acme, globex] = await Promise.all(
    ['Acme', 'Globex'].map(async (name) => {
      const project = await createProject();
      await mutate(project, 'renameOrganisation', { name });
      await mutate(project, 'createProject', { slug: 'shop' });
      await join(project, 'ada@example.com', { orgAdmin: true, name: 'Ada' });
      return project;
    }),
  );
  await join(acme, 'bo@example.com', { orgAdmin: true, name: 'Bo' });
});

async function signIn(page: Page, { org }: TestProject, email = 'ada@example.com') {
  await fill(page, { Organisation: org, 'E-mail address': email, Password: password });
  await button(page, 'Sign in').click();
  await page.waitForURL((url) => !url.pathname.endsWith('/sign-in'));
}

async function firstTab(path: string) {
  const page = await open(acme.stack.controlPlane.url + path);
  await signIn(page, acme);
  return page;
}

async function secondTab(page: Page, path: string) {
  const tab = await page.context().newPage();
  await tab.goto(path);
  return tab;
}

const slugs = async (project: TestProject) =>
  (
    await project.stack.sql('SELECT slug FROM projects WHERE org_id = $1 ORDER BY slug', [
      project.orgId,
    ])
  ).map(({ slug }) => slug);

test('a tab stays with its organisation when another tab signs in to a second one', async () => {
  const page = await firstTab('/console/organisation?tab=projects');
  await button(page.getByRole('row').filter({ hasText: 'shop' }), /^Delete/).click();

  const other = await secondTab(page, '/sign-in?next=/console');
  await signIn(other, globex);
  await button(other, /Globex/).waitFor();

  await submit(page, 'Delete the project', { 'Type shop to confirm': 'shop' });
  expect([await slugs(acme), await slugs(globex)]).toEqual([['main'], ['main', 'shop']]);

  await button(other, /Globex/).click();
  await other.getByRole('menuitemradio', { name: /Acme/ }).waitFor();
  await screenshot(other, 'organisations-menu');
  await expectAccessible(other);

  // A link opened in a new tab is still the first organisation's.
  const href = await page.getByRole('link', { name: 'People', exact: true }).getAttribute('href');
  await sees(await secondTab(page, href!), 'bo@example.com');

  await button(page, /Acme/).click();
  await page.getByRole('menuitemradio', { name: /Globex/ }).click();
  await button(page, /Globex/).waitFor();
  await choose(page, /ada@example.com/, 'Sign out of Globex');
  await button(page, /Acme/).waitFor();
  await other.waitForURL(/sign-in/);
});

test('an address that names no organisation asks which one is meant', async () => {
  const page = await firstTab('/');
  await button(page, /Acme/).click();
  await page.getByRole('menuitem', { name: 'Sign in to another organisation' }).click();
  await signIn(page, globex);
  await page.goto('/connect/tracker?project=main');
  await sees(page, 'Choose an organisation');
  await inspect(page, 'organisations-choice');
  await page.getByRole('link', { name: /Acme/ }).click();
  await sees(page, 'ada@example.com · Acme');
});

test("an open dialog is not submitted in another person's name", async () => {
  const page = await firstTab('/console/people');
  await button(page, 'Invite').click();
  await fill(dialog(page), { 'E-mail address': 'guest@example.com' });
  // As after single sign-on, no other tab has told this one.
  await page.request.post('/v1/sign-in/password', {
    data: { organisation: acme.org, email: 'bo@example.com', password },
    headers: { origin: acme.stack.controlPlane.url },
  });
  await button(dialog(page), 'Create invitation').click();
  await sees(page, 'Someone else has signed in');
  await screenshot(page, 'organisations-someone-else');
  expect(await personOf(acme, 'guest@')).toBeUndefined();
  await page.getByRole('link', { name: 'Continue as bo@example.com' }).click();
  await button(page, /bo@example.com/).waitFor();
});

test('inviting a pending address again with a blank form changes nothing about them', async () => {
  const given = { groups: ['contractors'], aiAccess: false, adminOf: ['main'] };
  await mutate(acme, 'invitePerson', { email: 'pat@example.com', input: given });
  const page = await firstTab('/console');
  await go(page, 'People');
  await button(page, 'Invite').click();
  await submit(page, 'Create invitation', { 'E-mail address': 'pat@example.com' });
  await revealed(page, 'Invitation link');
  expect(await personOf(acme, 'pat@')).toMatchObject(given);
});
