import { rm } from 'node:fs/promises';
import * as fc from 'fast-check';
import { stringify } from 'yaml';
import { TestChat } from '../chat/chat-client.ts';
import { runGangway, writeFolder } from '../harness/command.ts';
import { createProject, eventually, oneSecond, TestUser } from '../harness/index.ts';
import { mutate } from '../people/fixtures.ts';
import {
  connector,
  flow,
  fn,
  mcpServer,
  model,
  modernClient,
  runFlow,
} from '../runtime/support.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import { startModel } from '../servers/model.ts';

const tools = [
  { name: 'read', annotations: { readOnlyHint: true } },
  { name: 'push', annotations: {} },
  { name: 'wipe', annotations: { destructiveHint: true } },
];
const pathOf = (name) => `/mcp/git/${name}`;
const paths = tools.map(({ name }) => pathOf(name));

const condition = fc.constantFrom(
  'true',
  '{{ .user.admin }}',
  '{{ not .user.admin }}',
  '{{ has "ops" .user.groups }}',
);
const person = (email, admin) =>
  fc.record({ email: fc.constant(email), admin: fc.constant(admin), groups: fc.subarray(['ops']) });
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
const edited = [
  { kind: 'connector', name: 'git' },
  { kind: 'agent', name: 'worker' },
  { kind: 'flow', name: 'direct' },
  { kind: 'mcp_server', name: 'out' },
];
const worlds = await fc.sample(
  fc.record({
    git: security,
    agent: fc.record({ security, tools: reach }),
    flow: security,
    server: fc.record({ security, tools: reach }),
    people: fc.tuple(person('ada@example.com', true), person('ben@example.com', false)),
    edit: security,
  }),
  { seed: 9, numRuns: edited.length },
);

let server, stand;
const seen = new Set();
const changed = new Set();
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
    'gangway.yaml': stringify({ mock_users: world.people }),
    ...model(stand.url),
    ...connector('git', server.url, { security: world.git }),
    'agents/worker.yaml': stringify({
      ...world.agent,
      tools: [...world.agent.tools, '/lib/relay'],
    }),
    ...fn(
      'relay',
      `export default ({ at }) => gangway.functions.execute(${JSON.stringify(paths)}[at], {})`,
    ),
    ...flow('direct', steps, { security: world.flow }),
    ...flow('delegated', [{ id: 'go', agent: 'worker', prompt: 'Go.' }], { security: world.flow }),
    ...mcpServer('out', world.server.tools, { security: world.server.security }),
  };
}

const chatWaits = async (user) =>
  (await new TestChat(user, { agent: 'worker' }).say('Go.')).status === 'waiting';

