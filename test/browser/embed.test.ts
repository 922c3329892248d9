import { setTimeout as sleep } from 'node:timers/promises';
import { ServerClient } from '#client';
import { listen, sendJson } from '../../examples/loopback.ts';
import { createProject, eventually, oneSecond } from '../harness/index.ts';
import { startModel } from '../servers/model.ts';
import { startTracker } from '../servers/tracker.ts';
import { screenshot, useBrowser } from './browser.ts';
import {
  ask,
  button,
  connectorFile,
  connectThenWhoami,
  modelFile,
  popupFrom,
  sees,
  signInToTracker,
} from './chat-steps.ts';
import { runExample } from './example-process.ts';

const open = useBrowser();
let page, model, tracker, project, gangway, example, host, hostUrl, hostHeaders, tokenRequest;

const exampleUser = { external_user_id: 'user-17', customer_id: 'northwind' };
const frame = () => page.frameLocator('iframe');

/** A host of the test's own, which mounts the chat from code, or lends the example's page its headers. */
async function serveHost(request, response) {
  if (request.url === '/api/gangway-token') {
    return sendJson(response, 200, tokenRequest && (await gangway.createToken(tokenRequest)));
  }
  if (request.url.startsWith('/use-chat')) {
    const file = await fetch(example.url + request.url);
    return response
      .writeHead(200, { 'content-type': file.headers.get('content-type'), ...hostHeaders })
      .end(await file.text());
  }
  if (request.url === '/tag') {
    return response.writeHead(200, { 'content-type': 'text/html' }).end(`<div style="height: 700px">
      <script src="${project.stack.controlPlane.url}/embed.js" data-org="${project.org}" data-project="main"
        data-token-url="/api/gangway-token" data-context='{"order": 9007199254740993}'></script></div>`);
  }
  response.writeHead(200, { 'content-type': 'text/html', ...hostHeaders }).end(`
    <div id="chat" style="height: 700px"></div>
    <script src="${project.stack.controlPlane.url}/embed.js"></script>
    <script>
      const getToken = async () => (await fetch('/api/gangway-token')).json();
      window.chat = Gangway.mount({ org: '${project.org}', project: 'main', target: '#chat', getToken });
    </script>`);
}

beforeAll(async () => {
  [model, tracker, project, host] = await Promise.all([
    startModel(),
    startTracker(),
    createProject(),
    listen(serveHost),
  ]);
  const { org, slug, serviceToken, stack } = project;
  gangway = new ServerClient({ url: stack.controlPlane.url, org, project: slug, serviceToken });
  hostUrl = `http://localhost:${host.port}`;
  example = await runExample('embed/server.ts', [], /http\S+/, {
    PORT: '0',
    GANGWAY_URL: stack.controlPlane.url,
    GANGWAY_ORG: org,
    GANGWAY_PROJECT: slug,
    GANGWAY_SERVICE_TOKEN: serviceToken,
  });
  await project.deploy({
    'gangway.yaml': `display_name: Assistant\nembed_origins: [${example.url}, ${hostUrl}]`,
    'models/default.yaml': modelFile(model.url),
    'connectors/tracker.yaml': connectorFile(tracker.url, 'display_name: Tracker\nauth: oauth'),
  });
});

afterAll(() => Promise.all([example?.stop(), model?.close(), tracker?.close(), host?.close()]));

beforeEach(async () => {
  page = await open('about:blank');
  model.script = connectThenWhoami;
  hostHeaders = {};
  tokenRequest = { external_user_id: expect.getState().currentTestName };
});

test('with one script tag and no third-party cookies, a user on another site connects and is answered', async () => {
  const urls = [];
  page.context().on('request', (request) => urls.push(request.url()));
  await page.goto(example.url);
  await ask(frame(), 'Who am I?');
  const cookieInFrame = await page.frames()[1].evaluate(() => {
    document.cookie = 'probe=1; SameSite=None; Secure';
    return document.cookie;
  });
  expect(cookieInFrame).toBe('');

  const popup = await popupFrom(page, button(frame(), 'Connect'));
  await sees(popup, example.url);
  await screenshot(page, 'embed-script-tag');
  await signInToTracker(popup, 'Ben Lindqvist');
  await sees(frame(), /You are.*ben@example.com/s);

  await page.reload();
  await sees(frame(), /You are.*ben@example.com/s);
  expect(urls.filter((url) => /eyJ[\w-]+\./.test(url))).toEqual([]);
});

