import { fn } from '../runtime/support.ts';
import { calls } from '../servers/model.ts';
import { TestChat } from './chat-client.ts';
import { heldAnswer, scene } from './scene.ts';

const prompts = ({ body }) =>
  body.messages.filter(({ role }) => role === 'user').map(({ content }) => content);
const textOf = ({ parts }) => parts.flatMap(({ text }) => text ?? []).join('');
const waiting = (reply) => reply.data('approval').filter(({ state }) => state === 'pending');

/** Each answer has its own number, so one that is replayed can be told from a new one. */
function counting() {
  let answers = 0;
  return scene({ script: () => `Answer ${++answers}` });
}

async function branch(chat: TestChat, query = '') {
  return (await chat.user.request('GET', chat.path + query)).body.messages;
}

test('an edit takes the place of all that followed, which stays reachable', async () => {
  const { chat, model, project } = await counting();
  for (const text of ['One', 'Two', 'Three']) await chat.say(text);
  const [one, , two] = chat.chat.messages;
  await chat.edit(two.id, 'Second');
  await chat.say('Four');
  expect(prompts(model.requests.at(-1))).toEqual(['One', 'Second', 'Four']);

  const now = await branch(chat);
  expect(now.map(textOf)).toEqual(['One', 'Answer 1', 'Second', 'Answer 4', 'Four', 'Answer 5']);
  expect([now[0].metadata, now[2].metadata]).toEqual([
    undefined,
    { versions: [two.id, now[2].id] },
  ]);
  const earlier = await branch(chat, `?version=${two.id}`);
  expect(earlier.map(textOf)).toEqual(['One', 'Answer 1', 'Two', 'Answer 2', 'Three', 'Answer 3']);
  const ben = await project.user('ben');
  expect((await ben.request('GET', `${chat.path}?version=${two.id}`)).status).toBe(404);
  expect((await chat.user.request('GET', `${chat.path}?version=none`)).status).toBe(404);

  await chat.edit(one.id, 'First');
  await chat.say('Five');
  expect(prompts(model.requests.at(-1))).toEqual(['First', 'Five']);
  expect(await chat.stored()).not.toHaveProperty('nextCursor');

  chat.chat.messages = earlier;
  await chat.say('Six');
  expect(prompts(model.requests.at(-1))).toEqual(['One', 'Two', 'Three', 'Six']);
});

test('an answer is replaced once, and any stored version is resumed', async () => {
  const { chat } = await counting();
  await chat.say('One');
  const [{ id }, first] = chat.chat.messages;
  const texts = [
    await chat.resume(),
    await chat.answerAgain(first.id),
    await chat.answerAgain(first.id),
    await chat.resume(),
    await chat.answerAgain(),
    await chat.edit(id, 'Other'),
    await chat.resume(),
    await chat.edit(id, 'One'),
  ].map(({ text }) => text);
  expect(texts).toEqual([1, 2, 2, 2, 3, 4, 4, 3].map((n) => `Answer ${n}`));
  expect((await chat.answerAgain('reply-none')).error.code).toBe('not_found');
  expect((await chat.answerAgain(id)).error.message).toContain("answer's id");
});

test('a running answer cannot be replaced, and an edit can be stopped by its id', async () => {
  const { chat, model, ann } = await scene();
  await chat.say('One');
  const [message, reply] = chat.chat.messages;
  const [held, asked] = [heldAnswer(), Promise.withResolvers<void>()];
  model.script = () => (asked.resolve(), held.reply());
  const edited = chat.edit(message.id, 'Two');
  await asked.promise;
  const body = { id: chat.chat.id, messages: [{ ...message, id: 'new' }], replaces: reply.id };
  expect((await ann.request('POST', '/v1/chat', body)).body.error.code).toBe('conflict');
  await ann.request('POST', `${chat.path}/stop?messageId=${message.id}`);
  expect((await edited).status).toBe('stopped');
  held.release();
});

test('the same write again asks first, whatever has been allowed', async () => {
  const { chat, model, mcp } = await scene({
    tools: [{ name: 'send' }, { name: 'look', annotations: { readOnlyHint: true } }],
    connector: 'security: {access: true, ask: [{names: [send]}]}',
    script: ({ step, call }) =>
      step ? 'Sent.' : { calls: [call('send', { to: 'ben' }), call('look')] },
  });
  const sent = () => mcp.executions.filter(({ name }) => name === 'send').length;
  const [first] = waiting(await chat.say('Send it'));
  await chat.user.request('POST', `/v1/cards/${first.id}`, {
    action: 'accept',
    remember: 'always',
  });
  await chat.resume();

  const cards = waiting(await chat.answerAgain());
  const told = JSON.stringify(model.requests.at(-1).messages);
  expect(told).toMatch(/Nothing was undone.*desk__send .*ben.* ran/);
  expect(told).not.toContain('desk__look');
  expect([cards, cards[0].covers, sent()]).toMatchObject([
    [{ name: 'send', repeats: 'sent' }],
    undefined,
    1,
  ]);

  // It still asks after an edit that leaves the card open, and at a later message.
  expect(waiting(await chat.edit(chat.chat.messages[0].id, 'Send it now'))).toHaveLength(1);
  const [card] = waiting(await chat.say('Do send it'));
  expect(JSON.stringify(model.requests.at(-1).messages)).toContain('Nothing was undone');
  await chat.answer(card, 'accept');
  expect([(await chat.resume()).status, sent()]).toEqual(['done', 2]);

  model.script = calls('send', { to: 'cat' });
  expect([waiting(await chat.answerAgain()), sent()]).toEqual([[], 3]);
});

test('a write inside a function asks too, with no rule that asks', async () => {
  const code = `export default () => gangway.functions.execute('/mcp/desk/echo', { n: 1 })`;
  const { chat, model, mcp } = await scene({ files: fn('app/wrap', code), script: calls('wrap') });
  await chat.say('Go');
  model.script = calls('echo', { n: 1 });
  expect(waiting(await chat.answerAgain())).toMatchObject([{ name: 'echo', repeats: 'sent' }]);
  expect(mcp.executions).toHaveLength(1);
});
