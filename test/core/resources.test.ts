import { createProject, eventually, oneSecond, type TestProject } from '../harness/index.ts';
import { startMcpServer } from '../servers/mcp-server.ts';

let mcp;
let other;
beforeAll(async () => {
  [mcp, other] = await Promise.all(
    [1, 2].map(() => startMcpServer({ tools: [{ name: 'echo' }, { name: 'wipe' }] })),
  );
});
afterAll(() => Promise.all([mcp.close(), other.close()]));

const connector = (more = '', url = mcp.url) =>
  `type: connector\ndriver: mcp\nurl: ${url}\n${more}`;

async function mutate(
  project: TestProject,
  call: string,
  fields = '',
  variables = {},
  declared = '',
) {
  const query = `mutation ($project: String! ${declared}) { result: ${call} { errors { code message file line } ${fields} } }`;
  return (await project.graphql(query, variables)).result;
}

const save = (project: TestProject, source: string, more = '') =>
  mutate(
    project,
    `saveResource(project: $project, name: "echo", source: $source ${more})`,
    'warnings { message } resource { version source secretsSet ... on Connector { enabled tokenSet } }',
    { source },
    '$source: String!',
  );

const deploy = (project: TestProject, resources: object[], more = '') =>
  mutate(
    project,
    `deploy(project: $project, resources: $resources ${more})`,
    'changes { name action diff }',
    { resources: resources.map((resource) => ({ kind: 'connector', name: 'echo', ...resource })) },
    '$resources: [ResourceInput!]!',
  );

async function read(project: TestProject) {
  const { connector, revisions } = await project.graphql(`query ($project: String!) {
    connector(project: $project, slug: "echo") { version source displayName enabled tokenSet suspended security { access } }
    revisions(project: $project, name: "echo") { nodes { version author origin diff source } }
  }`);
  return { connector, revisions: revisions.nodes };
}

