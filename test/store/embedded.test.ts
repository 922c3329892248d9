import { TestChat } from '../chat/chat-client.ts';
import { closing, connectorFile, heldAnswer, scene } from '../chat/scene.ts';
import { connect, embedding } from '../credentials/connect.ts';
import {
  bearer,
  createProject,
  eventually,
  oneSecond,
  type TestProject,
  type TestUser,
} from '../harness/index.ts';
import { calls } from '../servers/model.ts';
import { startTracker } from '../servers/tracker.ts';

function asHost(
  project: TestProject,
  method: string,
  path: string,
  body?: object,
  token = project.serviceToken,
) {
  return project.request(
    method,
    `/v1/orgs/${project.org}/projects/main/${path}`,
    body,
    bearer(token),
  );
}

const listed = async (project: TestProject, query = '') =>
  (await asHost(project, 'GET', `users${query}`)).body;
const conversations = (user: TestUser) => user.request('GET', '/v1/conversations');
const refused = (user: TestUser) =>
  eventually(async () => expect((await conversations(user)).status).toBe(401));

/** Ann has connected her tracker account. */
async function connected() {
  const tracker = closing(await startTracker());
  const files = {
    ...embedding,
    'connectors/tracker.yaml': connectorFile(tracker.url, 'auth: oauth'),
  };
  const parts = await scene({ files, script: calls('remember', { text: 'Likes tea' }) });
  await connect(parts.ann, 'tracker', (url) => tracker.consent(url, 'ann@example.com'));
  return { ...parts, tracker };
}

test('a host pages through its users, all of them or one customer’s', async () => {
  const project = await createProject();
  for (const [id, customer] of [
    ['ann', 'acme'],
    ['../ben', 'acme'],
    ['ann', 'globex'],
    ['cleo'],
    [undefined, 'acme'],
  ]) {
    await project.user(id, {}, { customer });
  }
  const first = await listed(project, '?limit=3');
  const second = await listed(project, `?limit=3&cursor=${first.next_cursor}`);
  const names = ({ users }) => users.map((user) => `${user.customer_id} ${user.external_user_id}`);
  expect([...names(first), ...names(second)].sort()).toEqual([
    'acme ../ben',
    'acme ann',
    'globex ann',
    'null cleo',
  ]);
  expect(second.next_cursor).toBeUndefined();
  expect(names(await listed(project, '?customer_id=globex'))).toEqual(['globex ann']);
  expect((await asHost(project, 'GET', 'users?limit=5000')).status).toBe(400);
});

test('disconnecting a user revokes their grant at the provider, and keeps the rest', async () => {
  const { project, ann, tracker } = await connected();
  expect((await listed(project)).users[0].connections).toMatchObject([
    { connector: 'tracker', state: 'connected' },
  ]);
  const { embeddedUsers } = await project.graphql(
    'query ($project: String!) { embeddedUsers(project: $project) { nodes { connections { connector } } } }',
    {},
    bearer(project.serviceToken),
  );
  expect(embeddedUsers.nodes).toEqual([{ connections: [{ connector: 'tracker' }] }]);

  const disconnect = async (more = {}) =>
    (await asHost(project, 'POST', 'users/disconnect', { external_user_id: 'ann', ...more })).body;
  expect((await disconnect({ connector: 'trakcer' })).error.code).toBe('not_found');
  expect(await disconnect({ connector: 'desk' })).toEqual({ disconnected: 0 });
  expect(await disconnect({ customer_id: 'acme' })).toEqual({ disconnected: 0 });
  expect(await disconnect()).toEqual({ disconnected: 1 });

  expect(tracker.revocations).not.toHaveLength(0);
  await oneSecond();
  expect((await ann.invoke('/mcp/tracker/whoami')).body.error.code).toBe('authorization_required');
  const { auditRecords } = await project.graphql(
    `query ($project: String!) { auditRecords(project: $project, filter: {connector: "tracker", outcome: "ok"}) { nodes { type action actor } } }`,
  );
  expect(auditRecords.nodes.filter(({ action }) => action)).toEqual([
    { type: 'admin', action: 'connector.disconnect', actor: 'token host' },
    { type: 'connection', action: 'connect', actor: 'ann' },
  ]);
});

