import { Ajv2020 } from 'ajv/dist/2020.js';
import {
  bearer,
  createProject,
  readReply,
  sendJson,
  type TestProject,
  type TestUser,
} from '../harness/index.ts';
import { flow, fn, runFlow } from './support.ts';

let project: TestProject;
let ann: TestUser;
let document;

const as = (token: string, path = '/v1/tools') =>
  readReply(fetch(ann.runtimeUrl + path, { headers: bearer(token) }));

beforeAll(async () => {
  project = await createProject({
    'gangway.yaml': 'embed_origins: ["https://*.host.example"]',
    ...fn('app/hello', 'export default () => ({ hello: true })'),
    ...flow('greet', [{ id: 'hello', tool: '/lib/app/hello' }]),
  });
  ann = await project.user('ann');
  document = (await readReply(fetch(`${ann.runtimeUrl}/openapi.json`))).body;
});

test('each documented endpoint exists, and needs a token with one of its scopes', async () => {
  const users = Object.fromEntries(
    await Promise.all(
      ['chat', 'invoke', 'mcp'].map(async (scope) => [
        scope,
        await project.user('ann', {}, { scopes: [scope] }),
      ]),
    ),
  );
  const operations = Object.entries(document.paths)
    .flatMap(([path, item]) =>
      Object.entries(item!).map(([method, rest]) => ({ path, method, ...rest })),
    )
    .filter(({ servers }) => !servers);
  expect(operations.length).toBeGreaterThan(20);
  for (const { path, method, security } of operations) {
    const [verb, filled] = [method.toUpperCase(), path.replace(/\{\w+\}/g, crypto.randomUUID())];
    expect([path, (await sendJson(verb, ann.runtimeUrl + filled)).status]).toEqual([path, 401]);
    for (const [scope, user] of Object.entries<TestUser>(users)) {
      const allowed = security.some(({ accessToken }) => accessToken.includes(scope));
      const { status } = await user.request(verb, filled);
      expect([method, path, scope, status !== 403]).toEqual([method, path, scope, allowed]);
    }
  }
});

test('replies fit the OpenAPI document', async () => {
  const ajv = new Ajv2020({ strict: false, validateFormats: false });
  await ann.invoke('/lib/gangway/ai/remember', { text: 'Likes tea.' });
  const replies = {
    ToolList: await ann.tools(),
    ToolResult: (await ann.invoke('/lib/app/hello')).body,
    Error: (await ann.invoke('/lib/app/nothing')).body,
    FlowRun: await runFlow(ann, 'greet'),
    MemoryList: (await ann.request('GET', '/v1/memories')).body,
    ConnectionList: (await ann.request('GET', '/v1/connections')).body,
    AgentList: (await ann.request('GET', '/v1/agents')).body,
    Token: (await project.requestToken({})).body,
  };
  for (const [name, reply] of Object.entries(replies)) {
    ajv.validate(document.components.schemas[name], reply);
    expect([name, ajv.errors]).toEqual([name, null]);
  }
});

test('an altered, unsigned or wrong kind of token is refused', async () => {
  const [header, claims, signature] = ann.token.split('.');
  const ben = (await project.user('ben')).token.split('.');
  const unsigned = Buffer.from('{"alg":"none"}').toString('base64url');
  for (const token of [
    `${header}.${ben[1]}.${signature}`,
    `${unsigned}.${claims}.`,
    'nonsense',
    'gwp_unknown',
  ]) {
    expect((await as(token)).status).toBe(401);
  }
  expect((await as(project.serviceToken)).body.error.message).toMatch(
    /Trade it for an access token/,
  );
});

test('odd names and ids are refused as bad input', async () => {
  for (const odd of ['nonsense', '%00', 'x'.repeat(90)]) {
    for (const [method, path] of [
      ['GET', `/v1/cards/${odd}`],
      ['DELETE', `/v1/memories/${odd}`],
      ['GET', `/v1/flows/greet/runs/${odd}`],
      ['POST', `/v1/flows/${odd}/runs`],
      ['GET', `/v1/tools?agent=${odd}`],
      ...['GET', 'POST', 'DELETE'].map((verb) => [verb, `/v1/connections/${odd}`]),
    ]) {
      const { error } = (await ann.request(method, path)).body;
      expect([method, path, error.code]).toEqual([
        method,
        path,
        expect.stringMatching(/^(not_found|invalid_request)$/),
      ]);
    }
  }
});

test('a page may use the project only from embed_origins or the control plane', async () => {
  const from = async (origin: string) => {
    const { status, headers } = await ann.invoke('/lib/app/hello', {}, { headers: { origin } });
    return [status, headers.get('access-control-allow-origin')];
  };
  const own = project.stack.env.GANGWAY_PUBLIC_URL;
  expect(await from('https://app.host.example')).toEqual([200, 'https://app.host.example']);
  expect(await from(own)).toEqual([200, own]);
  expect(await from('https://other.example')).toEqual([403, null]);
  expect(await from('null')).toEqual([403, null]);

  const headers = {
    origin: 'https://app.host.example',
    'access-control-request-headers': 'authorization',
  };
  const preflight = await fetch(`${ann.runtimeUrl}/v1/invoke`, { method: 'OPTIONS', headers });
  expect([preflight.status, preflight.headers.get('access-control-allow-headers')]).toEqual([
    204,
    'authorization',
  ]);
});
