import Anthropic from '@anthropic-ai/sdk';
import { startModel } from '../model.ts';

let model, client;

beforeEach(async () => {
  model = await startModel([{ calls: [{ name: 'echo', arguments: { n: 1 } }] }, 'Done.']);
  client = new Anthropic({ baseURL: new URL(model.url).origin, apiKey: 'key', maxRetries: 0 });
});
afterEach(() => model.close());

const echo = { name: 'echo', input_schema: { type: 'object' } };
const user = (content) => ({ role: 'user', content });
const text = (text, more?) => ({ type: 'text', text, ...more });
const mark = { cache_control: { type: 'ephemeral' } };
const ask = (fields) =>
  client.messages
    .stream({
      model: 'claude-sonnet-5-6',
      max_tokens: 1000,
      system: 'Be brief.',
      tools: [echo],
      messages: [user('Hi')],
      ...fields,
    })
    .finalMessage();

/** Three replies, each with its thinking, and then a new question. */
async function history() {
  model.script = [{ reasoning: 'Hm.', text: 'Yes.' }];
  const messages = [user('One')];
  for (const next of ['Two', 'Three', 'Four']) {
    messages.push({ role: 'assistant', content: (await ask({ messages })).content }, user(next));
  }
  return messages;
}

const withoutThinking = (messages, ...places) =>
  messages.map((message, at) =>
    places.includes(at) ? { ...message, content: message.content.slice(1) } : message,
  );

test('a call and its result go round, with thinking before each reply', async () => {
  const { content, stop_reason } = await ask({});
  expect(stop_reason).toBe('tool_use');
  expect(content).toMatchObject([{ type: 'thinking' }, { name: 'echo', input: { n: 1 } }]);
  const result = { type: 'tool_result', tool_use_id: content[1].id, content: 'One.' };
  const note = text('<gangway-note>It is late.</gangway-note>');
  const messages = [user('Hi'), { role: 'assistant', content }, user([result, note])];
  expect((await ask({ messages })).content[1].text).toBe('Done.');
  expect(model.requests[1]).toMatchObject({
    prompt: 'Hi',
    step: 1,
    called: ['echo'],
    results: ['One.'],
    notes: ['It is late.'],
    reasoning: [''],
  });
});

test.each([
  ['the system prompt', () => ({ system: 'Be long.' })],
  ['the tools', () => ({ tools: [echo, { ...echo, name: 'more' }] })],
  ['an earlier message', (messages) => ({ messages: messages.with(2, user('Zwei')) })],
  ['the start of the history', (messages) => ({ messages: messages.slice(2) })],
  ['thinking between two others', (messages) => ({ messages: withoutThinking(messages, 3) })],
])('thinking is refused after a change to %s', async (_, change) => {
  const messages = await history();
  await expect(ask({ messages, ...change(messages) })).rejects.toMatchObject({
    status: 400,
    error: { error: { message: expect.stringContaining('bound to a different conversation') } },
  });
});

test.each([
  ['other parameters', () => ({ max_tokens: 50, tool_choice: { type: 'none' } })],
  ['the order of keys', () => ({ tools: [{ input_schema: echo.input_schema, name: 'echo' }] })],
  ['cache marks', () => ({ system: [text('Be brief.', mark)] })],
  ['the oldest thinking', (messages) => ({ messages: withoutThinking(messages, 1) })],
  ['the newest thinking', (messages) => ({ messages: withoutThinking(messages, 5) })],
  [
    'anything, with no thinking left',
    (messages) => ({ system: 'Be long.', messages: withoutThinking(messages, 1, 3, 5) }),
  ],
])('a change to %s is taken', async (_, change) => {
  const messages = await history();
  expect((await ask({ messages, ...change(messages) })).stop_reason).toBe('end_turn');
});

const schema = (more) => ({ tools: [{ name: 'echo', input_schema: { type: 'object', ...more } }] });
const after = (content, next = user('More')) => ({
  messages: [user('Hi'), { role: 'assistant', content }, next],
});
const call = { type: 'tool_use', id: 'a', name: 'echo', input: {} };
const result = { type: 'tool_result', tool_use_id: 'a', content: 'One.' };

test.each([
  [/no low surrogate/, { system: '\ud83d' }],
  [/max_tokens: Field required/, { max_tokens: undefined }],
  [/128001 > 128000/, { max_tokens: 128_001 }],
  [/thinking.type.disabled/, { thinking: { type: 'disabled' } }],
  [/`temperature` is deprecated/, { temperature: 0 }],
  [/name: String should match/, { tools: [{ ...echo, name: 'a.b' }] }],
  [/names must be unique/, { tools: [echo, echo] }],
  [/should be 'object'/, schema({ type: 'array' })],
  [/at the top level/, schema({ anyOf: [{}] })],
  [/Property keys/, schema({ properties: { 'a[]': {} } })],
  [/draft 2020-12/, schema({ properties: { a: { required: true } } })],
  [/'nullable'/, schema({ properties: { a: { items: { nullable: true } } } })],
  [/non-empty content/, after([])],
  [/non-whitespace/, after([text(' ')])],
  [/prefill/, { messages: after('Well').messages.slice(0, 2) }],
  [/tool_use.id: String/, after([{ ...call, id: 'a:0' }])],
  [/ids must be unique/, after([call, call])],
  [/unexpected `tool_use_id`/, after('Well', user([result]))],
  [/without `tool_result`/, after([call], user([text('First'), result]))],
  [/Found 5/, { system: Array(4).fill(text('A', mark)), ...mark }],
  [/Invalid `signature`/, after([{ type: 'thinking', thinking: '', signature: 'x' }, text('A')])],
])('it refuses with %s', async (message, fields) => {
  await expect(ask(fields)).rejects.toBeInstanceOf(Anthropic.BadRequestError);
  expect(model.refusals).toEqual([expect.stringMatching(message)]);
  expect(model.requests).toEqual([]);
});

test('an argument may have the name of a foreign keyword', async () => {
  await ask(schema({ properties: { nullable: { default: { 'x-a': 1 } } } }));
  expect(model.refusals).toEqual([]);
});

test('the cache is read up to the last breakpoint that an earlier request wrote', async () => {
  const system = [text('Rules. '.repeat(400), mark)];
  const usage = async (messages, more?) => {
    const { usage } = await ask({ system, messages, ...mark, ...more });
    return [usage.cache_read_input_tokens, usage.cache_creation_input_tokens, usage.input_tokens];
  };
  const [, written] = await usage([user('Hi')]);
  expect(written).toBeGreaterThan(700);
  const longer = after('Yes.').messages;
  const [read, more, rest] = await usage(longer);
  expect([read, rest]).toEqual([written, 0]);
  expect(more).toBeGreaterThan(0);

  const [systemOnly] = await usage(longer, { tool_choice: { type: 'none' } });
  expect(systemOnly).toBeLessThan(written);
  const [outOfReach] = await usage([...longer, user(Array(20).fill(text('More')))]);
  expect(outOfReach).toBe(systemOnly);
  expect((await usage(longer, { tools: [] }))[0]).toBe(0);
  expect((await usage(longer, { system: 'Too short to cache.' })).slice(0, 2)).toEqual([0, 0]);
});