test('erasing a user leaves nothing of theirs but the audit trail', async () => {
  const { project, ann, chat, tracker } = await connected();
  await chat.say('Remember that I like tea');
  expect((await ann.request('GET', '/v1/memories')).body.memories).toHaveLength(1);
  const namesake = await project.user('ann', {}, { customer: 'acme' });

  const erase = async () =>
    (await asHost(project, 'POST', 'users/erase', { external_user_id: 'ann' })).body;
  expect([await erase(), await erase()]).toEqual([{ erased: 1 }, { erased: 0 }]);
  await refused(ann);
  await eventually(() => expect(tracker.revocations).not.toHaveLength(0));
  expect((await conversations(namesake)).status).toBe(200);

  const tables = await project.stack.sql(
    `SELECT table_name FROM information_schema.columns WHERE table_schema = 'public' AND column_name = 'user_id'
     AND table_name NOT LIKE 'audit_records_%'`,
  );
  const holders = await project.stack.sql(
    tables
      .map(({ table_name: name }) => `SELECT '${name}' AS name FROM ${name} WHERE user_id = $1`)
      .join(' UNION '),
    [ann.id],
  );
  expect(holders.map(({ name }) => name).sort()).toEqual(['audit_names', 'audit_records', 'spend']);
  const { usageBy } = await project.graphql(
    'query ($project: String!) { usageBy(project: $project, by: user) { nodes { label } } }',
  );
  expect(usageBy.nodes).toEqual([{ label: 'ann' }]);

  const again = await project.user('ann');
  expect((await conversations(again)).body.conversations).toEqual([]);
  expect((await conversations(ann)).status).toBe(401);
});

test('erasing a user ends the turn that is running', async () => {
  const { reply, release } = heldAnswer();
  const { project, chat, model } = await scene({ script: reply });
  const answer = chat.say('Hello');
  await eventually(() => expect(model.requests).toHaveLength(1));
  await asHost(project, 'POST', 'users/erase', { external_user_id: 'ann' });
  expect((await answer).status).not.toBe('done');
  release();
});

test("erasing a customer takes all of its users, and nobody else's", async () => {
  const { project, ann } = await scene({ script: ['Hi'] });
  const other = await createProject();
  const elsewhere = await other.user('u0', {}, { customer: 'acme' });
  const visitor = await project.user(undefined, {}, { customer: 'acme' });
  const staff = await Promise.all(
    Array.from({ length: 105 }, (_, index) => project.user(`u${index}`, {}, { customer: 'acme' })),
  );
  await new TestChat(staff[0]).say('Hello');

  const erase = async (customerId: string) => {
    const mutation = `mutation ($project: String!, $customerId: String!) {
      eraseCustomer(project: $project, customerId: $customerId) { erased errors { code } } }`;
    return (await project.graphql(mutation, { customerId }, bearer(project.serviceToken)))
      .eraseCustomer;
  };
  expect(await erase('')).toEqual({ erased: null, errors: [{ code: 'invalid_request' }] });
  expect(await erase('acme')).toEqual({ erased: 106, errors: [] });
  await Promise.all([visitor, staff[0], staff[104]].map(refused));
  expect([(await conversations(ann)).status, (await conversations(elsewhere)).status]).toEqual([
    200, 200,
  ]);
});

test('an erasure that is vague, or comes from anyone else, erases nobody', async () => {
  const [project, other] = [await createProject(), await createProject()];
  const ann = await project.user('ann', {}, { customer: 'acme' });
  const replies = [
    await asHost(project, 'POST', 'users/erase', { customer_id: 'acme' }),
    await asHost(project, 'POST', 'customers/erase', {}),
    await asHost(project, 'POST', 'customers/erase', {
      customer_id: 'acme',
      external_user_id: 'ben',
    }),
    await asHost(project, 'POST', 'customers/erase', { customer_id: 'acme' }, ann.token),
    await asHost(project, 'POST', 'customers/erase', { customer_id: 'acme' }, other.serviceToken),
  ];
  expect(replies.map(({ status }) => status)).toEqual([400, 400, 400, 401, 404]);
  expect((await listed(project)).users).toHaveLength(1);
});
