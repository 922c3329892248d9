import { rm } from 'node:fs/promises';
import { get } from 'node:http';
import { consentPage, OAuthClient } from '../clients/oauth-client.ts';
import {
  DevServer,
  bearer,
  createDatabase,
  eventually,
  onPostgres,
  readReply,
  runGangway,
  sendJson,
  sharedStack,
  writeFolder,
} from '../harness/index.ts';
import { modernClient } from '../runtime/support.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import { openApi } from '../servers/rest-api.ts';

let mcp;
let database;
let folder: string;
let dev: DevServer;

const connector = (more = '') =>
  `type: connector\ndriver: mcp\nurl: ${mcp.url}\nheaders:\n  X-Key: "{{ .env.KEY }}"\n${more}`;
const start = () =>
  new DevServer(folder, {
    env: { GANGWAY_DATABASE_URL: database?.settings.database_url, KEY: 'from-the-process' },
  }).ready();
const serverName = async () => (await (await dev.user('ann')).tools()).servers[0]?.displayName;

beforeAll(async () => {
  mcp = await startMcpServer({ tools: [{ name: 'echo' }] });
  database = onPostgres ? await createDatabase() : undefined;
  folder = await writeFolder({
    'gangway.yaml': 'mock_users:\n  - email: Ann@Example.com\n',
    'mcp_servers/team.yaml': JSON.stringify({
      type: 'mcp_server',
      tools: ['/mcp/echo/*'],
      security: { access: "'{{ .user.email }}' == 'ann@example.com'" },
    }),
    '.env': 'KEY=from-the-file\n',
    'connectors/echo.yaml': connector('display_name: First\n'),
  });
  dev = await start();
});

afterAll(async () => {
  await dev.stop();
  await Promise.all([mcp.close(), database?.drop(), rm(folder, { recursive: true })]);
});

test("a connector's OpenAPI file is loaded, and loaded again when it is saved", async () => {
  const ann = await dev.user('ann');
  const paths = async () => (await ann.tools()).tools.map(({ path }) => path);
  const connectorFile = 'connectors/shop.yaml';
  for (const operationId of ['first', 'second']) {
    const document = JSON.stringify(openApi({ '/a': { get: { operationId } } }));
    await writeFolder({ 'specs/shop.json': document }, folder);
    if (operationId === 'first') {
      const keys = { driver: 'openapi', url: mcp.url, openapi: 'specs/shop.json' };
      await writeFolder({ [connectorFile]: JSON.stringify(keys) }, folder);
    }
    await eventually(async () => expect(await paths()).toContain(`/api/shop/${operationId}`));
  }
  await rm(`${folder}/${connectorFile}`);
  await eventually(async () => expect(await paths()).not.toContain('/api/shop/second'));
});

test("once it has printed its line, tools work, with the project's own variables", async () => {
  expect((await (await dev.user('ann')).invoke('/mcp/echo/echo')).status).toBe(200);
  expect(mcp.executions.at(-1).headers['x-key']).toBe('from-the-file');
});

test('only the printed link signs in, and a cookie acts only from its own pages', async () => {
  const { signInUrl, controlPlane, project } = dev.facts;
  expect((await fetch(`${signInUrl}x`, { redirect: 'manual' })).status).toBe(401);
  expect((await fetch(signInUrl, { redirect: 'manual' })).status).toBe(303);
  const [cookie] = (await fetch(signInUrl, { redirect: 'manual' })).headers
    .get('set-cookie')!
    .split(';');
  const become = (mockUser: string, origin: string) =>
    sendJson(
      'POST',
      `${controlPlane}/v1/session/runtime-token`,
      { project, mockUser },
      { headers: { cookie, origin } },
    );
  expect((await become('ann@example.com', controlPlane)).status).toBe(200);
  expect((await become('eve@example.com', controlPlane)).status).toBe(404);
  expect((await become('ann@example.com', 'http://127.0.0.1:1')).status).toBe(403);
});

test('an MCP client signs in as a mock user, also from a page of its own', async () => {
  const { signInUrl, controlPlane: origin, runtime, org, project } = dev.facts;
  const signedIn = await fetch(signInUrl, { redirect: 'manual' });
  const developer = {
    headers: { cookie: signedIn.headers.get('set-cookie')!.split(';')[0], origin },
  };
  const resource = `${runtime}/mcp/${org}/${project}/team`;
  const client = await OAuthClient.register({ controlPlane: { url: origin } });
  const page = await consentPage(client.url({ resource }), developer, 'ann@example.com');
  const { body } = await client.redeem(await page.allow(), {}, { origin: 'http://localhost:6274' });
  const session = await modernClient(resource, body.access_token);
  const result = await session.callTool({ name: 'echo' }).finally(() => session.close());
  expect(result.isError).toBeFalsy();
});

test.each(['controlPlane', 'runtime'])('the %s refuses another host name', async (server) => {
  const status = await new Promise((resolve) =>
    get(`${dev.facts[server]}/healthz`, { headers: { host: 'rebound.test' } }, (reply) =>
      resolve(reply.resume().statusCode),
    ),
  );
  expect(status).toBe(403);
});

test('a bad save is reported with its line, and the last good version runs until it is mended', async () => {
  await writeFolder({ 'connectors/echo.yaml': connector('display_nam: Second\n') }, folder);
  await eventually(() => expect(dev.stderr).toMatch(/connectors\/echo\.yaml:6.*display_name/));
  expect(await serverName()).toBe('First');

  await writeFolder({ 'connectors/echo.yaml': connector('display_name: Second\n') }, folder);
  await eventually(async () => expect(await serverName()).toBe('Second'));
});

test('an edit through the API outlasts other saves and a kill, until its own file is saved', async () => {
  const { controlPlane, adminToken, project, serviceToken } = dev.facts;
  const query = `mutation { updateConnector(project: "${project}", slug: "echo", input: { displayName: "Edited" }) { errors { message } } }`;
  const { body } = await readReply(
    sendJson('POST', `${controlPlane}/graphql`, { query }, { headers: bearer(adminToken) }),
  );
  expect(body.data.updateConnector.errors).toEqual([]);

  await dev.stop('SIGKILL');
  await writeFolder({ '.env': 'KEY=changed\n' }, folder);
  dev = await start();
  expect(dev.facts.serviceToken).toBe(serviceToken);
  expect(await serverName()).toBe('Edited');
  await (await dev.user('ann')).invoke('/mcp/echo/echo');
  expect(mcp.executions.at(-1).headers['x-key']).toBe('changed');

  await writeFolder({ 'connectors/echo.yaml': connector('display_name: Second\n') }, folder);
  await eventually(async () => expect(await serverName()).toBe('Second'));
});

test('it refuses a database that it did not make', async () => {
  const env = { GANGWAY_DATABASE_URL: sharedStack().env.GANGWAY_DATABASE_URL };
  const { code, stderr } = await runGangway(['dev', folder, '--port', '0'], { env });
  expect([code, stderr]).toEqual([1, expect.stringContaining('did not make')]);
});

test('it stops cleanly', async () => {
  expect(await dev.stop('SIGINT')).toBe(0);
  expect(dev.stderr).not.toContain('Error');
  await expect(fetch(`${dev.facts.runtime}/healthz`)).rejects.toThrow();
});
