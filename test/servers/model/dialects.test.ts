import OpenAI from 'openai';
import { startModel } from '../model.ts';

let model, client;

beforeEach(async () => {
  model = await startModel([{ calls: [{ name: 'echo' }] }, 'Done.']);
  client = new OpenAI({ baseURL: model.url, apiKey: 'key', maxRetries: 0 });
});
afterEach(() => model.close());

const tool = (name, parameters?) => ({ type: 'function', function: { name, parameters } });
const user = (content) => ({ role: 'user', content });
const picture = [{ type: 'image_url', image_url: { url: 'data:image/png;base64,AAAA' } }];
const round = (more = {}, id = 'abcdefghi') => [
  user('Hi'),
  { role: 'assistant', tool_calls: [{ id, ...tool('echo') }], ...more },
  { role: 'tool', tool_call_id: id, content: 'One.' },
];
const answered = (more) => [
  user('Hi'),
  { role: 'assistant', content: 'Yes.', ...more },
  user('So?'),
];
const details = (data) => ({
  reasoning_details: [{ type: 'reasoning.encrypted', id: 'abcdefghi', data }],
});

async function ask(dialect, fields = {}) {
  model.dialect = dialect;
  const request = { model: 'm', stream: true, tools: [tool('echo')], messages: [user('Hi')] };
  return Array.fromAsync(await client.chat.completions.create({ ...request, ...fields }));
}

const deltas = (chunks, field) => chunks.flatMap(({ choices }) => choices[0]?.delta[field] || []);

test.each([
  ['common', /empty array/, { tools: [] }],
  ['common', /maximum length 128/, { tools: [...Array(129).keys()].map((n) => tool(`t${n}`)) }],
  ['common', /does not match pattern/, { tools: [tool('a.b')] }],
  ['common', /maximum length 64/, { tools: [tool('a'.repeat(65))] }],
  ['common', /top level/, { tools: [tool('a', { anyOf: [] })] }],
  ['common', /did not have response messages/, { messages: round().with(2, user('So?')) }],
  ['common', /must be a response/, { messages: round().toSpliced(1, 1) }],
  ['openai', /set reasoning_effort to 'none'/, {}],
  ['azure', /Use 'max_completion_tokens'/, { max_tokens: 10 }],
  ['openai', /at most 128000/, { tools: undefined, max_completion_tokens: 200_000 }],
  ['deepseek', /must be passed back/, { messages: answered({}) }],
  ['deepseek', /must be passed back/, { messages: round({ reasoning_content: '' }) }],
  ['openrouter', /missing a thought_signature/, { messages: round() }],
  ['openrouter', /Corrupted/, { messages: round(details('made up')) }],
  ['mistral', /body.stream_options/, { stream_options: { include_usage: true } }],
  ['mistral', /assistant.reasoning_content/, { messages: answered({ reasoning_content: 'Hm' }) }],
  ['mistral', /length of 9/, { messages: round({}, 'call_1') }],
  ['mistral', /after role 'tool'/, { messages: [...round(), user('So?')] }],
  ['mistral', /either content or tool_calls/, { messages: answered({ content: '' }) }],
  ['text-only', /image_url/, { messages: [user(picture)] }],
])('%s refuses with %s', async (dialect, message, fields) => {
  await expect(ask(dialect, fields)).rejects.toBeInstanceOf(OpenAI.APIError);
  expect(model.refusals).toEqual([expect.stringMatching(message)]);
});

test.each([
  ['azure', 'tools without reasoning', { reasoning_effort: 'none', max_completion_tokens: 10 }],
  ['deepseek', 'a space for dropped reasoning', { messages: round({ reasoning_content: ' ' }) }],
  ['deepseek', 'no reasoning if there are no tools', { tools: undefined, messages: answered({}) }],
  ['openrouter', 'a placeholder', { messages: round(details('skip_thought_signature_validator')) }],
  ['openrouter', 'no details in an earlier turn', { messages: [...round(), user('So?')] }],
])('%s takes %s', async (dialect, _, fields) => {
  await ask(dialect, fields);
  expect(model.requests).toHaveLength(1);
});

test('OpenRouter takes back the details that it sent, and hides its reasons in metadata', async () => {
  const chunks = await ask('openrouter');
  const [{ id }] = deltas(chunks, 'tool_calls');
  const messages = round({ reasoning_details: deltas(chunks, 'reasoning_details') }, id);
  expect(deltas(await ask('openrouter', { messages }), 'content')).toEqual(['Done.']);
  await expect(ask('openrouter', { messages: round() })).rejects.toMatchObject({
    message: '400 Provider returned error',
    error: { metadata: { raw: expect.stringContaining('reasoning details') } },
  });
});

test('Mistral sends its content as parts', async () => {
  model.script = [{ reasoning: 'Hm.', text: 'No' }];
  expect(deltas(await ask('mistral'), 'content')).toEqual([
    { type: 'thinking', thinking: [{ type: 'text', text: 'Hm.' }] },
    { type: 'text', text: 'No' },
  ]);
});

test('Ollama drops what does not fit, and only its usage shows that', async () => {
  const promptTokens = async (messages) =>
    (await ask('ollama', { messages, stream_options: { include_usage: true } })).at(-1).usage
      .prompt_tokens;
  const long = user('word '.repeat(4000));
  expect(await promptTokens(answered({}).with(0, long))).toBeLessThan(100);
  expect(model.requests[0].messages.map(({ text }) => text)).toEqual(['Yes.', 'So?']);
  expect(await promptTokens([long])).toBe(2050);
  expect(model.refusals).toEqual([]);
});

test('a test can word the overflow, and give a failure any body', async () => {
  model.window = 5;
  await expect(ask('common')).rejects.toMatchObject({ code: 'context_length_exceeded' });
  model.overflow = { status: 413, message: 'Too much.' };
  await expect(ask('common')).rejects.toMatchObject({ message: '413 Too much.', code: null });
  model.window = undefined;
  model.script = [{ status: 502, body: '<h1>Bad gateway</h1>' }];
  await expect(ask('common')).rejects.toThrow('502 <h1>Bad gateway</h1>');
});

test("Gangway's summary, notes and pictures are not the prompt", async () => {
  const [, reply, result] = round();
  const messages = [
    user('<gangway-summary>Before.</gangway-summary>\n\nHi\n\n<gangway-note>A</gangway-note>'),
    reply,
    { ...result, content: 'One.\n<gangway-note>B</gangway-note>' },
    user([{ type: 'text', text: 'The pictures:' }, ...picture]),
  ];
  await ask('common', { messages });
  expect(model.requests[0]).toMatchObject({
    summary: 'Before.',
    prompt: 'Hi',
    step: 1,
    results: ['One.'],
    notes: ['A', 'B'],
    isSummary: false,
  });
  const summarise = [{ role: 'system', content: 'Summarise this.' }, user('Hi')];
  expect(
    deltas(await ask('common', { tools: undefined, messages: summarise }), 'content'),
  ).toHaveLength(1);
  expect(model.requests[1].isSummary).toBe(true);
});
