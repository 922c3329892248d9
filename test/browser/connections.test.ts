import { eventually } from '../harness/index.ts';
import { startModel } from '../servers/model.ts';
import { startTracker } from '../servers/tracker.ts';
import { inspect, screenshot, useBrowser } from './browser.ts';
import {
  ask,
  button,
  connectorFile,
  connectThenWhoami,
  decideAtTracker,
  memberChat,
  modelFile,
  newChat,
  popupFrom,
  sees,
  signInToTracker,
} from './chat-steps.ts';

const open = useBrowser();
let page, project, files, model, tracker;

beforeAll(async () => {
  [model, tracker] = await Promise.all([startModel(connectThenWhoami), startTracker()]);
});

afterAll(() => Promise.all([model?.close(), tracker?.close()]));

beforeEach(async () => {
  tracker.intercept = undefined;
  files = {
    'models/default.yaml': modelFile(model.url),
    'connectors/tracker.yaml': connectorFile(tracker.url, 'display_name: Tracker\nauth: oauth'),
  };
  ({ page, project } = await memberChat(open, files));
});

const card = () => page.getByRole('group', { name: 'Connect Tracker' });
const row = () => page.getByRole('listitem', { name: 'Tracker' });

test('External tools connects, which lets a waiting turn go on, then switches account and disconnects', async () => {
  await ask(page, 'Who am I?');
  await card().waitFor();
  await button(page, 'External tools').click();
  await sees(row(), 'Not connected');
  await signInToTracker(await popupFrom(page, button(row(), 'Connect')), 'Ada Okafor');
  await sees(page, /You are.*ada@example.com/s);
  await row().getByText('Connected', { exact: true }).waitFor();
  await inspect(page, 'external-tools');

  await button(row(), 'Manage Tracker').click();
  await signInToTracker(
    await popupFrom(page, page.getByRole('menuitem', { name: 'Switch account' })),
    'Ben Lindqvist',
  );
  await row().getByText('Finish signing in').waitFor({ state: 'detached' });
  await newChat(page);
  await ask(page, 'And now?');
  await sees(page, /You are.*ben@example.com/s);

  await page.getByRole('link', { name: 'Connections' }).click();
  await sees(row(), /\d tools/);
  await inspect(page, 'connections');
  await button(row(), 'Manage Tracker').click();
  await page.getByRole('menuitem', { name: 'Disconnect' }).click();
  await sees(row(), 'Not connected');
});

test('a second account is added, named and made the default, and a card reconnects that one', async () => {
  await page.getByRole('link', { name: 'Connections' }).click();
  await signInToTracker(await popupFrom(page, button(row(), 'Connect')), 'Ada Okafor');
  const item = (name) => page.getByRole('menuitem', { name });
  await button(row(), 'Manage Tracker').click();
  await signInToTracker(await popupFrom(page, item('Add another account')), 'Ben Lindqvist');
  const accounts = row().getByRole('listitem');
  await accounts.nth(1).getByRole('button', { name: 'Manage' }).click();
  await item('Rename').click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Side project');
  await button(page, 'Rename').click();
  await button(row(), 'Manage Side project').click();
  await item('Use by default').click();
  await sees(accounts.nth(1), 'Default');
  await inspect(page, 'several-accounts');

  tracker.revokeGrants('ben@example.com');
  await page.getByRole('link', { name: 'New chat' }).click();
  await sees(page, 'What can I help with?');
  await ask(page, 'Who am I?');
  const again = page.getByRole('group', { name: 'Reconnect Tracker (Side project)' });
  await signInToTracker(await popupFrom(page, button(again, 'Connect')), 'Ben Lindqvist');
  await sees(page, /You are.*ben@example.com/s);
  await sees(page, 'Tracker · Side project');
  await button(page, 'External tools').click();
  await sees(accounts.nth(1), 'Default');
  await inspect(page, 'several-accounts-chat');
  await button(row(), 'Manage Side project').click();
  await item('Disconnect').click();
  await button(row(), 'Manage Tracker').waitFor();
});

