import { listed } from '../chat/scene.ts';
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

const read = { readOnlyHint: true };
const open = useBrowser();
let page, model, mail, web, member;

beforeAll(async () => {
  [model, mail, web] = await Promise.all([
    startModel(),
    startMcpServer({ tools: [{ name: 'inbox', annotations: read }] }),
    startMcpServer({
      tools: [
        { name: 'search', annotations: read },
        { name: 'post', title: 'Publish a note' },
      ],
    }),
  ]);
  ({ page, member } = await memberChat(open, {
    'models/default.yaml': modelFile(model.url),
    'connectors/mail.yaml': connectorFile(mail.url, 'display_name: Mail'),
    'connectors/web.yaml': connectorFile(web.url, 'display_name: Web'),
  }));
  await listed(await member.user());
  await sees(page, 'What can I help with?');
});
afterAll(() => Promise.all([model, mail, web].map((server) => server?.close())));

/** In a new chat, the model reads the mail and then makes these calls in one step. */
async function afterMail(...wanted) {
  web.executions.length = 0;
  model.script = ({ step, call }) =>
    step > 1
      ? 'All settled.'
      : { calls: step ? wanted.map(([name, input]) => call(name, input)) : [call('inbox')] };
  await newChat(page);
  await ask(page, 'Deal with my mail');
}
const card = (name) => page.getByRole('group', { name });

test('a card says why it asks, and shows each argument as it is', async () => {
  const input = {
    text: 'Hello\u202e,\nnot \\u202e',
    to: ['ann', { team: 'ops', deep: { list: [1] } }],
    count: '5',
    'pad\u200b': ' x',
    draft: null,
  };
  await afterMail(['post', input]);
  const asking = card('Allow Publish a note?');
  await sees(asking, 'This chat has read from Mail. Send this to Web?');
  await sees(asking, 'post at Web');
  await sees(asking, 'Every call of post at Web, with any arguments, after reading from Mail');
  expect(await asking.locator('mark').allTextContents()).toEqual(['\\u202e', '\\u200b']);
  expect(await asking.locator('dd > code').allTextContents()).toEqual(
    expect.arrayContaining(['"5"', '" x"', 'null']),
  );
  await inspect(page, 'approval');
  await asking.getByText('Exact JSON').click();
  expect(JSON.parse(await asking.locator('pre').innerText())).toEqual(input);
  await button(asking, 'Deny').click();
  await sees(page, 'All settled.');
  expect(web.executions).toEqual([]);
});

test('the calls of one step are one card, and a memory holds once', async () => {
  await afterMail(
    ['post', { text: 'One' }],
    ['search', { query: 'two' }],
    ['remember', { text: 'Likes tea' }],
  );
  const asking = card('Allow these 3 calls?');
  await sees(asking, 'Likes tea');
  expect([await page.locator('.card').count(), await button(page, 'Always allow').count()]).toEqual(
    [1, 0],
  );
  await inspect(page, 'approval-group');
  await button(asking, 'Approve all').click();
  await sees(page, 'All settled.');
  expect(web.executions.map(({ name }) => name).sort()).toEqual(['post', 'search']);
});

test('an answer that lasts is listed, and asks again once it is withdrawn', async () => {
  const covered = 'Every read at Web, after reading from Mail';
  await afterMail(['search', { query: 'a' }], ['search', { query: 'b' }]);
  await sees(card('Allow these 2 calls?'), covered);
  await button(page, 'Always allow').click();
  await sees(page, 'All settled.');
  await afterMail(['search', { query: 'c' }], ['post', {}]);
  await button(card('Allow Publish a note?'), 'Allow for this chat').click();
  await sees(page, 'All settled.');
  expect(web.executions).toHaveLength(2);

  await follow(page.getByRole('link', { name: 'Allowances' }), 'textarea');
  await page.reload();
  await page.getByRole('link', { name: 'In one chat' }).waitFor();
  await inspect(page, 'allowances');
  await button(page, `Withdraw: ${covered}`).click();
  await page.getByText(covered).waitFor({ state: 'detached' });
  await afterMail(['search', { query: 'd' }]);
  await card('Allow search?').waitFor();
  expect(web.executions).toEqual([]);
});
