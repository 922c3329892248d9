import { hash } from 'node:crypto';
import { generateMasterKey, KeyRing } from '#crypto';
import { found, TestChat } from '../chat/chat-client.ts';
import { closing, scene } from '../chat/scene.ts';
import { eventually, onPostgres, runGangway, startStack } from '../harness/index.ts';
import { answerCard, flow, flowReaches, runFlow } from '../runtime/support.ts';
import { approval, asRuntime } from '../store/as-runtime.ts';
import { allRows, inClear } from './dump.ts';

const asksFirst = 'security:\n  access: true\n  ask: [{ if: true, names: [pay] }]';
const tools = [
  { name: 'echo' },
  { name: 'pay' },
  { name: 'read', handler: () => 'private-result' },
  {
    name: 'fail',
    handler: () => ({ content: [{ type: 'text', text: 'private-error' }], isError: true }),
  },
];
const buy = flow('buy', [
  { id: 'first', tool: '/mcp/desk/echo', arguments: { item: '{{ .input.item }}' } },
  { id: 'pay', tool: '/mcp/desk/pay' },
]);

const remember = (project, user, text: string) =>
  asRuntime(project).call('memories.add', { text }, user);
const memories = async (user) =>
  (await user.request('GET', '/v1/memories')).body.memories.map(({ text }) => text);
const texts = async (chat: TestChat) =>
  (await chat.stored()).messages.map(({ parts }) => parts.findLast(({ text }) => text)?.text);
const flipLastBit = (column: string) =>
  `${column} = set_bit(${column}, length(${column}) * 8 - 1, 1 - get_bit(${column}, length(${column}) * 8 - 1))`;

test('the database holds nothing that a person, a model or a server wrote, nor a plain digest of it', async () => {
  const { project, ann, chat, model } = await scene({
    tools,
    connector: asksFirst,
    files: buy,
    script: [
      { calls: [{ name: 'desk__read' }, { name: 'desk__fail' }] },
      {
        text: 'private-answer',
        calls: [{ name: 'desk__pay', arguments: { to: 'private-payee' } }],
      },
    ],
  });
  const runtime = asRuntime(project);
  expect((await chat.say('private-message')).status).toBe('waiting');
  model.script = [{ status: 400, message: 'private-refusal' }];
  const other = new TestChat(ann);
  expect((await other.say('Hello')).status).toBe('failed');
  await ann.request('PATCH', other.path, { title: 'private-title' });
  await remember(project, ann, 'private-memory');
  expect((await runFlow(ann, 'buy', { item: 'private-input' })).status).toBe('waiting');
  const headers = { 'idempotency-key': 'private-key' };
  await ann.invoke('/mcp/desk/echo', { note: 'private-argument' }, { headers });
  const digests = ['private-key', 'a call', 'a paused call'].map((text) =>
    hash('sha256', text, 'base64url'),
  );
  const request = { kind: 'question', connector: 'desk', message: 'private-question' };
  const card = await runtime.call('cards.raise', { fingerprint: digests[1], request }, ann);
  const content = { name: 'private-form' };
  await runtime.call('cards.answer', { id: card.id, action: 'accept', content }, ann);
  const paused = { kind: 'invoke', name: 'x', key: `paused:${digests[2]}:1`, input: '{}' };
  await runtime.call('runs.claim', paused, ann);

  expect(await found(ann, 'private')).toHaveLength(2);

  const dump = await allRows(project.stack);
  expect(inClear(dump, [chat.chat.id, 'private-', ...digests])).toEqual([chat.chat.id]);
  expect(JSON.stringify(await chat.stored())).toMatch(/private-message[^]*private-result/);
  expect(await runtime.call('cards.read', { id: card.id }, ann)).toMatchObject({ content });
});

