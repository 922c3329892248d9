import { randomBytes } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { sendJson } from '../../examples/loopback.ts';
import { closing } from '../chat/scene.ts';
import { connect, embedding, Popup } from '../credentials/connect.ts';
import { as, grantOf, mutate } from '../credentials/fixture.ts';
import { startMockProvider, withFields } from '../credentials/mock-provider.ts';
import { runGangway, writeFolder } from '../harness/command.ts';
import { createProject, eventually, succeeded } from '../harness/index.ts';
import { doorFiles, doorsWith } from '../runtime/doors.ts';
import {
  answerCard,
  auditedCalls,
  mcpServer,
  model,
  modernClient,
  offered,
} from '../runtime/support.ts';
import { startModel } from '../servers/model.ts';
import { openApi, type RestApi, startRestApi } from '../servers/rest-api.ts';
import { parameter } from './driving.ts';

const connector = (api: RestApi, keys: object = {}) => ({
  'connectors/app.yaml': JSON.stringify({
    driver: 'openapi',
    url: api.url,
    openapi: api.documentUrl,
    ...keys,
  }),
});

test('every door reaches an operation under the same policy, and a DELETE asks first', async () => {
  const parameters = [parameter('mode', 'query', { schema: { type: 'string' } })];
  const operation = (operationId) => ({ operationId, parameters });
  const api = closing(
    await startRestApi(
      openApi({
        '/a': { post: operation('work'), delete: operation('drop'), get: operation('a/b') },
      }),
    ),
  );
  api.handler = ({ method, target }, response) => response.end(`${method} ${target}`);
  const stand = closing(await startModel());
  const [work, drop] = ['work', 'drop'].map((name) => ({ name, path: `/api/app/${name}` }));
  const security = {
    access: true,
    exclude: [{ names: ['/api/app/*'], arguments: { mode: ['denied'] } }],
  };
  const project = await createProject({
    ...model(stand.url),
    ...connector(api, {
      auth: 'token',
      token: 'the-shared-token',
      token_header: 'X-Key',
      security,
    }),
    ...mcpServer('odd', ['/api/app/a-b']),
    ...doorFiles([work, drop]),
  });
  const first = await project.user('first');
  await offered(first, work.path);

  const client = closing(await modernClient(`${first.runtimeUrl}/mcp/odd`, first.token));
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
    expect.stringMatching(/^a_b[\w-]*$/),
  ]);

  const doors = doorsWith(() => stand);
  for (const door of ['chat', 'flow', 'function', 'invoke', 're-export']) {
    const user = await project.user(door);
    api.requests.length = 0;
    expect((await doors[door](user, work, { mode: 'plain' })).text).toBe('POST /v1/a?mode=plain');
    expect((await doors[door](user, work, { mode: 'denied' })).code).toBe('not_found');
    const asked = await doors[door](user, drop, { mode: 'all' });
    expect([asked.code, api.requests.length]).toEqual(['approval_required', 1]);
    await answerCard(user, asked.cardId);
    expect((await asked.goOn()).text).toBe('DELETE /v1/a?mode=all');
    expect(api.requests.map(({ headers }) => headers['x-key'])).toEqual(
      Array(2).fill('the-shared-token'),
    );
    expect(await auditedCalls(project, user, 2, work.path)).toMatchObject([
      { connector: 'app', decision: 'allow', outcome: 'ok' },
      { decision: 'deny' },
    ]);
  }
});

