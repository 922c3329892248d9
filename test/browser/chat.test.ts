import { listen } from '../../examples/loopback.ts';
import { listed } from '../chat/scene.ts';
import { eventually } from '../harness/index.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import { calls, startModel } from '../servers/model.ts';
import { expectCopied, inspect, useBrowser } from './browser.ts';
import { ask, button, connectorFile, memberChat, modelFile, newChat, sees } from './chat-steps.ts';

const requestsForMarkup = [];
const open = useBrowser();
let page, project, model, mcp, elsewhere, markup, release;

const pixel =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const svg = btoa('<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2"/>');
const drawings = [
  { type: 'image', mimeType: 'image/png', data: pixel },
  { type: 'resource', resource: { uri: 'chart://png', mimeType: 'image/png', blob: pixel } },
  { type: 'resource', resource: { uri: 'chart://svg', mimeType: 'image/svg+xml', blob: svg } },
];

/** Resolves at the next `release()`. */
const held = () => new Promise((resolve) => (release = resolve));

async function* inTwoHalves() {
  const second = held();
  yield 'The first half.';
  await second;
  yield ' The second half.';
}

beforeAll(async () => {
  elsewhere = await listen((request, response) => {
    requestsForMarkup.push(request.url);
    response.end();
  });
  markup = `<img src="${elsewhere.origin}/tag"><b>loud</b>`;
  model = await startModel();
  mcp = await startMcpServer({
    tools: [
      { name: 'echo' },
      { name: 'draw', handler: () => ({ content: drawings }) },
      { name: `marked${markup}`, description: `About ${markup}`, handler: () => `Gave ${markup}` },
      {
        name: 'slow',
        handler: async (_input, { progress }) => {
          const end = held();
          await progress(1, 4, 'Reading the archive');
          await end;
          return 'Read.';
        },
      },
    ],
  });
  ({ page, project } = await memberChat(open, {
    'models/default.yaml': modelFile(model.url),
    'connectors/notes.yaml': connectorFile(mcp.url, 'display_name: Notes'),
    'agents/planner.yaml': 'type: agent\ndisplay_name: Planner\ntask_creation_enabled: true',
  }));
  await listed(await project.user('ann'));
  await page.goto('/connections');
  await sees(page, '4 tools');
});

afterAll(() => Promise.all([model, mcp, elsewhere].map((server) => server?.close())));

beforeEach(async () => {
  mcp.executions.length = model.requests.length = 0;
  await newChat(page);
});

afterEach(() => release?.());

test('markup in a tool’s name, description or result, or from the model, is text and loads nothing', async () => {
  const answer = `Inline ${markup}\n\n<script src="${elsewhere.origin}/script"></script>\n\n![chart](${elsewhere.origin}/image) [run](javascript:alert(1))`;
  model.script = ({ step, tool }) => (step === 0 ? { calls: [{ name: tool('marked') }] } : answer);
  await ask(page, `Say ${markup}`);
  const main = page.getByRole('main');
  await page.getByText(`marked${markup}`).click();
  for (const text of [`Say ${markup}`, `Gave ${markup}`, `Inline ${markup}`, '<script src='])
    await sees(main, text);
  await button(page, 'Copy answer').waitFor();
  // The answer is plain text until the Markdown renderer has downloaded.
  await main.getByRole('link').first().waitFor();

  expect(await main.locator('img, b, script').count()).toBe(0);
  expect(
    await main.getByRole('link').evaluateAll((links) => links.map((link) => link.href)),
  ).toEqual([`${elsewhere.origin}/image`]);

  await page.getByRole('link', { name: 'Connections' }).click();
  await page.getByText('4 tools').click();
  await sees(main, `About ${markup}`);
  expect(await main.locator('img, b').count()).toBe(0);
  expect(requestsForMarkup).toEqual([]);
});

test('a picture shows from an image block and from a resource, but an SVG does not', async () => {
  model.script = [{ calls: [{ name: 'notes__draw' }] }, 'Drawn.'];
  await ask(page, 'Show me');
  await sees(page, 'Drawn.');
  await page.getByText('draw', { exact: true }).click();
  await button(page, /svg/).waitFor();
  const pictures = page.getByRole('main').locator('img');
  await eventually(async () =>
    expect(await pictures.evaluateAll((all) => all.map((one) => one.naturalWidth))).toEqual([1, 1]),
  );
});