test('a consent that ends after a reload still lets the turn go on', async () => {
  await ask(page, 'Who am I?');
  const popup = await popupFrom(page, button(card(), 'Connect'));
  await button(popup, 'Continue').waitFor();
  await page.reload();
  await card().waitFor();
  await Promise.all([popup.waitForEvent('close'), signInToTracker(popup, 'Ada Okafor')]);
  // To a headless browser every page always has the focus.
  await page.evaluate(() => dispatchEvent(new Event('focus')));
  await sees(page, /You are.*ada@example.com/s);
});

test('a blocked popup and a refusal at the provider each leave a way forward', async () => {
  await ask(page, 'Who am I?');
  // Playwright turns Chromium's popup blocker off, so its answer is given here, once.
  await page.evaluate(() => {
    const { open } = window;
    window.open = () => ((window.open = open), null);
  });
  await button(card(), 'Connect').click();
  await sees(card(), 'Allow pop-ups for this site');
  await screenshot(page, 'popup-blocked');

  await signInToTracker(await popupFrom(page, button(card(), 'Connect')), 'Ada Okafor', 'Deny');
  await card().getByRole('alert').waitFor();
  await button(card(), 'Not now').click();
  await sees(page, 'I cannot tell.');
});

test.each(['enabled: false', 'security: {access: false}'])(
  'after "%s" a person can still disconnect, and then no longer sees the connector',
  async (line) => {
    await page.getByRole('link', { name: 'Connections' }).click();
    await signInToTracker(await popupFrom(page, button(row(), 'Connect')), 'Ada Okafor');
    await button(row(), 'Manage Tracker').waitFor();
    const file = 'connectors/tracker.yaml';
    await project.deploy({ ...files, [file]: `${files[file]}\n${line}` });
    await page.reload();
    await sees(row(), 'No longer offered');
    if (line.startsWith('enabled')) await inspect(page, 'connection-withdrawn');

    await button(row(), 'Manage Tracker').click();
    expect(await page.getByRole('menuitem').allTextContents()).toEqual(['Disconnect']);
    await page.getByRole('menuitem', { name: 'Disconnect' }).click();
    await sees(page, 'No external tools');
    expect(
      await project.stack.sql('SELECT FROM grants WHERE org_id = $1', [project.orgId]),
    ).toEqual([]);
  },
);

test('a suspended connector says so, and a link that was cut short is explained', async () => {
  await project.graphql(
    'mutation ($project: String!) { suspendConnector(project: $project, slug: "tracker") { __typename } }',
  );
  await button(page, 'External tools').click();
  await sees(row(), 'An admin has suspended it');
  expect(await row().getByRole('button').count()).toBe(0);

  await page.goto('/cards/0a1b');
  await sees(page, 'Check that the link is whole');
});

test('a card stops waiting for a window that was closed', async () => {
  await ask(page, 'Who am I?');
  const popup = await popupFrom(page, button(card(), 'Connect'));
  await button(popup, 'Continue').waitFor();
  await sees(card(), 'Finish signing in');
  await popup.close();
  await button(card(), 'Connect').waitFor();
  expect(await card().getByText('Finish signing in').count()).toBe(0);
});

test('a provider that cuts the popup off from the chat does not end the consent', async () => {
  tracker.intercept = (_request, response) =>
    void response.setHeader('cross-origin-opener-policy', 'same-origin');
  await ask(page, 'Who am I?');
  const popup = await popupFrom(page, button(card(), 'Connect'));
  await button(popup, 'Continue').click();
  await button(popup, 'Allow').waitFor();
  expect(await popup.evaluate(() => opener)).toBeNull();
  await page.waitForRequest(/consent=/);
  await decideAtTracker(popup, 'Ada Okafor');
  await sees(page, /You are.*ada@example.com/s);
});

test('the link for connecting outside the chat connects, for the project that it names alone', async () => {
  await page.goto('/connect/tracker?project=another');
  await sees(page, 'You have no AI access here');

  await page.goto('/connect/tracker?project=main');
  await row().waitFor();
  await inspect(page, 'connect-page');
  const issued = tracker.issued.length;
  await signInToTracker(await popupFrom(page, button(row(), 'Connect')), 'Cleo Marsh');
  await sees(page, 'You can close this page');
  await eventually(() => expect(tracker.issued[issued].account).toBe('cleo@contractor.example'));
});
