import { during } from '../credentials/fixture.ts';
import { createProject, eventually, type TestProject, type TestUser } from '../harness/index.ts';
import { startMcpServer, type TestMcpServer } from '../servers/mcp-server.ts';
import { type ScriptedModel, startModel } from '../servers/model.ts';
import { doorFiles, doorsWith } from './doors.ts';
import { connector, model, offered } from './support.ts';

let server: TestMcpServer;
let stand: ScriptedModel;
let project: TestProject;
let otherOrganisation: TestProject;

const tool = { path: '/mcp/browser/page', name: 'page' };
const read = { mode: 'read' };
const pass = doorsWith(() => stand);
const doors = Object.entries(pass);

/** Like a browser, it keeps for each session what it was last given. */
const pages = new Map<unknown, string>();
function page({ mode }, { headers }) {
  const session = headers['mcp-session-id'];
  if (mode !== 'read') pages.set(session, mode);
  return pages.get(session) ?? 'blank';
}

const outsiders: Record<string, (owner: string) => Promise<TestUser>> = {
  'another user': (owner) => project.user(`not ${owner}`, {}, { customer: 'acme' }),
  'another customer': (owner) => project.user(owner, {}, { customer: 'globex' }),
  'another organisation': (owner) => otherOrganisation.user(owner, {}, { customer: 'acme' }),
  anonymous: () => project.anonymous(),
};

beforeAll(async () => {
  server = await startMcpServer({ era: 'legacy', tools: [{ name: 'page', handler: page }] });
  stand = await startModel();
  const files = { ...model(stand.url), ...connector('browser', server.url), ...doorFiles([tool]) };
  [project, otherOrganisation] = await Promise.all([createProject(files), createProject(files)]);
  for (const each of [project, otherOrganisation])
    await offered(await each.user('first'), tool.path);
});
afterAll(() => Promise.all([server.close(), stand.close()]));

describe.each(doors)('what a server keeps for a user who came through %s', (door, enter) => {
  const kept = `private to ${door}`;
  let owner: TestUser;
  beforeAll(async () => {
    owner = await project.user(door, {}, { customer: 'acme' });
    expect((await enter(owner, tool, { mode: kept })).text).toBe(kept);
  });

  async function seenBy(user: TestUser) {
    const seen = {};
    for (const [name, look] of doors) seen[name] = (await look(user, tool, read)).text;
    return seen;
  }
  const atEveryDoor = (text: string) => Object.fromEntries(doors.map(([name]) => [name, text]));

  test.each(Object.keys(outsiders))('reaches %s through no door', async (outsider) => {
    expect(await seenBy(await outsiders[outsider](door))).toEqual(atEveryDoor('blank'));
  });

  test('is theirs through every door', async () => {
    expect(await seenBy(owner)).toEqual(atEveryDoor(kept));
  });
});

test("one anonymous visitor does not find another's state", async () => {
  await pass.invoke(await project.anonymous(), tool, { mode: 'private' });
  expect((await pass.invoke(await project.anonymous(), tool, read)).text).toBe('blank');
});

test.each(doors)(
  'a user who comes through %s is told once of a lost session',
  async (door, enter) => {
    const user = await project.user(`forgotten at ${door}`);
    const told = ({ whole }) => JSON.stringify(whole).includes('sessionLost');
    expect(told(await enter(user, tool, { mode: 'kept' }))).toBe(false);
    server.dropSessions();
    const after = await enter(user, tool, read);
    expect([after.text, told(after)]).toEqual(['blank', true]);
    const toModel = door === 'chat' ? stand.requests.at(-1).notes : after.whole;
    expect(JSON.stringify(toModel).includes('new session')).toBe(/chat|re-export/.test(door));
    expect(told(await enter(user, tool, read))).toBe(false);
  },
);

test("a session outlasts an edit of the project, but not its user's access", async () => {
  const own = await during(
    startMcpServer({ era: 'legacy', tools: [{ name: 'page', handler: page }] }),
  );
  const files = (access: unknown) => connector('browser', own.url, { security: { access } });
  const edited = await createProject(files(true));
  const [ann, ben] = await Promise.all(['ann', 'ben'].map((name) => edited.user(name, { name })));
  await offered(ann, tool.path);
  for (const user of [ann, ben]) await pass['invoke with a key'](user, tool, { mode: 'kept' });
  await eventually(() => expect(own.listeners()).toBe(2));

  await edited.deploy(files("'{{ .user.name }}' == 'ann'"));
  await eventually(() => expect(own.listeners()).toBe(1));
  expect((await pass.invoke(ann, tool, read)).text).toBe('kept');
});