describe('editing through GraphQL', () => {
  test('a new connector starts disabled, and its slug cannot be taken twice', async () => {
    const project = await createProject();
    const create = () =>
      mutate(
        project,
        `createConnector(project: $project, slug: "echo", input: { url: "${mcp.url}" })`,
        'connector { enabled }',
      );
    expect(await create()).toEqual({ errors: [], connector: { enabled: false } });
    expect((await (await project.user('ann')).tools()).servers).toEqual([]);
    expect((await create()).errors).toMatchObject([{ code: 'conflict' }]);
  });

  test("a connector's less common keys are set and read, but for its secrets", async () => {
    const project = await createProject({ 'connectors/echo.yaml': connector() });
    const update = await mutate(
      project,
      'updateConnector(project: $project, slug: "echo", input: $input)',
      'connector { sampling connectTimeoutMs categories keys }',
      {
        input: {
          sampling: true,
          connectTimeout: '3s',
          categories: { echo: 'planning' },
          headers: { 'X-Api-Key': 'hush' },
        },
      },
      '$input: ConnectorInput!',
    );
    expect(update).toMatchObject({
      errors: [],
      connector: { sampling: true, connectTimeoutMs: 3000, categories: { echo: 'planning' } },
    });
    expect(update.connector.keys.headers).toEqual({
      'X-Api-Key': '{{ sealed "headers.X-Api-Key" }}',
    });
  });

  test('the keys of a source are given as the server reads them', async () => {
    const project = await createProject({
      'connectors/echo.yaml': connector(`display_name: 1234.50
review_changes: yes
timeout: 5s
categories: { echo: planning }
dev: { sampling: true }
prod: { timeout: null, categories: { wipe: chores } }
`),
    });
    const { resource } = await project.graphql(
      'query ($project: String!) { resource(project: $project, name: "echo") { keys } }',
    );
    expect(resource.keys).toEqual({
      ...{ type: 'connector', driver: 'mcp', url: mcp.url, display_name: '1234.50' },
      ...{ review_changes: true, categories: { echo: 'planning', wipe: 'chores' } },
    });
  });

  test('an error names its line, and changes nothing', async () => {
    const project = await createProject({ 'connectors/echo.yaml': connector() });
    const { errors } = await save(project, connector('displayname: Echo\n'));
    expect(errors).toMatchObject([
      { code: 'invalid_request', file: 'connectors/echo.yaml', line: 4 },
    ]);
    expect(errors[0].message).toContain('display_name');
    expect((await read(project)).revisions).toHaveLength(1);
  });

  test('validating finds what saving would, between resources too', async () => {
    const project = await createProject();
    const args = 'project: $project, kind: agent, name: "a", source: "type: agent\\nmodel: absent"';
    const { validateResource } = await project.graphql(
      `query ($project: String!) { validateResource(${args}) { errors { code message file line } } }`,
    );
    expect(validateResource.errors).toHaveLength(1);
    expect(validateResource).toEqual(await mutate(project, `saveResource(${args})`));
  });

  test('a token endpoint that egress forbids is refused on saving', async () => {
    const keys = `auth: oauth\noauth_token_endpoint: http://0.0.0.0:${other.port}/token\n`;
    const { errors } = await save(await createProject(), connector(keys));
    expect(errors).toMatchObject([{ message: expect.stringContaining('0.0.0.0') }]);
  });

  test('of two edits from the same version, one wins and the other is told', async () => {
    const project = await createProject({ 'connectors/echo.yaml': connector() });
    const results = await Promise.all(
      ['A', 'B'].map((name) => save(project, connector(`display_name: ${name}\n`), 'version: 1')),
    );
    expect(results.map(({ errors }) => errors[0]?.code).sort()).toEqual(['conflict', undefined]);
    expect((await read(project)).connector.version).toBe(2);
  });

  test('setting security keeps comments, overrides an environment block, and reaches the runtime', async () => {
    const source = connector(
      '# Ask the platform team first.\nprod:\n  security:\n    access: true\n',
    );
    const project = await createProject({ 'connectors/echo.yaml': source });
    const ann = await project.user('ann');
    expect((await ann.invoke('/mcp/echo/wipe')).status).toBe(200);

    const security = '{ access: "true", exclude: [{ names: ["wipe"] }] }';
    expect(
      (await mutate(project, `setSecurity(project: $project, name: "echo", security: ${security})`))
        .errors,
    ).toEqual([]);
    await oneSecond();
    expect((await ann.invoke('/mcp/echo/wipe')).body.error?.code).toBe('not_found');
    expect((await ann.invoke('/mcp/echo/echo')).status).toBe(200);
    expect((await read(project)).connector.source).toContain('# Ask the platform team first.');
  });

  test('leaving the security argument out does not open a connector', async () => {
    const project = await createProject({
      'connectors/echo.yaml': connector('security:\n  access: false\n'),
    });
    const { errors } = await mutate(project, 'setSecurity(project: $project, name: "echo")');
    expect(errors).toMatchObject([{ code: 'invalid_request' }]);
    expect((await read(project)).connector.security).toEqual({ access: 'false' });
  });

  test('each change is a revision, and a deleted connector is restored disabled', async () => {
    const project = await createProject({
      'connectors/echo.yaml': connector('display_name: First\n'),
    });
    await save(project, connector('display_name: Second\n'));
    await save(project, connector('display_name: Second\n'));
    await mutate(project, 'deleteResource(project: $project, name: "echo")');
    expect((await read(project)).connector).toBeNull();
    const deleted = async () =>
      (
        await project.graphql(
          'query ($project: String!) { deletedResources(project: $project) { nodes { name author } } }',
        )
      ).deletedResources.nodes;
    expect(await deleted()).toEqual([{ name: 'echo', author: 'admin@example.com' }]);
    await mutate(project, 'rollBackResource(project: $project, name: "echo", toVersion: 1)');
    expect(await deleted()).toEqual([]);

    const { connector: restored, revisions } = await read(project);
    expect(restored).toMatchObject({ version: 4, displayName: 'First', enabled: false });
    expect(revisions.map(({ origin }) => origin)).toEqual(['rollback', 'api', 'api', 'deploy']);
    expect(revisions[2].author).toBe('admin@example.com');
    expect(revisions[2].diff).toContain('-display_name: First\n+display_name: Second');
  });

  test('no deploy, deletion or rollback lifts a suspension', async () => {
    const project = await createProject({ 'connectors/echo.yaml': connector() });
    const ann = await project.user('ann');
    await mutate(project, 'suspendConnector(project: $project, slug: "echo")');
    await project.deploy({});
    await project.deploy({ 'connectors/echo.yaml': connector('display_name: Back\n') });
    await mutate(project, 'rollBackResource(project: $project, name: "echo", toVersion: 1)');
    expect((await ann.invoke('/mcp/echo/echo')).body.error.code).toBe('not_found');

    await mutate(project, 'suspendConnector(project: $project, slug: "echo", suspended: false)');
    await eventually(async () => expect((await ann.invoke('/mcp/echo/echo')).status).toBe(200));
  });
});

