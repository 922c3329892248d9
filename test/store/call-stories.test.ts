import { TestChat } from '../chat/chat-client.ts';
import { dump, during } from '../credentials/fixture.ts';
import { createProject, eventually, oneSecond, sendJson, succeeded } from '../harness/index.ts';
import { model as modelFiles } from '../runtime/support.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import { calls, startModel } from '../servers/model.ts';
import { asRuntime, callRecord } from './as-runtime.ts';

async function records(project, filter, fields = 'target outcome') {
  const query = `query ($project: String!, $filter: AuditFilter) {
    auditRecords(project: $project, filter: $filter) { nodes { ${fields} } } }`;
  return (await project.graphql(query, { filter })).auditRecords.nodes;
}
const argumentsOf = async (project, filter = {}) =>
  (await records(project, { type: 'call', ...filter }, 'arguments')).map((one) => one.arguments);
const readings = async (project) =>
  (await records(project, { type: 'admin' }, 'action actor detail')).filter(
    ({ action }) => action === 'audit.read_arguments',
  );
const usage = async (project) =>
  (
    await project.graphql(
      'query ($project: String!) { usage(project: $project) { calls refusals } }',
    )
  ).usage;

async function desk(more = {}) {
  const server = await during(
    startMcpServer({
      tools: [
        { name: 'get_issue', annotations: { readOnlyHint: true } },
        { name: 'close_issue' },
        { name: 'delete_issue' },
      ],
    }),
  );
  const files = {
    'connectors/desk.yaml': `type: connector\ndriver: mcp\nurl: ${server.url}
security: { access: true, ask: [{ if: true, names: [delete_issue] }] }`,
    ...more,
  };
  const project = await createProject(files);
  const ann = await project.user('ann');
  await eventually(async () =>
    expect((await ann.tools('api')).tools).toContainEqual(
      expect.objectContaining({ name: 'get_issue' }),
    ),
  );
  return { project, ann, files };
}

test('a call that waits for a card has one entry, and counts once', async () => {
  const model = await during(startModel(calls('delete_issue', { id: 'TRK-4' })));
  const { project, ann } = await desk(modelFiles(model.url));
  const chat = new TestChat(ann);
  const [card] = (await chat.say('Delete it')).data('approval');
  const remove = (id) => ann.invoke('/mcp/desk/delete-issue', { id });
  await Promise.all([remove('TRK-5'), remove('TRK-5')]);
  const { cardId } = (await remove('TRK-5')).body.error;
  const refused = (await remove('TRK-6')).body.error.cardId;
  const story = async () =>
    (await records(project, { type: 'call' }, 'outcome arguments approvedBy'))
      .map((one) => [one.arguments.id, one.outcome, one.approvedBy])
      .sort();
  expect(await story()).toEqual(
    ['TRK-4', 'TRK-5', 'TRK-6'].map((id) => [id, 'approval_required', null]),
  );
  expect(await usage(project)).toEqual({ calls: 0, refusals: 0 });

  await chat.answer(card, 'accept');
  await chat.resume();
  succeeded(await ann.request('POST', `/v1/cards/${cardId}`, { action: 'accept' }));
  succeeded(await ann.request('POST', `/v1/cards/${refused}`, { action: 'decline' }));
  await Promise.all([remove('TRK-5'), remove('TRK-6')]);
  expect(await story()).toEqual([
    ['TRK-4', 'ok', 'ann'],
    ['TRK-5', 'ok', 'ann'],
    ['TRK-6', 'declined', null],
  ]);
  expect(await usage(project)).toEqual({ calls: 2, refusals: 1 });
});

test('a search finds words of arguments and names, in any case, and only in its own project', async () => {
  const { project, ann } = await desk();
  const ben = await project.user('ben');
  const [four, seven] = [
    { id: 'TRK-4', why: 'Doppelte Straße' },
    { id: 'TRK-7', count: 4 },
  ];
  await ann.invoke('/mcp/desk/close-issue', four);
  await ben.invoke('/mcp/desk/close-issue', seven);
  await ann.invoke('/mcp/desk/get-issue', { id: 'TRK-4' });
  const other = await createProject();
  const stranger = callRecord(other, await other.user('ann'), { arguments: '{"id":"TRK-4"}' });
  await asRuntime(other).call('audit.write', { records: [stranger], counts: [] });

  for (const [search, found] of [
    ['trk-4', [four]],
    ['"TRK-4"?', [four]],
    ['STRASSE', [four]],
    ['close_issue', [seven, four]],
    ['desk__close_issue Ben', [seven]],
    ['get_issue', [null]],
    ['TRK-4 ben', []],
    ['TRK-40', []],
    ['.*', []],
  ])
    expect([search, await argumentsOf(project, { search })]).toEqual([search, found]);
});