/** Each door says whether the call waits. Whether it ran is for the server to say. */
const doors = {
  chat: {
    entrance: 'agent/worker',
    route: { agent: 'worker' },
    grid: { kind: 'agent', name: 'worker' },
    waits: chatWaits,
  },
  // Only the preview speaks of the calls inside a function.
  'a function': {
    entrance: 'agent/worker via /lib/relay',
    waits(user, name) {
      const at = tools.findIndex((tool) => tool.name === name);
      stand.script = ({ step, call }) => (step ? 'Done.' : { calls: [call('relay', { at })] });
      return chatWaits(user);
    },
  },
  invoke: {
    entrance: 'api',
    route: { agent: 'api' },
    grid: { kind: 'connector', name: 'git', agent: 'api' },
    waits: async (user, name) => (await user.invoke(pathOf(name))).status === 403,
  },
  'a tool step': {
    entrance: 'flow/direct',
    route: { flow: 'direct' },
    grid: { kind: 'flow', name: 'direct' },
    waits: async (user, name) => (await runFlow(user, 'direct', { name }))?.status === 'waiting',
  },
  'an agent step': {
    entrance: 'flow/delegated',
    route: { flow: 'delegated' },
    grid: { kind: 'flow', name: 'delegated' },
    waits: async (user) => (await runFlow(user, 'delegated'))?.status === 'waiting',
  },
  're-export': {
    entrance: 'mcp_server/out',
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

async function memberOf(project, { email, admin, groups }) {
  const { id, headers } = await project.member(email, { orgAdmin: admin });
  await mutate(project, 'updatePerson', { id, input: { groups } });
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

const accessQuery = `query ($project: String!, $email: String, $agent: String! = "analyst", $flow: String, $mcpServer: String) {
  userTools(project: $project, user: { email: $email }, agent: $agent, flow: $flow, mcpServer: $mcpServer) {
    nodes { tool { path } decision }
  }
}`;
const editArguments =
  '$project: String!, $kind: ResourceKind!, $name: String!, $security: SecurityInput';
const editOf = 'project: $project, kind: $kind, name: $name, security: $security';
const previewQuery = `query (${editArguments}) {
  previewPolicy(${editOf}) { users { nodes { user { email } changes { tool { path } before after through } } } }
}`;

/** Makes each person's every call at every door. */
async function callAll(users: Map<string, TestUser>) {
  const calls = [];
  for (const [email, user] of users) {
    for (const [door, { waits }] of Object.entries(doors)) {
      for (const { name, annotations } of tools) {
        stand.script = ({ step }) => (step ? 'Done.' : { calls: [{ name: `git__${name}` }] });
        server.executions.length = 0;
        const waited = await waits(user, name);
        const happened = server.executions.length ? 'allow' : waited ? 'ask' : 'deny';
        seen.add(`${door} ${happened}`);
        calls.push({ email, door, name, annotations, happened });
      }
    }
  }
  return calls;
}

test.each(worlds.map((world, at) => [edited[at], world] as const))(
  'Access, the grid, the CLI and the preview of %j say what calls then do',
  async (target, world) => {
    const files = filesOf(world);
    const project = await createProject(files);
    const gridOf = async (grid, search) => {
      const { tools, rows } = (await project.graphql(gridQuery, { ...grid, search })).policyGrid;
      return new Map(tools.nodes.map(({ path }, at) => [path, rows.nodes[0].verdicts[at]]));
    };
    await eventually(async () => expect((await gridOf(doors.invoke.grid, '')).size).toBe(3));
    const users = new Map();
    for (const one of world.people) users.set(one.email, await memberOf(project, one));

    const before = await callAll(users);
    const policyTests = [];
    for (const { email, door, name, annotations, happened } of before) {
      const { route, grid } = doors[door];
      if (!route) continue;
      const tool = pathOf(name);
      const [{ explain }, { userTools }, verdicts, listing] = await Promise.all([
        project.graphql(explainQuery, { ...route, email, tool }),
        project.graphql(accessQuery, { ...route, email }),
        gridOf(grid, email),
        route.agent && users.get(email).request('GET', `/v1/tools?agent=${route.agent}`),
      ]);
      const access = userTools.nodes.find((row) => row.tool.path === tool)?.decision ?? 'deny';
      const said = [explain.decision, access, verdicts.get(tool) ?? 'deny'];
      expect([door, email, name, ...said]).toEqual([
        door,
        email,
        name,
        happened,
        happened,
        happened,
      ]);
      if (!listing) continue;
      const listed = listing.body.tools?.some(({ path }) => path === tool) ?? false;
      expect([door, email, name, listed]).toEqual([door, email, name, happened !== 'deny']);
      const hints = {
        read_only: annotations.readOnlyHint,
        destructive: annotations.destructiveHint,
      };
      policyTests.push({
        user: email,
        ...route,
        connector: 'git',
        tool: name,
        ...hints,
        expect: happened,
      });
    }

    const edit = { ...target, security: world.edit };
    const { previewPolicy } = await project.graphql(previewQuery, edit);
    const entrances = Object.values(doors).map(({ entrance }) => entrance);
    const foretold = previewPolicy.users.nodes.flatMap(({ user: { email }, changes }) =>
      changes
        .filter(({ tool }) => users.has(email) && paths.includes(tool?.path))
        .flatMap(({ tool, before, after, through }) =>
          through
            .filter((entrance) => entrances.includes(entrance))
            .map((entrance) => `${email} ${entrance} ${tool.path} ${before} ${after}`),
        ),
    );
    await project.graphql(
      `mutation (${editArguments}) { setSecurity(${editOf}) { errors { message } } }`,
      edit,
    );
    await oneSecond();
    const came = (await callAll(users)).flatMap(({ email, door, name, happened }, at) => {
      if (happened === before[at].happened) return [];
      changed.add(door);
      return `${email} ${doors[door].entrance} ${pathOf(name)} ${before[at].happened} ${happened}`;
    });
    expect(foretold.sort()).toEqual(came.sort());

    const folder = await writeFolder({
      ...files,
      'policy_tests/all.yaml': stringify({ tests: policyTests }),
    });
    const { stdout, stderr } = await runGangway(['policy', 'test'], { cwd: folder });
    await rm(folder, { recursive: true });
    expect(stdout + stderr).toContain(`${policyTests.length} passed, 0 failed.`);
  },
);

test('each door met each decision, and a change', () => {
  expect([...changed].sort()).toEqual(Object.keys(doors).sort());
  expect(seen.size).toBe(Object.keys(doors).length * 3);
});
