import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { listen } from '../../../examples/loopback.ts';
import { connectorFile, connectThenWhoami, modelFile } from '../../browser/chat-steps.ts';
import { runExample } from '../../browser/example-process.ts';
import { png } from '../../chat/sample-files.ts';
import { closing } from '../../chat/scene.ts';
import { createProject, eventually } from '../../harness/index.ts';
import { startModel } from '../../servers/model.ts';
import { filesIn } from '../../servers/model/files.ts';
import { startTracker } from '../../servers/tracker.ts';
import { launchFirefox } from './party.ts';

const folder = mkdtempSync(join(tmpdir(), 'gangway-'));
let browser, page, problems;

const button = (within, name) =>
  within.locator(`::-p-xpath(//button[normalize-space()="${name}" or @aria-label="${name}"])`);
const sees = (within, text) =>
  within.waitForFunction((text) => document.body?.textContent.includes(text), {}, text);

async function ask(chat, text) {
  await (await chat.waitForSelector('textarea')).type(text);
  await button(chat, 'Send').click();
}

/** Goes through Gangway's page in the popup, and then the sample tracker's. */
async function connect(chat, email) {
  const before = await browser.pages();
  await button(chat, 'Connect').click();
  const popup = await eventually(async () => {
    const opened = (await browser.pages()).find((one) => !before.includes(one));
    expect(await opened.evaluate(() => document.body.textContent)).toContain('Continue');
    return opened;
  });
  await button(popup, 'Continue').click();
  await popup.locator(`input[value="${email}"]`).click();
  await button(popup, 'Allow').click();
  await page.bringToFront();
}

const chatFrame = async () => (await page.waitForSelector('iframe')).contentFrame();

beforeEach(async () => {
  const deadEnd = closing(await listen((_request, response) => response.writeHead(502).end()));
  browser = closing(await launchFirefox(deadEnd.port));
  page = await browser.newPage();
  problems = [];
  page.on('pageerror', ({ message }) => problems.push(message));
});
afterAll(() => rmSync(folder, { recursive: true, force: true }));

test("the README's story: Connect, the call as that user, the answer", async () => {
  const args = ['--data', join(folder, 'data'), '--port', '0'];
  const quickstart = await runExample('start.ts', args, /http\S+sign-in\S+/);
  closing({ close: quickstart.stop });
  await page.goto(quickstart.url);
  await button(page, 'What are my open issues?').click();
  await connect(page, 'ada@example.com');
  await sees(page, 'Connected to Tracker');
  await button(page, 'Copy answer').wait();
  const answer = await page.$$eval('.markdown', (all) => all.at(-1).textContent);
  expect([answer, problems]).toEqual([expect.stringContaining('Rotate the signing keys'), []]);
});

test('the embed on another site: Connect, the answer, a picture, and a reload', async () => {
  const model = closing(await startModel(connectThenWhoami));
  const tracker = closing(await startTracker());
  const project = await createProject();
  const example = await runExample('embed/server.ts', [], /http\S+/, {
    PORT: '0',
    GANGWAY_URL: project.stack.controlPlane.url,
    GANGWAY_ORG: project.org,
    GANGWAY_PROJECT: project.slug,
    GANGWAY_SERVICE_TOKEN: project.serviceToken,
  });
  closing({ close: example.stop });
  await project.deploy({
    'gangway.yaml': `embed_origins: [${example.url}]`,
    'models/default.yaml': modelFile(model.url),
    'connectors/tracker.yaml': connectorFile(tracker.url, 'display_name: Tracker\nauth: oauth'),
  });

  await page.goto(example.url);
  const frame = await chatFrame();
  await ask(frame, 'Who am I?');
  await connect(frame, 'ben@example.com');
  await sees(frame, 'You are');
  await sees(frame, 'ben@example.com');

  model.script = ['Grey stripes.'];
  writeFileSync(join(folder, 'a.png'), png(4000, 2000));
  await (await frame.$('input[type=file]')).uploadFile(join(folder, 'a.png'));
  await button(frame, 'a.png').wait();
  await ask(frame, 'What is this?');
  await sees(frame, 'Grey stripes.');
  expect(filesIn(model.requests.at(-1).body)[0].bytes.readUInt32BE(16)).toBe(2000);

  await page.reload();
  await (await chatFrame()).waitForSelector('img[alt="a.png"]');
  expect(problems).toEqual([]);
});
