import { listed } from '../chat/scene.ts';
import { eventually } from '../harness/index.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import { calls, startModel } from '../servers/model.ts';
import { inspect, useBrowser } from './browser.ts';
import { ask, button, connectorFile, memberChat, modelFile, newChat, sees } from './chat-steps.ts';

const open = useBrowser();
let page, model, desk, member;

beforeAll(async () => {
  [model, desk] = await Promise.all([startModel(), startMcpServer({ tools: [{ name: 'send' }] })]);
  ({ page, member } = await memberChat(open, {
    'models/default.yaml': modelFile(model.url),
    'connectors/desk.yaml': connectorFile(desk.url, 'trust: {content: true}'),
  }));
  await listed(await member.user());
  await sees(page, 'What can I help with?');
});
afterAll(() => Promise.all([model, desk].map((server) => server?.close())));
beforeEach(async () => {
  model.script = ({ prompt }) => `To ${prompt}`;
  await newChat(page);
});

const shows = (tab, ...prompts) =>
  eventually(async () =>
    expect(await tab.locator('.user-message p, .reply .markdown').allInnerTexts()).toEqual(
      prompts.flatMap((prompt) => [prompt, `To ${prompt}`]),
    ),
  );

async function say(text) {
  await ask(page, text);
  await sees(page, `To ${text}`);
}

async function edit(index, text) {
  await button(page, 'Edit message').nth(index).click();
  await page.getByLabel('Edited text').fill(text);
}

test('an edit shows in every tab, and the earlier version can be read and gone on from', async () => {
  for (const text of ['one', 'two', 'three']) await say(text);
  const other = await open(page.url(), member.cookie);
  await shows(other, 'one', 'two', 'three');
  await edit(1, 'second');
  await inspect(page, 'edit');
  await button(page, 'Save and send').click();
  await shows(page, 'one', 'second');
  await other.evaluate(() => dispatchEvent(new Event('focus')));
  await shows(other, 'one', 'second');
  await sees(other, 'Version 2 of 2');

  await button(page, 'Previous version').click();
  await shows(page, 'one', 'two', 'three');
  await inspect(page, 'earlier-version');
  await button(page, 'Next version').click();
  await shows(page, 'one', 'second');
  await button(page, 'Previous version').click();
  await sees(page, 'This is another version');
  await say('four');
  await shows(page, 'one', 'two', 'three', 'four');
  await page.reload();
  await shows(page, 'one', 'two', 'three', 'four');
});

test('an edit that was not sent leaves the conversation as it is, until it is sent again', async () => {
  await say('one');
  await page.route('**/v1/chat', (route) => route.abort(), { times: 1 });
  await edit(0, 'first');
  await button(page, 'Save and send').click();
  await button(page, 'Discard').waitFor();
  await sees(page, 'To one');
  await button(page, 'Send again').click();
  await shows(page, 'first');
  await sees(page, 'Version 2 of 2');
});

test('a new answer asks before it repeats a write', async () => {
  model.script = calls('send', { to: 'ben' });
  await ask(page, 'Send it');
  await button(page, 'New answer').click();
  await sees(page, 'Another version of this chat has already made this call of send.');
  await inspect(page, 'repeat');
  expect(desk.executions).toHaveLength(1);
  await button(page, 'Approve').click();
  await sees(page, 'Result:');
  expect(desk.executions).toHaveLength(2);
});
