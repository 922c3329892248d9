import { TestChat } from '../chat/chat-client.ts';
import { heldAnswer, scene } from '../chat/scene.ts';
import {
  bearer,
  createProject,
  eventually,
  oneSecond,
  type OwnStack,
  startStack,
  succeeded,
  type TestProject,
  TestUser,
} from '../harness/index.ts';
import {
  answerCard,
  asking,
  flow,
  flowReaches,
  fn,
  latch,
  mcpServer,
  runFlow,
} from '../runtime/support.ts';
import { calls } from '../servers/model.ts';
import { Browser, join, mutate, password, withLink, withToken } from './fixtures.ts';

let stack: OwnStack;
beforeAll(async () => (stack = await startStack({ runtimes: 2 })), 120_000);
afterAll(() => stack.stop());

/** What each runtime answers. */
const statuses = (user: TestUser) =>
  Promise.all(
    stack.runtimes.map(
      async (runtime) => (await user.request('GET', '/v1/tools', undefined, { runtime })).status,
    ),
  );

async function vouch(project: TestProject, headers: Record<string, string>) {
  const request = { external_user_id: 'ann', scopes: ['chat', 'invoke', 'mcp'] };
  const path = `/v1/orgs/${project.org}/projects/main/tokens`;
  return new TestUser(succeeded(await project.request('POST', path, request, headers)));
}

async function hosted(project: TestProject) {
  const input = { name: 'old', scopes: ['tokens'] };
  const { secret, token } = await mutate(
    project,
    'createServiceToken',
    { project: 'main', input },
    withToken,
  );
  return {
    user: await vouch(project, bearer(secret)),
    revoke: () => mutate(project, 'revokeToken', { id: token.id }),
  };
}

async function inAnotherBrowser(project: TestProject) {
  const browser = new Browser(stack);
  succeeded(await browser.signIn(project.org, 'ada@example.com'));
  return browser;
}

/** Each gives a runtime token, and a way to end what it came from. */
const endings = {
  'signing out': async ({ browser }) => [
    await browser.user(),
    () => browser.request('DELETE', '/v1/session'),
  ],
  'a change of password in another browser': async ({ project, browser }) => {
    const { headers: as } = await inAnotherBrowser(project);
    const change = { currentPassword: password, newPassword: `${password}!` };
    return [await browser.user(), () => mutate(project, 'changePassword', change, { as })];
  },
  'a reset link': async ({ project, browser, id }) => {
    const { link } = await mutate(project, 'createPasswordResetLink', { id }, withLink);
    return [await browser.user(), () => new Browser(stack).accept(link)];
  },
  "another person's sign-in in the same browser": async ({ project, browser }) => {
    const { link } = await mutate(project, 'invitePerson', { email: 'bo@example.com' }, withLink);
    return [await browser.user(), () => browser.accept(link)];
  },
  'revoking the service token': async ({ project }) => {
    const { user, revoke } = await hosted(project);
    return [user, revoke];
  },
  'demoting the admin who vouched': async ({ project, browser, id }) => [
    await vouch(project, browser.headers),
    () => mutate(project, 'updatePerson', { id, input: { adminOf: [] } }),
  ],
};

test.concurrent.each(Object.entries(endings))(
  'a second after %s, every runtime refuses the token, and no other',
  async (_name, prepare) => {
    const project = await createProject({}, { stack });
    const member = await join(project, 'ada@example.com', { adminOf: ['main'] });
    const [user, end] = await prepare({ project, ...member });
    const other = await project.user('ann');
    expect([await statuses(user), await statuses(other)]).toEqual([
      [200, 200],
      [200, 200],
    ]);
    await end();
    await oneSecond();
    expect([await statuses(user), await statuses(other)]).toEqual([
      [401, 401],
      [200, 200],
    ]);
  },
);

test("signing in again, or out in another browser, leaves a person's token working", async () => {
  const project = await createProject({}, { stack });
  const { browser } = await join(project, 'ada@example.com');
  const user = await browser.user();
  await browser.signIn(project.org, 'ada@example.com');
  await (await inAnotherBrowser(project)).request('DELETE', '/v1/session');
  await oneSecond();
  expect(await statuses(user)).toEqual([200, 200]);

  await browser.request('DELETE', '/v1/session');
  await oneSecond();
  expect(await statuses(user)).toEqual([401, 401]);
});

