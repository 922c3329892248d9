import { randomUUID } from 'node:crypto';
import { sendJson } from '../../examples/loopback.ts';
import { TestChat } from '../chat/chat-client.ts';
import {
  createProject,
  eventually,
  type OwnStack,
  startStack,
  type TestProject,
  type TestUser,
} from '../harness/index.ts';
import { startEverything } from '../servers/everything.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import { type ScriptedModel, startModel } from '../servers/model.ts';
import { completed, taskDesk } from '../servers/task-desk.ts';
import { doorFiles, doorsWith } from './doors.ts';
import {
  answerCard,
  auditedCalls,
  connector,
  flow,
  flowReaches,
  mcpServer,
  model,
  modernClient,
  offered,
} from './support.ts';

const desk = taskDesk();
const render = { path: '/mcp/desk/render', name: 'render' };
const research = '/mcp/everything/simulate-research-query';
const open: { close(): unknown }[] = [];
let stack: OwnStack;
let scripted: ScriptedModel;
let project: TestProject;
let ann: TestUser;
let deskUrl: string;

const polled = (count = 1) =>
  eventually(() => expect(desk.tasks[0].polls).toBeGreaterThanOrEqual(count));
const key = () => ({ headers: { 'idempotency-key': randomUUID() } });

beforeAll(async () => {
  const started = await Promise.all([
    startStack({ runtimes: 5, env: { GANGWAY_DRAIN_SECONDS: '2' } }),
    startModel(),
    startMcpServer({ tools: [{ name: 'render' }], intercept: desk.intercept }),
    startEverything(),
  ]);
  const [, , server, everything] = started;
  [stack, scripted] = started;
  open.push(scripted, server, everything);
  deskUrl = server.url;
  const files = {
    ...model(scripted.url),
    ...connector('desk', deskUrl),
    ...connector('hasty', deskUrl, { timeout: '1s' }),
    ...connector('everything', everything.url),
    ...doorFiles([render]),
    ...mcpServer('research', [research]),
    ...flow('research', [{ id: 'only', tool: research, arguments: { topic: 'tides' } }]),
  };
  project = await createProject(files, { stack });
  ann = await project.user('ann');
  for (const path of [render.path, '/mcp/hasty/render', research]) await offered(ann, path);
}, 120_000);
beforeEach(() => {
  desk.tasks.length = 0;
  desk.onPoll = () => {};
});
afterAll(() => Promise.all([stack.stop(), ...open.map((server) => server.close())]));

test.each(Object.entries(doorsWith(() => scripted)))(
  'a task gives its result through %s',
  async (name, door) => {
    desk.onPoll = (task) => void (task.polls === 2 && (task.state = completed('Rendered.')));
    const user = await project.user(name.replace(/\W/g, ''));
    expect(await door(user, render, { mode: 'fine' })).toMatchObject({ text: 'Rendered.' });
    expect(desk.tasks).toMatchObject([{ arguments: { mode: 'fine' }, polls: 2 }]);
    expect(await auditedCalls(project, user, 1, render.path)).toMatchObject([{ outcome: 'ok' }]);
  },
);

test('a poll that fails is sent again, and a task that fails is a failed result', async () => {
  desk.onPoll = (task) => {
    task.state = { status: 'failed', error: { code: -32603, message: 'Out of ink.' } };
    return task.polls === 1 ? 503 : undefined;
  };
  expect((await ann.invoke(render.path)).body).toEqual({
    isError: true,
    content: [{ type: 'text', text: 'Out of ink.' }],
  });
  expect(desk.tasks).toHaveLength(1);
});

test('a task that its server has lost has an unknown outcome, and its key is spent', async () => {
  desk.onPoll = (task) => void (task.taskId = 'gone');
  const options = key();
  for (let sent = 0; sent < 2; sent++) {
    expect((await ann.invoke(render.path, {}, options)).body.error.code).toBe('outcome_unknown');
  }
  expect(desk.tasks).toHaveLength(1);
});

test("a task is cancelled at the connector's timeout, by its client, and by a withdrawal", async () => {
  const cancelled = async () => {
    await eventually(() => expect(desk.tasks).toMatchObject([{ state: { status: 'cancelled' } }]));
    desk.tasks.length = 0;
  };
  expect((await ann.invoke('/mcp/hasty/render')).body.error).toMatchObject({
    code: 'outcome_unknown',
    message: expect.stringContaining('within 1 s'),
  });
  await cancelled();

  const client = await modernClient(`${ann.runtimeUrl}/mcp/all`, ann.token);
  const stopper = new AbortController();
  const stopped = client.callTool({ name: 'render' }, { signal: stopper.signal }).catch(() => {});
  await polled();
  stopper.abort();
  await stopped;
  await cancelled();
  await client.close();

  const own = await createProject(connector('desk', deskUrl), { stack });
  const ben = await own.user('ben');
  await offered(ben, render.path);
  const withdrawn = ben.invoke(render.path);
  await polled();
  const security = { access: true, exclude: [{ if: true, names: ['render'] }] };
  await own.deploy(connector('desk', deskUrl, { security }));
  expect((await withdrawn).body.error.code).toBe('outcome_unknown');
  await cancelled();
});

