import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inspect, screenshot, useBrowser } from './browser.ts';
import { ask, button, newChat, popupFrom, sees, signInToTracker } from './chat-steps.ts';
import { keepTrackerPort, runExample } from './example-process.ts';

const data = mkdtempSync(join(tmpdir(), 'gangway-'));
const start = () => runExample('start.ts', ['--data', data, '--port', '0'], /http\S+sign-in\S+/);
const open = useBrowser();
let page, quickstart;

beforeAll(async () => {
  quickstart = await start();
  page = await open(quickstart.url);
});

afterAll(async () => {
  await quickstart?.stop();
  rmSync(data, { recursive: true, force: true });
});

async function viewAs(name) {
  await button(page, /^View as/).click();
  await page.getByRole('menuitemradio', { name }).click();
  await button(page, `View as ${name}`).waitFor();
}

// One story: each test goes on from the one before.

test('a question leads to a Connect card, and after consent the same turn answers it', async () => {
  await sees(page, /Model: .*stand-in/i);
  await inspect(page, 'newcomer-welcome');
  await button(page, 'What are my open issues?').click();

  const card = page.getByRole('group', { name: 'Connect Tracker' });
  await card.waitFor();
  await inspect(page, 'newcomer-connect-card');
  const popup = await popupFrom(page, button(card, 'Connect'));
  await button(popup, 'Continue').waitFor();
  await screenshot(popup, 'newcomer-consent');
  await signInToTracker(popup, 'Ada Okafor');

  await page.getByRole('cell', { name: 'Rotate the signing keys' }).waitFor();
  await sees(page, 'Connected to Tracker');
  expect(await page.getByRole('article').count()).toBe(2);

  await page.getByText('search_issues').click();
  expect(await page.getByRole('figure', { name: 'Arguments' }).textContent()).toContain(
    '"status": "open"',
  );
  expect(await page.getByRole('figure', { name: /^Result/ }).textContent()).toContain(
    'ada@example.com',
  );
  await inspect(page, 'newcomer-answer');
  await page.getByText('search_issues').click();
});

test('the admin has the admin-only tool, which waits for her approval', async () => {
  await ask(page, 'Delete issue TRK-4');
  const card = page.getByRole('group', { name: 'Allow delete_issue?' });
  await card.waitFor();
  await inspect(page, 'newcomer-approval');
  await button(card, 'Approve').click();
  await sees(page, 'I deleted TRK-4');
});

test('another mock user connects separately, sees other issues and lacks that tool', async () => {
  await viewAs('Ben Lindqvist');
  await sees(page, 'Your conversations will be listed here');
  await ask(page, 'What are my open issues?');
  await signInToTracker(await popupFrom(page, button(page, 'Connect')), 'Ben Lindqvist');
  await page.getByRole('cell', { name: 'Fix the flaky checkout test' }).waitFor();
  expect(await page.getByText('Rotate the signing keys').count()).toBe(0);

  await ask(page, 'Delete issue TRK-1');
  await sees(page, 'I was not offered a delete_issue tool');
});

test('the suggested prompts show the limits on calls and on tools', async () => {
  await newChat(page);
  await button(page, /30 days/).click();
  await sees(page, '25 done, 5 not sent');
  await sees(page, '5 of my 30 calls gave no result');
  await screenshot(page, 'newcomer-call-limit');

  await newChat(page);
  await button(page, 'Load all 150 reports at once').click();
  expect(await page.getByRole('alert').textContent()).toContain('128');
  await screenshot(page, 'newcomer-tool-limit');
});

test('after a restart the conversations are there, and a refresh and a call need no Connect', async () => {
  await quickstart.stop();
  await keepTrackerPort(data);
  // With its access tokens gone, the tracker answers only a client that refreshes.
  const stateFile = join(data, 'tracker.json');
  const state = JSON.parse(readFileSync(stateFile, 'utf8'));
  const accessTokens = Object.keys(state.records).filter(
    (key) => state.records[key].payload.kind === 'AccessToken',
  );
  expect(accessTokens).not.toEqual([]);
  for (const key of accessTokens) delete state.records[key];
  writeFileSync(stateFile, JSON.stringify(state));
  quickstart = await start();

  await page.goto(quickstart.url);
  await viewAs('Ada Okafor');
  await page.getByRole('link', { name: 'What are my open issues?' }).click();
  await sees(page, 'I deleted TRK-4');

  await newChat(page);
  await ask(page, 'What are my open issues?');
  await page.getByRole('cell', { name: 'Rotate the signing keys' }).waitFor();
  expect(await page.getByText(/Connect(ed to)? Tracker/).count()).toBe(0);
});
