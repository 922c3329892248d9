import { calls, type Script } from '../servers/model.ts';
import { TestChat } from './chat-client.ts';
import { providers, scene } from './scene.ts';

const report = `${'A line of the report, with İ in it.\n'.repeat(30_000)}The launch code is 7391.`;
const tools = [{ name: 'report', handler: () => report }];
const cutId = (notes: string[]) => /the id "([\w-]+)"/.exec(notes.join())![1]!;
const read = (input: object) => ({ name: 'read_result', arguments: input });

test('a fact at the end of a 1 MB result is found by a search, or by reading from the end', async () => {
  const script: Script = ({ step, notes }) => {
    if (step === 0) return { calls: [{ name: 'desk__report' }] };
    const id = cutId(notes);
    const readings = [{ query: 'LAUNCH code' }, { offset: -5 }, { query: 'secret launch' }];
    return step === 1 ? { calls: readings.map((more) => read({ id, ...more })) } : 'Found.';
  };
  const { chat, model, mcp } = await scene({ tools, script });
  await chat.say('What is the code?');
  const [start, found, end, partly] = model.requests.at(-1)!.results;
  expect(Buffer.byteLength(start!)).toBeLessThanOrEqual(131_072);
  expect(start).not.toContain('7391');
  expect(found).toMatch(/^<untrusted>\n[^]*The launch code is 7391\.\n<\/untrusted>$/);
  expect(end).toContain(`to ${report.length} of ${report.length}]\n7391.`);
  expect(partly).toMatch(/No match for all[^]*7391/);
  expect(mcp.executions).toHaveLength(1);
  expect(JSON.stringify(await chat.stored()).length).toBeLessThan(200_000);
});

test('the rest of a result is read on from where it was cut, by its own conversation alone', async () => {
  const { chat, model, ann, project } = await scene({ tools, script: calls('report') });
  await chat.say('Get the report');
  const { notes, results } = model.requests.at(-1)!;
  const id = cutId(notes);
  const offset = Number(/cut at character (\d+)/.exec(notes.join())![1]);
  expect(results[0]).toBe(`<untrusted>\n${report.slice(0, offset)}\n</untrusted>`);

  model.script = [{ calls: [read({ id, offset, length: 100 })] }, 'Done.'];
  await chat.say('Read on');
  expect(model.requests.at(-1)!.results[0]).toContain(
    `]\n${report.slice(offset, offset + 100)}\n<`,
  );
  for (const user of [ann, await project.user('ben')]) {
    await new TestChat(user).say('Read on');
    expect(model.requests.at(-1)!.results[0]).toContain('No result with that id');
  }

  const stored =
    'SELECT whole_results.* FROM whole_results JOIN runs ON id = run_id WHERE org_id = $1';
  const [row] = await project.stack.sql(stored, [project.orgId]);
  expect(row.sealed_text.length).toBeLessThan(10_000);
  expect(row.sealed_text.includes('launch code')).toBe(false);
  await ann.request('DELETE', chat.path);
  const left = 'SELECT FROM whole_results WHERE run_id = $1';
  expect(await project.stack.sql(left, [row.run_id])).toEqual([]);
});

test('a result that is cut still says that its session is a new one', async () => {
  const { chat, model, mcp } = await scene({
    era: 'legacy',
    model: 'context_tokens: 60000',
    tools,
    script: calls('report'),
  });
  await chat.say('Get the report');
  expect(model.requests.at(-1)!.notes.join()).not.toContain('new session');
  mcp.dropSessions();
  await chat.say('Get it again');
  expect(model.requests.at(-1)!.notes.join()).toMatch(/is cut at[^]*new session/);
});

test('a result of one bracket and 131,000 spaces is marked as any other', async () => {
  const odd = `<${' '.repeat(131_000)}`;
  const { chat, model } = await scene({
    model: 'context_tokens: 200000',
    tools: [{ name: 'odd', handler: () => odd }],
    script: [{ calls: [{ name: 'desk__odd' }] }, 'Done.'],
  });
  await chat.say('Go');
  expect(model.requests[1]!.results).toEqual([`<untrusted>\n${odd}\n</untrusted>`]);
});