describe('a pasted token', () => {
  const secret = 'pasted-4f1c9a7e';
  const withToken = (url?: string) =>
    connector(`enabled: true\nauth: token\ntoken: ${secret}\n`, url);
  const sentTo = (server) => server.requests.map(({ headers }) => headers.authorization);

  test('is sent upstream, and appears in no reply, revision or row', async () => {
    const project = await createProject();
    const saved = await save(project, withToken());
    expect(saved.resource).toMatchObject({ tokenSet: true, secretsSet: ['token'] });
    await save(project, `${saved.resource.source}display_name: Echo\n`);
    await (await project.user('ann')).invoke('/mcp/echo/echo');
    expect(mcp.executions.at(-1).headers.authorization).toBe(`Bearer ${secret}`);

    const rows = await project.stack.sql(
      `SELECT r::text FROM resources r WHERE project_id = $1 UNION ALL SELECT v::text FROM revisions v WHERE project_id = $1`,
      [project.id],
    );
    expect(rows).toHaveLength(3);
    expect(JSON.stringify([saved, await read(project), rows])).not.toContain(secret);
  });

  test('does not follow the connector to another URL', async () => {
    const project = await createProject();
    const { resource } = await save(project, withToken());
    const moved = await save(project, resource.source.replace(mcp.url, other.url));
    expect(moved.warnings).toEqual([{ message: expect.stringMatching(/token is not set/) }]);
    expect(moved.resource.tokenSet).toBe(false);
    await (await project.user('ann')).invoke('/mcp/echo/echo');
    expect(sentTo(other)).not.toContain(`Bearer ${secret}`);
  });

  test('does not follow a variable to another URL', async () => {
    const project = await createProject(
      { 'connectors/echo.yaml': withToken('"{{ .env.URL }}"') },
      { variables: { URL: mcp.url } },
    );
    expect((await read(project)).connector.tokenSet).toBe(true);
    await mutate(
      project,
      `setVariables(project: $project, variables: [{ name: "URL", value: "${other.url}" }])`,
    );
    expect((await read(project)).connector.tokenSet).toBe(false);
    await (await project.user('ann')).invoke('/mcp/echo/echo');
    expect(sentTo(other)).not.toContain(`Bearer ${secret}`);
  });
});

