import { spawn } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { connectorFile, modelFile } from '../../browser/chat-steps.ts';
import { bearer, type OwnStack, root, startStack, TestProject } from '../../harness/index.ts';
import { mutate, withToken } from '../../people/fixtures.ts';
import { startDeadEnd } from '../../servers/dead-end.ts';
import { startMcpServer } from '../../servers/mcp-server.ts';
import { startModel } from '../../servers/model.ts';
import { scimPaths, undescribedPaths } from './undescribed.ts';
import { python } from './party.ts';

const { SEED = '1', EXAMPLES = '25' } = process.env;
const flags = [
  `--seed=${SEED}`,
  `--max-examples=${EXAMPLES}`,
  '--checks=no_fault_of_the_server',
  '--phases=coverage,fuzzing',
  '--max-redirects=0',
  '--generation-with-security-parameters=false',
  '--suppress-health-check=all',
  '--warnings=off',
  '--no-shrink',
  '--no-color',
];
const org = 'fuzzed';
const folder = mkdtempSync(join(tmpdir(), 'gangway-'));
/** Answers every question with "no such name". */
const nameServer = createSocket('udp4', (question, { port, address }) => {
  question.writeUInt16BE(0x8183, 2);
  nameServer.send(question, port, address);
});
let stack: OwnStack, project: TestProject;
let deadEnd, shop, model, admin, known, document;

beforeAll(async () => {
  await once(nameServer.bind(0, '127.0.0.1'), 'listening');
  deadEnd = await startDeadEnd();
  shop = await startMcpServer({ tools: [{ name: 'find', annotations: { readOnlyHint: true } }] });
  model = await startModel(() => 'Hello.');
  const own = [shop, model].map(({ url }) => ({
    host: '127.0.0.1',
    port: Number(new URL(url).port),
    organisations: [org],
  }));
  // A made-up URL leads nowhere: no name resolves, and any public address goes to the dead end.
  stack = await startStack({
    env: {
      GANGWAY_MCP_CLIENT_ALLOW_PRIVATE_ADDRESSES: 'false',
      GANGWAY_MCP_CLIENT_ALLOWED_PRIVATE_HOSTS: JSON.stringify(own),
      GANGWAY_MCP_CLIENT_NAME_SERVERS: `127.0.0.1:${nameServer.address().port}`,
      GANGWAY_MCP_CLIENT_PROXY_URL: deadEnd.proxies.HTTP_PROXY,
      GANGWAY_LIMITS_SIGN_IN_ATTEMPTS: '100000',
      GANGWAY_LIMITS_USER_MESSAGES_PER_MINUTE: '100000',
    },
  });
  project = Object.assign(new TestProject(stack), { org });
  await project.create();
  await project.deploy({
    'connectors/shop.yaml': connectorFile(shop.url),
    'models/default.yaml': modelFile(model.url),
  });
  admin = await project.member('ada@example.com', { orgAdmin: true });
  const ben = await project.member('ben@example.com');
  const input = { url: 'https://nowhere.invalid/', events: ['audit.records'] };
  await mutate(project, 'createWebhook', { input });
  const [webhook] = (await project.graphql('{ webhooks { id } }')).webhooks;
  known = {
    org: [org],
    organisation: [org],
    project: ['main'],
    email: ['ben@example.com', 'new@example.com'],
    slug: ['shop'],
    connector: ['shop'],
    name: ['shop', 'default'],
    path: ['/mcp/shop/find'],
    id: [ben.id, webhook.id, crypto.randomUUID()],
    person: [ben.id],
    external_user_id: ['ann'],
    url: [shop.url, input.url],
    issuer: [input.url],
    source: [connectorFile(shop.url), connectorFile(input.url)],
    agent: ['analyst'],
    messages: [[{ role: 'user', parts: [{ type: 'text', text: 'Hi' }] }]],
  };
  document = await (await fetch(`${stack.runtime.url}/openapi.json`)).json();
});

afterAll(async () => {
  await stack?.stop();
  await Promise.all([shop?.close(), model?.close(), deadEnd?.close(), nameServer.close()]);
  rmSync(folder, { recursive: true });
});

/** Fails on a 5xx, on an internal error inside a GraphQL answer, and on one that only a log shows. */
async function fuzz(schema: string | object, url: string, headers: object, more: string[] = []) {
  const file = typeof schema === 'string' ? schema : join(folder, 'openapi.json');
  if (typeof schema === 'object')
    writeFileSync(file, JSON.stringify({ ...document, servers: undefined, paths: schema }));
  const logs = () => [stack.controlPlane, stack.runtime].flatMap((node) => node.logs().split('\n'));
  const earlier = new Set(logs());
  const child = spawn(
    python.path('bin/schemathesis'),
    [
      ...['run', file, `--url=${url}`, ...flags, ...more],
      ...Object.entries(headers).map(([name, value]) => `--header=${name}:${value}`),
    ],
    {
      cwd: folder,
      stdio: ['ignore', 'pipe', 'inherit'],
      env: {
        ...deadEnd.proxies,
        HOME: folder,
        KNOWN: JSON.stringify(known),
        PYTHONDONTWRITEBYTECODE: '1',
        SCHEMATHESIS_HOOKS: join(root, 'test/interop/schemathesis/hooks.py'),
      },
    },
  );
  const [report, [code]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  process.stderr.write(code === 0 ? report.slice(report.indexOf('SUMMARY')) : report);
  const unexpected = logs().filter(
    (line) => !earlier.has(line) && line.includes('Unexpected error'),
  );
  expect(unexpected).toEqual([]);
  expect(code).toBe(0);
}

/** An operation for hosts names the control plane as its server. */
function pathsOf(server: 'runtime' | 'control plane') {
  const paths = {};
  for (const [path, item] of Object.entries<object>(document.paths))
    for (const [method, { servers, ...operation }] of Object.entries(item))
      if ((servers ? 'control plane' : 'runtime') === server)
        (paths[path] ??= {})[method] = operation;
  return paths;
}

test("the runtime's REST API", async () => {
  const ann = await project.user('ann', {}, { ttl: 3600 });
  await fuzz(pathsOf('runtime'), stack.runtime.url, bearer(ann.token));
  expect((await ann.invoke('/mcp/shop/find')).status).toBe(200);
  expect(model.requests.length).toBeGreaterThan(0);
});

test("the control plane's REST API for hosts", async () => {
  await fuzz(pathsOf('control plane'), stack.controlPlane.url, bearer(project.serviceToken));
});

test("the control plane's other routes", async () => {
  await fuzz(undescribedPaths(document.paths), stack.controlPlane.url, admin.headers);
  expect((await project.request('GET', '/v1/session', undefined, admin.headers)).status).toBe(200);
});

test('SCIM', async () => {
  const input = { name: 'directory', scopes: ['scim'] };
  const { secret } = await mutate(project, 'createOrganisationToken', { input }, withToken);
  await fuzz(scimPaths, stack.controlPlane.url, bearer(secret));
});

test.each(['Query', 'Mutation'])('GraphQL: %s', async (type) => {
  const schema = join(root, 'apps/control-plane/schema.generated.graphql');
  await fuzz(schema, `${stack.controlPlane.url}/graphql`, admin.headers, [
    '--include-name-regex',
    `^${type}\\.`,
  ]);
  // Had the run ended its own session, the rest of it would have met only the guard.
  expect((await project.graphql('{ me { orgAdmin } }', {}, admin.headers)).me.orgAdmin).toBe(true);
});