test('an answer is shown as Markdown, and copied as its source', async () => {
  const answer =
    '## Findings\n\nR&amp;D is **ahead**.\n\n- [x] one\n- two\n\n| a | b |\n| - | -: |\n| 1 | 2 |\n\n```js\na < b\n```';
  model.script = [answer];
  await ask(page, 'Report');
  await button(page, 'Copy answer').click();
  await expectCopied(page, answer);
  await page.getByRole('heading', { name: 'Findings' }).waitFor();
  await sees(page, 'R&D is ahead.');
  expect(await page.getByRole('figure', { name: 'js' }).locator('code').textContent()).toBe(
    'a < b',
  );
  await inspect(page, 'chat-markdown');
});

test('an answer that is nested too deep to parse is still shown', async () => {
  model.script = [`${'>'.repeat(20_000)} the bottom`];
  await ask(page, 'Quote');
  await button(page, 'Copy answer').waitFor();
  await sees(page, '>>> the bottom');
});

test('a reload in the middle of an answer picks it up again', async () => {
  model.script = () => ({ text: inTwoHalves() });
  await ask(page, 'Tell me');
  await sees(page, 'The first half.');
  await page.reload();
  await button(page, 'Stop').waitFor();
  await sees(page, 'The first half.');
  release();
  await sees(page, 'The first half. The second half.');
  expect(model.requests).toHaveLength(1);
});

test('a stream that is cut off is joined again by itself, once the runtime can be reached', async () => {
  model.script = ['The whole answer.'];
  await page.route('**/v1/conversations/*', (route) => route.abort(), { times: 1 });
  await page.route(
    '**/v1/chat',
    async (route) => {
      const response = await route.fetch();
      const events = await response.text();
      await route.fulfill({ response, body: events.slice(0, events.indexOf('\n\n') + 2) });
    },
    { times: 1 },
  );
  await ask(page, 'Tell me');
  await sees(page, 'The whole answer.');
  expect(model.requests).toHaveLength(1);
});

test('a running call shows its progress, and Stop cancels it at the server', async () => {
  model.script = calls('slow');
  await ask(page, 'Read it');
  await sees(page, 'Reading the archive');
  expect(await page.getByRole('progressbar').evaluate((bar) => bar.position)).toBe(0.25);
  await inspect(page, 'chat-progress');
  await button(page, 'Stop').click();
  await page.getByText('Stopped', { exact: true }).waitFor();
  await eventually(() => expect(mcp.executions).toMatchObject([{ cancelled: true }]));
});

test('Retry after a model error repeats no call', async () => {
  model.script = ({ step, tool }) =>
    step === 0 ? { calls: [{ name: tool('echo') }] } : { status: 400 };
  await ask(page, 'Echo');
  await button(page, 'Retry').waitFor();
  await inspect(page, 'chat-error');
  model.script = ['Back again.'];
  await button(page, 'Retry').click();
  await sees(page, 'Back again.');
  expect(await page.getByRole('alert').count()).toBe(0);
  expect(mcp.executions).toHaveLength(1);
});

test('a long answer is followed to its end, but not once the reader has scrolled up', async () => {
  const lines = (word) => Array.from({ length: 150 }, (_, line) => `${word} ${line}\n\n`);
  async function* long() {
    const rest = held();
    yield* lines('Early');
    await rest;
    yield* lines('Late');
  }
  const inView = (text) =>
    page.getByText(text, { exact: true }).evaluate((line) => {
      const { top } = line.getBoundingClientRect();
      return top > 0 && top < innerHeight;
    });
  model.script = () => ({ text: long() });
  await ask(page, 'Go on and on');
  await eventually(async () => expect(await inView('Early 149')).toBe(true));

  await page.getByText('Early 3', { exact: true }).scrollIntoViewIfNeeded();
  await button(page, 'Go to the end').waitFor();
  release();
  await button(page, 'Copy answer').waitFor();
  expect(await inView('Early 3')).toBe(true);
  await button(page, 'Go to the end').click();
  await eventually(async () => expect(await inView('Late 149')).toBe(true));
});