describe('a URL that comes from a variable', () => {
  const templated = connector('', '"{{ .env.URL }}"');
  const withUser = () => other.url.replace('//', '//ann:hunter2@');
  const refusal = (message: RegExp) => [
    {
      code: 'invalid_request',
      file: 'connectors/echo.yaml',
      message: expect.stringMatching(message),
    },
  ];

  test('is checked when the variable is set, and the refusal does not quote it', async () => {
    const project = await createProject(
      { 'connectors/echo.yaml': templated },
      { variables: { URL: mcp.url } },
    );
    const set = (value) =>
      mutate(
        project,
        `setVariables(project: $project, variables: [{ name: "URL", value: ${JSON.stringify(value)} }])`,
      );
    for (const [value, message] of [
      [withUser(), /password/],
      ['hunter2/mcp', /malformed/],
    ]) {
      const { errors } = await set(value);
      expect(errors).toMatchObject(refusal(message));
      expect(errors[0].message).not.toContain('hunter2');
    }
    expect((await (await project.user('ann')).invoke('/mcp/echo/echo')).status).toBe(200);
    expect((await set(null)).errors).toEqual([]);
  });

  test('is checked by a deploy that leaves its resource in place, and not by one that removes it', async () => {
    const settings = (url) => ({
      kind: 'project',
      name: 'gangway',
      source: `env: { URL: "${url}" }`,
    });
    const made = await createProject();
    await save(made, templated);
    expect((await deploy(made, [settings(withUser())])).errors).toMatchObject(refusal(/password/));

    const deployed = await createProject({ 'connectors/echo.yaml': templated });
    expect((await deploy(deployed, [settings(withUser())])).errors).toEqual([]);
  });
});

describe('a deploy', () => {
  test('with one bad file changes nothing', async () => {
    const project = await createProject({ 'connectors/echo.yaml': connector() });
    const { errors } = await deploy(project, [
      { source: connector('display_name: New\n') },
      { name: 'bad', source: 'type: connector\n' },
    ]);
    expect(errors[0].file).toBe('connectors/bad.yaml');
    expect((await read(project)).connector.version).toBe(1);
  });

  test('as a dry run shows the diff and changes nothing', async () => {
    const project = await createProject({ 'connectors/echo.yaml': connector() });
    const { changes } = await deploy(
      project,
      [{ source: connector('display_name: New\n') }],
      'dryRun: true',
    );
    expect(changes).toEqual([
      { name: 'echo', action: 'update', diff: expect.stringContaining('+display_name: New') },
    ]);
    expect((await read(project)).connector.version).toBe(1);
  });

  test('refuses to undo an edit made through the API, unless it was pulled or is forced', async () => {
    const project = await createProject({ 'connectors/echo.yaml': connector() });
    await save(project, connector('display_name: Edited\n'));
    for (const resources of [[{ source: connector() }], []]) {
      const { errors } = await deploy(project, resources);
      expect(errors).toMatchObject([
        { code: 'conflict', message: expect.stringContaining('-display_name: Edited') },
      ]);
    }
    expect(
      (await deploy(project, [{ source: connector('display_name: Merged\n'), baseVersion: 2 }]))
        .errors,
    ).toEqual([]);
    await save(project, connector('display_name: Again\n'));
    expect((await deploy(project, [], 'force: true')).changes).toMatchObject([
      { action: 'delete' },
    ]);
  });

  test('refuses to bring back what was deleted through the API, unless it is forced', async () => {
    const project = await createProject({ 'connectors/echo.yaml': connector() });
    await mutate(project, 'deleteResource(project: $project, name: "echo")');
    expect((await deploy(project, [{ source: connector() }])).errors).toMatchObject([
      { code: 'conflict', message: expect.stringContaining('deleted through the API') },
    ]);
    expect((await deploy(project, [{ source: connector() }], 'force: true')).errors).toEqual([]);
    await deploy(project, []);
    expect((await deploy(project, [{ source: connector() }])).errors).toEqual([]);
  });

  test('refuses to put an old token in place of one that was pasted since', async () => {
    const withToken = (token) => connector(`auth: token\ntoken: ${token}\n`);
    const project = await createProject({ 'connectors/echo.yaml': withToken('first') });
    expect((await deploy(project, [{ source: withToken('second') }])).errors).toEqual([]);
    await save(project, withToken('pasted'));
    expect((await deploy(project, [{ source: withToken('second') }])).errors).toMatchObject([
      { code: 'conflict', message: expect.stringContaining('secret') },
    ]);
    expect((await deploy(project, [{ source: withToken('pasted') }])).errors).toEqual([]);
  });

  test('leaves alone what was made through the API', async () => {
    const project = await createProject();
    await save(project, connector());
    expect(await deploy(project, [])).toEqual({ errors: [], changes: [] });
    expect((await read(project)).connector).not.toBeNull();
  });
});
