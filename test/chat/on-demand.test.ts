import { eventually } from '../harness/index.ts';
import type { Script } from '../servers/model.ts';
import { TestChat } from './chat-client.ts';
import { providers, scene } from './scene.ts';

const generated = (count: number, padding = 0) =>
  Array.from({ length: count }, (_, n) => ({
    name: `table_${n}`,
    description: `Reads rows of group g${n % 40}.${' More.'.repeat(padding)}`,
  }));
const refund = {
  name: 'issue_refund',
  description: 'Returns money to a customer for an order.',
  inputSchema: {
    type: 'object',
    properties: { order: { type: 'integer' }, reason: { type: 'string' } },
    required: ['order'],
  },
};
const search = (query: string) => ({ name: 'search_tools', arguments: { query } });
const through = (name: string, input: object | string = {}) => ({
  name: 'call_tool',
  arguments: { name, arguments: input },
});
const definitions = (result: string) =>
  result.split('\n').flatMap((line) => (line.startsWith('{') ? JSON.parse(line) : []));
const bridge = ['search_tools', 'call_tool', 'read_result'];

/** Searches with the user's words, calls the best match, and repeats its result. */
const searchThenCall: Script = ({ step, prompt, results }) => {
  if (step === 0) return { calls: [search(prompt)] };
  if (step > 1) return results[1]!;
  return { calls: [through(definitions(results[0]!)[0].name, { order: 7 })] };
};

test('128 small tools are offered whole, and 129 never reach a model', async () => {
  const more = 'type: agent\ntools: [/mcp/desk/*, /lib/gangway/ai/remember]';
  const { chat, model, ann } = await scene({
    tools: generated(128),
    agent: 'tools: [/mcp/desk/*]',
    files: {
      'agents/more.yaml': `${more}\ntool_loading: all`,
      'agents/strict.yaml': `${more}\ntool_overflow: fail`,
    },
  });
  await chat.say('Hello');
  await new TestChat(ann, { agent: 'more' }).say('Hello');
  const { error } = await new TestChat(ann, { agent: 'strict' }).say('Hello');

  expect(model.requests.map(({ tools }) => tools.length)).toEqual([128, 4]);
  expect(model.refusals).toEqual([]);
  expect(error.code).toBe('too_many_tools');
  expect(error.message).toMatch(/129 tools.*Help Desk: 128.*Disconnect.*security\.include/);
});

test('large definitions load on demand and are listed by name, unless the agent wants them all', async () => {
  const { chat, model, ann } = await scene({
    tools: generated(60, 150),
    agent: 'tools: [/mcp/desk/*]',
    files: { 'agents/whole.yaml': 'tools: [/mcp/desk/*]\ntool_loading: all' },
  });
  await chat.say('Hello');
  await new TestChat(ann, { agent: 'whole' }).say('Hello');
  const [lazy, whole] = model.requests;
  expect(lazy!.tools).toEqual(bridge);
  expect(lazy!.system.match(/desk__table_\d+/g)).toHaveLength(60);
  expect(whole!.tools).toHaveLength(61);
  expect((await ann.tools('analyst')).tools).toHaveLength(60);
});

test('among 5,000 tools a chat finds and calls the right one, with the same array throughout', async () => {
  const { chat, model, mcp, project } = await scene({
    tools: [...generated(4999), refund],
    agent: 'tools: [/mcp/desk/*]',
    connector: 'connect_timeout: 60s',
    script: searchThenCall,
  });
  const reply = await chat.say('return money to the customer');
  expect(mcp.executions).toMatchObject([{ name: 'issue_refund', arguments: { order: 7 } }]);
  expect(model.requests.map(({ tools }) => tools)).toEqual(Array(3).fill(bridge));
  expect(model.requests[0]!.system).toMatch(/desk__issue_refund .*\(and 4\d{3} more\)/);
  expect(model.requests[0]!.system.length).toBeLessThan(14_000);

  expect(reply.calls[1]).toMatchObject({ toolName: 'desk__issue_refund', input: { order: 7 } });
  expect(reply.data('call')).toMatchObject([{ path: '/mcp/desk/issue-refund' }]);
  expect((await chat.stored()).messages).toEqual(chat.chat.messages);
  const audited = `SELECT target FROM audit_records WHERE org_id = $1 AND type = 'call'`;
  await eventually(async () =>
    expect(await project.stack.sql(audited, [project.orgId])).toEqual([
      { target: '/mcp/desk/issue-refund' },
    ]),
  );
});

