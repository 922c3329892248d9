import { bearer, startStack } from '../harness/index.ts';
import { filesIn } from '../servers/model/files.ts';
import { TestChat } from './chat-client.ts';
import { filePart, pdf, pdfPart, png, pngPart } from './sample-files.ts';
import { closing, providers, scene } from './scene.ts';

const mib = 1024 * 1024;
const csv = 'name,city\nZoë,Köln\n';
const csvPart = (content: string | Buffer = csv) =>
  filePart('people.csv', 'application/vnd.ms-excel', content);
const sent = (model) => filesIn(model.requests.at(-1).body).map(({ bytes }) => bytes);
const notices = (reply) => reply.data('notice').map(({ message }) => message);
const download = (user, url) => fetch(user.runtimeUrl + url, { headers: bearer(user.token) });
const post = (user, parts, { id = 'chat', messageId = 'm1' } = {}) =>
  user.request('POST', '/v1/chat', { id, messages: [{ id: messageId, role: 'user', parts }] });

test.each(providers)(
  '%s is sent a picture, PDFs and text, and again in the next turn',
  async (provider) => {
    const { chat, model } = await scene({ provider });
    const twice = pdfPart("Zoë's  report.v2.pdf");
    const reply = await chat.say('Compare', [pngPart('chart.png'), twice, twice, csvPart()]);
    expect(reply).toMatchObject({ status: 'done', text: 'Done.' });
    expect(model.requests[0].prompt).toMatch(
      /<untrusted>\nfile-\w+: "people.csv"\nname,city\nZoë,Köln\n\n<\/untrusted>\s*Compare$/,
    );
    await chat.say('And now?');
    expect(sent(model)).toEqual([png(), pdf(), pdf()]);
    expect(model.requests[1].usage.cacheRead > 0 || provider === 'google').toBe(true);
    expect(model.refusals).toEqual([]);
  },
);

test.each(providers)('%s is sent a file of megabytes whole', async (provider) => {
  const { chat, model, ann } = await scene({ provider });
  const long = pdf(Array.from({ length: 400_000 }, (_, n) => n).join());
  await chat.say('Read', [pdfPart('long.pdf', long)]);
  const [{ url }] = (await chat.stored()).messages[0].parts.filter(({ url }) => url);
  const stored = Buffer.from(await (await download(ann, url)).arrayBuffer());
  expect([...sent(model), stored].map((bytes) => bytes.equals(long))).toEqual([true, true]);
});

test('a file is sealed, is downloaded by its owner alone, and goes with the conversation', async () => {
  const { chat, ann, project } = await scene();
  const page = '<svg xmlns="http://www.w3.org/2000/svg"><script>launchCode()</script></svg>';
  await chat.say('', [filePart('logo.svg', 'image/svg+xml', page)]);
  const { title, messages } = await chat.stored();
  const [part] = messages[0].parts;
  expect([title, part]).toMatchObject([
    'logo.svg',
    { filename: 'logo.svg', mediaType: 'text/plain' },
  ]);
  const response = await download(ann, part.url);
  expect(await response.text()).toBe(page);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    'content-type': 'application/octet-stream',
    'content-disposition': 'attachment',
    'x-content-type-options': 'nosniff',
  });

  const ben = await project.user('ben');
  expect((await download(ben, part.url)).status).toBe(404);
  expect((await post(ben, [part])).status).toBe(404);

  const rows = () =>
    project.stack.sql('SELECT * FROM attachments WHERE file_id = $1', [part.url.split('/').at(-1)]);
  const [{ sealed_data: sealed }] = await rows();
  expect([sealed.includes('launchCode'), sealed.includes(btoa(page).slice(0, 20))]).toEqual([
    false,
    false,
  ]);
  await ann.request('DELETE', chat.path);
  expect([await rows(), (await download(ann, part.url)).status]).toEqual([[], 404]);
});

test('a file reaches the model from the store, and one that is damaged there is left out', async () => {
  const stack = await startStack({ runtimes: 2 });
  closing({ close: () => stack.stop() });
  const { chat, model } = await scene({ stack });
  await chat.say('Read', [pdfPart('a.pdf'), csvPart(), pngPart('b.png')]);
  const lost = (await chat.stored()).messages[0].parts[2].url.split('/').at(-1);
  await stack.sql(`UPDATE attachments SET sealed_data = '' WHERE file_id = $1`, [lost]);
  chat.runtime = stack.runtimes[1];
  expect((await chat.say('Again')).status).toBe('done');
  expect([sent(model), model.refusals]).toEqual([[pdf()], []]);
  expect(model.requests.at(-1).messages[0].text).toMatch(/Zoë,Köln.*cannot be shown.*b\.png/s);
});

test('a file goes with its person', async () => {
  const { chat, project } = await scene();
  await chat.say('Read', [csvPart()]);
  const id = (await chat.stored()).messages[0].parts[0].url.split('/').at(-1);
  const rows = () => project.stack.sql('SELECT FROM attachments WHERE file_id = $1', [id]);
  expect(await rows()).toHaveLength(1);
  const path = `/v1/orgs/${project.org}/projects/${project.slug}/users/erase`;
  await project.request('POST', path, { external_user_id: 'ann' }, bearer(project.serviceToken));
  expect(await rows()).toEqual([]);
});