test('a journal write of several megabytes is stored compressed, and comes back whole', async () => {
  const { project, ann } = await scene();
  const runtime = asRuntime(project);
  const { body: turn } = await runtime.turn(ann, 'first');
  const entries = Array.from({ length: 150_000 }, (_, n) => `résumé ${n} 🙂 of the many`);
  await runtime.write(turn, 0, entries);
  await runtime.write(turn, 1, []);
  await runtime.write(turn, 2, ['last']);
  const { journal } = await runtime.call('runs.read', { runId: turn.run.id }, ann);
  expect(journal).toEqual([JSON.stringify(entries), '["last"]']);
  const [{ bytes }] = await project.stack.sql(
    'SELECT sum(length(sealed_entries))::int AS bytes FROM run_writes WHERE run_id = $1',
    [turn.run.id],
  );
  expect(bytes).toBeLessThan(journal[0].length / 5);
});

test('content that is handed to another user in the database does not open for them', async () => {
  const { project, ann, chat } = await scene();
  const ben = await project.user('ben');
  await chat.say('private-message');
  await remember(project, ann, 'private-memory');
  for (const table of ['conversations', 'runs', 'memories'])
    await project.stack.sql(`UPDATE ${table} SET user_id = $2 WHERE user_id = $1`, [
      ann.id,
      ben.id,
    ]);
  const stolen = await new TestChat(ben, { id: chat.chat.id }).stored();
  expect(stolen.messages).toHaveLength(2);
  expect(JSON.stringify([stolen, await memories(ben)])).not.toMatch(/private-|Done/);
});

test('a damaged title, message, answer or memory takes nothing else with it', async () => {
  const { project, ann, chat } = await scene({ script: ({ prompt }) => `Re: ${prompt}` });
  for (const text of ['One', 'Two', 'Three']) await chat.say(text);
  const lost = await remember(project, ann, 'Lost');
  await remember(project, ann, 'Kept');
  await project.stack.sql(`
    UPDATE conversations SET sealed_title = '' WHERE user_id = '${ann.id}';
    UPDATE runs SET ${flipLastBit('sealed_input')} WHERE user_id = '${ann.id}' AND turn = 0;
    UPDATE run_writes SET ${flipLastBit('sealed_entries')} FROM runs
    WHERE run_id = id AND user_id = '${ann.id}' AND turn = 1;
    UPDATE memories SET ${flipLastBit('sealed_text')} WHERE id = '${lost.id}'`);

  expect(await texts(chat)).toEqual([
    ...['[This message is damaged.]', 'Re: One'],
    ...['Two', undefined, 'Three', 'Re: Three'],
  ]);
  const { title, messages } = await chat.stored();
  expect([title, messages[3].metadata.error.message]).toEqual([
    'Untitled',
    expect.stringContaining('damaged'),
  ]);
  expect(await memories(ann)).toEqual(['Kept']);
  expect((await chat.say('Four')).text).toContain('Four');
  expect((await ann.request('PATCH', chat.path, { title: 'Mended' })).body.title).toBe('Mended');
});

test.each([
  ['damaged', `UPDATE run_writes SET ${flipLastBit('sealed_entries')}`],
  ['missing', 'DELETE FROM run_writes'],
])('a run with a %s write ends, and repeats no call', async (_, change) => {
  const { project, ann, mcp } = await scene({ tools, connector: asksFirst, files: buy });
  const run = await runFlow(ann, 'buy', { item: 'tea' });
  const { stack } = project;
  const [card] = await stack.sql('SELECT id FROM cards WHERE run_id = $1', [run.id]);
  await stack.sql(`${change} WHERE run_id = $1`, [run.id]);
  await answerCard(ann, card.id);
  await eventually(async () =>
    expect(await stack.sql('SELECT status FROM runs WHERE id = $1', [run.id])).toEqual([
      { status: 'stopped' },
    ]),
  );
  expect((await flowReaches(ann, run, 'stopped')).error.message).toContain('damaged');
  expect(mcp.executions.map(({ name }) => name)).toEqual(['echo']);
});

