import { eventually } from '../harness/index.ts';
import { calls } from '../servers/model.ts';
import { scene } from './scene.ts';

const never = () => new Promise(() => undefined);
const tools = [
  { name: 'echo' },
  { name: 'broken', handler: () => ({ content: [], isError: true }) },
  { name: 'write', handler: never },
  { name: 'read', annotations: { readOnlyHint: true }, handler: never },
  { name: 'remove', annotations: { destructiveHint: true } },
];

const statesIn = ({ parts }) =>
  parts.filter(({ type }) => type === 'data-call').map(({ data }) => `${data.name} ${data.state}`);

test('each call says how it ended, live and in the record', async () => {
  const names = ['echo', 'broken', 'write', 'read', 'remove', 'remove'];
  const { chat, mcp } = await scene({
    tools,
    connector: 'timeout: 1s\nsecurity: {access: true}',
    script: ({ tool }) => ({
      calls: names.map((name, index) => ({ name: tool(name), arguments: { index } })),
    }),
  });
  const reply = await chat.say('Do it all');
  const ended = ['echo done', 'broken failed', 'write may_have_run', 'read failed'];
  expect(statesIn(chat.chat.lastMessage)).toEqual([...ended, 'remove waiting', 'remove waiting']);
  expect(reply.calls[2].errorText).toContain('may have run');
  expect(reply.calls[3].errorText).toBe('No answer came from Help Desk.');

  await chat.answer(
    reply.data('approval').find((card) => card.arguments.index === 4),
    'decline',
  );
  await chat.stop();
  expect(statesIn((await chat.stored()).messages[1])).toEqual([
    ...ended,
    'remove declined',
    'remove not_sent',
  ]);
  expect(mcp.executions.map(({ name }) => name)).not.toContain('remove');
});

test('a call to a server that is down was not sent, and its address is not shown', async () => {
  const { chat, mcp, model } = await scene({ script: calls('echo') });
  await mcp.close();
  const reply = await chat.say('Echo');
  expect(reply.data('call')).toMatchObject([{ state: 'not_sent' }]);
  expect(reply.calls[0].errorText).toMatch(/^Help Desk could not be reached/);
  expect(JSON.stringify([reply.calls[0].errorText, model.requests.at(-1).results])).not.toMatch(
    /127|ECONN/,
  );
});

test('a stop that names an earlier message leaves the newest turn alone', async () => {
  const { chat, ann, model } = await scene({
    tools,
    connector: 'security: {access: true}',
    script: ['Hello.'],
  });
  await chat.say('Hello');
  model.script = calls('remove');
  await chat.say('Remove it');
  const [first, , second] = chat.chat.messages;
  const newest = async () => (await ann.request('GET', `${chat.path}?newest=true`)).body;

  await ann.request('POST', `${chat.path}/stop?messageId=${first.id}`);
  expect(await newest()).toMatchObject({ status: 'waiting', messages: [{ id: second.id }, {}] });
  await ann.request('POST', `${chat.path}/stop?messageId=${second.id}`);
  await eventually(async () => expect((await newest()).status).toBe('stopped'));
});
