import { TestChat } from '../chat/chat-client.ts';
import { heldAnswer, scene } from '../chat/scene.ts';
import { createProject, eventually, type TestUser } from '../harness/index.ts';
import { calls } from '../servers/model.ts';

const list = async (user: TestUser, query = '') =>
  (await user.request('GET', `/v1/conversations${query}`)).body;
const ids = async (user: TestUser) => (await list(user)).conversations.map(({ id }) => id);

test('many conversations are paged, each once, the most recently used first', async () => {
  const { ann } = await scene({ script: ['Hi'] });
  const chats = Array.from({ length: 53 }, (_, index) => new TestChat(ann, { id: `c${index}` }));
  await Promise.all(chats.map((chat) => chat.say('Hello')));
  await chats[0].say('Again');
  const first = await list(ann);
  const second = await list(ann, `?cursor=${first.nextCursor}`);
  const all = [...first.conversations, ...second.conversations].map(({ id }) => id);
  expect([all[0], new Set(all).size, all.length, second.nextCursor]).toEqual([
    'c0',
    53,
    53,
    undefined,
  ]);
  expect((await list(ann, '?cursor=nonsense')).error.code).toBe('invalid_request');
});

test('a title that PostgreSQL cannot hold is stored as closely as it can be', async () => {
  const { ann, chat } = await scene({ script: ['Hi'] });
  await chat.say('nul \0');
  const { body } = await ann.request('PATCH', chat.path, { title: 'nul \0 half \ud83d' });
  expect(body.title).toBe('nul \uFFFD half \uFFFD');
  expect((await chat.stored()).messages[0].parts[0].text).toBe('nul \0');
});

test('deleting a conversation ends its running turn, which does not bring it back', async () => {
  const { reply, release } = heldAnswer();
  const { ann, chat, model } = await scene({ script: reply });
  const answer = chat.say('Hello');
  await eventually(() => expect(model.requests).toHaveLength(1));
  await ann.request('DELETE', chat.path);
  expect((await answer).status).not.toBe('done');
  release();
  expect(await ids(ann)).toEqual([]);
});

test.each(['its user', 'retention'])(
  'a conversation that %s deleted does not come back when a tab resumes, and its write is not repeated',
  async (who) => {
    const { project, ann, chat, files, mcp } = await scene({ script: calls('echo') });
    await chat.say('Write');
    if (who === 'its user') await ann.request('DELETE', chat.path);
    else {
      for (const table of ['conversations', 'runs']) {
        const age = `UPDATE ${table} SET updated_at = now() - interval '2 hours' WHERE user_id = $1`;
        await project.stack.sql(age, [ann.id]);
      }
      await project.deploy({ ...files, 'gangway.yaml': 'conversation_retention: 1h' });
      await eventually(async () => expect(await ids(ann)).toEqual([]));
    }
    expect((await chat.resume()).error).toMatchObject({
      code: 'not_found',
      message: expect.stringContaining('deleted'),
    });
    expect([await ids(ann), mcp.executions.length]).toEqual([[], 1]);
    expect(await project.stack.sql('SELECT FROM runs WHERE user_id = $1', [ann.id])).toEqual([]);
    expect((await ann.request('DELETE', chat.path)).status).toBe(404);
    const ben = await project.user('ben');
    expect((await new TestChat(ben, { id: chat.chat.id }).say('Mine')).status).toBe('done');
  },
);

test('a request that can only be a resume starts no turn that the store has lost', async () => {
  const { project, ann, chat, mcp } = await scene({ script: calls('echo') });
  await chat.say('Write');
  const [question, answer] = chat.chat.messages;
  const resumes = [
    { messages: [question], resume: true },
    { messages: [question], messageId: answer.id },
    { messages: [question, answer] },
  ];
  const post = async (body) => {
    const reply = await ann.fetch('POST', '/v1/chat', { id: chat.chat.id, ...body });
    await reply.text();
    return reply.status;
  };
  for (const body of resumes) expect(await post(body)).toBe(200);

  await project.stack.sql('DELETE FROM conversations WHERE user_id = $1', [ann.id]);
  for (const body of resumes) expect(await post(body)).toBe(404);
  await new TestChat(ann, { id: chat.chat.id }).say('Another');
  for (const body of resumes) expect(await post(body)).toBe(404);
  expect(mcp.executions).toHaveLength(2);
});

test('a first message that never arrived can be retried', async () => {
  const { chat } = await scene({ script: ['Hi'] });
  const { runtime } = chat;
  chat.runtime = { url: 'unreachable:' };
  expect((await chat.say('Hello')).error).toBeDefined();
  chat.runtime = runtime;
  expect((await chat.resume()).text).toBe('Hi');
});

test('retention deletes idle conversations, but not a recent one or one that is answering', async () => {
  const { reply, release } = heldAnswer();
  const { project, ann, files, model } = await scene({
    script: ({ prompt }) => (prompt === 'Slow' ? reply() : 'Hi'),
  });
  await new TestChat(ann, { id: 'idle' }).say('Hello');
  const answer = new TestChat(ann, { id: 'answering' }).say('Slow');
  await eventually(() => expect(model.requests).toHaveLength(2));
  for (const table of ['conversations', 'runs']) {
    await project.stack.sql(
      `UPDATE ${table} SET updated_at = now() - interval '31 days' WHERE user_id = $1`,
      [ann.id],
    );
  }
  await new TestChat(ann, { id: 'recent' }).say('Hello');

  await project.deploy({ ...files, 'gangway.yaml': 'conversation_retention: 30d' });
  await eventually(async () => expect(await ids(ann)).toEqual(['recent', 'answering']));
  release();
  expect((await answer).status).toBe('done');
});

test("memory is one user's own, holds a text once, and stops at its limit", async () => {
  const project = await createProject();
  const [ann, ben] = [await project.user('ann'), await project.user('ben')];
  const remember = (text: string) => ann.invoke('/lib/gangway/ai/remember', { text });
  const memories = async (user: TestUser) =>
    (await user.request('GET', '/v1/memories')).body.memories;
  await Promise.all([remember('tea \0'), remember('tea \0')]);
  const replies = await Promise.all(
    Array.from({ length: 104 }, (_, index) => remember(`fact ${index}`)),
  );
  expect(replies.filter(({ body }) => body.error?.code === 'too_large')).toHaveLength(5);

  await eventually(async () => expect(await memories(ann)).toHaveLength(100));
  const [tea] = await memories(ann);
  expect([tea.text, await memories(ben)]).toEqual(['tea \uFFFD', []]);
  expect((await ben.request('DELETE', `/v1/memories/${tea.id}`)).status).toBe(404);
  await ann.request('DELETE', `/v1/memories/${tea.id}`);
  expect((await remember('coffee')).status).toBe(200);
});

test('a conversation too long for one reply is read in pages, each message once', async () => {
  const { project, ann, chat } = await scene({ script: ['Hi'] });
  for (const text of ['One', 'Two', 'Three']) await chat.say(text);
  await project.stack.sql('UPDATE runs SET length = 7000000 WHERE user_id = $1', [ann.id]);
  const read = async (query = '') => (await ann.request('GET', chat.path + query)).body;
  const prompts = ({ messages }) =>
    messages.filter(({ role }) => role === 'user').map(({ parts }) => parts[0].text);
  const newest = await read();
  const earlier = await read(`?cursor=${newest.nextCursor}`);
  expect([prompts(newest), prompts(earlier), earlier.nextCursor]).toEqual([
    ['Two', 'Three'],
    ['One'],
    undefined,
  ]);
  expect((await read('?cursor=nonsense')).error.code).toBe('invalid_request');
});