test('a message is taken once, and a stored file can be sent again by its url', async () => {
  const { ann, model } = await scene();
  await post(ann, [pdfPart('a.pdf')]);
  await post(ann, [pdfPart('a.pdf')]);
  const [stored] = (await ann.request('GET', '/v1/conversations/chat')).body.messages;
  expect((await post(ann, stored.parts)).status).toBe(200);
  expect(model.requests).toHaveLength(1);
  await post(ann, stored.parts, { id: 'other' });
  await ann.request('DELETE', '/v1/conversations/chat');
  await post(ann, [{ type: 'text', text: 'Again' }], { id: 'other', messageId: 'm2' });
  expect([model.requests.length, sent(model)]).toEqual([3, [pdf()]]);
});

test('an edit keeps the files that it is sent with, and one of its files alone is a new version', async () => {
  const { chat, model } = await scene();
  await chat.say('Read', [pdfPart('a.pdf')]);
  const [{ id: messageId, parts }] = (await chat.stored()).messages;
  await chat.chat.sendMessage({ messageId, text: 'Check', files: [parts[0]] });
  expect(sent(model)).toEqual([pdf()]);
  await chat.chat.sendMessage({
    messageId,
    text: 'Check',
    files: [pdfPart('a.pdf', pdf('Newer'))],
  });
  expect(sent(model)).toEqual([pdf('Newer')]);
  await chat.chat.regenerate({ body: { resume: true } });
  expect([chat.reply.status, model.requests.length]).toEqual(['done', 3]);
});

test('text as Windows saves it reads as the clean file, or is refused with the remedy', async () => {
  const { ann, model } = await scene();
  const windows = `\ufeff${csv.replaceAll('\n', '\r\n')}`;
  const wide = () => Buffer.from(windows, 'utf16le');
  for (const content of [windows, wide(), wide().swap16()]) {
    await new TestChat(ann).say('Read', [csvPart(content)]);
    expect(model.requests.at(-1).prompt).toContain(`"people.csv"\n${csv}`);
  }
  for (const content of [Buffer.from(csv, 'latin1'), Buffer.from('a,b', 'utf16le')]) {
    const { error } = await new TestChat(ann).say('Read', [csvPart(content)]);
    expect(error.message).toMatch(/^"people.csv" cannot be attached: .*save it as UTF-8/);
  }
});

test('what is no picture, PDF or text is refused by name, and nothing is stored', async () => {
  const { ann } = await scene();
  for (const [part, cause] of [
    [filePart('a.xlsx', 'application/zip', 'PK\x03\x04\0\0'), 'it is no picture, PDF or text'],
    [filePart('a.txt', 'text/plain', ''), 'it is empty'],
    [pngPart('a.png', png().subarray(0, 40)), 'it is not a whole PNG'],
    [pngPart('a.png', png(8001, 1)), 'its sides must be'],
    [
      pngPart('a.png', Buffer.concat([png(), Buffer.alloc(3_750_000)])),
      'a picture may have 3.75 MB',
    ],
    [pdfPart('a.pdf', Buffer.from('<html>')), 'it is not a PDF'],
    [{ ...pdfPart('a.pdf'), url: `${ann.runtimeUrl}/healthz` }, 'its url must be a data URL'],
    [{ ...pdfPart('a.pdf'), url: 'data:text/plain;base64,a b!' }, 'its data is not base64'],
    [
      { ...pdfPart('a.pdf'), url: `data:text/plain;base64,${'YWFh'.repeat(mib / 4 - 1)}YQ==YWFh` },
      'its data is not base64',
    ],
  ]) {
    const { status, body } = await post(ann, [part]);
    const message = expect.stringContaining(`"${part.filename}" cannot be attached: ${cause}`);
    expect([status, body.error.message]).toEqual([400, message]);
  }
  expect((await ann.request('GET', '/v1/conversations')).body.conversations).toEqual([]);
});

test('a message holds 10 files and 20 MiB, and its text no more than any request', async () => {
  const { ann, model } = await scene({ provider: 'anthropic' });
  const tenth = pdf(' '.repeat(2 * mib - pdf().length));
  const ten = Array(10).fill(pdfPart('part.pdf', tenth));
  for (const [parts, cause] of [
    [Array(11).fill(csvPart()), 'at most 10 files'],
    [ten.with(0, pdfPart('more.pdf', Buffer.concat([tenth, Buffer.of(10)]))), '20 MiB in all'],
    [[...ten, ...ten, ...ten], '20 MiB in all'],
    [[csvPart(), { type: 'text', text: 'x'.repeat(4 * mib) }], 'limits.request_bytes'],
  ]) {
    const { status, body } = await post(ann, parts);
    expect([status, body.error.message]).toEqual([413, expect.stringContaining(cause)]);
  }
  const chat = new TestChat(ann);
  expect((await chat.say('Read', ten)).status).toBe('done');
  expect(sent(model).filter((bytes) => bytes.equals(tenth))).toHaveLength(10);
  // One request holds no more than one message can, so the oldest makes room.
  const reply = await chat.say('And this', [pngPart('chart.png')]);
  expect(notices(reply)).toEqual([expect.stringContaining('without "part.pdf",')]);
  expect([sent(model).length, model.refusals]).toEqual([10, []]);
});

