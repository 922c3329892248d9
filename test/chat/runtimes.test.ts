import { connect, embedding } from '../credentials/connect.ts';
import { eventually, type OwnStack, startStack } from '../harness/index.ts';
import { calls } from '../servers/model.ts';
import { startTracker } from '../servers/tracker.ts';
import { TestChat } from './chat-client.ts';
import { closing, connectorFile, heldAnswer, scene } from './scene.ts';

let stack: OwnStack;

beforeAll(async () => {
  stack = await startStack({ runtimes: 2 });
}, 120_000);
afterAll(() => stack.stop());

function elsewhere({ user, chat }: TestChat): TestChat {
  return Object.assign(new TestChat(user, { id: chat.id }), { runtime: stack.runtimes[1] });
}

test('a turn that paused on one runtime continues on another, with no retyping', async () => {
  const tracker = closing(await startTracker());
  const { chat, model, ann, project } = await scene({
    stack,
    files: {
      ...embedding,
      'connectors/tracker.yaml': connectorFile(tracker.url, 'display_name: Tracker\nauth: oauth'),
    },
    script: ({ step, results }) =>
      step < 2
        ? { calls: [{ name: step === 0 ? 'connect_tracker' : 'tracker__whoami' }] }
        : results[1]!,
  });
  const consent = () => connect(ann, 'tracker', (url) => tracker.consent(url, 'ann@example.com'));
  const paused = await chat.say('Who am I?');
  expect(model.requests[0]!.tools.filter((name) => name.includes('tracker'))).toEqual([
    'connect_tracker',
  ]);
  expect(paused).toMatchObject({ status: 'waiting', calls: [] });
  expect(paused.data('connect')).toMatchObject([{ connector: 'tracker', displayName: 'Tracker' }]);

  await consent();
  chat.runtime = stack.runtimes[1]!;
  const reply = await chat.resume();
  expect(reply.text).toContain('ann@example.com');
  expect(reply.data('connect')).toMatchObject([{ state: 'accepted' }]);
  expect(model.requests).toHaveLength(3);

  const ben = new TestChat(await project.user('ben'));
  await ben.answer((await ben.say('Who am I?')).data('connect')[0], 'dismiss');
  model.script = ({ results }) => results[0]!;
  expect(await ben.resume()).toMatchObject({
    status: 'done',
    text: expect.stringMatching(/^Error: /),
  });
  expect(tracker.executions).toMatchObject([{ account: 'ann@example.com' }]);

  await tracker.revokeGrants('ann@example.com');
  model.script = calls('whoami');
  expect((await chat.say('And now?')).data('connect')).toMatchObject([
    { reason: 'needs_reconnect' },
  ]);
  await consent();
  expect((await chat.resume()).text).toContain('ann@example.com');
});

test('a conversation may move between runtimes at every message', async () => {
  const { chat, model } = await scene({ stack });
  const texts = ['a', 'b', 'c', 'd', 'e'];
  for (const [index, text] of texts.entries()) {
    chat.runtime = stack.runtimes[index % 2]!;
    await chat.say(text);
  }
  const prompts = () =>
    model.requests.at(-1)!.body.messages.flatMap((m) => (m.role === 'user' ? m.content : []));
  expect(prompts()).toEqual(texts);

  await chat.user.request('DELETE', chat.path, undefined, { runtime: stack.runtimes[1] });
  expect((await chat.say('afresh')).error.code).toBe('not_found');
  expect(prompts()).not.toContain('afresh');
});

test('a turn whose conversation is deleted on another runtime ends by saying so', async () => {
  const { chat, model } = await scene({ stack });
  const answer = heldAnswer();
  model.script = answer.reply;
  const said = chat.say('Go');
  await eventually(() => expect(chat.reply.text).toBe('First, '));
  await chat.user.request('DELETE', chat.path, undefined, { runtime: stack.runtimes[1] });
  answer.release();
  expect((await said).error).toEqual({
    code: 'not_found',
    message: 'This conversation was deleted.',
  });
});

test('another runtime follows a turn, and can stop it', async () => {
  const { chat, model } = await scene({ stack });
  model.script = ({ step }) =>
    step === 0 ? { calls: [{ name: 'desk__echo' }] } : heldAnswer().reply();
  const said = chat.say('Echo');
  await eventually(() => expect(chat.reply.text).toBe('First, '));

  const other = elsewhere(chat);
  const followed = other.rejoin();
  await eventually(() => expect(other.reply.calls).toMatchObject([{ state: 'output-available' }]));
  await other.stop();
  expect(await said).toMatchObject({ status: 'stopped' });
  await followed;
  expect(other.chat.lastMessage).toEqual(chat.chat.lastMessage);
});

test("a killed runtime's turn is taken over, and its call is not sent again", async () => {
  const { chat, mcp, project } = await scene({
    stack,
    tools: [{ name: 'pay', handler: () => new Promise(() => {}) }],
    script: calls('pay'),
  });
  void chat.say('Pay');
  await eventually(() => expect(mcp.executions).toHaveLength(1));
  await stack.runtime.kill('SIGKILL');

  const other = elsewhere(chat);
  const rejoined = other.rejoin();
  await eventually(() => expect(other.reply.calls).toMatchObject([{ state: 'input-available' }]));
  // Stands in for the 15 s that the dead runtime's claim would last.
  await stack.sql(`UPDATE claims SET expires_at = now() WHERE org_id = $1`, [project.orgId]);

  expect(await rejoined).toMatchObject({
    status: 'done',
    text: expect.stringContaining('may have run'),
    calls: [{ state: 'output-error' }],
  });
  expect(mcp.executions).toHaveLength(1);
});

test('a turn that an approver let go on outlives its runtime, and its call is not sent again', async () => {
  await stack.runtime.kill('SIGKILL');
  await stack.runtime.start();
  const { chat, mcp, project, ann } = await scene({
    stack,
    tools: [{ name: 'pay', handler: () => new Promise(() => {}) }],
    script: calls('pay'),
    connector: `security: { access: true, ask: [{ names: [pay], approvers: 'true' }] }`,
  });
  const [card] = (await chat.say('Pay')).data('approval');
  const fay = await project.user('fay');
  await fay.request('POST', `/v1/approvals/${card.id}`, { action: 'accept' });
  await ann.request('POST', '/v1/runs/resume');
  await eventually(() => expect(mcp.executions).toHaveLength(1));
  await Promise.all(stack.runtimes.map((runtime) => runtime.kill('SIGKILL')));
  await stack.sql(`UPDATE claims SET expires_at = now() WHERE org_id = $1`, [project.orgId]);
  await stack.runtime.start();

  await eventually(async () => {
    const { metadata, parts } = (await chat.stored()).messages.at(-1);
    expect(metadata?.status).toBe('done');
    expect(parts.at(-1).text).toContain('may have run');
  });
  expect(mcp.executions).toHaveLength(1);
});