describe('with OAuth from the document', () => {
  async function setUp(keys: object, byOpenId = false) {
    const provider = closing(await startMockProvider());
    const flow = {
      authorizationUrl: `${provider.issuer}/authorize`,
      tokenUrl: `${provider.issuer}/token`,
    };
    const flows = { authorizationCode: flow, clientCredentials: flow };
    const needing = (operationId, scope) => ({ operationId, security: [{ id: [scope] }] });
    const paths = { '/me': { get: needing('me', 'read'), delete: needing('leave', 'admin') } };
    provider.documents['/realm/openid'] = provider.metadata;
    const id = byOpenId
      ? { type: 'openIdConnect', openIdConnectUrl: `${provider.issuer}/realm/openid` }
      : { type: 'oauth2', flows };
    const components = { securitySchemes: { id } };
    const api = closing(await startRestApi(openApi(paths, { components })));
    api.handler = ({ headers }, response) => {
      const grant = provider.accessTokens.get(headers.authorization?.slice('Bearer '.length));
      sendJson(response, grant ? 200 : 401, grant ?? {});
    };
    const client = { oauth_client_id: 'ours', oauth_client_secret: 'secret', operations: ['me'] };
    const project = await createProject({
      ...embedding,
      ...connector(api, { ...client, ...keys }),
    });
    return { provider, api, project };
  }
  async function me(user) {
    await offered(user, '/api/app/me');
    return succeeded(await user.invoke('/api/app/me')).structuredContent;
  }

  test('each person calls as themselves across a refresh, and the document is read for nobody', async () => {
    const { provider, api, project } = await setUp({ auth: 'oauth' });
    const [ann, bob, eve] = await Promise.all(['ann', 'bob', 'eve'].map((id) => project.user(id)));
    await connect(ann, 'app', as(provider, 'ann'));
    await connect(bob, 'app', as(provider, 'bob'));
    expect(provider.sentTo('/authorize')[0].params).not.toHaveProperty('resource');
    expect(api.requests).toEqual([]);

    expect(await me(ann)).toEqual({ account: 'ann', scope: 'read' });
    provider.accessTokens.clear();
    expect([(await me(bob)).account, (await me(ann)).account]).toEqual(['bob', 'ann']);
    expect(provider.refreshes()).toHaveLength(2);
    expect((await eve.invoke('/api/app/me')).body.error.code).toBe('authorization_required');
    expect(api.documentRequests.filter(({ headers }) => headers.authorization)).toEqual([]);
  });

  test('an OpenID Connect scheme gives the provider by its metadata', async () => {
    const { provider, project } = await setUp({ auth: 'oauth' }, true);
    const ann = await project.user('ann');
    await connect(ann, 'app', as(provider, 'ann'));
    expect(await me(ann)).toEqual({ account: 'ann', scope: 'read' });
  });

  test('a refused token that cannot be renewed asks to connect again, and works if the refusal passes', async () => {
    const { provider, api, project } = await setUp({ auth: 'oauth' });
    provider.quirks['/token'] = withFields({ refresh_token: undefined });
    const ann = await project.user('ann');
    await connect(ann, 'app', as(provider, 'ann'));
    await me(ann);
    const { handler } = api;
    api.handler = (_request, response) => sendJson(response, 401, {});
    expect((await ann.invoke('/api/app/me')).body.error.code).toBe('authorization_required');
    api.handler = handler;
    expect((await me(ann)).account).toBe('ann');
    expect((await grantOf(ann)).state).toBe('connected');
  });

  test('another document, which could name another token endpoint, clears a typed secret', async () => {
    const { api, project } = await setUp({ auth: 'oauth' });
    const secretsAfter = async (input: object) => {
      const { updateConnector } = await project.graphql(
        `mutation ($project: String!, $input: ConnectorInput!) {
          updateConnector(project: $project, slug: "app", input: $input) { connector { secretsSet } } }`,
        { input },
      );
      return updateConnector.connector.secretsSet;
    };
    expect(await secretsAfter({ operations: ['me', 'leave'] })).toHaveLength(1);
    expect(await secretsAfter({ openapi: `${api.origin}/other.json` })).toEqual([]);
  });

  test('one account that an admin connects serves everyone', async () => {
    const { provider, project } = await setUp({ auth: 'oauth_shared' });
    const ann = await project.user('ann');
    await eventually(async () =>
      expect((await ann.tools()).servers).toMatchObject([{ status: 'unavailable' }]),
    );
    expect((await ann.invoke('/api/app/me')).body.error.code).toBe('auth_expired');
    const { cookie, headers } = await project.member('ada@example.com', { orgAdmin: true });
    const { ticket } = await mutate(
      project,
      'createConsentTicket',
      'ticket { ticket popupUrl consentId }',
      headers,
    );
    await new Popup(ticket, { cookie }).complete(as(provider, 'team'));
    await eventually(async () => expect((await me(ann)).account).toBe('team'));
  });

  test('a machine gets its token from the same document', async () => {
    const { project } = await setUp({ auth: 'client_credentials' });
    expect(await me(await project.user('ann'))).toEqual({ account: 'machine', scope: 'read' });
  });
});

test('under review, an operation that moves to another path is withheld, and a bad document keeps the tools', async () => {
  const at = (path) => openApi({ [path]: { get: { operationId: 'read' } } });
  const api = closing(await startRestApi(at('/public')));
  const project = await createProject(connector(api));
  const ann = await project.user('ann');
  await offered(ann, '/api/app/read');
  await project.deploy(connector(api, { review_changes: true }));

  api.document = '{ "openapi": ';
  const { connector: stale } = await mutate(
    project,
    'refreshTools',
    'connector { status { state diagnosis { message } } }',
  );
  expect(stale.status).toEqual({
    state: 'stale',
    diagnosis: { message: expect.stringContaining('line 1') },
  });
  succeeded(await ann.invoke('/api/app/read'));

  api.document = at('/private');
  await mutate(project, 'refreshTools');
  await eventually(async () =>
    expect((await ann.tools('api')).tools.map(({ path }) => path)).not.toContain('/api/app/read'),
  );
  expect(api.requests.map(({ target }) => target)).toEqual(['/v1/public']);
});

