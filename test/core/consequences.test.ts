import { connectorFile, named, serve } from '../catalog/catalog-api.ts';
import { createProject } from '../harness/index.ts';
import { mutate } from '../people/fixtures.ts';

async function run(project, type, field, args) {
  const { result } = await project.graphql(`${type} ($project: String!) {
    result: ${field}(project: $project, ${args}) { errors { message } warnings { file line message } }
  }`);
  const texts = (list) => (list ?? []).map(({ message }) => message).join('\n');
  return {
    errors: texts(result.errors),
    warnings: texts(result.warnings),
    first: result.warnings?.[0],
  };
}

describe('a rollback', () => {
  const update = (project, input) =>
    run(project, 'mutation', 'updateConnector', `slug: "crm", input: ${input}`);
  const preview = (project, to) =>
    run(project, 'query', 'previewRollBack', `name: "crm", toVersion: ${to}`);

  test('that could only undo a secret is refused, as history holds none', async () => {
    const { project } = await serve({}, 'auth: token\ntoken: first-token');
    await update(project, '{token: "wrong-token"}');
    const { errors } = await run(
      project,
      'mutation',
      'rollBackResource',
      'name: "crm", toVersion: 1',
    );
    expect(errors).toContain('History keeps no secrets');
    expect((await preview(project, 1)).errors).toBe(errors);
    await update(project, '{displayName: "Sales"}');
    expect((await preview(project, 1)).warnings).toContain('token keeps its current value');
  });

  test('says beforehand that it clears a secret, ends accounts or disables the connection', async () => {
    const { project, mcp } = await serve({}, 'auth: oauth\nenabled: false');
    await update(
      project,
      `{url: "${mcp.url}?v=2", enabled: true, oauthClientId: "id", oauthClientSecret: "hush-hush"}`,
    );
    const { warnings } = await preview(project, 1);
    expect(warnings).toMatch(
      /oauth_client_secret is cleared.*disconnects the accounts.*is disabled/s,
    );
  });
});

test('what uses a model or a function is named before it is deleted, and as it is', async () => {
  const project = await createProject({
    'models/default.yaml': 'provider: openai\nmodel: any\napi_key: some-key',
    'functions/app/sum.yaml': 'description: Sums.',
    'functions/app/sum.js': 'export default () => 1',
    'flows/total.yaml': 'steps: [{id: sum, tool: /lib/app/sum}]',
  });
  const { model, sum } = await project.graphql(`query ($project: String!) {
    model: resource(project: $project, kind: model, name: "default") { dependants }
    sum: resource(project: $project, kind: function, name: "app/sum") { dependants }
  }`);
  expect([model.dependants, sum.dependants]).toEqual([
    ['agent/analyst', 'agent/developer'],
    ['flow/total'],
  ]);
  const { warnings } = await run(
    project,
    'mutation',
    'deleteResource',
    'kind: function, name: "app/sum"',
  );
  expect(warnings).toContain('The flow total uses the function app/sum');
});

test('a missing brace, a mistyped tool and a mistyped group each get a warning at their line', async () => {
  const { project, mcp, catalog } = await serve({ tools: named('search') });
  await catalog.refresh();
  await mutate(project, 'invitePerson', {
    email: 'cy@example.com',
    input: { groups: ['contractors'] },
  });
  const save = async (target, source, code = null) =>
    (
      await run(
        project,
        'mutation',
        'saveResource',
        `${target}, source: ${JSON.stringify(source)}, code: ${JSON.stringify(code)}`,
      )
    ).first;

  expect(
    await save(
      'kind: function, name: "app/sum"',
      'description: Sums.',
      'export default () => {\n  return 1;',
    ),
  ).toMatchObject({
    file: 'functions/app/sum.js',
    line: 2,
  });
  expect(await save('kind: agent, name: "finder"', 'tools:\n  - /mcp/crm/serch')).toMatchObject({
    line: 2,
    message: expect.stringContaining('nearest is "/mcp/crm/search"'),
  });
  const forGroup = (group) =>
    save(
      'name: "crm"',
      Object.values(
        connectorFile(mcp.url, `security:\n  access: '{{ has "${group}" .user.groups }}'`),
      )[0],
    );
  expect(await forGroup('contracters')).toMatchObject({
    line: 5,
    message: expect.stringContaining('nearest is "contractors"'),
  });
  expect([await forGroup('contractors'), await forGroup('customers')]).toEqual([
    undefined,
    undefined,
  ]);
});

test('turning review off is said to release the held tools, before it is saved', async () => {
  const { project, mcp, catalog } = await serve({ tools: named('a', 'b') }, 'review_changes: true');
  await catalog.refresh();
  const { warnings } = await run(
    project,
    'query',
    'validateResource',
    `name: "crm", source: "url: ${mcp.url}"`,
  );
  expect(warnings).toMatch(/releases the tools .* 2 now/);
});

test('a source that would end a secret and accounts says so before it is saved', async () => {
  const keys = 'auth: oauth\noauth_client_id: id';
  const { project, mcp } = await serve({}, `${keys}\noauth_client_secret: hush-hush`);
  const check = async (url) => {
    const source = `url: ${url}\n${keys}\noauth_client_secret: '{{ sealed "oauth_client_secret" }}'`;
    const args = `name: "crm", source: ${JSON.stringify(source)}`;
    return (await run(project, 'query', 'validateResource', args)).warnings;
  };
  expect(await check(mcp.url)).toBe('');
  expect(await check(`${mcp.url}?v=2`)).toMatch(/secret is cleared.*disconnects the accounts/s);
});

test('a hidden tool is still hidden when its connector is restored, until it is exposed', async () => {
  const { project, catalog } = await serve({ tools: named('read', 'wipe') });
  const other = await serve({ tools: named('read', 'wipe') });
  const exposed = async (of) => {
    await of.refresh();
    return (await of.read()).tools.filter((tool) => tool.exposed).map(({ name }) => name);
  };
  const deleteAndRestore = async () => {
    await run(project, 'mutation', 'deleteResource', 'name: "crm"');
    await run(project, 'mutation', 'rollBackResource', 'name: "crm", toVersion: 1');
  };
  await catalog.refresh();
  await catalog.mutate('setToolExposed', { tool: 'wipe', exposed: false });
  // The second time, it has not been listed in between.
  await deleteAndRestore();
  await deleteAndRestore();
  await other.project.deploy({});
  await other.project.deploy(connectorFile(other.mcp.url));
  expect([await exposed(other.catalog), await exposed(catalog)]).toEqual([
    ['read', 'wipe'],
    ['read'],
  ]);

  await catalog.mutate('setToolExposed', { tool: 'wipe', exposed: true });
  await deleteAndRestore();
  expect(await exposed(catalog)).toEqual(['read', 'wipe']);
});