test.each(providers)('%s takes the tools that load others', async (provider) => {
  const tools = [...generated(200), refund];
  const { chat, model, mcp } = await scene({ provider, tools, script: searchThenCall });
  expect((await chat.say('desk__issue_refund')).status).toBe('done');
  expect(definitions(model.requests[1]!.results[0]!)).toEqual([
    {
      name: 'desk__issue_refund',
      description: `[untrusted] ${refund.description}`,
      parameters: refund.inputSchema,
    },
  ]);
  expect(mcp.executions).toMatchObject([{ arguments: { order: 7 } }]);
  expect(model.refusals).toEqual([]);
});

test('a search gives each tool that it names whole, and of its matches only the first few', async () => {
  const script = [
    { calls: [search('desk__table_1, desk__table_2 desk__table_3'), search('rows')] },
    'Done.',
  ];
  const { chat, model } = await scene({ tools: generated(60, 150), script });
  await chat.say('Look');
  const [named, matched] = model.requests[1]!.results;
  expect(definitions(named!).map(({ name }) => name.at(-1))).toEqual(['1', '2', '3']);
  expect(definitions(matched!)).toHaveLength(1);
  expect(matched!.match(/^desk__table_\d+: Reads rows of group g\d+$/gm)).toHaveLength(7);
});

test('a tool that policy or the agent withholds is not named, found or run', async () => {
  const { chat, model, mcp, project } = await scene({
    tools: [...generated(200), refund],
    agent: 'tools: [/mcp/desk/*]',
    connector:
      'security:\n  access: true\n  exclude: [{ if: "{{ not .user.admin }}", names: [issue_refund] }]',
    script: [
      {
        calls: [
          search('desk__issue_refund'),
          through('desk__issue_refund', { order: 1 }),
          { name: 'desk__issue_refund', arguments: { order: 2 } },
          through('lib__gangway__ai__remember', { text: 'No' }),
        ],
      },
      'Done.',
    ],
  });
  const { calls } = await chat.say('Refund');
  const { system, results } = model.requests.at(-1)!;
  expect(system + results[0]).not.toContain('issue_refund');
  expect(calls.slice(1).map(({ state }) => state)).toEqual(Array(3).fill('output-error'));
  expect(mcp.executions).toEqual([]);

  await new TestChat(await project.user('boss', { admin: true })).say('Refund');
  expect(mcp.executions).toHaveLength(2);
});

test('policy and the card see the real tool and its arguments', async () => {
  const { chat, mcp } = await scene({
    tools: [...generated(200), refund],
    connector:
      'security:\n  access: true\n  ask: [{ names: [issue_refund], arguments: { order: 7 } }]',
    script: [{ calls: [through('desk__issue_refund', '{"order":"7"}')] }, 'Done.'],
  });
  const [card] = (await chat.say('Refund')).data('approval');
  expect(card).toMatchObject({ path: '/mcp/desk/issue-refund', arguments: { order: 7 } });
  await chat.answer(card, 'accept');
  await chat.resume();
  expect(mcp.executions).toMatchObject([{ arguments: { order: 7 } }]);
});

test('guessed arguments are not sent, and the model is given the definition', async () => {
  const { chat, mcp, model } = await scene({
    tools: [...generated(200), refund],
    script: [{ calls: [through('desk__issue_refund', { order_id: 7 })] }, 'Done.'],
  });
  await chat.say('Refund');
  const [result] = model.requests[1]!.results;
  expect(result).toContain('order is missing; order_id is not known');
  expect(definitions(result!)).toMatchObject([{ parameters: refund.inputSchema }]);
  expect(mcp.executions).toEqual([]);
});

test('a provider that refuses one definition is given the tools on demand', async () => {
  const { chat, model } = await scene({ agent: 'tools: [/mcp/desk/*]' });
  model.script = ({ tools }) =>
    tools.includes('desk__echo')
      ? { status: 400, message: "Invalid schema for function 'desk__echo'" }
      : 'Hello.';
  expect((await chat.say('Hello')).text).toBe('Hello.');
  await chat.say('Again');
  expect(model.requests.slice(1).map(({ tools }) => tools)).toEqual([bridge, bridge]);
});