test('with useChat the same happens, and the host’s backend can then call a tool as that user', async () => {
  const user = gangway.asUser(exampleUser);
  await gangway.disconnectUser(exampleUser);
  await oneSecond();
  await expect(user.invoke('/mcp/tracker/whoami')).rejects.toMatchObject({
    code: 'authorization_required',
  });

  await page.goto(`${example.url}/use-chat`);
  await ask(page, 'Who am I?');
  const popup = await popupFrom(page, button(page, 'Connect'));
  await screenshot(page, 'embed-use-chat');
  await signInToTracker(popup, 'Ada Okafor');
  await sees(page, /You are.*ada@example.com/s);

  model.script = ({ step, tool }) =>
    step === 0
      ? { calls: [{ name: tool('delete_issue'), arguments: { id: 'TRK-1' } }] }
      : 'It is gone.';
  await ask(page, 'Delete it');
  await button(page.getByRole('group').filter({ hasText: 'TRK-1' }), 'Approve').click();
  await sees(page, 'It is gone.');
  expect(tracker.executions.at(-1)).toMatchObject({
    name: 'delete_issue',
    account: 'ada@example.com',
  });

  expect((await user.invoke('/mcp/tracker/whoami')).content).toEqual([
    { type: 'text', text: 'ada@example.com' },
  ]);
});

test('an origin that is not listed can neither frame the chat nor start a consent', async () => {
  await page.goto(host.origin);
  await eventually(() => expect(page.problems.join()).toContain('frame-ancestors'));
  expect(await frame().getByRole('textbox').count()).toBe(0);
  await sees(page, `lists ${host.origin} under embed_origins`);
  await screenshot(page, 'embed-not-listed');

  // Even with a valid token, and a ticket that its backend fetched for it.
  const token = await gangway.createToken(tokenRequest);
  const asked = page.evaluate(
    ({ runtime_url, access_token }) =>
      fetch(`${runtime_url}/v1/connections/tracker`, {
        method: 'POST',
        headers: { authorization: `Bearer ${access_token}` },
      }),
    token,
  );
  await expect(asked).rejects.toThrow('Failed to fetch');

  const reply = await gangway
    .asUser({ ...tokenRequest, scopes: ['chat'] })
    .request('/v1/connections/tracker', { method: 'POST' });
  const opened = page.context().waitForEvent('page');
  await page.evaluate(
    ({ ticket, popupUrl }) => {
      const popup = window.open(popupUrl);
      addEventListener('message', () =>
        popup.postMessage({ type: 'gangway:consent-ticket', ticket }, '*'),
      );
    },
    await reply.json(),
  );
  const popup = await opened;
  await sees(popup, 'embed_origins');
  expect(await button(popup, 'Continue').count()).toBe(0);
  expect(page.problems.splice(0).filter((text) => !text.includes('frame-ancestors'))).toEqual([]);
});

test('the script tag gives the model the page’s context, and the host a handle and events', async () => {
  model.script = ({ step, tool }) =>
    step === 0 ? { calls: [{ name: tool('remember'), arguments: { text: 'Tea' } }] } : 'Noted.';
  const sent = () => JSON.stringify(model.requests.at(-1).body);
  await page.goto(`${hostUrl}/tag`);
  await page.evaluate(async () => {
    window.handle = await Gangway.chat;
    window.events = [];
    for (const type of ['turn', 'call'])
      window.handle.on(type, (event) => window.events.push(event));
  });
  await ask(frame(), 'What is this?');
  await button(frame(), 'Copy answer').waitFor();
  expect(sent()).toContain('9007199254740993');
  const conversationId = expect.any(String);
  await eventually(async () =>
    expect(
      (await page.evaluate(() => window.events)).filter(({ status }) => status !== 'running'),
    ).toEqual([
      { type: 'call', conversationId, path: expect.any(String), name: 'remember', state: 'done' },
      { type: 'turn', conversationId, status: 'done' },
    ]),
  );

  await expect(
    page.evaluate(() => window.handle.setContext({ text: 'x'.repeat(17_000) })),
  ).rejects.toThrow('up to 16 KiB');
  await page.evaluate(
    () => (window.handle.setContext({ invoice: 'INV-7' }), window.handle.newChat()),
  );
  await sees(frame(), 'What can I help with?');
  await ask(frame(), 'And this?');
  await button(frame(), 'Copy answer').waitFor();
  expect(sent()).toContain('INV-7');
  expect(sent()).not.toContain('9007199254740993');
});

