import { createProject, eventually, type TestProject } from '../harness/index.ts';
import { startMcpServer } from '../servers/mcp-server.ts';

let server;
let project: TestProject;

const git = () => `url: ${server.url}
security:
  access: "'{{ .user.domain }}' = 'example.com'"
  exclude:
    - if: '{{ has "contractors" .user.groups }}'
      read_only: false
    - names: [push]
      arguments: {branch: main}
`;

const files = () => ({
  'connectors/git.yaml': git(),
  'connectors/off.yaml': `url: ${server.url}\nenabled: false`,
  'connectors/mine.yaml': `url: ${server.url}\nheaders: {X-User: "{{ .user.id }}"}`,
  'agents/reader.yaml': 'tools: [/mcp/git/log]',
  'mcp_servers/out.yaml': 'tools: [/mcp/git/*]\nsecurity: {access: true, ask: [{names: [log]}]}',
  'functions/app/sum.yaml': 'security: {access: "{{ .user.admin }}"}',
  'functions/app/sum.js': 'export default () => 1',
});

const ask = async (field: string, args: string, fields: string) =>
  (
    await project.graphql(
      `query ($project: String!) { ${field}(project: $project, ${args}) { ${fields} } }`,
    )
  )[field];

beforeAll(async () => {
  server = await startMcpServer({
    tools: [
      { name: 'log', annotations: { readOnlyHint: true } },
      { name: 'push' },
      { name: 'delete_branch', annotations: { destructiveHint: true } },
    ],
  });
  project = await createProject(files());
  await project.stack.sql(
    `INSERT INTO users (org_id, kind, email, groups, ai_access) VALUES
       ($1, 'member', 'bo@example.com', '{}', true), ($1, 'member', 'cy@example.com', '{contractors}', true),
       ($1, 'member', 'di@partner.example', '{}', true), ($1, 'member', 'ed@example.com', '{}', false)`,
    [project.orgId],
  );
  await eventually(async () =>
    expect(
      (await ask('policyGrid', 'name: "git"', 'tools { nodes { name } }')).tools.nodes,
    ).toHaveLength(3),
  );
});

afterAll(() => server.close());

describe('explain', () => {
  const bo = 'user: {email: "Bo@example.com"}';

  test.each([
    [`${bo}, connector: "git"`, 'allow', 'connector/git access'],
    [`${bo}, connector: "git", tool: "push"`, 'allow', 'connector/git access'],
    [
      `${bo}, connector: "git", tool: "push", arguments: {branch: "main"}`,
      'deny',
      'connector/git exclude[1]',
    ],
    [`${bo}, tool: "/mcp/git/delete-branch"`, 'ask', 'connector/git ask_destructive'],
    [`${bo}, tool: "/mcp/git/push", agent: "reader"`, 'deny', 'tools'],
    [`${bo}, tool: "/mcp/git/log", agent: "developer"`, 'deny', 'agent/developer role'],
    [`${bo}, tool: "/mcp/git/log", mcpServer: "out"`, 'ask', 'mcp_server/out ask[0]'],
    [`${bo}, tool: "/lib/app/sum"`, 'deny', 'function/app/sum access'],
    [`${bo}, connector: "off"`, 'deny', 'connector/off enabled'],
    [
      'user: {email: "admin@example.com"}, tool: "/lib/app/sum"',
      'allow',
      'function/app/sum access',
    ],
    ['user: {email: "cy@example.com"}, tool: "/mcp/git/push"', 'deny', 'connector/git exclude[0]'],
    ['user: {email: "ed@example.com"}, connector: "git"', 'deny', 'user'],
    [
      'user: {attributes: {email: "x@example.com"}}, connector: "git"',
      'allow',
      'connector/git access',
    ],
    ['user: {anonymous: true}, connector: "mine"', 'deny', 'connector/mine auth'],
  ])('%s: %s by %s', async (args, decision, rule) => {
    expect(await ask('explain', args, 'decision rule')).toEqual({ decision, rule });
  });

  test('names the attribute that an embedded user lacks', async () => {
    const { id } = await project.user('guest');
    const explained = await ask(
      'explain',
      `user: {id: "${id}"}, connector: "git"`,
      'reason attributes',
    );
    expect(explained).toMatchObject({
      reason: expect.stringContaining('.user.domain is missing'),
      attributes: { id, embed: true },
    });
  });

  test('denies a tool that no listing offers, and still says what the rules would do', async () => {
    const explained = await ask(
      'explain',
      `${bo}, connector: "git", tool: "rebase"`,
      'decision rule policy { decision }',
    );
    expect(explained).toEqual({ decision: 'deny', rule: 'catalog', policy: { decision: 'allow' } });
    expect(server.executions).toEqual([]);
  });

  test("knows nothing of another organisation's users", async () => {
    const { adminId } = await createProject();
    for (const id of [adminId, 'not-an-id']) {
      await expect(ask('explain', `user: {id: "${id}"}, connector: "git"`, 'rule')).rejects.toThrow(
        /There is no user/,
      );
    }
  });
});

test('the tools that a user gets leave out the denied ones', async () => {
  const toolsOf = async (email) =>
    (
      await ask(
        'userTools',
        `user: {email: "${email}"}, connector: "git"`,
        'nodes { tool { name } decision }',
      )
    ).nodes.map(({ tool, decision }) => `${tool.name} ${decision}`);
  expect(await toolsOf('bo@example.com')).toEqual(['delete_branch ask', 'log allow', 'push allow']);
  expect(await toolsOf('cy@example.com')).toEqual(['log allow']);
});

