import { TestChat } from '../chat/chat-client.ts';
import { connect, embedding, Popup } from '../credentials/connect.ts';
import {
  bearer,
  createProject,
  eventually,
  oneSecond,
  sharedStack,
  type TestProject,
  type TestUser,
} from '../harness/index.ts';
import { startIdentityProvider } from '../servers/identity-provider.ts';
import { startMcpServer, type TestMcpServer } from '../servers/mcp-server.ts';
import { calls, type ScriptedModel, startModel } from '../servers/model.ts';
import { startTracker, type TestTracker } from '../servers/tracker.ts';
import {
  attempt,
  Browser,
  connectTracker,
  join,
  mutate,
  trackerFile,
  withToken,
} from './fixtures.ts';

let tracker: TestTracker;
let mcp: TestMcpServer;
let model: ScriptedModel;

beforeAll(async () => {
  const tools = [
    { name: 'echo' },
    { name: 'wait', handler: () => new Promise<never>(() => undefined) },
  ];
  [tracker, mcp] = await Promise.all([startTracker(), startMcpServer({ tools })]);
  model = await startModel((request) =>
    (calls(request.prompt, request.prompt === 'remember' ? { text: 'Likes tea' } : {}) as never)(
      request,
    ),
  );
});
afterAll(() => Promise.all([tracker.close(), mcp.close(), model.close()]));

function scene(): Promise<TestProject> {
  const files = {
    ...embedding,
    'connectors/tracker.yaml': trackerFile(tracker),
    'connectors/team.yaml': trackerFile(tracker, 'oauth_shared'),
    'connectors/plain.yaml': `type: connector\ndriver: mcp\nurl: ${mcp.url}`,
    'models/default.yaml': `type: model\nprovider: openai_compatible\nmodel: test\nbase_url: ${model.url}`,
  };
  return createProject(files, { variables: { REGION: 'eu' } });
}

const answers = (user: TestUser, path: string, status: number) =>
  eventually(async () => expect((await user.invoke(path)).status).toBe(status));
const offered = (user: TestUser, name: string) =>
  eventually(async () =>
    expect((await user.tools()).tools).toContainEqual(expect.objectContaining({ name })),
  );
const shutOut = (user: TestUser) =>
  eventually(async () => expect((await user.request('GET', '/v1/tools')).status).toBe(401));
const revoked = (token: unknown) =>
  eventually(() => expect(tracker.revocations.map((sent) => sent.token)).toContain(token));

/** Starts a turn whose tool never answers. `ended` settles when the turn does. */
async function startEndlessTurn(user: TestUser) {
  await offered(user, 'wait');
  const before = mcp.executions.length;
  const ended = new TestChat(user).say('wait');
  await eventually(() => expect(mcp.executions[before]?.name).toBe('wait'));
  return { ended, execution: mcp.executions[before]! };
}

/** The tables in which any row holds this id, in any column. The change feed is swept by age. */
async function tablesHolding(id: string): Promise<string[]> {
  const { sql } = sharedStack();
  const tables = await sql(
    `SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public' AND tablename <> 'changes'`,
  );
  const searches = tables.map(
    ({ name }) =>
      `SELECT '${name}' AS name WHERE EXISTS (SELECT FROM "${name}" t WHERE strpos(t::text, $1) > 0)`,
  );
  return (await sql(searches.join(' UNION '), [id])).map(({ name }) => name).sort();
}

test.each([
  ['organisation', 'setOrganisationSuspended', () => ({})],
  ['project', 'setProjectSuspended', () => ({ project: 'main' })],
  ['person', 'setPersonSuspended', (id: string) => ({ id })],
])(
  'suspending the %s ends turns and calls, outlasts a deploy, and keeps grants',
  async (_name, mutation, target) => {
    const project = await scene();
    const ann = await project.user('ann');
    await connect(ann, 'tracker', (url) => tracker.consent(url, 'ann'));
    const turn = await startEndlessTurn(ann);

    await mutate(project, mutation, { ...target(ann.id), suspended: true });
    expect((await turn.ended).status).not.toBe('done');
    await eventually(() => expect(turn.execution.cancelled).toBe(true));
    await project.deploy({ ...embedding, 'connectors/tracker.yaml': trackerFile(tracker) });
    await oneSecond();
    expect((await ann.invoke('/mcp/tracker/whoami')).body.error.message).toContain('suspended');

    await mutate(project, mutation, { ...target(ann.id), suspended: false });
    await answers(ann, '/mcp/tracker/whoami', 200);
  },
);

