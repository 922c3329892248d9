import { randomUUID } from 'node:crypto';
import { TestChat } from '../chat/chat-client.ts';
import { eventually, oneSecond, succeeded } from '../harness/index.ts';
import { model as modelFiles } from '../runtime/support.ts';
import { calls, startModel } from '../servers/model.ts';
import { asRuntime } from '../store/as-runtime.ts';
import { connect } from './connect.ts';
import { as, askLease, connected, during, files, setUp, whoami } from './fixture.ts';
import { startMockProvider } from './mock-provider.ts';

const asking = 'auth: oauth\nsecurity: { access: true, ask: [{ if: true, names: [write] }] }';

async function approveWrite(user) {
  await whoami(user);
  const { cardId } = (await user.invoke('/mcp/app/write')).body.error;
  succeeded(await user.request('POST', `/v1/cards/${cardId}`, { action: 'accept' }));
}

async function audited(project) {
  const query = `query ($project: String!) {
    auditRecords(project: $project) { nodes { type userId accountId } } }`;
  return (await project.graphql(query)).auditRecords.nodes.filter(({ type }) => type !== 'admin');
}

test("each person's lease, listing, card and audit records name their own account", async () => {
  const { mock, project, ann } = await connected(undefined, asking);
  const ben = await project.user('ben');
  await connect(ben, 'app', as(mock, 'ben'));
  await Promise.all([ann, ben].map(approveWrite));

  const accounts = [];
  for (const user of [ann, ben]) {
    const { accountId } = (await askLease(user)).lease;
    accounts.push(accountId);
    const rows = await project.stack.sql(
      `SELECT account_id FROM listings WHERE user_id = $1 UNION ALL
       SELECT account_id FROM cards WHERE user_id = $1`,
      [user.id],
    );
    expect(rows).toEqual([{ account_id: accountId }, { account_id: accountId }]);
    const records = (await audited(project)).filter(({ userId }) => userId === user.id);
    expect(records).toEqual(
      ['call', 'call', 'connection'].map((type) => ({ type, userId: user.id, accountId })),
    );
  }
  expect(new Set(accounts).size).toBe(2);
});

test('everyone is audited as the one account of client credentials, and as none with a token', async () => {
  const mock = await during(startMockProvider());
  const machine =
    'auth: client_credentials\noauth_client_id: machine\noauth_client_secret: "{{ .env.SECRET }}"';
  const { project, ann } = await setUp(mock, machine, { variables: { SECRET: 's' } });
  await whoami(ann);
  await whoami(await project.user('ben'));
  const { accountId } = (await askLease(ann)).lease;
  expect(accountId).toEqual(expect.any(String));
  expect(await audited(project)).toMatchObject([{ accountId }, { accountId }]);

  const { ann: other } = await setUp(mock, 'auth: token\ntoken: fixed');
  expect((await askLease(other)).lease).not.toHaveProperty('accountId');
});

test('an approval for one account does not cover the same call as another', async () => {
  const { project, ann } = await connected();
  const request = {
    kind: 'approval',
    path: '/mcp/app/write',
    name: 'write',
    displayName: 'App',
    arguments: {},
  };
  const raise = (accountId) =>
    asRuntime(project).call('cards.raise', { fingerprint: 'same', accountId, request }, ann);
  const { id } = await raise(ann.id);
  succeeded(await ann.request('POST', `/v1/cards/${id}`, { action: 'accept' }));
  expect(await raise(randomUUID())).toMatchObject({ id, state: 'cancelled' });
});

test('"Always allow" ends with a switch of account', async () => {
  const { mock, project, ann } = await connected();
  const model = await during(startModel(calls('write')));
  await project.deploy({ ...files(mock.url, asking), ...modelFiles(model.url) });
  await oneSecond();
  await whoami(ann);
  const cards = async () => (await new TestChat(ann).say('Write')).data('approval');
  const answer = { action: 'accept', remember: 'always' };
  succeeded(await ann.request('POST', `/v1/cards/${(await cards())[0].id}`, answer));
  expect(await cards()).toEqual([]);

  await connect(ann, 'app', as(mock, 'work'));
  await eventually(async () => expect(await whoami(ann)).toBe('work'));
  expect(await cards()).toMatchObject([{ name: 'write', state: 'pending', account: 'work' }]);
});

test('a switch of account also voids the approval and the listing that 0.1.0 stored without one', async () => {
  const { mock, project, ann } = await connected(undefined, asking);
  await approveWrite(ann);
  const sql = (text) => project.stack.sql(text, [ann.id]);
  await sql('UPDATE cards SET account_id = NULL WHERE user_id = $1');
  const [before] = await sql(
    'UPDATE listings SET account_id = NULL WHERE user_id = $1 RETURNING generation',
  );

  await connect(ann, 'app', as(mock, 'work'));
  expect(await sql('SELECT generation FROM listings WHERE user_id = $1')).toEqual([
    { generation: before.generation + 1 },
  ]);
  await eventually(async () => expect(await whoami(ann)).toBe('work'));
  expect((await ann.invoke('/mcp/app/write')).status).toBe(403);
});
