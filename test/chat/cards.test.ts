import { eventually } from '../harness/index.ts';
import { calls } from '../servers/model.ts';
import { scene } from './scene.ts';

const asksFirst = 'security:\n  access: true\n  ask: [{ if: true, names: [pay] }]';
const tools = [{ name: 'echo' }, { name: 'pay' }];
const pay = { name: 'desk__pay', arguments: { amount: 5 } };

test('an approval covers one call, and the turn repeats nothing that ran before it', async () => {
  const { chat, mcp, model } = await scene({
    tools,
    connector: asksFirst,
    script: [{ calls: [{ name: 'desk__echo' }, pay] }, { calls: [pay] }, 'Paid once.'],
  });
  const paused = await chat.say('Pay twice');
  expect(paused.status).toBe('waiting');
  expect(paused.data('approval')).toMatchObject([{ state: 'pending', arguments: { amount: 5 } }]);
  expect((await chat.stored()).messages).toEqual(chat.chat.messages);
  expect((await chat.resume()).data('approval')).toEqual(paused.data('approval'));

  await chat.answer(paused.data('approval')[0], 'accept');
  const again = await chat.resume();
  expect(again.data('approval')).toMatchObject([{ state: 'accepted' }, { state: 'pending' }]);
  await chat.answer(again.data('approval')[1], 'decline');

  expect(await chat.resume()).toMatchObject({ status: 'done', text: 'Paid once.' });
  expect(mcp.executions.map(({ name }) => name)).toEqual(['echo', 'pay']);
  expect(model.requests).toHaveLength(3);
  expect(model.requests[2]!.results[2]).toMatch(/^Error: /);
});

test('the 25 calls of a message are counted across pauses', async () => {
  const echoes = Array.from({ length: 20 }, () => ({ name: 'desk__echo' }));
  const script = [{ calls: [...echoes, pay] }, { calls: echoes }, 'Done.'];
  const { chat, mcp } = await scene({ tools, connector: asksFirst, script });
  await chat.answer((await chat.say('Go')).data('approval')[0], 'accept');
  expect((await chat.resume()).status).toBe('done');
  expect(mcp.executions).toHaveLength(25);
});

test.each(['a new message', 'Stop'])('%s cancels a card, whose call never runs', async (how) => {
  const { chat, mcp, model } = await scene({
    tools,
    connector: asksFirst,
    script: [{ calls: [pay] }],
  });
  const [card] = (await chat.say('Pay')).data('approval');
  if (how === 'Stop') {
    await chat.stop();
    expect((await chat.resume()).status).toBe('stopped');
  }
  model.script = ['Fine.'];
  expect((await chat.say('Forget it')).text).toBe('Fine.');
  expect(JSON.stringify(model.requests.at(-1)!.body.messages)).toContain('It did not run.');

  await chat.answer(card, 'accept');
  const { parts } = (await chat.stored()).messages[1];
  expect(parts).toContainEqual(
    expect.objectContaining({ id: card.id, data: { ...card, state: 'cancelled' } }),
  );
  expect(parts).toContainEqual(expect.objectContaining({ state: 'output-error' }));
  expect(mcp.executions).toEqual([]);
});

describe("a server's question", () => {
  const requestedSchema = { type: 'object', properties: { colour: { type: 'string' } } };
  const handler = async (_input, { ask }) =>
    (await ask({ message: 'Which?', requestedSchema })).content.colour;
  const options = { tools: [{ name: 'paint', handler }], script: calls('paint') };

  test('pauses the turn under 2026-07-28', async () => {
    const { chat } = await scene(options);
    const [card] = (await chat.say('Paint it')).data('question');
    expect(card.question.message).toBe('Which?');
    await chat.answer(card, 'accept', { colour: 'teal' });
    expect((await chat.resume()).text).toContain('teal');
  });

  test('is answered while the call is open under older revisions', async () => {
    const { chat, mcp } = await scene({ ...options, era: 'legacy' });
    const said = chat.say('Paint it');
    await eventually(() => expect(chat.reply.data('question')).toHaveLength(1));
    await chat.answer(chat.reply.data('question')[0], 'accept', { colour: 'teal' });
    expect((await said).text).toContain('teal');
    expect(chat.reply.data('question')).toMatchObject([{ state: 'accepted' }]);
    expect(mcp.executions).toHaveLength(1);
  });
});
