import { text } from 'node:stream/consumers';
import { listen } from '../../examples/loopback.ts';
import {
  bearer,
  createProject,
  eventually,
  onPostgres,
  type OwnStack,
  startStack,
  wholeLog,
} from '../harness/index.ts';
import { startMcpServer } from '../servers/mcp-server.ts';

const metricsToken = 'for-the-operator-alone';
const spans = [];
const release = Promise.withResolvers<string>();
let stack: OwnStack;
let collector;
let mcp;
let project;

beforeAll(async () => {
  collector = await listen(async (request, response) => {
    for (const { resource, scopeSpans } of JSON.parse(await text(request)).resourceSpans) {
      const service = resource.attributes.find(({ key }) => key === 'service.name').value
        .stringValue;
      spans.push(
        ...scopeSpans.flatMap((scope) => scope.spans).map((span) => ({ ...span, service })),
      );
    }
    response.end('{}');
  });
  mcp = await startMcpServer({
    tools: [{ name: 'echo' }, { name: 'slow', handler: () => release.promise }],
  });
  stack = await startStack({
    controlPlanes: onPostgres ? 3 : 1,
    env: { GANGWAY_METRICS_TOKEN: metricsToken, GANGWAY_OTLP_URL: `${collector.origin}/v1/traces` },
  });
  const files = {
    'connectors/echo.yaml': `type: connector\ndriver: mcp\nurl: ${mcp.url}\nauth: token\ntoken: canary-token`,
  };
  project = await createProject(files, { stack });
});

afterAll(() => Promise.all([stack.stop(), collector.close(), mcp.close()]));

test('nodes that start together migrate once and make one signing key', async () => {
  const names = (await stack.sql('SELECT name FROM migrations')).map(({ name }) => name);
  expect(names).toEqual([...new Set(names)]);
  expect(await stack.sql('SELECT FROM signing_keys')).toHaveLength(1);
});

test("one id joins a request's log lines and spans on both servers, and no secret or argument is in them", async () => {
  const ann = await project.user('ann');
  const { headers } = await ann.invoke('/mcp/echo/echo', { note: 'canary-argument' });
  const id = headers.get('x-request-id');
  await eventually(() => {
    const services = spans.filter(({ traceId }) => traceId === id).map(({ service }) => service);
    expect(new Set(services)).toEqual(new Set(['gangway-runtime', 'gangway-control-plane']));
  });
  for (const node of [stack.controlPlane, stack.runtime]) {
    const log = await wholeLog(node);
    const lines = log
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(lines).toContainEqual(expect.objectContaining({ requestId: id, status: 200 }));
    for (const secret of [
      'canary',
      ann.token,
      project.serviceToken,
      stack.env.GANGWAY_RUNTIME_TOKEN,
    ]) {
      expect(log + JSON.stringify(spans)).not.toContain(secret);
    }
  }
});

test.each(['controlPlane', 'runtime'])(
  "the %s's metrics are for the operator alone",
  async (server) => {
    const url = `${stack[server].url}/metrics`;
    expect((await fetch(url)).status).toBe(401);
    expect((await fetch(url, { headers: bearer(project.adminToken) })).status).toBe(401);
    const metrics = await (await fetch(url, { headers: bearer(metricsToken) })).text();
    expect(metrics).toMatch(/^gangway_http_request_duration_seconds_count\{route=.*\} [1-9]/m);
  },
);

test('on SIGTERM a runtime turns new work away, finishes its call and stores the audit record', async () => {
  const ann = await project.user('ann');
  const call = ann.invoke('/mcp/echo/slow');
  await eventually(() => expect(mcp.executions.at(-1).name).toBe('slow'));
  const stopped = stack.runtime.kill('SIGTERM');
  await eventually(async () =>
    expect(
      await fetch(`${stack.runtime.url}/readyz`).then(
        ({ ok }) => ok,
        () => false,
      ),
    ).toBe(false),
  );

  release.resolve('finished');
  expect((await call).body.content).toEqual([{ type: 'text', text: 'finished' }]);
  await stopped;
  const stored = `SELECT FROM audit_records WHERE target = '/mcp/echo/slow' AND outcome = 'ok'`;
  await eventually(async () => expect(await stack.sql(stored)).toHaveLength(1));
});

test('a runtime is not ready while it has no control plane', async () => {
  await stack.runtime.start();
  await stack.controlPlane.kill('SIGTERM');
  await eventually(async () =>
    expect((await fetch(`${stack.runtime.url}/readyz`)).status).toBe(503),
  );
  expect((await fetch(`${stack.runtime.url}/healthz`)).status).toBe(200);
});
