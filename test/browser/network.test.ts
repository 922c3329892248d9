import { listed } from '../chat/scene.ts';
import { createProject, eventually } from '../harness/index.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import { startModel } from '../servers/model.ts';
import { inspect, useBrowser } from './browser.ts';
import { ask, button, connectorFile, modelFile, sees } from './chat-steps.ts';
import { startNetwork } from './network.ts';

const open = useBrowser();
let page, network, model, mcp, member, user, write;

const labels = {
  running: 'Running',
  waiting: 'Waiting',
  done: 'Done',
  declined: 'Declined',
  not_sent: 'Not sent',
  may_have_run: 'May have run',
};

beforeAll(async () => {
  model = await startModel(({ prompt, step, tool }) => {
    if (!prompt.startsWith('Remove')) return `Heard ${prompt}`;
    return step === 0 ? { calls: [{ name: tool('remove') }] } : 'That is settled.';
  });
  mcp = await startMcpServer({
    tools: [
      { name: 'remove', annotations: { destructiveHint: true }, handler: () => write.promise },
    ],
  });
  const project = await createProject({
    'models/default.yaml': modelFile(model.url),
    'connectors/files.yaml': connectorFile(
      mcp.url,
      'display_name: Files\nsecurity: {access: true}',
    ),
  });
  member = await project.member('ada@example.com');
  user = await member.user();
  await listed(user);
  network = await startNetwork([project.stack.controlPlane.url, project.stack.runtime.url]);
  page = await open('about:blank', member.cookie, { proxy: { server: network.url } });
  await page.clock.install();
});

afterAll(() => Promise.all([model, mcp, network].map((server) => server?.close())));

beforeEach(async () => {
  write = Promise.withResolvers();
  mcp.executions.length = 0;
  network.restore();
  await page.goto(member.cookie.url);
});

afterEach(() => write.resolve('Removed.'));

const record = async (tab = page) =>
  (await user.request('GET', `/v1/conversations/${tab.url().split('/').at(-1)}`)).body;
const recordIs = (status) => eventually(async () => expect((await record()).status).toBe(status));
const callStates = (tab) =>
  tab.locator('.call-state').evaluateAll((icons) => icons.map((icon) => icon.ariaLabel));
const callIs = (label) => eventually(async () => expect(await callStates(page)).toEqual([label]));
const writeBegun = () => eventually(() => expect(mcp.executions).toHaveLength(1));

/** Lets the page's own timers run ahead until `check` holds, so that no test waits for them. */
const inTime = (check) =>
  eventually(async () => {
    await check().catch(async (error) => {
      await page.clock.fastForward(1500);
      throw error;
    });
  });
const comesToSay = (text) =>
  inTime(async () => expect(await page.getByRole('main').innerText()).toContain(text));

/** Expects the page to show the record's texts and calls, and the record to have these calls. */
function expectTruth(states, tab = page) {
  return inTime(async () => {
    const parts = (await record(tab)).messages.flatMap((message) => message.parts);
    const calls = parts.filter(({ type }) => type === 'data-call').map(({ data }) => data.state);
    expect(calls).toEqual(states);
    expect(await callStates(tab)).toEqual(calls.map((state) => labels[state]));
    const shown = tab.locator('.revisable > .user-message p, .markdown');
    expect(await shown.allTextContents()).toEqual(
      parts.filter(({ type }) => type === 'text').map(({ text }) => text),
    );
    expect(await button(tab, 'Approve').count()).toBe(Number(states.includes('waiting')));
    expect(await button(tab, 'Stop').count()).toBe(0);
  });
}