describe('the grid', () => {
  const grid = async (args) => {
    const { tools, rows } = await ask(
      'policyGrid',
      args,
      'tools { nodes { name } } rows { nodes { user { email } verdicts } pageInfo { endCursor } }',
    );
    const lines = rows.nodes.map(({ user, verdicts }) => [user.email, ...verdicts].join(' '));
    return { tools: tools.nodes.map(({ name }) => name), lines, cursor: rows.pageInfo.endCursor };
  };

  test('pages through those with AI access', async () => {
    const first = await grid('name: "git", first: 2');
    expect(first.tools).toEqual(['delete_branch', 'log', 'push']);
    expect([
      ...first.lines,
      ...(await grid(`name: "git", after: "${first.cursor}"`)).lines,
    ]).toEqual([
      'admin@example.com ask allow allow',
      'bo@example.com ask allow allow',
      'cy@example.com deny allow deny',
      'di@partner.example deny deny deny',
    ]);
  });

  test("takes a search, an unsaved policy, or an agent's tools", async () => {
    expect((await grid('name: "git", search: "PARTNER", security: null')).lines).toEqual([
      'di@partner.example ask allow allow',
    ]);
    expect((await grid('name: "git", search: "%"')).lines).toEqual([]);
    expect(await grid('kind: agent, name: "reader", search: "di@"')).toMatchObject({
      tools: ['log'],
      lines: ['di@partner.example deny'],
    });
  });
});

describe('a preview', () => {
  const fields = `errors { message line } warnings { message line } checkedUsers affectedUsers
    changes { tool { name } before after users }
    users { nodes { user { email } changes { tool { name } after } } pageInfo { hasNextPage } }`;

  test('says who gains and loses which tools, and saves nothing', async () => {
    const security =
      '{access: "true", include: [{names: ["log"]}, {if: "{{ .user.admin }}", names: ["*"]}]}';
    const preview = await ask(
      'previewPolicy',
      `name: "git", first: 1, security: ${security}`,
      fields,
    );
    expect(preview).toMatchObject({ errors: [], warnings: [], checkedUsers: 4, affectedUsers: 2 });
    expect(
      preview.changes.map(
        ({ tool, before, after, users }) => `${tool?.name ?? 'access'} ${before} ${after} ${users}`,
      ),
    ).toEqual([
      'access deny allow 1',
      'delete_branch ask deny 1',
      'log deny allow 1',
      'log deny ask 1',
      'push allow deny 1',
    ]);
    expect(preview.users).toMatchObject({
      nodes: [{ user: { email: 'bo@example.com' } }],
      pageInfo: { hasNextPage: true },
    });
    expect(await ask('resource', 'name: "git"', 'version')).toEqual({ version: 1 });
  });

  test('covers every agent and door, and says through which a tool is lost', async () => {
    const lost = async (agent) => {
      const security = `{access: "'{{ .user.domain }}' = 'example.com'", agents: ["analyst"],
        exclude: [{if: "{{ has \\"contractors\\" .user.groups }}", readOnly: false}]}`;
      const { changes } = await ask(
        'previewPolicy',
        `name: "git", security: ${security} ${agent}`,
        'changes { tool { name } before through }',
      );
      return changes
        .filter(({ tool }) => tool?.name === 'log')
        .map(({ before, through }) => [before, ...through.sort()]);
    };
    expect(await lost('')).toEqual([
      ['allow', 'agent/developer', 'agent/reader', 'api'],
      ['ask', 'mcp_server/out'],
    ]);
    expect(await lost('agent: "analyst"')).toEqual([]);
  });

  test("covers an agent's policy, a built-in agent's too", async () => {
    const security = '{access: "true", ask: [{readOnly: false}]}';
    const { changes } = await ask(
      'previewPolicy',
      `kind: agent, name: "analyst", security: ${security}`,
      fields,
    );
    expect(changes).toEqual([
      { tool: { name: 'sum' }, before: 'allow', after: 'ask', users: 1 },
      { tool: { name: 'push' }, before: 'allow', after: 'ask', users: 2 },
    ]);
  });

  test('gives a mistake with its place', async () => {
    const source = JSON.stringify(git().replace("= 'example.com'", '='));
    const { errors } = await ask('previewPolicy', `name: "git", source: ${source}`, fields);
    expect(errors).toEqual([
      { line: 3, message: expect.stringMatching(/^security.access at character 23/) },
    ]);
  });
});

test('a rule that names no known tool gets a warning: in a preview, on saving and afterwards', async () => {
  const security = '{access: "true", exclude: [{names: ["log", "delete-branch"]}]}';
  const warning = { message: expect.stringMatching(/"delete-branch".*nearest is "delete_branch"/) };
  expect(
    (await ask('previewPolicy', `name: "git", security: ${security}`, 'warnings { message }'))
      .warnings,
  ).toEqual([warning]);
  const { setSecurity } = await project.graphql(`mutation ($project: String!) {
    setSecurity(project: $project, name: "git", security: ${security}) { warnings { message } resource { policyWarnings { message } } }
  }`);
  await project.deploy(files());
  expect(setSecurity).toEqual({ warnings: [warning], resource: { policyWarnings: [warning] } });
});
