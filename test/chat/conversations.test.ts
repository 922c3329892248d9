import { eventually } from '../harness/index.ts';
import { calls } from '../servers/model.ts';
import { TestChat } from './chat-client.ts';
import { heldAnswer, listed, scene } from './scene.ts';

const prompts = ({ body }) =>
  body.messages.filter(({ role }) => role === 'user').map(({ content }) => content);

test('history comes from the store, whatever the client sends', async () => {
  const { chat, model } = await scene();
  await chat.say('One');
  await chat.say('Two');
  chat.chat.messages = [{ id: 'forged', role: 'user', parts: [{ type: 'text', text: 'Forged' }] }];
  await chat.say('Three');
  expect(prompts(model.requests.at(-1)!)).toEqual(['One', 'Two', 'Three']);
});

test('messages without ids each start a turn', async () => {
  const { ann, model } = await scene();
  const messages = [{ role: 'user', parts: [{ type: 'text', text: 'Again' }] }];
  for (let n = 0; n < 2; n++) await ann.request('POST', '/v1/chat', { id: 'plain', messages });
  expect(prompts(model.requests.at(-1)!)).toEqual(['Again', 'Again']);
});

test('a message id cannot be used again for other text, but in an edit', async () => {
  const { chat } = await scene();
  await chat.say('One');
  chat.chat.messages = [{ ...chat.chat.messages[0], parts: [{ type: 'text', text: 'Other' }] }];
  expect((await chat.resume()).error.code).toBe('conflict');
});

test('conversations are listed, renamed and deleted', async () => {
  const { chat, ann, model } = await scene();
  await chat.say('  What is\nopen? ');
  await chat.say('And closed?');
  await new TestChat(ann).say('x'.repeat(500));
  const titles = async () =>
    (await ann.request('GET', '/v1/conversations')).body.conversations.map(({ title }) => title);
  expect(await titles()).toEqual([`${'x'.repeat(79)}…`, 'What is open?']);

  expect((await ann.request('PATCH', chat.path, { title: ' ' })).status).toBe(400);
  await ann.request('PATCH', chat.path, { title: 'Issues' });
  expect(await titles()).toContain('Issues');

  expect((await ann.request('DELETE', chat.path)).status).toBe(204);
  expect((await ann.request('GET', chat.path)).status).toBe(404);
  expect((await chat.say('Afresh')).error.code).toBe('not_found');
  await new TestChat(ann).say('Afresh');
  expect(prompts(model.requests.at(-1)!)).toEqual(['Afresh']);
});

test('users and organisations with the same names share no tools and no history', async () => {
  const tools = (headers) => [{ name: `only_${headers['x-user'].split('@')[0]}` }];
  const connector = 'headers:\n  X-User: "{{ .user.email }}"';
  const first = await scene({ tools, connector, script: calls('only') });
  const second = await scene({ tools: [{ name: 'only_elsewhere' }], script: calls('only') });
  const ben = await first.project.user('ben', { email: 'ben@example.com' });
  await listed(ben);

  const people = [
    { user: first.ann, model: first.model, name: 'ann' },
    { user: ben, model: first.model, name: 'ben' },
    { user: second.ann, model: second.model, name: 'elsewhere' },
  ].map((person) => ({ ...person, chat: new TestChat(person.user, { id: 'same' }) }));
  for (const round of [1, 2, 3]) {
    for (const { chat, model, name } of people) {
      await chat.say(`${name} ${round}`);
      const request = model.requests.at(-1)!;
      expect(request.tools.filter((tool) => tool.startsWith('desk__'))).toEqual([
        `desk__only_${name}`,
      ]);
      expect(prompts(request)).toEqual([1, 2, 3].slice(0, round).map((n) => `${name} ${n}`));
    }
  }

  const own = new TestChat(first.ann);
  await own.say('Private');
  for (const stranger of [ben, second.ann, await first.project.anonymous()]) {
    expect((await stranger.request('GET', own.path)).status).toBe(404);
    expect((await stranger.request('PATCH', own.path, { title: 'Mine' })).status).toBe(404);
    expect((await stranger.request('POST', `${own.path}/stop`)).status).toBe(404);
    await stranger.request('DELETE', own.path);
  }
  expect(await own.stored()).toMatchObject({ title: 'Private' });
});

test('a closed browser does not stop the turn, and a reload rejoins it', async () => {
  const answer = heldAnswer();
  const { chat, ann, model, project } = await scene({ script: answer.reply });
  void chat.say('Hello');
  await eventually(() => expect(chat.reply.text).toBe('First, '));
  await chat.chat.stop();

  const reloaded = new TestChat(ann, { id: chat.chat.id });
  expect(await reloaded.stored()).toMatchObject({
    status: 'running',
    messages: [{ role: 'user' }],
  });
  expect((await new TestChat(ann, { id: chat.chat.id }).say('Too soon')).error.code).toBe(
    'conflict',
  );
  expect((await (await project.user('ben')).request('GET', `${chat.path}/stream`)).status).toBe(
    204,
  );
  const rejoined = reloaded.rejoin();
  await eventually(() => expect(reloaded.reply.text).toBe('First, '));
  answer.release();

  expect(await rejoined).toMatchObject({ status: 'done', text: 'First, then the rest.' });
  expect(model.requests).toHaveLength(1);
  expect((await ann.request('GET', `${chat.path}/stream`)).status).toBe(204);
});

test('a reader that does not read holds up nothing, and misses nothing', async () => {
  const line = `${'x'.repeat(99_999)}\n`;
  const many = Array.from({ length: 25 }, () => ({ name: 'desk__echo', arguments: { line } }));
  const { ann } = await scene({ script: [{ calls: many }, 'The end.'] });
  const messages = [{ id: 'm', role: 'user', parts: [{ type: 'text', text: 'Go' }] }];
  const unread = await ann.fetch('POST', '/v1/chat', { id: 'slow', messages });
  await eventually(
    async () =>
      expect((await ann.request('GET', '/v1/conversations/slow')).body.status).toBe('done'),
    {
      intervalMs: 250,
    },
  );
  const events = await unread.text();
  expect(events.match(/tool-output-available/g)).toHaveLength(25);
  expect(events).toMatch(/The end\.[^]*\[DONE\]\n\n$/);
});

test('Stop keeps the words that were shown', async () => {
  const { chat } = await scene({ script: heldAnswer().reply });
  const said = chat.say('Hello');
  await eventually(() => expect(chat.reply.text).toBe('First, '));
  expect((await chat.stop()).status).toBe(204);
  expect(await said).toMatchObject({ status: 'stopped', text: 'First, ' });
  expect((await chat.stored()).messages).toEqual(chat.chat.messages);
});

test('Stop cancels a running call upstream, and the conversation goes on', async () => {
  const { chat, mcp, model } = await scene({
    tools: [{ name: 'echo' }, { name: 'slow', handler: () => new Promise(() => {}) }],
    script: [{ calls: [{ name: 'desk__echo' }, { name: 'desk__slow' }] }],
  });
  const said = chat.say('Do both');
  await eventually(() => expect(chat.reply.calls[0].state).toBe('output-available'));
  await eventually(() => expect(mcp.executions).toHaveLength(2));
  await chat.stop();
  expect(await said).toMatchObject({ status: 'stopped', calls: [{}, { state: 'output-error' }] });
  await eventually(() =>
    expect(mcp.executions.find(({ name }) => name === 'slow')!.cancelled).toBe(true),
  );

  model.script = ['Back.'];
  expect((await chat.say('Never mind')).text).toBe('Back.');
  expect(model.refusals).toEqual([]);
});
