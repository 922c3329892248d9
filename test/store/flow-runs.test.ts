import { closing, connectorFile, listed, scene } from '../chat/scene.ts';
import { connect, embedding } from '../credentials/connect.ts';
import { createProject, eventually, type TestProject, type TestUser } from '../harness/index.ts';
import { startTracker } from '../servers/tracker.ts';
import { approval, asRuntime } from './as-runtime.ts';

const flow = (...tools: string[]) => ({
  'flows/tidy.yaml': `type: flow\nsteps:\n${tools.map((tool, index) => `  - { id: s${index}, tool: ${tool} }`).join('\n')}`,
});
const tools = [{ name: 'echo' }, { name: 'wipe', annotations: { destructiveHint: true } }];
const asking = () =>
  scene({ tools, script: ['Hi'], files: flow('/mcp/desk/echo', '/mcp/desk/wipe') });

const start = async (user: TestUser) =>
  (await user.request('POST', '/v1/flows/tidy/runs?wait=20', { input: { n: 1 } })).body;

async function read(project: TestProject, { id }) {
  const query = `query ($project: String!, $id: ID!) { flowRun(project: $project, id: $id) {
    flow status actor input waitingFor steps { id status } error { code } } }`;
  return (await project.graphql(query, { id })).flowRun;
}

const reaches = (project: TestProject, run: { id: string }, status: string) =>
  eventually(async () => expect((await read(project, run)).status).toBe(status));

test('an admin follows a flow run through its approval, and sees no conversation', async () => {
  const { project, ann, chat, mcp } = await asking();
  const run = await start(ann);
  expect(await read(project, run)).toEqual({
    ...{ flow: 'tidy', status: 'waiting', actor: 'ann', input: { n: 1 }, error: null },
    steps: [{ id: 's0', status: 'done' }],
    waitingFor: ['approval /mcp/desk/wipe'],
  });
  await chat.answer(run.cards[0], 'accept');
  await reaches(project, run, 'done');
  expect(mcp.executions.map(({ name }) => name)).toEqual(['echo', 'wipe']);

  await chat.say('Hello');
  const { all, waiting, auditRecords } = await project.graphql(`query ($project: String!) {
    all: flowRuns(project: $project) { nodes { id } }
    waiting: flowRuns(project: $project, flow: "tidy", status: waiting) { nodes { id } }
    auditRecords(project: $project, filter: {type: model}) { nodes { id: runId } } }`);
  expect([all.nodes, waiting.nodes]).toEqual([[{ id: run.id }], []]);
  expect(await read(project, auditRecords.nodes[0])).toBeNull();
  expect(await read(await createProject(), run)).toBeNull();
});

test("a flow run is read without its calls' arguments, which can be very large", async () => {
  const steps =
    'steps: [{ id: s, tool: /mcp/desk/drop, arguments: { n: "{{ .input.n }} large" } }]';
  const { project, ann } = await scene({
    tools: [{ name: 'drop', handler: () => 'dropped' }],
    files: { 'flows/tidy.yaml': steps },
  });
  const { id: runId } = await start(ann);
  const { journal } = await asRuntime(project).call('runs.read', { runId }, ann);
  expect(journal.join()).toContain('dropped');
  expect(journal.join()).not.toContain('1 large');
});

test('a flow run goes on when its user connects', async () => {
  const tracker = closing(await startTracker());
  const project = await createProject({
    ...embedding,
    ...flow('/mcp/tracker/whoami'),
    'connectors/tracker.yaml': connectorFile(tracker.url, 'auth: oauth'),
  });
  const ann = await project.user('ann');
  await listed(ann);
  const run = await start(ann);
  expect((await read(project, run)).waitingFor).toEqual(['connect tracker']);
  await connect(ann, 'tracker', (url) => tracker.consent(url, 'ann@example.com'));
  await reaches(project, run, 'done');
});

test("when cards expire, a flow run fails, and a suspended user's is stopped", async () => {
  const { project, ann, mcp } = await asking();
  const ben = await project.user('ben');
  const [hers, his] = [await start(ann), await start(ben)];
  await project.graphql(
    `mutation { setPersonSuspended(id: "${ben.id}", suspended: true) { errors { code } } }`,
  );
  await project.stack.sql(`UPDATE cards SET expires_at = now() WHERE project_id = $1`, [
    project.id,
  ]);
  await reaches(project, hers, 'failed');
  await reaches(project, his, 'stopped');
  expect(mcp.executions.map(({ name }) => name)).toEqual(['echo', 'echo']);
});

test('a flow run is taken up when its runtime dies, or its card is answered just before it pauses', async () => {
  const { project, ann, chat, mcp } = await scene({ files: flow('/mcp/desk/echo') });
  const runtime = asRuntime(project);
  const claim = (key: string) =>
    runtime.call('runs.claim', { kind: 'flow', name: 'tidy', key, input: '{}' }, ann);
  const [abandoned, pausing] = [await claim('a'), await claim('b')];

  const card = await runtime.call(
    'cards.raise',
    { fingerprint: 'f', runId: pausing.run.id, request: approval },
    ann,
  );
  await chat.answer(card, 'accept');
  await runtime.write(pausing, 0, [], { status: 'waiting' });
  await runtime.abandon(abandoned);
  await reaches(project, pausing.run, 'done');
  await reaches(project, abandoned.run, 'done');
  expect(mcp.executions).toHaveLength(2);
});