test('reading arguments is recorded, and no dump holds them or a search for them', async () => {
  const { project, ann } = await desk();
  const given = { id: 'Zebrafish-41', note: 'Quokka' };
  await ann.invoke('/mcp/desk/close-issue', given);
  const dumped = async () => (await dump(project.stack)).toLowerCase();
  const traces = new RegExp(
    ['zebrafish', 'quokka', Buffer.from('Quokka').toString('hex')].join('|'),
  );
  expect(traces.test(await dumped())).toBe(false);

  const [{ id, hasArguments }] = await records(project, { type: 'call' }, 'id hasArguments');
  expect([hasArguments, await readings(project)]).toEqual([true, []]);
  expect(await argumentsOf(project)).toEqual([given]);
  await records(project, { search: 'quokka' });
  const reading = { actor: 'admin@example.com', detail: { ids: [id] } };
  expect(await readings(project)).toMatchObject([reading, reading]);

  const download = async (query) =>
    (await project.request('GET', `/v1/orgs/${project.org}/audit?format=csv&${query}`)).body;
  expect(await download('search=quokka')).toContain('Zebrafish-41');
  expect(await download('type=call&arguments=false')).not.toContain('Zebrafish');
  expect(traces.test(await dumped())).toBe(false);
  // An index on an expression could hold what no column does. That of records has only hashes of their columns.
  const computed = `SELECT FROM pg_index WHERE indexprs IS NOT NULL AND indrelid::regclass::text LIKE 'audit%'
    AND pg_get_expr(indexprs, indrelid) NOT LIKE 'array_remove(ARRAY[uuid_hash_extended(project_id,%'`;
  expect(await project.stack.sql(computed)).toEqual([]);
});

test("erasing a person erases their arguments and no one else's, and keeps their records", async () => {
  const { project, ann } = await desk();
  await ann.invoke('/mcp/desk/close-issue', { id: 'TRK-1' });
  await (await project.user('ben')).invoke('/mcp/desk/close-issue', { id: 'TRK-2' });
  const path = `/v1/orgs/${project.org}/projects/main/users/erase`;
  succeeded(await project.request('POST', path, { external_user_id: 'ann' }));
  const late = callRecord(project, ann, { arguments: '{"id":"TRK-1"}' });
  await asRuntime(project).call('audit.write', { records: [late], counts: [] });
  expect(await argumentsOf(project)).toEqual([null, { id: 'TRK-2' }, null]);
  expect(await argumentsOf(project, { search: 'TRK-1' })).toEqual([]);
});

test('audit_arguments keeps those of all calls, or of none', async () => {
  const { project, ann, files } = await desk({ 'gangway.yaml': 'audit_arguments: all' });
  await ann.invoke('/mcp/desk/get-issue', { id: 'TRK-1' });
  await project.deploy({ ...files, 'gangway.yaml': 'audit_arguments: none' });
  await oneSecond();
  await ann.invoke('/mcp/desk/close-issue', { id: 'TRK-2' });
  expect(await argumentsOf(project)).toEqual([null, { id: 'TRK-1' }]);
});

test('a failed sign-in is recorded, without its password', async () => {
  const project = await createProject();
  const { url } = project.stack.controlPlane;
  const attempt = {
    organisation: project.org,
    email: 'admin@example.com',
    password: 'Axolotl-guess',
  };
  const reply = await sendJson('POST', `${url}/v1/sign-in/password`, attempt, {
    headers: { origin: url },
  });
  expect(reply.status).toBe(401);
  const { organisationAuditRecords } = await project.graphql(`{
    organisationAuditRecords(filter: { search: "sign in failed" }) { nodes { actor target outcome detail } } }`);
  expect(organisationAuditRecords.nodes).toMatchObject([
    {
      actor: null,
      target: attempt.email,
      outcome: 'unauthenticated',
      detail: { method: 'password' },
    },
  ]);
  expect(JSON.stringify(organisationAuditRecords)).not.toContain('Axolotl');
});
