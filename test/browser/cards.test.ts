import { bearer, eventually } from '../harness/index.ts';
import { startEchoServer } from '../servers/echo.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import { calls, startModel } from '../servers/model.ts';
import { inspect, screenshot, useBrowser } from './browser.ts';
import { ask, button, connectorFile, memberChat, modelFile, newChat, sees } from './chat-steps.ts';

const requestedSchema = {
  type: 'object',
  required: ['seats', 'room'],
  properties: {
    seats: { type: 'integer', title: 'Seats', minimum: 1 },
    room: {
      type: 'string',
      title: 'Room',
      oneOf: [
        { const: 'n', title: 'North' },
        { const: 's', title: 'South' },
      ],
    },
    extras: {
      type: 'array',
      title: 'Extras',
      items: { type: 'string', enum: ['Screen', 'Coffee'] },
    },
    note: { type: 'string', title: 'Note', description: 'For the front desk' },
    remind: { type: 'boolean', title: 'Remind me', default: true },
  },
};

const withDefaults = {
  type: 'object',
  properties: {
    tell: {
      type: 'array',
      title: 'Tell',
      items: { type: 'string', enum: ['Everyone', 'Me'] },
      default: ['Everyone'],
    },
    note: { type: 'string', title: 'Note', default: 'Urgent' },
    copies: { type: 'integer', title: 'Copies', default: 3 },
    start: {
      type: 'string',
      format: 'date-time',
      title: 'Start',
      default: '2027-03-04T09:30:15+05:30',
    },
  },
};

const tools = [
  {
    name: 'announce',
    handler: async (_input, { ask }) =>
      JSON.stringify(await ask({ message: 'How?', requestedSchema: withDefaults })),
  },
  { name: 'send', annotations: { destructiveHint: true } },
  {
    name: 'book',
    handler: async (_input, { ask }) =>
      JSON.stringify(await ask({ message: 'Which room?', requestedSchema })),
  },
  {
    name: 'pay',
    handler: async ({ url }, { ask }) =>
      (await ask({ mode: 'url', message: 'Pay first.', url })).action,
  },
];

const open = useBrowser();
let page, project, member, user, model, modern, legacy, ids;

beforeAll(async () => {
  [model, modern, legacy, ids] = await Promise.all([
    startModel(),
    startMcpServer({ tools }),
    startMcpServer({ tools, era: 'legacy' }),
    startEchoServer(),
  ]);
  ({ page, project, member } = await memberChat(open, {
    'models/default.yaml': modelFile(model.url),
    'connectors/modern.yaml': connectorFile(
      modern.url,
      'display_name: Office\nsecurity:\n  access: true',
    ),
    'connectors/ids.yaml': connectorFile(
      ids.url,
      'security: {access: true, ask: [{names: [echo]}]}',
    ),
    'connectors/legacy.yaml': connectorFile(legacy.url, 'display_name: Old office'),
  }));
  user = await member.user();
  await eventually(async () =>
    expect(
      (await user.tools()).tools.filter(({ name }) => /^(book|echo)$/.test(name)),
    ).toHaveLength(3),
  );
  await sees(page, 'What can I help with?');
});

afterAll(() => Promise.all([model, modern, legacy, ids].map((server) => server?.close())));

beforeEach(async () => {
  modern.executions.length = 0;
  await newChat(page);
});

const approval = () => page.getByRole('group', { name: 'Allow send?' });

test('an approval shows the exact arguments, outlasts a reload, and runs the call once', async () => {
  const input = { to: 'ben@example.com', body: 'Line one\nLine two\u202e' };
  model.script = calls('modern__send', input);
  await ask(page, 'Send it');
  await approval().waitFor();
  await page.reload();
  const shown = await approval().locator('pre').textContent();
  expect(JSON.parse(shown)).toEqual(input);
  expect(shown).toContain('\\u202e');
  expect(modern.executions).toEqual([]);

  await button(approval(), 'Approve').click();
  await sees(page, 'Result:');
  await sees(page, 'You approved send');
  expect(modern.executions).toMatchObject([{ arguments: input }]);
});

test('an approval and a form keep the digits of a 64-bit id', async () => {
  const id = '9007199254740993';
  model.script = calls('ids__echo', { id: JSON.rawJSON(id) });
  await ask(page, 'Send the id');
  const card = page.getByRole('group', { name: 'Allow echo?' });
  expect(await card.locator('pre').textContent()).toContain(`"id": ${id}`);
  await page.reload();
  expect(await card.locator('pre').textContent()).toContain(`"id": ${id}`);
  await button(card, 'Approve').click();
  await sees(page, 'Result:');
  expect(JSON.stringify(ids.received)).toBe(`[{"id":${id}}]`);

  await newChat(page);
  model.script = calls('modern__book');
  await ask(page, 'Book a room');
  await page.getByLabel('Seats').fill(id);
  await page.getByRole('combobox', { name: 'Room' }).selectOption('South');
  const answer = page.waitForRequest(
    (sent) => sent.method() === 'POST' && sent.url().includes('/v1/cards/'),
  );
  await button(page, 'Submit').click();
  expect((await answer).postData()).toContain(`"seats":${id}`);
  await sees(page, 'Result:');
});

