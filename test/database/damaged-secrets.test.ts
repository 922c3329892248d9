import { closing } from '../chat/scene.ts';
import { createProject, eventually } from '../harness/index.ts';
import { connector, offered } from '../runtime/support.ts';
import { startMcpServer } from '../servers/mcp-server.ts';

async function setUp() {
  const mcp = closing(await startMcpServer({ tools: [{ name: 'echo' }] }));
  const files = {
    'gangway.yaml': 'env: { TEAM: default-team }',
    ...connector('plain', mcp.url),
    ...connector('team', mcp.url, { headers: { 'X-Team': '{{ .env.TEAM }}' } }),
    ...connector('typed', '{{ .env.URL }}', { auth: 'token', token: 'typed-in' }),
  };
  const variables = { TEAM: 'blue', URL: mcp.url, UNUSED: 'x' };
  const project = await createProject(files, { variables });
  const ann = await project.user('ann');
  for (const slug of ['plain', 'team', 'typed']) await offered(ann, `/mcp/${slug}/echo`);
  const call = (slug: string) => ann.invoke(`/mcp/${slug}/echo`);
  const set = async (name: string, value: string | null) => {
    const { setVariables } = await project.graphql(
      `mutation ($project: String!, $variables: [VariableInput!]!) {
        setVariables(project: $project, variables: $variables) { errors { message } }
      }`,
      { variables: [{ name, value }] },
    );
    expect(setVariables.errors).toEqual([]);
  };
  const damage = async (table: string, column: string, name: string) => {
    await project.stack.sql(
      `UPDATE ${table} SET ${column} = ${column} || 'A' WHERE project_id = $1 AND name = $2`,
      [project.id, name],
    );
    // An edit makes every node read the project again.
    await set('OTHER', name);
  };
  return { mcp, files, project, call, set, damage };
}

test('a damaged variable fails only what reads it, and setting or removing it mends it', async () => {
  const { mcp, project, call, set, damage } = await setUp();
  await damage('variables', 'value', 'UNUSED');
  await damage('variables', 'value', 'TEAM');
  await eventually(async () =>
    expect((await call('team')).body.error.message).toContain('TEAM is damaged'),
  );
  expect((await call('plain')).status).toBe(200);

  await set('TEAM', 'green');
  await eventually(async () => expect((await call('team')).status).toBe(200));
  const teams = mcp.requests.map(({ headers }) => headers['x-team']);
  expect([teams.includes('green'), teams.includes('default-team')]).toEqual([true, false]);
  await set('UNUSED', null);
  const names = 'query ($project: String!) { variables(project: $project) { nodes { name } } }';
  expect((await project.graphql(names)).variables.nodes).not.toContainEqual({ name: 'UNUSED' });
});

test('a deploy while the variable of an address is damaged keeps the secret typed for it', async () => {
  const { mcp, files, project, call, set, damage } = await setUp();
  await damage('variables', 'value', 'URL');
  const sealed = { auth: 'token', token: '{{ sealed "token" }}' };
  await project.deploy({ ...files, ...connector('typed', '{{ .env.URL }}', sealed) });
  await set('URL', mcp.url);
  await eventually(async () => expect((await call('typed')).status).toBe(200));
  expect(mcp.executions.at(-1).headers.authorization).toBe('Bearer typed-in');
});

test("a resource's damaged secret fails that resource alone, until it is typed again", async () => {
  const { files, project, call, damage } = await setUp();
  await damage('resources', 'secrets', 'typed');
  await eventually(async () =>
    expect((await call('typed')).body.error.message).toContain('Enter it again'),
  );
  expect((await call('plain')).status).toBe(200);
  await project.deploy(files);
  await eventually(async () => expect((await call('typed')).status).toBe(200));
});