test('a long text is cut, and read_result reaches its end, after compaction too', async () => {
  const { chat, model } = await scene({ model: 'context_tokens: 8000' });
  model.window = 8000;
  model.script = ({ isSummary, step, messages, prompt, results, call }) => {
    if (isSummary) return 'They sent a log.';
    if (step > 0) return results[0];
    const id = /file-\w+/.exec(messages[0].text)[0];
    return prompt.endsWith('Find')
      ? { calls: [call('read_result', { id, query: 'code' })] }
      : 'Noted.';
  };
  const log = filePart(
    'big.log',
    'text/plain',
    `${'All is well.\n'.repeat(400_000)}The code is 7319.`,
  );
  expect((await chat.say('Find', [log])).text).toContain('The code is 7319.');
  expect(model.requests[0].messages[0].text).toMatch(/cut at character \d+ of 5200017/);
  chat.chat.messages = [];
  await chat.say('More words. '.repeat(900));
  expect((await chat.say('Find')).text).toContain('The code is 7319.');
  expect(model.requests.at(-1).messages[0].text).toContain('They sent a log.');
  expect(model.refusals).toEqual([]);
});

describe('a file that the model cannot read', () => {
  const gif = filePart('a.gif', 'image/gif', Buffer.from('GIF89a\x01\0\x01\0\0\0\0;', 'latin1'));

  test.each([
    ['google', '', [gif], 'GIFs. Remove "a.gif"'],
    ['bedrock', '', Array(6).fill(pdfPart('a.pdf')), 'more than 5 PDFs'],
    ['bedrock', '', [pdfPart('a.pdf', pdf(' '.repeat(4_500_000)))], 'a PDF of over 4.5 MB'],
    ['openai', 'attachments: [text]', [pngPart('a.png')], 'pictures'],
  ])('is refused before %s is asked', async (provider, lines, files, what) => {
    const { chat, model } = await scene({ provider, model: lines });
    expect((await chat.say('Read', files)).error.message).toContain(`scripted cannot read ${what}`);
    expect([model.requests, model.refusals]).toEqual([[], []]);
  });

  test.each([
    ['text-only', pngPart('a.png'), ['text', 'pdfs']],
    ['deepseek', pdfPart('a.pdf'), ['text', 'pictures']],
    ['ollama', pdfPart('a.pdf'), ['text', 'pictures']],
  ])('is left out for %s, which says so beforehand from then on', async (dialect, file, kinds) => {
    const { chat, ann, model } = await scene();
    model.dialect = dialect;
    const reply = await chat.say('Read', [file]);
    expect([reply.status, ...notices(reply)]).toEqual([
      'done',
      expect.stringContaining(file.filename),
    ]);
    expect(model.requests.at(-1).messages[0].text).toContain('cannot be shown to you');
    expect((await ann.request('GET', '/v1/agents')).body.agents[0].attachments).toEqual({ kinds });
    expect((await new TestChat(ann).say('Read', [file])).error.code).toBe('invalid_request');
  });

  test.each([
    ['anthropic', pdf('/Encrypt')],
    ['anthropic', pdf('', 601)],
    ['bedrock', pdf().subarray(0, -7)],
  ])('costs a conversation with %s that one file, and is refused once', async (provider, bad) => {
    const { chat, model } = await scene({ provider, model: 'context_tokens: 1000000' });
    await chat.say('First', [pdfPart('good.pdf')]);
    const reply = await chat.say('Second', [pdfPart('bad.pdf', bad), pngPart('chart.png')]);
    expect(notices(reply)).toEqual([expect.stringContaining('without "bad.pdf",')]);
    expect(notices(await chat.say('Third', [pdfPart('next.pdf')]))).toEqual([]);
    expect([sent(model), model.refusals.length]).toEqual([[pdf(), png(), pdf()], 1]);
  });

  test('for its length leaves the window as it was', async () => {
    const { chat, model } = await scene({ provider: 'openai' });
    model.window = 100_000;
    await chat.say('First');
    expect(notices(await chat.say('Read', [pdfPart('book.pdf', pdf('', 200))]))).toHaveLength(1);
    await chat.say('x '.repeat(130_000));
    expect(model.requests.filter(({ isSummary }) => isSummary)).toEqual([]);
  });

  test('is given up after two turns of failures that name no cause', async () => {
    const { chat, model } = await scene();
    const failure = { status: 500, headers: { 'retry-after': '60' } };
    model.script = ({ body }) => (filesIn(body).length > 0 ? failure : 'Done.');
    expect((await chat.say('Read', [pdfPart('a.pdf')])).status).toBe('failed');
    expect((await chat.say('Hello?')).status).toBe('failed');
    expect(notices(await chat.say('Hello!'))).toEqual([expect.stringContaining('"a.pdf"')]);
  });
});