async function askToRemove() {
  await ask(page, 'Remove it');
  await button(page, 'Approve').waitFor();
  await page.waitForURL(/\/c\//);
  await expectTruth(['waiting']);
}

async function startWrite() {
  await askToRemove();
  await button(page, 'Approve').click();
  await writeBegun();
  await callIs('Running');
}

test('a write that ends while the network is cut is shown as done, however long that lasts', async () => {
  await startWrite();
  network.cut();
  await sees(page, 'Reconnecting…');
  await callIs('Not known yet');
  await inspect(page, 'chat-reconnecting');
  write.resolve('Removed.');
  await recordIs('done');
  for (let minute = 0; minute < 10; minute++) await page.clock.fastForward(60_000);
  await sees(page, 'You approved remove');

  network.restore();
  await expectTruth(['done']);
  await ask(page, 'thanks');
  await sees(page, 'Heard thanks');
  await expectTruth(['done']);
  expect(mcp.executions).toHaveLength(1);
});

test('a connection that goes silent is noticed, and the running write is joined again', async () => {
  await startWrite();
  network.stall();
  await comesToSay('Reconnecting…');
  network.restore();
  await inTime(async () => expect(await callStates(page)).toEqual(['Running']));
  write.resolve('Removed.');
  await expectTruth(['done']);
  expect(mcp.executions).toHaveLength(1);
});

test('Stop works on a silent connection, and the write may have run', async () => {
  await startWrite();
  network.stall();
  network.restore();
  await button(page, 'Stop').click();
  await recordIs('stopped');
  await expectTruth(['may_have_run']);
  await page.getByText('remove', { exact: true }).click();
  await sees(page, 'check before you repeat it');
  await inspect(page, 'chat-may-have-run');
});

test('Stop without a network is carried out when it is back', async () => {
  await startWrite();
  network.cut();
  await button(page, 'Stop').click();
  await comesToSay('Reconnecting to stop the answer…');
  expect((await record()).status).toBe('running');
  network.restore();
  await expectTruth(['may_have_run']);
});

test('an approval whose reply is lost still runs its call, once', async () => {
  await askToRemove();
  network.stall();
  await button(page, 'Approve').click();
  await eventually(async () => expect(JSON.stringify(await record())).toContain('"accepted"'));
  network.cut();
  network.restore();
  write.resolve('Removed.');
  await expectTruth(['done']);
  expect(mcp.executions).toHaveLength(1);
});

test.each([
  ['Approve', 'done'],
  ['Deny', 'declined'],
])('%s in a second tab shows in the first', async (answer, state) => {
  await askToRemove();
  const second = await open(page.url(), member.cookie);
  write.resolve('Removed.');
  await button(second, answer).click();
  await sees(second, 'That is settled.');
  await expectTruth([state], second);
  await expectTruth([state]);

  await ask(second, 'one more');
  await sees(second, 'Heard one more');
  await page.evaluate(() => dispatchEvent(new Event('focus')));
  await expectTruth([state]);
});

test('a new message does not call cancelled what another tab has run meanwhile', async () => {
  await askToRemove();
  const second = await open(page.url(), member.cookie);
  // The first tab can send, but cannot look.
  await page.route('**/v1/conversations/*', (route) => route.abort());
  write.resolve('Removed.');
  await button(second, 'Approve').click();
  await sees(second, 'That is settled.');
  await ask(page, 'never mind');
  await sees(page, 'Heard never mind');
  await callIs('Not known yet');
  expect(await page.getByText('cancelled').count()).toBe(0);
  await page.unrouteAll();
  await expectTruth(['done']);
});

test('a message that was not sent says so, leaves the card open, and can be sent later', async () => {
  await askToRemove();
  network.cut();
  await ask(page, 'first');
  await sees(page, 'Not sent, as far as this page knows');
  network.restore();
  await inTime(async () => expect(await button(page, 'Discard').count()).toBe(1));
  await inspect(page, 'chat-not-sent');
  write.resolve('Removed.');
  await button(page, 'Approve').click();
  await expectTruth(['done']);
  await ask(page, 'second');
  await sees(page, 'Heard second');

  await page.reload();
  await page.getByText('Not sent', { exact: true }).waitFor();
  await expectTruth(['done']);
  await button(page, 'Send again').click();
  await sees(page, 'Heard first');
  await expectTruth(['done']);
  expect(await page.getByText('Not sent').count()).toBe(0);
});

test('a message that arrived though its reply did not is not called unsent for good', async () => {
  await ask(page, 'hello');
  await sees(page, 'Heard hello');
  await expectTruth([]);
  network.stall();
  await ask(page, 'again');
  await eventually(async () => expect((await record()).messages).toHaveLength(4));
  network.cut();
  await sees(page, 'Not sent, as far as this page knows');
  network.restore();
  await expectTruth([]);
  expect(await page.getByText('Not sent').count()).toBe(0);
});

test('the first message of a new chat, if it was not sent, is a draft after a reload', async () => {
  const composer = page.getByRole('textbox', { name: 'Message' });
  await composer.waitFor();
  network.cut();
  await ask(page, 'A long question');
  await sees(page, 'Not sent');
  network.restore();
  await page.reload();
  expect(await composer.inputValue()).toBe('A long question');
  await button(page, 'Send').click();
  await sees(page, 'Heard A long question');
  await expectTruth([]);
});

test('Retry without a network keeps the reply', async () => {
  const { script } = model;
  model.script = (request) => (request.step === 0 ? script(request) : { status: 400 });
  write.resolve('Removed.');
  await askToRemove();
  await button(page, 'Approve').click();
  await button(page, 'Retry').waitFor();
  model.script = script;
  network.cut();
  await button(page, 'Retry').click();
  await sees(page, 'Reconnecting…');
  await callIs('Done');
  network.restore();
  await comesToSay('Retry');
  await button(page, 'Retry').click();
  await sees(page, 'That is settled.');
  await expectTruth(['done']);
  expect(mcp.executions).toHaveLength(1);
});