describe('a screenshot of 162 KB', () => {
  const header = Buffer.from(
    'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
    'base64',
  );
  const data = Buffer.concat([header, Buffer.alloc(162_000)]).toString('base64');
  const image = { type: 'image', mimeType: 'image/png', data };
  const resource = {
    type: 'resource',
    resource: { uri: 'shot://1', mimeType: 'image/png', blob: data },
  };
  const shots = [
    { name: 'shot', handler: () => ({ content: [image] }) },
    { name: 'file', handler: () => ({ content: [resource] }) },
  ];
  /** Takes one step for each message, however the provider's format counts them. */
  const shoot = (...names: string[]): Script => {
    let asked = 0;
    return () => (asked++ % 2 ? 'Seen.' : { calls: names.map((name) => ({ name })) });
  };
  const pictures = (model) =>
    model.requests.at(-1).messages.reduce((sum, message) => sum + (message.pictures ?? 0), 0);

  test.each(providers)('reaches the user and %s, in either kind of block', async (provider) => {
    const script = shoot('desk__shot', 'desk__file');
    const { chat, model } = await scene({ provider, tools: shots, script });
    const reply = await chat.say('Look');
    expect(reply.calls.map(({ output }) => output.content)).toEqual([[image], [resource]]);
    expect(pictures(model)).toBe(2);
    expect(model.refusals).toEqual([]);
  });

  test('reaches Mistral, which takes no message straight after a result', async () => {
    const { chat, model } = await scene({ tools: shots, script: shoot('desk__shot') });
    model.dialect = 'mistral';
    expect((await chat.say('Look')).text).toBe('Seen.');
    expect(pictures(model)).toBe(1);
  });

  test('is kept from a model that has once refused pictures, which is told so', async () => {
    const { chat, model, ann } = await scene({ tools: shots, script: shoot('desk__shot') });
    model.dialect = 'text-only';
    for (const one of [chat, new TestChat(ann)]) expect((await one.say('Look')).text).toBe('Seen.');
    expect(model.requests.at(-1)!.notes.join()).toContain('cannot be shown to you');
    expect(model.refusals).toHaveLength(1);
  });

  test('that a model cannot read does not cost it the next one', async () => {
    const { chat, model } = await scene({ provider: 'anthropic', tools: shots });
    const look = shoot('desk__shot') as () => string;
    model.script = () =>
      model.requests.length === 2 ? { status: 400, message: 'Could not process image' } : look();
    await chat.say('Look');
    expect(pictures(model)).toBe(0);
    await chat.say('Look again');
    expect(pictures(model)).toBe(1);
  });

  test('gives way to newer ones once a request would hold over 20', async () => {
    const script = shoot(...Array(8).fill('desk__shot'));
    const { chat, model } = await scene({ provider: 'anthropic', tools: shots, script });
    const counts = [];
    for (let n = 0; n < 3; n++) counts.push(await chat.say('Look').then(() => pictures(model)));
    expect(counts).toEqual([8, 16, 8]);
    expect(model.refusals).toEqual([]);
  });
});

test("a model's slips are mended by the schema before policy reads them", async () => {
  const inputSchema = {
    type: 'object',
    properties: {
      note: { type: 'string' },
      due: { type: ['string', 'null'] },
      count: { type: 'integer' },
      filter: { type: 'object', properties: { open: { type: 'boolean' } } },
    },
  };
  const slips = { note: null, due: null, count: '5', filter: '{"open":"true"}' };
  const { chat, mcp, model } = await scene({
    tools: [{ name: 'find', inputSchema }],
    connector: 'security:\n  access: true\n  include: [{ names: [find], arguments: { count: 5 } }]',
    script: calls('find', slips),
  });
  const reply = await chat.say('Find');
  const mended = { due: null, count: 5, filter: { open: true } };
  expect(mcp.executions.map((execution) => execution.arguments)).toEqual([mended]);
  expect(reply.calls[0].input).toEqual(mended);
  expect(model.requests[1]!.calls[0]!.arguments).toEqual(slips);
});
