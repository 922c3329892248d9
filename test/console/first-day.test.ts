import { readFile } from 'node:fs/promises';
import { randomBytes } from 'node:crypto';
import { expectAccessible, screenshot } from '../browser/browser.ts';
import { ask, newChat, popupFrom, signInToTracker } from '../browser/chat-steps.ts';
import { sharedStack } from '../harness/index.ts';
import { operator } from '../people/fixtures.ts';
import { calls, startModel } from '../servers/model.ts';
import { startTracker } from '../servers/tracker.ts';
import {
  button,
  choose,
  closeDialog,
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

const { open } = useConsole();
let tracker, model;

beforeAll(async () => {
  [tracker, model] = await Promise.all([
    startTracker(),
    startModel(calls('create_issue', { title: 'Order more coffee' })),
  ]);
});
afterAll(() => Promise.all([tracker.close(), model.close()]));

async function join(link, name) {
  const page = await open(link);
  await fill(page, { 'Your name': name, Password: password, 'Password again': password });
  return page;
}

async function invite(page, email, groups) {
  await button(page, 'Invite').click();
  await submit(page, 'Create invitation', { 'E-mail address': email, Groups: groups });
  return revealed(page, 'Invitation link');
}

test('the console alone takes an empty organisation to a member’s approved tool call', async () => {
  const slug = `acme-${randomBytes(3).toString('hex')}`;
  const { url } = await operator(
    sharedStack(),
    'org',
    'create',
    slug,
    '--admin',
    'ada@example.com',
    '--name',
    'Acme',
  );
  const page = await join(url, 'Ada Okafor');
  await look(page, 'invitation');
  await button(page, 'Join').click();
  await go(page, 'Console');
  await sees(page, 'Get started');
  await look(page, 'overview-empty');

  await go(page, 'Models');
  await button(page, 'Add model').click();
  await field(page, 'Provider').selectOption('OpenAI-compatible');
  await submit(page, 'Add', {
    'Model ID': 'scripted',
    'Base URL': model.url,
    'API key': 'model-key',
  });
  await sees(page, 'Version 1');
  await look(page, 'model');

  await go(page, 'People');
  const bensLink = await invite(page, 'ben@example.com', 'support');
  await invite(page, 'cleo@contractor.example', 'contractors');

  await go(page, 'MCP Connections');
  await button(page, 'Add connection').click();
  await button(page, 'Linear').click();
  expect(await field(page, 'URL').inputValue()).toBe('https://mcp.linear.app/mcp');
  await look(page, 'add-connection');
  await submit(page, 'Add', { Title: 'Tracker', URL: tracker.url });
  await button(page, 'Discover').click();
  await sees(page, 'Dynamic registration');
  expect(await field(page, 'Redirect URL').inputValue()).toBe(
    new URL('/connectors/oauth/callback', url).href,
  );
  await signInToTracker(await popupFrom(page, button(page, 'Connect')), 'Ada Okafor');
  await sees(page, 'The account is connected.');
  await look(page, 'authentication');

  await button(page, 'Run probe').click();
  await sees(dialog(page), 'The server answered.');
  await closeDialog(page);
  await field(page, 'Enabled').click();
  await tab(page, 'Tools');
  await sees(page, '/mcp/tracker/create-issue');

  await tab(page, 'Policy');
  await choose(page, 'Add rule: Deny', 'Contractors are read-only');
  await choose(page, 'Add rule: Ask first', 'Blank rule');
  await fill(page.getByRole('group', { name: 'Ask first, rule 1' }), { 'Tool names': 'create_*' });
  const preview = page.getByRole('table', { name: 'Who gains and loses' }).getByRole('row');
  await sees(
    preview.filter({ hasText: 'cleo@' }),
    /Loses.*close_issue, create_issue, delete_issue/,
  );
  await sees(preview.filter({ hasText: 'ben@' }), /Now asked.*create_issue/);
  await button(page, 'Save policy').scrollIntoViewIfNeeded();
  await look(page, 'policy-preview');
  await button(page, 'Save policy').click();
  await sees(page, 'The policy holds now');
  await page.getByRole('group', { name: 'People by tools' }).scrollIntoViewIfNeeded();
  await screenshot(page, 'console-policy-grid');
  await expectAccessible(page);
  await button(page, 'Denied: create_issue for cleo@contractor.example').click();
  await sees(dialog(page), 'connector/tracker exclude[0]');
  await look(page, 'explain');
  await closeDialog(page);

  const ben = await join(bensLink, 'Ben Lindqvist');
  await button(ben, 'Join').click();
  await ben.getByRole('link', { name: 'Connections' }).click();
  await signInToTracker(await popupFrom(ben, button(ben, 'Connect')), 'Ben Lindqvist');
  await sees(ben, '6 tools');
  expect(await ben.getByRole('link', { name: 'Console' }).count()).toBe(0);
  await newChat(ben);
  await ask(ben, 'We are out of coffee');
  await button(ben, 'Approve').waitFor();
  expect(tracker.executions).toEqual([]);
  await button(ben, 'Approve').click();
  await sees(ben, 'Result:');
  expect(tracker.executions).toMatchObject([
    { name: 'create_issue', account: 'ben@example.com', arguments: { title: 'Order more coffee' } },
  ]);
  expect(model.requests[0].headers.authorization).toBe('Bearer model-key');

  await tab(page, 'Accounts');
  await sees(row(page, 'ben@example.com'), 'Connected');
  await look(page, 'accounts');
  await go(page, 'Audit log');
  await sees(row(page, '/mcp/tracker/create-issue'), 'ben@example.com');
  await look(page, 'audit');
  await field(page, 'Kind').selectOption('Tool call');
  await row(page, 'connector.create').waitFor({ state: 'detached' });
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'Export as CSV' }).click(),
  ]);
  const csv = await readFile(await download.path(), 'utf8');
  expect(csv).toMatch(/ben@example.com.*\/mcp\/tracker\/create-issue.*ask/);
  expect(csv).not.toContain('connector.create');
}, 240_000);
