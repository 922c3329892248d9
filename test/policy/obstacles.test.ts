import { catalogOf, connectorFile, named, serve, toolPaths } from '../catalog/catalog-api.ts';
import { closeAfterTest } from '../catalog/close-after-test.ts';
import { connect, embedding } from '../credentials/connect.ts';
import { startMockProvider } from '../credentials/mock-provider.ts';
import { createProject, eventually } from '../harness/index.ts';

/** Each tool's obstacle, which `userTools` and `explain` must agree on. */
async function obstacles(project, user, { agent = 'analyst', search = '' } = {}) {
  const about = `project: $project, user: ${user}, agent: "${agent}"`;
  const { userTools } = await project.graphql(`query ($project: String!) {
    userTools(${about}, includeDenied: true, search: "${search}") { nodes { tool { name path } obstacle { kind resource } } }
  }`);
  const found = {};
  for (const { tool, obstacle } of userTools.nodes) {
    const { explain } = await project.graphql(`query ($project: String!) {
      explain(${about}, tool: "${tool.path}") { obstacle { kind resource } }
    }`);
    expect(explain.obstacle).toEqual(obstacle);
    found[tool.name] = obstacle && `${obstacle.kind} ${obstacle.resource}`;
  }
  return found;
}

test('a tool that a person lacks is listed with the cause, and where to mend it', async () => {
  const security = 'security: {access: true, exclude: [{names: [denied]}]}\n';
  const files = { 'agents/reader.yaml': 'tools: [/mcp/crm/hidden]' };
  const { project, mcp, ann, catalog } = await serve(
    { tools: named('denied', 'fine', 'gone', 'hidden') },
    security,
    files,
  );
  await catalog.refresh();
  await project.deploy({ ...files, ...connectorFile(mcp.url, `${security}review_changes: true`) });
  mcp.setTools(named('denied', 'fine', 'held', 'hidden'));
  await catalog.refresh();
  await catalog.mutate('setToolExposed', { tool: 'hidden', exposed: false });

  const user = `{id: "${ann.id}"}`;
  await eventually(async () =>
    expect(await obstacles(project, user)).toEqual({
      denied: 'policy connector/crm',
      fine: null,
      gone: 'not_listed connector/crm',
      held: 'in_review connector/crm',
      hidden: 'not_exposed connector/crm',
    }),
  );
  await eventually(async () => expect(await toolPaths(ann)).toEqual(['/mcp/crm/fine']));
  expect(await obstacles(project, user, { agent: 'reader', search: 'FIN' })).toEqual({
    fine: 'tool_list agent/reader',
  });
});

test('a person who has not connected, or whose account lacks a tool, is not said to have it', async () => {
  const provider = closeAfterTest(await startMockProvider());
  provider.mcp.setTools(({ authorization }) =>
    named(provider.accessTokens.get(authorization.slice(7)).account),
  );
  const project = await createProject({
    ...embedding,
    ...connectorFile(provider.url, 'auth: oauth'),
  });
  const [ann, ben] = [await project.user('ann'), await project.user('ben')];
  await connect(ann, 'crm', (url) => provider.consent(url, 'anns'));
  await eventually(async () => expect(await toolPaths(ann)).toHaveLength(1));
  const ofBen = () => obstacles(project, `{id: "${ben.id}"}`);
  await eventually(async () =>
    expect(await ofBen()).toEqual({ anns: 'not_connected connector/crm' }),
  );

  await connect(ben, 'crm', (url) => provider.consent(url, 'bens'));
  await eventually(async () => expect(await toolPaths(ben)).toHaveLength(1));
  await eventually(async () =>
    expect(await ofBen()).toEqual({ anns: 'account connector/crm', bens: null }),
  );
  expect(await catalogOf(project).states()).toEqual({ anns: 'active', bens: 'active' });
});