test("a task's question is asked once, and the same request then goes on with the task", async () => {
  const requestedSchema = { type: 'object', properties: { size: { type: 'string' } } };
  const size = {
    method: 'elicitation/create',
    params: { message: 'Which size?', requestedSchema },
  };
  // A server may go on showing a question for a moment after its answer.
  desk.onPoll = (task) => {
    const waiting = { status: 'input_required', inputRequests: { size } };
    task.state = task.answers.length < 2 ? waiting : completed('Rendered.');
  };
  const options = key();
  const { cardId } = (await ann.invoke(render.path, {}, options)).body.error;
  await answerCard(ann, cardId, 'accept', { size: 'A4' });
  await eventually(async () => {
    expect((await ann.invoke(render.path, {}, options)).body.content[0].text).toBe('Rendered.');
  });
  const answer = { size: { action: 'accept', content: { size: 'A4' } } };
  expect(desk.tasks).toMatchObject([{ answers: [answer, answer] }]);
});

test('without a key, the same request goes on with the task of a runtime that has ended', async () => {
  const [survivor, , , stopping, killed] = stack.runtimes;
  const tools = [
    { name: 'print', inputSchema: { type: 'object' }, execution: { taskSupport: 'required' } },
  ];
  const printer = await startMcpServer({
    // The SDK's server would leave `execution` out.
    intercept: (request, response, message) => {
      if (message?.method !== 'tools/list') return desk.intercept(request, response, message);
      sendJson(response, 200, {
        jsonrpc: '2.0',
        id: message.id,
        result: { resultType: 'complete', tools },
      });
      return true;
    },
  });
  open.push(printer);
  const path = '/mcp/printer/print';
  const own = await createProject(
    { ...connector('printer', printer.url), ...mcpServer('all', [path]) },
    { stack },
  );
  const dee = await own.user('dee');
  await offered(dee, path);
  const invoke = async (runtime) => (await dee.invoke(path, {}, { runtime })).body;
  const call = async ({ url }, signal?: AbortSignal) => {
    const client = await modernClient(`${url}/mcp/all`, dee.token);
    return client.callTool({ name: 'print' }, { signal }).finally(() => client.close());
  };
  const following = (count: number) =>
    eventually(() => expect(desk.tasks.filter(({ polls }) => polls > 0)).toHaveLength(count));

  const [drained, cut] = [invoke(stopping), call(killed).catch(() => 'cut')];
  await following(2);
  await Promise.all([killed.kill('SIGKILL'), stopping.kill('SIGTERM')]);
  expect((await drained).error.message).toContain('Send the same request again');
  expect(await cut).toBe('cut');

  for (const task of desk.tasks) task.state = completed('Printed.');
  const early = call(survivor);
  expect((await invoke(survivor)).content[0].text).toBe('Printed.');
  // Stands in for the rest of the 15 s that the dead runtime's claim would last.
  await stack.sql(
    `UPDATE claims SET expires_at = now() WHERE key IN (SELECT 'run:' || id FROM runs WHERE name = $1)`,
    [path],
  );
  expect((await early).content[0].text).toBe('Printed.');
  expect(desk.tasks).toHaveLength(2);

  // Once it has had its result, the same request is a new call, which its client can cancel.
  const stopper = new AbortController();
  const again = call(survivor, stopper.signal).catch(() => {});
  await following(3);
  stopper.abort();
  await again;
  await eventually(() => expect(desk.tasks[2].state.status).toBe('cancelled'));
  expect(await auditedCalls(own, dee, 3, path)).toMatchObject(
    ['ok', 'ok', expect.any(String)].map((outcome) => ({ outcome })),
  );
});

// The reference server speaks 2025-11-25, and keeps each task within the session that began it.
test("the reference server's task asks a client, and outlives a stopped and a killed runtime", async () => {
  const [, stopping, killed] = stack.runtimes;
  const ben = await project.user('ben');
  const client = await modernClient(`${ben.runtimeUrl}/mcp/research`, ben.token, {
    capabilities: { elicitation: {} },
  });
  client.setRequestHandler('elicitation/create', () => ({
    action: 'accept',
    content: { interpretation: 'snake' },
  }));
  const asked = client.callTool({
    name: 'simulate-research-query',
    arguments: { topic: 'python', ambiguous: true },
  });

  const cal = await project.user('cal');
  const run = await cal.request('POST', '/v1/flows/research/runs', {}, { runtime: stopping });
  scripted.script = ({ step, tool, results }) =>
    step ? results[0]! : { calls: [{ name: tool('research'), arguments: { topic: 'bees' } }] };
  const chat = Object.assign(new TestChat(ann), { runtime: killed });
  void chat.say('Look into bees.');
  // This is the news of a poll, and so the task is in the journal.
  await eventually(() => expect(chat.reply.data('call')[0].progress.progress).toBeGreaterThan(0));
  await Promise.all([killed.kill('SIGKILL'), stopping.kill('SIGTERM')]);
  // Stands in for the 15 s that the dead runtime's claim would last.
  await stack.sql(
    `UPDATE claims SET expires_at = now() WHERE key IN
       (SELECT 'run:' || id FROM runs WHERE kind = 'turn' AND status = 'running')`,
  );

  const rejoined = await new TestChat(ann, { id: chat.chat.id }).rejoin();
  expect(rejoined.text).toContain('Research Report: bees');
  expect((await flowReaches(cal, run.body, 'done')).output).toContain('Research Report: tides');
  expect((await asked).content[0].text).toContain('Research Report: python (snake)');
  await client.close();
});
