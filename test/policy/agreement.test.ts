import * as fc from 'fast-check';
import { stringify } from 'yaml';
import { createProject, eventually } from '../harness/index.ts';
import { startMcpServer } from '../servers/mcp-server.ts';

const tools = [
  { name: 'get_file', annotations: { readOnlyHint: true } },
  { name: 'push' },
  { name: 'delete_branch', annotations: { destructiveHint: true } },
];

const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const condition = fc.constantFrom(
  'true',
  '{{ .user.admin }}',
  "'{{ .user.team }}' = 'web'",
  '{{ ne .user.team "web" }}',
);
const rules = fc.array(
  fc.record({
    if: condition,
    names: fc.subarray(['push', 'get_*', '*_branch', '*'], { minLength: 1, maxLength: 2 }),
    read_only: optional(fc.boolean()),
    arguments: optional(fc.constantFrom({ team: 'web' }, { team: '{{ .user.team }}' })),
  }),
  { maxLength: 2 },
);
const policy = fc.record({
  access: fc.oneof(fc.constant('true'), condition),
  include: optional(rules),
  exclude: rules,
  ask: rules,
  ask_destructive: fc.boolean(),
});

const people = [{ admin: true, team: 'web' }, { team: "web' OR '1'='1" }, {}];

test('listing, calling and explain agree on random policies', async () => {
  const server = await startMcpServer({ tools });
  const policies = await fc.sample(policy, { seed: 20_270_102, numRuns: 8 });
  const project = await createProject({
    'agents/analyst.yaml': stringify({
      security: { access: true, exclude: [{ if: '{{ .user.admin }}', names: ['/mcp/c0/*'] }] },
    }),
    ...Object.fromEntries(
      policies.map((security, n) => [
        `connectors/c${n}.yaml`,
        stringify({ url: server.url, security }),
      ]),
    ),
  });
  const explain = async (attributes, agent, tool, args?) =>
    (
      await project.graphql(
        `query ($project: String!, $user: PolicyUserInput!, $agent: String!, $tool: String!, $args: JSON) {
          explain(project: $project, user: $user, agent: $agent, tool: $tool, arguments: $args) { decision }
        }`,
        { user: { attributes }, agent, tool, args },
      )
    ).explain.decision;
  const paths = policies.flatMap((_, n) =>
    tools.map(({ name }) => `/mcp/c${n}/${name.replace('_', '-')}`),
  );
  const outcomes = { 200: 'allow', 403: 'ask', 404: 'deny' };
  const seen = [];

  try {
    await eventually(async () => {
      const query =
        'query ($project: String!) { userTools(project: $project, user: {}, includeDenied: true) { nodes { rule } } }';
      expect((await project.graphql(query)).userTools.nodes).toHaveLength(paths.length);
    });
    for (const [index, attributes] of people.entries()) {
      const user = await project.user(`u${index}`, attributes);
      const listed = (await user.tools()).tools.map(({ path }) => path);
      await Promise.all(
        paths.map(async (path, turn) => {
          expect([path, listed.includes(path)]).toEqual([
            path,
            (await explain(attributes, 'analyst', path)) !== 'deny',
          ]);
          const args = [{ team: 'web' }, { team: 'api' }, { team: ['web'] }, {}][
            (turn + index) % 4
          ];
          const outcome = outcomes[(await user.invoke(path, args)).status];
          expect([path, args, outcome]).toEqual([
            path,
            args,
            await explain(attributes, 'api', path, args),
          ]);
          seen.push(outcome);
        }),
      );
    }
    expect(new Set(seen).size).toBe(3);
    expect(server.executions).toHaveLength(seen.filter((outcome) => outcome === 'allow').length);
  } finally {
    await server.close();
  }
});