test('a personal token is refused as soon as it has expired', async () => {
  const project = await createProject({}, { stack });
  const { headers: as } = await project.member('ada@example.com');
  const expiresAt = new Date(Date.now() + 3000);
  const input = { name: 'brief', scopes: ['invoke'] };
  const { secret, token } = await mutate(
    project,
    'createPersonalToken',
    { project: 'main', input },
    { ...withToken, as },
  );
  await stack.sql('UPDATE api_tokens SET expires_at = $2 WHERE id = $1', [token.id, expiresAt]);
  const user = new TestUser({ access_token: secret, runtime_url: stack.runtime.url });
  // The first request tells a runtime whose token it is, and the second one's answer is kept.
  while (Date.now() <= expiresAt.getTime()) await Promise.all([statuses(user), oneSecond()]);
  expect(await statuses(user)).toEqual([401, 401]);
});

test("open streams end, and hear nothing more of a turn that another of the user's tokens runs", async () => {
  const answer = heldAnswer();
  const files = {
    ...fn('app/hello', 'export default () => 1'),
    ...mcpServer('team', ['/lib/app/*']),
  };
  const { project, model, chat } = await scene({ stack, files, script: answer.reply });
  const { user, revoke } = await hosted(project);
  const reply = chat.say('Tell me');
  await eventually(() => expect(model.requests).toHaveLength(1));
  const headers = { accept: 'text/event-stream' };
  const streams = await Promise.all(
    stack.runtimes.flatMap((runtime) =>
      [`${chat.path}/stream`, '/mcp/team'].map((path) =>
        user.fetch('GET', path, undefined, { runtime, headers }),
      ),
    ),
  );
  expect(streams.map(({ status }) => status)).toEqual([200, 200, 200, 200]);
  let heard = '';
  const ended = Promise.allSettled(
    streams.map(async ({ body }) => {
      for await (const text of body!.pipeThrough(new TextDecoderStream())) heard += text;
    }),
  );

  await revoke();
  await oneSecond();
  answer.release();
  expect(await reply).toMatchObject({ status: 'done', text: 'First, then the rest.' });
  await ended;
  expect(heard).toContain('First, ');
  expect(heard).not.toContain('then the rest');
});

test('a running turn and a running flow stop, and make no further call', async () => {
  const held = latch();
  const { project, mcp, ann } = await scene({
    stack,
    tools: [{ name: 'slow', handler: () => held.opened.then(() => 'late') }, { name: 'next' }],
    script: [{ calls: [{ name: 'desk__slow' }] }, { calls: [{ name: 'desk__next' }] }, 'Done.'],
    files: flow('two', [
      { id: 'slow', tool: '/mcp/desk/slow' },
      { id: 'next', tool: '/mcp/desk/next' },
    ]),
  });
  const { user, revoke } = await hosted(project);
  const chat = new TestChat(user);
  const reply = chat.say('Go').catch(() => undefined);
  const run = (await user.request('POST', '/v1/flows/two/runs')).body;
  await eventually(() => expect(mcp.executions).toHaveLength(2));

  await revoke();
  await oneSecond();
  held.open();
  await reply;
  await flowReaches(ann, run, 'stopped');
  chat.user = ann;
  await eventually(async () => expect((await chat.stored()).status).toBe('stopped'));
  expect(mcp.executions.map(({ name }) => name)).toEqual(['slow', 'slow']);
});

test('a waiting turn and a waiting flow go on when the user answers with another token', async () => {
  const { project, mcp, ann } = await scene({
    stack,
    connector: `security: ${JSON.stringify(asking('echo').security)}`,
    script: calls('echo'),
    files: flow('one', [{ id: 'echo', tool: '/mcp/desk/echo' }]),
  });
  const { user, revoke } = await hosted(project);
  const chat = new TestChat(user);
  const [card] = (await chat.say('Go')).data('approval');
  const run = await runFlow(user, 'one', {});
  await revoke();
  await oneSecond();
  expect((await answerCard(user, card.id)).status).toBe(401);

  await answerCard(ann, run.cards[0].id);
  await flowReaches(ann, run, 'done');
  chat.user = ann;
  await chat.answer(card, 'accept');
  expect((await chat.resume()).status).toBe('done');
  expect(mcp.executions).toHaveLength(2);
});