test('an API whose token is not set is unavailable until it is', async () => {
  const api = closing(await startRestApi(openApi({ '/a': { get: { operationId: 'read' } } })));
  const project = await createProject(connector(api, { auth: 'token' }));
  const ann = await project.user('ann');
  await eventually(async () =>
    expect((await ann.tools()).servers).toMatchObject([{ status: 'unavailable' }]),
  );
  await project.deploy(connector(api, { auth: 'token', token: 'typed' }));
  await offered(ann, '/api/app/read');
});

test("a key in the document's URL is sealed, and no edit sends a secret to another host", async () => {
  const paths = { '/a': { get: { operationId: 'read' } } };
  const [api, other] = [closing(await startRestApi()), closing(await startRestApi())];
  api.handler = (_request, response) => sendJson(response, 200, openApi(paths));
  const project = await createProject(
    connector(api, { openapi: `${api.url}/spec?api_key=typed-key`, auth: 'token', token: 'typed' }),
  );
  await offered(await project.user('ann'), '/api/app/read');
  expect(api.requests[0].target).toBe('/v1/spec?api_key=typed-key');
  const update = async (input: object) => {
    const { updateConnector } = await project.graphql(
      `mutation ($project: String!, $input: ConnectorInput!) {
        updateConnector(project: $project, slug: "app", input: $input) {
          errors { message } connector { openapi source secretsSet } } }`,
      { input },
    );
    return updateConnector;
  };
  const { connector: stored } = await update({ displayName: 'App' });
  expect(JSON.stringify(stored)).not.toContain('typed-key');
  expect(stored.secretsSet).toHaveLength(2);

  const reading = (field: string) => ({ openapi: `${other.url}/spec?key={{ sealed "${field}" }}` });
  expect((await update(reading('token'))).errors[0].message).toContain('another key');
  expect((await update(reading('openapi.1'))).connector.secretsSet).toEqual([]);
  await mutate(project, 'refreshTools');
  expect(other.requests).toEqual([]);
});

test('a file past the limits on files and requests is checked, probed, deployed and pulled', async () => {
  const api = closing(await startRestApi());
  const paths = {
    '/a': { get: { operationId: 'read' }, post: { operationId: 'odd', parameters: [{}] } },
  };
  const padding = randomBytes(600_000).toString('base64') + ' '.repeat(4_000_000);
  const text = JSON.stringify(openApi(paths, { 'x-padding': padding }));
  const files = { 'gangway.yaml': '', ...connector(api, { openapi: './openapi/app.json' }) };
  const [cwd, clone] = await Promise.all([
    writeFolder({ ...files, 'openapi/app.json': '{\n"a" 1}' }),
    writeFolder({}),
  ]);
  closing({ close: () => [cwd, clone].forEach((folder) => rmSync(folder, { recursive: true })) });
  const [project, stranger] = await Promise.all([createProject(), createProject()]);
  const env = {
    GANGWAY_URL: project.stack.controlPlane.url,
    GANGWAY_TOKEN: project.adminToken,
    GANGWAY_PROJECT: project.slug,
  };
  const run = (line: string, folder = cwd) => runGangway(line.split(' '), { cwd: folder, env });

  expect(await run('validate')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('openapi/app.json:2:5: error'),
  });
  await writeFolder({ 'openapi/app.json': text }, cwd);
  const [probed, deployed] = await Promise.all([run('probe --connector app'), run('deploy')]);
  expect(probed.stdout).toContain('/api/app/read (read)');
  expect(deployed.stdout).toContain('odd is set aside');
  expect(deployed.stdout + deployed.stderr).not.toContain('JavaScript');
  const ann = await project.user('ann');
  await offered(ann, '/api/app/read');
  succeeded(await ann.invoke('/api/app/read'));

  const { saveResource } = await project.graphql(
    `mutation ($project: String!, $source: String!) {
      saveResource(project: $project, kind: connector, name: "app", source: $source) {
        errors { message } resource { ... on Connector { openapiDigest } } } }`,
    { source: `${files['connectors/app.yaml']} # edited` },
  );
  const digest = saveResource.resource.openapiDigest;
  const query =
    'query ($project: String!, $digest: String!) { document(project: $project, digest: $digest) }';
  expect(await stranger.graphql(query, { digest })).toEqual({ document: null });
  expect((await run('pull', clone)).code).toBe(0);
  expect(readFileSync(join(clone, 'openapi/app.json'), 'utf8') === text).toBe(true);
  expect((await run('deploy', clone)).stdout).toContain('Deployed 0 changes');

  const newer = openApi({ '/b': { get: { operationId: 'newer' } } });
  await writeFolder({ 'openapi/app.json': JSON.stringify(newer) }, clone);
  await run('deploy', clone);
  await offered(ann, '/api/app/newer');
  await project.graphql(
    `mutation ($project: String!) {
      rollBackResource(project: $project, name: "app", toVersion: 1) { errors { message } } }`,
  );
  await offered(ann, '/api/app/read');
  succeeded(await ann.invoke('/api/app/read'));
});
