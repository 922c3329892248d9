import { readFile } from 'node:fs/promises';
import { TestChat } from '../chat/chat-client.ts';
import { heldAnswer, listed } from '../chat/scene.ts';
import { eventually } from '../harness/index.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import { startModel } from '../servers/model.ts';
import { inspect, useBrowser } from './browser.ts';
import {
  ask,
  button,
  connectorFile,
  follow,
  memberChat,
  modelFile,
  newChat,
  sees,
} from './chat-steps.ts';

const open = useBrowser();
let page, user, model, mcp;

const composer = () => page.getByRole('textbox', { name: 'Message' });
const link = (name) => page.getByRole('link', { name, exact: true });

beforeAll(async () => {
  model = await startModel();
  mcp = await startMcpServer({ tools: [{ name: 'find', handler: () => 'See ```this```' }] });
  const chat = await memberChat(open, {
    'models/default.yaml': modelFile(model.url),
    'connectors/notes.yaml': connectorFile(mcp.url, 'display_name: Notes'),
  });
  [page, user] = [chat.page, await chat.member.user()];
  await listed(user);
  await composer().waitFor();
});

afterAll(() => Promise.all([model?.close(), mcp?.close()]));

beforeEach(async () => {
  model.script = ({ prompt }) => `Heard ${prompt}`;
  await newChat(page);
});

test('a double click on Send sends one message, and does not stop its answer', async () => {
  const answer = heldAnswer();
  model.script = answer.reply;
  await composer().fill('Twice');
  await button(page, 'Send').dblclick({ delay: 50 });
  await sees(page, 'First,');
  expect(await page.getByText('Stopping').count()).toBe(0);
  answer.release();
  await sees(page, 'First, then the rest.');
  expect(await page.getByRole('main').getByText('Twice').count()).toBe(1);
});

test('each conversation keeps its draft over other pages and a reload, until it is sent', async () => {
  await ask(page, 'Drafting');
  await page.waitForURL(/\/c\//);
  await composer().fill('Half a\nthought');
  await newChat(page);
  expect(await composer().inputValue()).toBe('');
  await composer().fill('Another');
  await follow(link('Connections'), 'textarea');
  await page.goBack();
  expect(await composer().inputValue()).toBe('Another');
  await composer().fill('');

  await follow(link('Drafting'), 'textarea');
  await page.reload();
  expect(await composer().inputValue()).toBe('Half a\nthought');
  await button(page, 'Send').click();
  await sees(page, 'Heard Half a');
  await page.reload();
  expect(await composer().inputValue()).toBe('');
});

test('a conversation is exported as Markdown, with its calls', async () => {
  model.script = ({ step, tool }) =>
    step === 0 ? { calls: [{ name: tool('find'), arguments: { q: 'x' } }] } : 'It is **here**.';
  await ask(page, 'Find a_b');
  await button(page, 'Copy answer').waitFor();
  await button(page, 'Conversation options').click();
  await inspect(page, 'conversation-menu');
  const download = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'Export as Markdown' }).click();
  expect((await download).suggestedFilename()).toBe('Find a_b.md');
  expect((await readFile(await (await download).path(), 'utf8')).split('\n\n')).toEqual([
    '# Find a\\_b',
    '## You',
    'Find a_b',
    '## Assistant',
    '**Tool call: find, Notes** (Done)',
    '```json\n{\n  "q": "x"\n}\n```',
    '````\nSee ```this```\n````',
    'It is **here**.\n',
  ]);
});

test('a conversation beyond the first page of the list has its title and menu', async () => {
  const old = new TestChat(user);
  await old.say('The oldest');
  await Promise.all(Array.from({ length: 50 }, (_, n) => new TestChat(user).say(`Newer ${n}`)));
  await page.goto(`/c/${old.chat.id}`);
  await sees(page.getByRole('banner'), 'The oldest');
  expect(await link('The oldest').count()).toBe(0);

  await button(page, 'Conversation options').click();
  await page.getByRole('menuitem', { name: 'Rename' }).click();
  await page.getByRole('textbox', { name: 'Title' }).fill('  ');
  await page.keyboard.press('Enter');
  await sees(page, 'Give the conversation a title.');
  await page.getByRole('textbox', { name: 'Title' }).fill('Renamed');
  await page.keyboard.press('Enter');
  await sees(page.getByRole('banner'), 'Renamed');
});

test('a conversation that is deleted elsewhere in mid-answer says so, and offers no Retry', async () => {
  const answer = heldAnswer();
  model.script = answer.reply;
  await ask(page, 'Short-lived');
  await sees(page, 'First,');
  await page.waitForURL(/\/c\//);
  await user.request('DELETE', `/v1/conversations/${page.url().split('/').at(-1)}`);
  answer.release();
  await sees(page, 'This conversation was deleted.');
  expect(await button(page, 'Retry').count()).toBe(0);
});

test('the focus stays in the page when its conversation is deleted from the list', async () => {
  await ask(page, 'Doomed');
  await button(page, 'Options for Doomed').waitFor();
  await newChat(page);
  await button(page, 'Options for Doomed').press('Enter');
  await page.getByRole('menuitem', { name: 'Delete' }).press('Enter');
  await button(page.getByRole('dialog'), 'Delete').press('Enter');
  await eventually(async () =>
    expect(await page.evaluate(() => document.activeElement.id)).toBe('content'),
  );
});
