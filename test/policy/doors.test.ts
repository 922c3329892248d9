import { rm } from 'node:fs/promises';
import * as fc from 'fast-check';
import { stringify } from 'yaml';
import { TestChat } from '../chat/chat-client.ts';
import { runGangway, writeFolder } from '../harness/command.ts';
import { createProject, eventually, TestUser } from '../harness/index.ts';
import { connector, flow, mcpServer, model, modernClient, runFlow } from '../runtime/support.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import { startModel } from '../servers/model.ts';

const tools = [
  { name: 'read', annotations: { readOnlyHint: true } },
  { name: 'push', annotations: {} },
  { name: 'wipe', annotations: { destructiveHint: true } },
];
const pathOf = (name) => `/mcp/git/${name}`;
const paths = tools.map(({ name }) => pathOf(name));
const people = [
  { email: 'ada@example.com', admin: true },
  { email: 'ben@example.com', admin: false },
];

const condition = fc.constantFrom('true', '{{ .user.admin }}', '{{ not .user.admin }}');
const rules = fc.array(
  fc.record({ if: condition, names: fc.constantFrom(['read'], ['p*'], ['wipe']) }),
  { maxLength: 1 },
);
const security = fc.record({
  access: fc.oneof({ arbitrary: fc.constant('true'), weight: 4 }, condition),
  exclude: rules,
  ask: rules,
});
const reach = fc.subarray(paths, { minLength: 2 });
const worlds = await fc.sample(
  fc.record({
    git: security,
    agent: fc.record({ security, tools: reach }),
    flow: security,
    server: fc.record({ security, tools: reach }),
  }),
  { seed: 9, numRuns: 3 },
);

let server, stand;
const seen = new Set();
beforeAll(async () => {
  [server, stand] = await Promise.all([startMcpServer({ tools }), startModel()]);
});
afterAll(() => Promise.all([server.close(), stand.close()]));

function filesOf(world) {
  const steps = tools.map(({ name }) => ({
    id: name,
    if: `'{{ .input.name }}' = '${name}'`,
    tool: pathOf(name),
  }));
  return {
    'gangway.yaml': stringify({ mock_users: people }),
    ...model(stand.url),
    ...connector('git', server.url, { security: world.git }),
    'agents/worker.yaml': stringify(world.agent),
    ...flow('direct', steps, { security: world.flow }),
    ...flow('delegated', [{ id: 'go', agent: 'worker', prompt: 'Go.' }], { security: world.flow }),
    ...mcpServer('out', world.server.tools, { security: world.server.security }),
  };
}

/** Each door says whether the call waits. Whether it ran is for the server to say. */
const doors = {
  chat: {
    route: { agent: 'worker' },
    grid: { kind: 'agent', name: 'worker' },
    waits: async (user) =>
      (await new TestChat(user, { agent: 'worker' }).say('Go.')).status === 'waiting',
  },
  invoke: {
    route: { agent: 'api' },
    grid: { kind: 'connector', name: 'git', agent: 'api' },
    waits: async (user, name) => (await user.invoke(pathOf(name))).status === 403,
  },
  'a tool step': {
    route: { flow: 'direct' },
    grid: { kind: 'flow', name: 'direct' },
    waits: async (user, name) => (await runFlow(user, 'direct', { name }))?.status === 'waiting',
  },
  'an agent step': {
    route: { flow: 'delegated' },
    grid: { kind: 'flow', name: 'delegated' },
    waits: async (user) => (await runFlow(user, 'delegated'))?.status === 'waiting',
  },
  're-export': {
    route: { mcpServer: 'out' },
    grid: { kind: 'mcp_server', name: 'out' },
    async waits(user, name) {
      const client = await modernClient(`${user.runtimeUrl}/mcp/out`, user.token).catch(() => null);
      const result = await client?.callTool({ name }).catch(() => null);
      await client?.close();
      return result?._meta?.['gangway/error']?.code === 'approval_required';
    },
  },
};

async function memberOf(project, { email, admin }) {
  const { headers } = await project.member(email, { orgAdmin: admin });
  const { createPersonalToken: made } = await project.graphql(
    `mutation ($project: String!) {
      createPersonalToken(project: $project, input: { name: "all", scopes: [chat, invoke, mcp] }) { secret }
    }`,
    {},
    headers,
  );
  return new TestUser({ runtime_url: project.stack.runtime.url, access_token: made.secret });
}

const explainQuery = `query ($project: String!, $email: String, $tool: String, $agent: String! = "analyst", $flow: String, $mcpServer: String) {
  explain(project: $project, user: { email: $email }, tool: $tool, agent: $agent, flow: $flow, mcpServer: $mcpServer) { decision rule }
}`;
const gridQuery = `query ($project: String!, $kind: ResourceKind!, $name: String!, $agent: String! = "analyst", $search: String) {
  policyGrid(project: $project, kind: $kind, name: $name, agent: $agent, search: $search) {
    tools { nodes { path } } rows { nodes { verdicts } }
  }
}`;

test.each(worlds)('calls, listing, explain, the grid and the CLI agree (%#)', async (world) => {
  const files = filesOf(world);
  const project = await createProject(files);
  const gridOf = async (grid, search) => {
    const { tools, rows } = (await project.graphql(gridQuery, { ...grid, search })).policyGrid;
    return new Map(tools.nodes.map(({ path }, at) => [path, rows.nodes[0].verdicts[at]]));
  };
  await eventually(async () => expect((await gridOf(doors.invoke.grid, '')).size).toBe(3));
  const policyTests = [];

  for (const person of people) {
    const { email } = person;
    const user = await memberOf(project, person);
    for (const [door, { route, grid, waits }] of Object.entries(doors)) {
      const verdicts = await gridOf(grid, email);
      const listing = route.agent && (await user.request('GET', `/v1/tools?agent=${route.agent}`));
      for (const { name, annotations } of tools) {
        const tool = pathOf(name);
        stand.script = ({ step }) => (step ? 'Done.' : { calls: [{ name: `git__${name}` }] });
        server.executions.length = 0;
        const waited = await waits(user, name);
        const happened = server.executions.length ? 'allow' : waited ? 'ask' : 'deny';
        seen.add(`${door} ${happened}`);

        const { explain } = await project.graphql(explainQuery, { ...route, email, tool });
        const said = [explain.decision, verdicts.get(tool) ?? 'deny'];
        expect([door, email, name, ...said]).toEqual([door, email, name, happened, happened]);
        if (!listing) continue;
        const listed = listing.body.tools?.some(({ path }) => path === tool) ?? false;
        expect([door, email, name, listed]).toEqual([door, email, name, happened !== 'deny']);
        const hints = {
          read_only: annotations.readOnlyHint,
          destructive: annotations.destructiveHint,
        };
        const asked = { user: email, ...route, connector: 'git', tool: name, ...hints };
        policyTests.push({ ...asked, expect: happened });
      }
    }
  }

  const folder = await writeFolder({
    ...files,
    'policy_tests/all.yaml': stringify({ tests: policyTests }),
  });
  const { stdout, stderr } = await runGangway(['policy', 'test'], { cwd: folder });
  await rm(folder, { recursive: true });
  expect(stdout + stderr).toContain(`${policyTests.length} passed, 0 failed.`);
});

test('each door met each decision', () => {
  expect(seen.size).toBe(Object.keys(doors).length * 3);
});