test('a token that expires while a turn runs or waits loses nothing', async () => {
  tokenRequest.ttl_seconds = 3;
  const tokens = new Set();
  page.on(
    'request',
    (request) => request.url().endsWith('/v1/chat') && tokens.add(request.headers().authorization),
  );
  model.script = async (request) => {
    // Only the token that began the turn has to run out.
    delete tokenRequest.ttl_seconds;
    if (request.step === 0) await sleep(3100);
    return connectThenWhoami(request);
  };
  await page.goto(hostUrl);
  await ask(frame(), 'Who am I?');
  await button(frame(), 'Not now').click();
  await sees(frame(), 'I cannot tell.');
  expect(tokens.size).toBeGreaterThan(1);
});

/** Has the runtime refuse the frame's or the page's token once, as it does one that has expired. */
const expireToken = () =>
  page.route(
    '**/v1/chat',
    (route) =>
      route.fulfill({
        status: 401,
        headers: { 'access-control-allow-origin': '*' },
        json: { error: { code: 'unauthenticated', message: 'The access token has expired.' } },
      }),
    { times: 1 },
  );

test.each([
  ['frame', '', frame],
  ['useChat', '/use-chat', () => page],
])(
  "when the token becomes another user's, the %s starts afresh and sends nothing in their name",
  async (_name, path, chat) => {
    model.script = ({ prompt }) => `Heard ${prompt}`;
    await page.goto(hostUrl + path);
    await ask(chat(), 'my salary');
    await sees(chat(), 'Heard my salary');

    tokenRequest = { external_user_id: `second${path}` };
    await expireToken();
    await ask(chat(), 'and my bonus');
    await chat().getByText('Heard my salary').waitFor({ state: 'detached' });
    await ask(chat(), 'hello');
    await sees(chat(), 'Heard hello');
    expect(
      await chat()
        .getByText(/salary|bonus/)
        .count(),
    ).toBe(0);
    expect(JSON.stringify(model.requests.map(({ body }) => body))).not.toContain('bonus');
    expect(JSON.stringify(model.requests.at(-1).body)).not.toContain('salary');
  },
);

test("an anonymous visitor's conversation outlasts their token", async () => {
  tokenRequest = {};
  model.script = ({ prompt }) => `Heard ${prompt}`;
  await page.goto(hostUrl);
  await ask(frame(), 'my order');
  await sees(frame(), 'Heard my order');
  await expireToken();
  await ask(frame(), 'where is it');
  await sees(frame(), 'Heard where is it');
  expect(JSON.stringify(model.requests.at(-1).body)).toContain('my order');
});

test('the host lists its users, and one whom it erases comes back to an empty chat', async () => {
  const leaver = (tokenRequest = { external_user_id: 'leaver', customer_id: 'r&d' });
  await gangway.createToken({ ...leaver, external_user_id: 'colleague' });
  model.script = ['Noted.'];
  await page.goto(hostUrl);
  await ask(frame(), 'Something private');
  await sees(frame(), 'Noted.');
  const { users } = await gangway.listUsers({ customer_id: 'r&d', cursor: undefined });
  expect(users.map((user) => user.external_user_id).sort()).toEqual(['colleague', 'leaver']);

  expect(await gangway.eraseUser(leaver)).toEqual({ erased: 1 });
  expect(await gangway.eraseCustomer('r&d')).toEqual({ erased: 1 });
  await page.reload();
  await sees(frame(), 'What can I help with?');
  await sees(frame(), 'Your conversations will be listed here');
});

test('a host page that isolates its popups is told which header to use', async () => {
  hostHeaders = { 'cross-origin-opener-policy': 'same-origin' };
  await page.goto(hostUrl);
  await ask(frame(), 'Who am I?');
  await button(frame(), 'Connect').click();
  await sees(frame(), 'same-origin-allow-popups');

  await page.goto(`${hostUrl}/use-chat`);
  await ask(page, 'Who am I?');
  await button(page, 'Connect').click();
  await sees(page, 'same-origin-allow-popups');
});

test('the host sets the theme, and a token route that fails is reported in the frame', async () => {
  const request = tokenRequest;
  tokenRequest = null;
  await page.goto(hostUrl);
  await frame().getByRole('main').getByRole('alert').waitFor();
  tokenRequest = request;
  await button(frame().getByRole('main'), 'Try again').click();

  await page.evaluate(() =>
    window.chat.setTheme({
      accent: 'rgb(255, 200, 0)',
      background: 'rgb(30, 20, 10)',
      colorScheme: 'dark',
    }),
  );
  const background = (locator) =>
    locator.evaluate((element) => getComputedStyle(element).backgroundColor);
  await eventually(async () =>
    expect(await background(button(frame(), 'Send'))).toBe('rgb(255, 200, 0)'),
  );
  expect(await background(frame().locator('body'))).toBe('rgb(30, 20, 10)');
  await screenshot(page, 'embed-theme');
});