test('a suspended member is signed out, and their tokens wait for their return', async () => {
  const project = await createProject();
  const { id, browser } = await join(project, 'bo@example.com');
  const input = { name: 'cli', scopes: ['admin'] };
  const { secret } = await mutate(
    project,
    'createPersonalToken',
    { input },
    { ...withToken, as: browser.headers },
  );
  const tokenStatus = async () =>
    (await project.request('GET', '/v1/session', undefined, bearer(secret))).status;

  await mutate(project, 'setPersonSuspended', { id, suspended: true });
  expect(await tokenStatus()).toBe(401);
  expect(
    (await new Browser(project.stack).signIn(project.org, 'bo@example.com')).body.error.message,
  ).toContain('suspended');
  await mutate(project, 'setPersonSuspended', { id, suspended: false });
  expect([await tokenStatus(), await browser.email()]).toEqual([200, undefined]);
});

test('removing a person ends their turn and tokens, revokes their grants, and flags a shared one', async () => {
  const project = await scene();
  const cy = await project.member('cy@example.com', { orgAdmin: true });
  const own = await connectTracker(tracker, cy);
  const select = 'ticket { ticket consentId popupUrl }';
  const { ticket } = await mutate(
    project,
    'createConsentTicket',
    { project: 'main', connector: 'team' },
    { select, as: cy.headers },
  );
  await new Popup(ticket, { cookie: cy.cookie }).complete((url) => tracker.consent(url, 'team'));
  await mutate(
    project,
    'createPersonalToken',
    { input: { name: 'cli', scopes: ['admin'] } },
    { as: cy.headers },
  );
  const user = await cy.user();
  const turn = await startEndlessTurn(user);

  await mutate(project, 'removePerson', { id: cy.id });
  expect((await turn.ended).status).not.toBe('done');
  await eventually(() => expect(turn.execution.cancelled).toBe(true));
  await shutOut(user);
  await revoked(own);
  const { connector } = await project.graphql(
    '{ connector(project: "main", slug: "team") { sharedGrant { connectedByRemovedUser } } }',
  );
  expect(connector.sharedGrant).toEqual({ connectedByRemovedUser: true });
  await answers(await project.user('di'), '/mcp/team/whoami', 200);
  await eventually(async () =>
    expect(
      (await tablesHolding(cy.id)).filter((table) => !/^(audit|usage|spend)/.test(table)),
    ).toEqual([]),
  );
});

/** An organisation that has used most features. */
async function livedIn() {
  const project = await scene();
  const ed = await project.member('ed@example.com');
  await mutate(project, 'updatePerson', { id: ed.id, input: { adminOf: ['main'] } });
  const refreshToken = await connectTracker(tracker, ed);
  const user = await ed.user();
  await offered(user, 'whoami');
  await new TestChat(user).say('whoami');
  await new TestChat(user).say('remember');
  await new TestChat(await project.user('flo')).say('connect_tracker');
  await mutate(project, 'invitePerson', { email: 'gus@example.com' });
  await mutate(project, 'removePerson', { id: (await project.member('hal@example.com')).id });
  const { issuer, clientId, clientSecret, close } = await startIdentityProvider([
    'https://gangway.example/',
  ]);
  await mutate(project, 'setSingleSignOn', {
    input: { issuer, clientId, clientSecret, domains: [] },
  }).finally(close);
  return { project, user, refreshToken };
}

test('deleting a project leaves nothing of it in any table, and keeps the people', async () => {
  const { project, user, refreshToken } = await livedIn();
  expect(await tablesHolding(project.id)).toEqual(
    expect.arrayContaining([
      'audit_records',
      'conversations',
      'grants',
      'memories',
      'resources',
      'runs',
      'users',
      'variables',
    ]),
  );
  const turn = await startEndlessTurn(user);

  await mutate(project, 'deleteProject', { project: 'main' });
  await turn.ended;
  await revoked(refreshToken);
  await shutOut(user);
  await eventually(async () => expect(await tablesHolding(project.id)).toEqual([]));
  expect(
    (await project.graphql('{ people(search: "ed@") { nodes { adminOf } } }')).people.nodes,
  ).toEqual([{ adminOf: [] }]);
});

test('deleting an organisation leaves nothing of it in any table, and spares the others', async () => {
  const [{ project, user, refreshToken }, neighbour] = await Promise.all([livedIn(), scene()]);
  expect(
    (await attempt(project, 'deleteOrganisation', { confirm: neighbour.org })).error.code,
  ).toBe('invalid_request');
  expect(await tablesHolding(project.orgId)).toEqual(
    expect.arrayContaining(['grants', 'removals', 'sessions', 'sign_in_links', 'sso_providers']),
  );

  await mutate(project, 'deleteOrganisation', { confirm: project.org });
  await revoked(refreshToken);
  await shutOut(user);
  for (const id of [project.orgId, project.id, user.id]) {
    await eventually(async () => expect(await tablesHolding(id)).toEqual([]));
  }
  await answers(await neighbour.user('ida'), '/mcp/plain/echo', 200);
});