test('a conversation is renamed and deleted with the keyboard', async () => {
  model.script = ['Hello.'];
  await page.getByRole('textbox', { name: 'Message' }).fill('First title');
  await page.keyboard.press('Enter');
  await sees(page, 'Hello.');
  const url = page.url();

  await button(page, 'Options for First title').press('Enter');
  await page.getByRole('menuitem', { name: 'Rename' }).press('Enter');
  await page.getByRole('textbox', { name: 'Title' }).fill('Second title');
  await page.keyboard.press('Enter');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await button(page, 'Options for Second title').and(page.locator(':focus')).press('Enter');
  await page.getByRole('menuitem', { name: 'Delete' }).press('Enter');
  await button(page.getByRole('dialog'), 'Delete').press('Enter');
  await sees(page, 'What can I help with?');

  await page.goto(url);
  await sees(page, 'What can I help with?');
  expect(await page.getByText('Second title').count()).toBe(0);
});

test('the picked agent answers, and its plan is a checklist', async () => {
  const items = [
    { title: 'Gather the notes', status: 'done' },
    { title: 'Write the summary', status: 'in_progress' },
  ];
  model.script = calls('plan__update', { items });
  await button(page, /^Agent:/).click();
  await page.getByRole('menuitemradio', { name: 'Planner' }).click();
  await ask(page, 'Plan it');
  await sees(page, '1 of 2 done');
  const current = page
    .getByRole('list', { name: 'Plan' })
    .getByRole('listitem')
    .filter({ has: page.getByRole('img', { name: 'In progress' }) });
  expect(await current.textContent()).toBe('Write the summary');
});

test('what the assistant remembers is listed, and can be forgotten', async () => {
  model.script = calls('remember', { text: 'Works on billing' });
  await ask(page, 'Remember this');
  await sees(page, 'Result:');
  await page.getByRole('link', { name: 'Memory' }).click();
  await button(page, 'Forget: Works on billing').waitFor();
  await inspect(page, 'memory');
  await button(page, 'Forget: Works on billing').click();
  await sees(page, 'Nothing remembered');
  await page.locator('main:focus').waitFor();
});

test('on a phone the navigation is a drawer, which closes when a link is followed', async () => {
  const size = page.viewportSize();
  await page.setViewportSize({ width: 360, height: 700 });
  await button(page, 'Open menu').click();
  await page.getByRole('dialog').getByRole('link', { name: 'Connections' }).click();
  await page.getByRole('heading', { name: 'Connections' }).waitFor();
  expect(await page.getByRole('dialog').count()).toBe(0);
  await page.setViewportSize(size);
});

test('signing out ends the session, and a page then asks to sign in and come back', async () => {
  const { cookie } = await project.member('ben@example.com');
  const other = await open(cookie.url, cookie);
  await button(other, /ben@example.com/).click();
  await other.getByRole('menuitem', { name: 'Sign out' }).click();
  await other.waitForURL(/\/sign-in/);

  await other.context().addCookies([cookie]);
  await other.goto('/memory');
  await other.waitForURL(/\/sign-in/);
  expect(new URL(other.url()).searchParams.get('next')).toBe('/memory');
});

test('the earlier messages of a long conversation are read on request', async () => {
  model.script = ({ prompt }) => `Heard ${prompt}`;
  for (const word of ['one', 'two']) {
    await ask(page, word);
    await sees(page, `Heard ${word}`);
    await button(page, 'Send').waitFor();
  }
  // Only a conversation of many megabytes is cut, so the first reply is cut here in its place.
  await page.route(
    /\/v1\/conversations\/\w+$/,
    async (route) => {
      const response = await route.fetch();
      const whole = await response.json();
      await route.fulfill({
        response,
        json: { ...whole, messages: whole.messages.slice(2), nextCursor: '1' },
      });
    },
    { times: 1 },
  );
  await page.reload();
  await button(page, 'Show earlier messages').click();
  await sees(page, 'Heard one');
  expect(
    await page
      .getByText(/^Heard/)
      .filter({ visible: true })
      .allTextContents(),
  ).toEqual(['Heard one', 'Heard two']);
  expect(await button(page, 'Show earlier messages').count()).toBe(0);
});
