import { readFile } from 'node:fs/promises';
import { pdf, png } from '../chat/sample-files.ts';
import { listed } from '../chat/scene.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import { calls, startModel } from '../servers/model.ts';
import { filesIn } from '../servers/model/files.ts';
import { inspect, useBrowser } from './browser.ts';
import { ask, button, connectorFile, memberChat, modelFile, newChat, sees } from './chat-steps.ts';

const open = useBrowser();
let page, model, mcp;

const script = '<script>document.title = "ran"</script>';
const svg = `<svg xmlns="http://www.w3.org/2000/svg">${script}</svg>`;
const file = (name, mimeType, content) => ({ name, mimeType, buffer: Buffer.from(content) });
const choose = (...files) => page.locator('input[type=file]').setInputFiles(files);

/** Sends the composer a paste or drag event that carries a text file. */
const carry = (type, name) =>
  page.getByRole('textbox', { name: 'Message' }).evaluate(
    (field, [type, name]) => {
      const data = new DataTransfer();
      data.items.add(new File([`This is ${name}`], name, { type: 'text/plain' }));
      const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
      field.dispatchEvent(new (type === 'paste' ? ClipboardEvent : DragEvent)(type, init));
    },
    [type, name],
  );

async function downloaded(name) {
  await button(page, name).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Download').click(),
  ]);
  const saved = [download.suggestedFilename(), await readFile(await download.path(), 'utf8')];
  await button(page, 'Close').click();
  return saved;
}

beforeAll(async () => {
  model = await startModel();
  const content = [
    { type: 'image', mimeType: 'image/png', data: png(300, 120).toString('base64') },
    {
      type: 'resource',
      resource: { uri: 'files://a/logo.svg', mimeType: 'image/svg+xml', blob: btoa(svg) },
    },
    {
      type: 'resource',
      resource: { uri: 'files://a/page.html', mimeType: 'text/html', text: `é${script}` },
    },
  ];
  mcp = await startMcpServer({ tools: [{ name: 'export', handler: () => ({ content }) }] });
  const chat = await memberChat(open, {
    'models/default.yaml': modelFile(model.url),
    'models/plain.yaml': `${modelFile(model.url)}\ndisplay_name: Plain\nattachments: [text]`,
    'agents/writer.yaml': 'type: agent\nmodel: plain\ndisplay_name: Writer',
    'connectors/files.yaml': connectorFile(mcp.url),
  });
  page = chat.page;
  await listed(await chat.member.user());
  await page.getByRole('textbox', { name: 'Message' }).waitFor();
});

afterAll(() => Promise.all([model?.close(), mcp?.close()]));

beforeEach(async () => {
  model.script = ['I have read them.'];
  await newChat(page);
});

test('files come by button, paste and drop, and can be opened after a reload', async () => {
  const [picker] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, 'Attach files').click(),
  ]);
  await picker.setFiles([
    file('photo.png', 'image/png', png(4000, 2000)),
    file('report.pdf', 'application/pdf', pdf()),
  ]);
  await button(page, 'report.pdf').waitFor();
  await carry('paste', 'pasted.txt');
  await carry('drop', 'dropped.txt');
  await carry('drop', 'unwanted.txt');
  await button(page, 'Remove unwanted.txt').click();
  await carry('dragover', 'more.txt');
  await inspect(page, 'attachments-chosen');
  await carry('dragleave', 'more.txt');
  await ask(page, 'What are these?');
  await sees(page, 'I have read them.');

  const { body, prompt } = model.requests.at(-1);
  const [picture, report] = filesIn(body).map(({ bytes }) => bytes);
  expect([picture.readUInt32BE(16), picture.readUInt32BE(20), report]).toEqual([2000, 1000, pdf()]);
  expect(prompt.match(/This is \w+/g)).toEqual(['This is pasted', 'This is dropped']);

  await page.reload();
  await page.getByRole('img', { name: 'photo.png' }).waitFor();
  await inspect(page, 'attachments-sent');
  expect(await downloaded('report.pdf')).toEqual(['report.pdf', pdf().toString()]);
  await button(page, 'pasted.txt').click();
  await sees(page, 'This is pasted.txt');
  await inspect(page, 'attachments-opened');
  await button(page, 'Close').click();
});

test('an edit shows the files that it will send again', async () => {
  await choose(file('report.pdf', 'application/pdf', pdf()));
  await button(page, 'report.pdf').waitFor();
  await ask(page, 'Read it');
  await sees(page, 'I have read them.');
  model.script = ['Here is the gist.'];
  await button(page, 'Edit message').click();
  await page.getByLabel('Edited text').fill('Sum it up');
  expect(await downloaded('report.pdf')).toEqual(['report.pdf', pdf().toString()]);
  await inspect(page, 'attachments-edited');
  await button(page, 'Save and send').click();
  await sees(page, 'Here is the gist.');
  expect(filesIn(model.requests.at(-1).body).map(({ bytes }) => bytes)).toEqual([pdf()]);
});

test('a slow upload is not taken for a lost connection', async () => {
  await page.clock.install();
  const { promise: arrived, resolve } = Promise.withResolvers();
  await page.route('**/v1/chat', resolve, { times: 1 });
  await choose(file('report.pdf', 'application/pdf', pdf(' '.repeat(2_000_000))));
  await button(page, 'report.pdf').waitFor();
  await button(page, 'Send').click();
  const upload = await arrived;
  await page.clock.runFor(60_000);
  expect(await page.getByText(/Not sent|Reconnecting/).count()).toBe(0);
  await upload.continue();
  await sees(page, 'I have read them.');
});

test("a result's pictures and files are shown and saved, and none runs", async () => {
  model.script = calls('export');
  await ask(page, 'Export it');
  await sees(page, 'Result:');
  await page.locator('.call-summary').click();
  await page.getByRole('img', { name: 'Returned by the tool' }).waitFor();
  await inspect(page, 'result-files');
  expect(await downloaded('logo.svg')).toEqual(['logo.svg', svg]);
  expect(await downloaded('page.html')).toEqual(['page.html', `é${script}`]);
  expect([await page.title(), page.problems]).toEqual([expect.not.stringMatching(/^ran$/), []]);
});

test('what cannot be attached or read is said before sending', async () => {
  await choose(
    file('sales.csv', 'text/csv', Buffer.from('Köln', 'latin1')),
    file('chart.png', 'image/png', png()),
  );
  await sees(page, '"sales.csv" cannot be attached: its text is not UTF-8');
  await page.locator('.agent-button').click();
  await page.getByRole('menuitemradio', { name: /Writer/ }).click();
  await sees(page, 'Plain cannot read pictures. Remove "chart.png".');
  expect(await button(page, 'Send').isDisabled()).toBe(true);
  await inspect(page, 'attachments-refused');
});
