import { createProject, eventually } from '../harness/index.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import { connector, flow, offered } from './support.ts';

async function heldServer() {
  const { promise, resolve } = Promise.withResolvers<string>();
  const server = await startMcpServer({
    tools: [{ name: 'hold', handler: () => promise }, { name: 'echo' }],
  });
  const project = await createProject({
    ...connector('desk', server.url),
    ...flow('slow', [{ id: 'hold', tool: '/mcp/desk/hold' }]),
  });
  const ann = await project.user('ann');
  await offered(ann, '/mcp/desk/hold');
  return { server, project, ann, release: () => resolve('done') };
}

test("one user's flood of calls leaves room for another's", async () => {
  const { server, project, ann, release } = await heldServer();
  const send = (length: number) => Array.from({ length }, () => ann.invoke('/mcp/desk/hold'));
  const flood = send(224);
  await eventually(() => expect(server.executions).toHaveLength(224), { timeoutMs: 40_000 });
  // These come last, since a call waits for its place no longer than 10 s.
  flood.push(...send(36));
  expect((await (await project.user('bob')).invoke('/mcp/desk/echo')).status).toBe(200);
  expect(server.executions).toHaveLength(225);

  release();
  expect(new Set((await Promise.all(flood)).map(({ status }) => status))).toEqual(new Set([200]));
  await server.close();
});

test('a retry that finds its flow running waits for it too', async () => {
  const { server, ann, release } = await heldServer();
  const start = (query: string) =>
    ann.request(
      'POST',
      `/v1/flows/slow/runs${query}`,
      {},
      { headers: { 'idempotency-key': 'once' } },
    );
  await start('');
  await eventually(() => expect(server.executions).toHaveLength(1));
  const retry = start('?wait=30');
  setTimeout(release, 500);
  expect((await retry).body).toMatchObject({ status: 'done', output: 'done' });
  expect(server.executions).toHaveLength(1);
  await server.close();
});