test('an idempotency key whose run is damaged says that its call may have run', async () => {
  const { project, ann, mcp } = await scene({ tools });
  const once = () => ann.invoke('/mcp/desk/echo', {}, { headers: { 'idempotency-key': 'k' } });
  await once();
  await project.stack.sql(
    `UPDATE run_writes SET ${flipLastBit('sealed_entries')} FROM runs WHERE run_id = id AND user_id = $1`,
    [ann.id],
  );
  expect([(await once()).body.error.code, mcp.executions.length]).toEqual(['outcome_unknown', 1]);
});

test('the model is not told that a call of a damaged turn did not run', async () => {
  const script = [{ calls: [{ name: 'desk__pay' }] }];
  const { project, ann, chat, model } = await scene({ tools, connector: asksFirst, script });
  await chat.say('Pay');
  await project.stack.sql('UPDATE runs SET writes = writes + 1 WHERE user_id = $1', [ann.id]);
  model.script = ['Fine.'];
  await chat.say('Did you?');
  expect(JSON.stringify(model.requests.at(-1).body)).toContain('may or may not have taken effect');
});

test('a damaged card gives way to a new one', async () => {
  const { project, ann } = await scene();
  const raise = () =>
    asRuntime(project).call('cards.raise', { fingerprint: 'f', request: approval }, ann);
  const { id } = await raise();
  await project.stack.sql(`UPDATE cards SET ${flipLastBit('sealed_request')} WHERE id = $1`, [id]);
  expect((await answerCard(ann, id)).body.error.message).toContain('damaged');
  const next = await raise();
  expect([next.id === id, next.state]).toEqual([false, 'pending']);
});

(onPostgres ? test : test.skip)(
  'content, cards and idempotency keys outlive the master key, which a damaged value cannot hold on to',
  async () => {
    const stack = await startStack();
    closing({ close: stack.stop });
    const [oldKey, newKey] = [stack.env.GANGWAY_MASTER_KEY, generateMasterKey()];
    const gangway = (line: string, GANGWAY_MASTER_KEY: string) =>
      runGangway(line.split(' '), { env: { ...stack.env, GANGWAY_MASTER_KEY } });
    const restartWith = async (GANGWAY_MASTER_KEY: string) => {
      await stack.controlPlane.kill();
      await stack.controlPlane.start({ GANGWAY_MASTER_KEY });
    };
    const { project, ann, chat, mcp } = await scene({
      stack,
      tools,
      connector: asksFirst,
      script: [{ calls: [{ name: 'desk__pay' }] }, 'Paid.'],
    });
    const once = () => ann.invoke('/mcp/desk/echo', {}, { headers: { 'idempotency-key': 'k' } });
    await once();
    const [card] = (await chat.say('Pay')).data('approval');
    await remember(project, ann, 'Kept');
    const lost = await remember(project, ann, 'Lost');
    await stack.sql(`UPDATE memories SET ${flipLastBit('sealed_text')} WHERE id = $1`, [lost.id]);

    expect(await found(ann, 'pay')).toEqual(['Pay']);
    await restartWith(`${newKey},${oldKey}`);
    const rotation = await gangway('keys rotate --json', `${newKey},${oldKey}`);
    expect(JSON.parse(rotation.stdout)).toMatchObject({
      damaged: [`memory.text ${lost.id}`],
      keys: [{ state: 'primary' }, { state: 'unused' }],
    });
    await restartWith(newKey);
    await eventually(async () => expect(await memories(ann)).toEqual(['Kept']));
    expect(await found(ann, 'pay')).toEqual(['Pay']);
    expect((await once()).status).toBe(200);
    await chat.answer(card, 'accept');
    expect((await chat.resume()).text).toBe('Paid.');
    expect((await chat.stored()).title).toBe('Pay');
    expect(mcp.executions.map(({ name }) => name)).toEqual(['echo', 'pay']);

    // With no secret left under it, content alone must keep a key in the ring.
    await stack.controlPlane.kill();
    await stack.sql('TRUNCATE signing_keys, digest_keys; UPDATE resources SET secrets = NULL');
    expect((await gangway('keys status', oldKey)).stderr).toContain(
      `key ${KeyRing.parse(newKey).primary} is in use`,
    );
  },
);
