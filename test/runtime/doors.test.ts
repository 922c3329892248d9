import { createProject, type TestProject } from '../harness/index.ts';
import { startMcpServer, type TestMcpServer } from '../servers/mcp-server.ts';
import { startModel } from '../servers/model.ts';
import { doorFiles, doorsWith } from './doors.ts';
import { answerCard, auditedCalls, connector, fn, model, offered } from './support.ts';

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

const pass = doorsWith(() => stand);
const doors = [
  ['chat', 'analyst', pass.chat],
  ['flow', 'flow', pass.flow],
  ['execute', 'api', pass.function],
  ['invoke', 'api', pass.invoke],
  ['reexport', 'mcp', pass['re-export']],
] as const;

beforeAll(async () => {
  server = await startMcpServer({ tools: [{ name: 'labour', handler: work }] });
  stand = await startModel();
  project = await createProject({
    ...model(stand.url),
    ...connector('shop', server.url, { security }),
    ...fn('app/work', `export default ${work}`, { security }),
    ...doorFiles(tools),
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
      expect(await auditedCalls(project, user, 4, tool.path)).toEqual([
        record('allow', 'access', 'ok'),
        record('deny', 'exclude[0]', 'not_found'),
        record('allow', 'access', 'ok'),
        record('ask', 'ask[0]', 'ok'),
      ]);
    },
  );
});
