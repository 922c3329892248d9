import type { Script } from '../servers/model.ts';
import { TestChat } from './chat-client.ts';
import { scene } from './scene.ts';

const generated = (count: number) =>
  Array.from({ length: count }, (_, n) => ({
    name: `table_${n}`,
    description: `Reads rows of group g${n % 40}.`,
  }));
const refund = { name: 'issue_refund', description: 'Returns money to a customer for an order.' };
const search = (query: string) => ({ name: 'search_tools', arguments: { query } });
const matches = (result: string) =>
  [...result.matchAll(/^- ([\w-]+):/gm)].map(([, alias]) => alias!);

/** Searches with the user's words, calls the best match, and repeats its result. */
const searchThenCall: Script = ({ step, prompt, results }) => {
  if (step === 0) return { calls: [search(prompt)] };
  return step === 1 ? { calls: [{ name: matches(results[0]!)[0]! }] } : results[1]!;
};

test('128 tools are offered whole, and 129 never reach a model', async () => {
  const { chat, model, ann } = await scene({
    tools: generated(128),
    agent: 'tools: [/mcp/desk/*]',
    files: {
      'agents/more.yaml': 'type: agent\ntools: [/mcp/desk/*, /lib/gangway/ai/remember]',
      'agents/strict.yaml':
        'type: agent\ntools: [/mcp/desk/*, /lib/gangway/ai/remember]\ntool_overflow: fail',
    },
  });
  await chat.say('Hello');
  await new TestChat(ann, { agent: 'more' }).say('Hello');
  const { error } = await new TestChat(ann, { agent: 'strict' }).say('Hello');

  expect(model.requests.map(({ tools }) => tools.length)).toEqual([128, 2]);
  expect(model.refusals).toEqual([]);
  expect(error.code).toBe('too_many_tools');
  expect(error.message).toMatch(/129 tools.*Help Desk: 128.*Disconnect.*security\.include/);
});

test('among 5,000 tools a chat finds and calls the right one, which stays loaded', async () => {
  const { chat, model, mcp } = await scene({
    tools: [...generated(4999), refund],
    connector: 'connect_timeout: 60s',
    script: searchThenCall,
  });
  expect((await chat.say('give the customer their money back')).status).toBe('done');
  expect(mcp.executions).toMatchObject([{ name: 'issue_refund' }]);

  model.script = ['Hello.'];
  await chat.say('Thanks');
  expect(model.requests.at(-1)!.tools).toContain('desk__issue_refund');

  model.script = [{ calls: Array.from({ length: 30 }, (_, n) => search(`g${n}`)) }, 'Loaded.'];
  await chat.say('Load many');
  const { tools, results } = model.requests.at(-1)!;
  expect(tools).toHaveLength(128);
  expect(tools).toEqual(expect.arrayContaining(matches(results.at(-1)!)));
  expect(model.refusals).toEqual([]);
});

test('a search covers permitted tools only, and a tool that is not loaded does not run', async () => {
  const { chat, model, mcp, project } = await scene({
    tools: [...generated(200), refund],
    connector:
      'security:\n  access: true\n  exclude: [{ if: "{{ not .user.admin }}", names: [issue_refund] }]',
    script: [{ calls: [search('refund'), { name: 'desk__table_7' }] }, 'Done.'],
  });
  await new TestChat(await project.user('boss', { admin: true })).say('Refund');
  expect(matches(model.requests.at(-1)!.results[0]!)).toEqual(['desk__issue_refund']);
  await chat.say('Refund');
  expect(matches(model.requests.at(-1)!.results[0]!)).toEqual([]);
  expect(mcp.executions).toEqual([]);
});