test('each of several calls has its own answer, and only the approved one runs', async () => {
  model.script = ({ step, tool }) =>
    step === 0
      ? {
          calls: ['ann', 'bob', 'cat'].map((to) => ({
            name: tool('modern__send'),
            arguments: { to },
          })),
        }
      : 'All settled.';
  await ask(page, 'Send three');
  for (const [to, choice] of [
    ['ann', 'Deny'],
    ['bob', 'Approve'],
    ['cat', 'Not now'],
  ]) {
    await button(approval().filter({ has: page.getByText(to, { exact: true }) }), choice).click();
  }
  await sees(page, 'All settled.');
  expect(modern.executions).toMatchObject([{ arguments: { to: 'bob' } }]);
});

test('a new message cancels an open card', async () => {
  model.script = calls('modern__send');
  await ask(page, 'Send it');
  await approval().waitFor();
  model.script = ['Never mind, then.'];
  await ask(page, 'Never mind');
  await sees(page, 'Never mind, then.');
  await sees(page, 'Request to run send cancelled');
  expect(await approval().count()).toBe(0);
  expect(modern.executions).toEqual([]);
});

test.each(['modern', 'legacy'])(
  'a form from a %s server gets values of the types that it asked for',
  async (era) => {
    model.script = calls(`${era}__book`);
    await ask(page, 'Book a room');
    await page.getByLabel('Seats').fill('4');
    await page.getByRole('combobox', { name: 'Room' }).selectOption('South');
    await page.getByLabel('Coffee').check();
    if (era === 'modern') await inspect(page, 'question-form');
    await button(page, 'Submit').click();
    await sees(page, 'Result:');
    const answer = JSON.parse(/\{.*\}/.exec(model.requests.at(-1).results[0])[0]);
    expect(answer).toEqual({
      action: 'accept',
      content: { seats: 4, room: 's', extras: ['Coffee'], remind: true },
    });
  },
);

test('a form sends what it shows, and no default that was taken out', async () => {
  model.script = calls('modern__announce');
  await ask(page, 'Announce it');
  const shown = await page
    .getByLabel('Start')
    .evaluate((input) => new Date(input.value).toISOString());
  expect(shown).toBe('2027-03-04T04:00:15.000Z');
  await page.getByLabel('Everyone').uncheck();
  await page.getByLabel('Note').fill('');
  // No number says "none", so a blank could only be answered with the default.
  await page.getByLabel('Copies').fill('');
  expect(await page.getByLabel('Copies').evaluate((input) => input.checkValidity())).toBe(false);
  await page.getByLabel('Copies').fill('009007199254740993');
  await screenshot(page, 'question-defaults');
  const sent = page.waitForRequest((request) => request.method() === 'POST');
  await button(page, 'Submit').click();
  const posted = (await sent).postData();
  await sees(page, 'Result:');
  expect(posted).toContain('"copies":9007199254740993');
  expect(JSON.parse(/\{.*\}/.exec(model.requests.at(-1).results[0])[0]).content).toEqual({
    tell: [],
    note: '',
    copies: expect.any(Number),
    start: '2027-03-04T09:30:15+05:30',
  });
});

test('a link from a server is shown whole, and opened only on a click', async () => {
  const url = `${new URL(modern.url).origin}/checkout?order=7`;
  const visits = [];
  modern.intercept = (request, response) => {
    if (!request.url.startsWith('/checkout')) return false;
    visits.push(request.headers.referer ?? 'no referrer');
    response.end('Paid');
    return true;
  };
  model.script = calls('modern__pay', { url });
  await ask(page, 'Pay');
  await sees(page.getByRole('figure', { name: 'Link' }), url);
  await inspect(page, 'question-link');
  expect(visits).toEqual([]);

  await page.getByRole('link', { name: /^Open 127/ }).click();
  await eventually(() => expect(visits).toEqual(['no referrer']));
  await button(page, 'I have finished').click();
  await sees(page, /Result:.*accept/s);
});

test('a call from outside the chat is approved on the page that its error links to', async () => {
  const { createPersonalToken } = await project.graphql(
    `mutation ($project: String) {
      createPersonalToken(project: $project, input: { name: "script", scopes: [invoke] }) { secret }
    }`,
    {},
    member.headers,
  );
  const invoke = () =>
    user.invoke('/mcp/modern/send', { to: 'ben' }, { headers: bearer(createPersonalToken.secret) });
  const { error } = (await invoke()).body;
  expect(error.code).toBe('approval_required');

  await page.goto(error.url);
  await approval().waitFor();
  await inspect(page, 'card-page');
  await button(approval(), 'Approve').click();
  await sees(page, 'You can close this page');
  expect((await invoke()).status).toBe(200);
  expect(modern.executions).toHaveLength(1);
});
