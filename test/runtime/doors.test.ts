import { TestChat } from '../chat/chat-client.ts';
import { createProject, type TestProject, type TestUser } from '../harness/index.ts';
import { startMcpServer, type TestMcpServer } from '../servers/mcp-server.ts';
import { startModel } from '../servers/model.ts';
import {
  answerCard,
  auditedCalls,
  connector,
  flow,
  flowReaches,
  fn,
  mcpServer,
  model,
  modernClient,
  offered,
  runFlow,
} from './support.ts';

/** What any door tells its caller: the tool's text, a refusal's code, or a card and a way to go on. */
interface Answer {
  text?: string;
  code?: string;
  cardId?: string;
  goOn?: () => Promise<Answer>;
}
type Door = (
  user: TestUser,
  tool: (typeof tools)[number],
  args: { mode: string },
) => Promise<Answer>;

let server: TestMcpServer;
let stand: Awaited<ReturnType<typeof startModel>>;
let project: TestProject;

const tools = [
  { kind: 'local', path: '/lib/app/work', name: 'work', resource: 'function/app/work' },
  { kind: 'remote', path: '/mcp/shop/labour', name: 'labour', resource: 'connector/shop' },
];
const security = {
  access: true,
  exclude: [{ if: true, names: ['*'], arguments: { mode: ['denied'] } }],
  ask: [{ if: true, names: ['*'], arguments: { mode: ['asked'] } }],
};
const work = ({ mode }) => (mode === 'huge' ? 'x'.repeat(300_000) : `did ${mode}`);

function resultAnswer({ content, truncated }): Answer {
  return truncated ? { code: 'too_large' } : { text: content[0].text };
}

async function invoke(user: TestUser, path: string, args: object): Promise<Answer> {
  const { body } = await user.invoke(path, args);
  return body.error ? { ...body.error, goOn: () => invoke(user, path, args) } : resultAnswer(body);
}

const chat: Door = async (user, { name }, args) => {
  stand.script = ({ step, tool }) =>
    step ? 'Done.' : { calls: [{ name: tool(name), arguments: args }] };
  const conversation = new TestChat(user);
  const read = ({ status, calls: [call], data }): Answer => {
    if (status === 'waiting') {
      return {
        code: 'approval_required',
        cardId: data('approval')[0].id,
        goOn: () => conversation.resume().then(read),
      };
    }
    return call.output
      ? resultAnswer(call.output)
      : { code: /no tool/.test(call.errorText) ? 'not_found' : call.errorText };
  };
  return read(await conversation.say('Go.'));
};

const flowDoor: Door = async (user, { kind }, args) => {
  const run = await runFlow(user, kind, args);
  if (run.status !== 'waiting') return { text: run.output, code: run.error?.code };
  const goOn = async () => ({ text: (await flowReaches(user, run, 'done')).output });
  return { code: 'approval_required', cardId: run.cards[0].id, goOn };
};

const execute: Door = async (user, { path }, args) => {
  const read = ({ text, goOn, ...rest }: Answer): Answer =>
    text ? JSON.parse(text) : { ...rest, goOn: () => goOn!().then(read) };
  return read(await invoke(user, '/lib/app/relay', { path, args }));
};

const reexport: Door = async (user, tool, args) => {
  const client = await modernClient(`${user.runtimeUrl}/mcp/all`, user.token);
  try {
    const { content, _meta } = await client.callTool({ name: tool.name, arguments: args });
    const error = _meta?.['gangway/error'];
    if (error) return { ...error, goOn: () => reexport(user, tool, args) };
    return resultAnswer({ content, truncated: _meta?.['gangway/truncated'] });
  } catch (error) {
    return { code: /Unknown tool/.test(error.message) ? 'not_found' : error.message };
  } finally {
    await client.close();
  }
};

const doors: [string, string, Door][] = [
  ['chat', 'analyst', chat],
  ['flow', 'flow', flowDoor],
  ['execute', 'api', execute],
  ['invoke', 'api', (user, { path }, args) => invoke(user, path, args)],
  ['reexport', 'mcp', reexport],
];

beforeAll(async () => {
  server = await startMcpServer({ tools: [{ name: 'labour', handler: work }] });
  stand = await startModel();
  project = await createProject({
    ...model(stand.url),
    ...connector('shop', server.url, { security }),
    ...fn('app/work', `export default ${work}`, { security }),
    ...fn(
      'app/relay',
      `export default ({ path, args }) => gangway.functions.execute(path, args).then(
      (result) => (result.truncated ? { code: 'too_large' } : { text: result.content[0].text }),
      ({ code }) => ({ code }))`,
    ),
    ...mcpServer(
      'all',
      tools.map(({ path }) => path),
    ),
    ...Object.assign(
      {},
      ...tools.map(({ kind, path }) =>
        flow(kind, [{ id: 'only', tool: path, arguments: { mode: '{{ .input.mode }}' } }]),
      ),
    ),
  });
  await offered(await project.user('first'), '/mcp/shop/labour');
});
afterAll(() => Promise.all([server.close(), stand.close()]));

describe.each(doors)('through %s', (door, agent, pass) => {
  test.each(tools)(
    'a $kind tool meets the same policy and limit, with the same result and record',
    async (tool) => {
      const user = await project.user(`${door}-${tool.kind}`);
      server.executions.length = 0;

      expect((await pass(user, tool, { mode: 'plain' })).text).toBe('did plain');
      expect((await pass(user, tool, { mode: 'denied' })).code).toBe('not_found');
      expect((await pass(user, tool, { mode: 'huge' })).code).toBe('too_large');
      const asked = await pass(user, tool, { mode: 'asked' });
      expect(asked.code).toBe('approval_required');
      await answerCard(user, asked.cardId!);
      expect((await asked.goOn!()).text).toBe('did asked');

      expect(server.executions.map((call) => call.arguments.mode)).toEqual(
        tool.kind === 'remote' ? ['plain', 'huge', 'asked'] : [],
      );
      const record = (decision: string, rule: string, outcome: string) => ({
        agent,
        door,
        decision,
        outcome,
        rule: `${tool.resource} ${rule}`,
        target: tool.path,
        connector: tool.kind === 'remote' ? 'shop' : null,
      });
      expect(await auditedCalls(project, user, 5, tool.path)).toEqual([
        record('allow', 'access', 'ok'),
        record('deny', 'exclude[0]', 'not_found'),
        record('allow', 'access', 'ok'),
        record('ask', 'ask[0]', 'approval_required'),
        record('ask', 'ask[0]', 'ok'),
      ]);
    },
  );
});
