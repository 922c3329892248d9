import { TestChat } from '../chat/chat-client.ts';
import { scene } from '../chat/scene.ts';
import { TestUser } from '../harness/index.ts';
import { calls } from '../servers/model.ts';

let stage;
let admin: TestUser;

beforeEach(async () => {
  stage = await scene({ connector: 'auth: token\ntoken: desk-secret\n' });
  admin = await (await stage.project.member('root@example.com', { orgAdmin: true })).user();
});

async function ask(tool: string, input: object, user = admin) {
  stage.model.script = calls(tool, input);
  const chat = new TestChat(user, { agent: 'developer' });
  return { chat, reply: await chat.say('Go ahead.') };
}

const desk = { kind: 'connector', name: 'desk' };
const versions = async () =>
  (
    await stage.project.graphql(
      'query ($project: String!) { revisions(project: $project, name: "desk") { nodes { author } } }',
    )
  ).revisions.nodes;
const closed = () => ({
  ...desk,
  version: 1,
  source: `type: connector\ndriver: mcp\nurl: ${stage.mcp.url}\nsecurity:\n  access: false\n`,
});

test('it reads, validates, probes and explains, and sees no secret', async () => {
  const answer = async (tool: string, input: object) => (await ask(tool, input)).reply.text;
  expect(await answer('list_resources', {})).toContain('"name":"desk"');
  expect(await answer('read_resource', desk)).toContain('Help Desk');
  expect(
    await answer('validate_resource', { ...desk, source: 'type: connector\nurll: x' }),
  ).toMatch(/"valid":false.*desk\.yaml:2/);
  expect(await answer('probe_connector', { connector: 'desk' })).toContain('"toolsOffered":1');
  expect(
    await answer('explain_policy', { email: 'root@example.com', path: '/mcp/desk/echo' }),
  ).toContain('"decision":"allow"');
  expect(JSON.stringify(stage.model.requests)).not.toContain('desk-secret');
  expect(stage.mcp.executions).toEqual([]);
});

test('a proposed change is saved only once the admin approves it, and in their name', async () => {
  const declined = await ask('propose_change', closed());
  await declined.chat.answer(declined.reply.data('approval')[0], 'decline');
  await declined.chat.resume();
  expect(await versions()).toHaveLength(1);

  const { chat, reply } = await ask('propose_change', closed());
  const [card] = reply.data('approval');
  expect(card.arguments).toEqual(closed());
  expect(await versions()).toHaveLength(1);
  await chat.answer(card, 'accept');
  expect((await chat.resume()).text).toContain('connectors/desk.yaml');
  expect(await versions()).toEqual([
    { author: 'root@example.com' },
    { author: 'admin@example.com' },
  ]);
});

test('members and embedded users who claim to be admins have no such agent, and no other agent has its tools', async () => {
  const member = await (await stage.project.member('bob@example.com')).user();
  for (const user of [member, await stage.project.user('eve', { admin: true })]) {
    expect((await ask('list_resources', {}, user)).reply.error.code).toBe('not_found');
  }
  expect((await admin.tools()).tools.map(({ path }) => path).join()).not.toContain('/project/');
});

test("an admin's personal token without the admin scope can change nothing through it", async () => {
  const { createPersonalToken } = await stage.project.graphql(
    'mutation ($project: String!) { createPersonalToken(project: $project, input: { name: "chat", scopes: [chat] }) { secret } }',
    {},
    (await stage.project.member('ops@example.com', { orgAdmin: true })).headers,
  );
  const user = new TestUser({
    access_token: createPersonalToken.secret,
    runtime_url: admin.runtimeUrl,
  });
  const { chat, reply } = await ask('propose_change', closed(), user);
  await chat.answer(reply.data('approval')[0], 'accept');
  expect((await chat.resume()).text).toContain('admin scope');
  expect(await versions()).toHaveLength(1);
});

test('it cannot add a command, even one for gangway dev alone and with approval', async () => {
  const source = `url: ${stage.mcp.url}\ndev:\n  command: node\n`;
  const { chat, reply } = await ask('propose_change', { ...desk, version: 1, source });
  await chat.answer(reply.data('approval')[0], 'accept');
  expect((await chat.resume()).text).toContain("folder's own file");
  expect(await versions()).toHaveLength(1);
});
