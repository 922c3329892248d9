import { TestChat } from '../chat/chat-client.ts';
import { scene } from '../chat/scene.ts';
import { eventually, type OwnStack, startStack, type TestUser } from '../harness/index.ts';

let stack: OwnStack;

// A token that is brief enough to wait for could expire before its first use, so the clock skips.
beforeAll(async () => {
  const clock = new URL('../harness/skipping-clock.js', import.meta.url);
  stack = await startStack({ env: { NODE_OPTIONS: `--import=${clock.href}` } });
}, 120_000);
afterAll(() => stack.stop());

const agents = (user: TestUser) => user.request('GET', '/v1/agents');

test('a token that was accepted is refused once it expires, and its turn loses nothing', async () => {
  const { project, model, mcp, ann } = await scene({ stack });
  const brief = await project.user('ann', { email: 'ann@example.com' }, { ttl: 100 });
  const expired = Promise.withResolvers<void>();
  model.script = async ({ step }) => {
    await expired.promise;
    return step > 0 ? 'Done.' : { calls: [{ name: 'desk__echo' }] };
  };
  expect((await agents(brief)).status).toBe(200);
  const chat = new TestChat(brief);
  const reply = chat.say('Take your time');
  await eventually(() => expect(model.requests).toHaveLength(1));

  for (const { pid } of [stack.controlPlane, stack.runtime]) process.kill(pid, 'SIGUSR2');
  await eventually(async () =>
    expect((await agents(brief)).body.error?.message).toMatch(/expired/),
  );
  expired.resolve();

  expect(await reply).toMatchObject({ status: 'done', text: 'Done.' });
  expect(mcp.executions).toHaveLength(1);
  chat.user = ann;
  expect((await chat.stored()).status).toBe('done');
});
