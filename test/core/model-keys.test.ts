import { scene } from '../chat/scene.ts';
import { createProject } from '../harness/index.ts';
import { asRuntime } from '../store/as-runtime.ts';

const files = {
  'models/default.yaml': `provider: openai
model: first
reasoning_effort: low
temperature: "0"
extra_body: { service_tier: flex }
fallback: spare
prices: { input: 2, cached_input: 0.2, output: 10 }`,
  'models/spare.yaml': 'provider: anthropic\nmodel: second\napi_key: spare-key',
  'agents/triage.yaml': 'tool_loading: all',
};

test("a model's keys reach the API and the runtime, which can lease its fallback", async () => {
  const project = await createProject(files);
  const spec = {
    contextTokens: null,
    reasoningEffort: 'low',
    temperature: 0,
    extraBody: { service_tier: 'flex' },
    fallback: 'spare',
    prices: { input: 2, cachedInput: 0.2, output: 10 },
  };
  const { resource } = await project.graphql(`query ($project: String!) {
    resource(project: $project, kind: model, name: "default") { ... on Model {
      contextTokens reasoningEffort temperature extraBody fallback prices { input cachedInput output } } } }`);
  expect(resource).toEqual(spec);

  const [runtime, ann] = [asRuntime(project), await project.user('ann')];
  const { models } = await runtime.call('project.read', {}, ann);
  expect({ contextTokens: null, ...models[0] }).toMatchObject(spec);
  expect(await runtime.call('leases.model', { model: 'spare' }, ann)).toMatchObject({
    apiKey: 'spare-key',
  });
});

test('a model cannot be deleted while it is the fallback of another', async () => {
  const project = await createProject(files);
  const { deleteResource } = await project.graphql(`mutation ($project: String!) {
    deleteResource(project: $project, kind: model, name: "spare") { errors { file message } } }`);
  expect(deleteResource.errors).toEqual([
    { file: 'models/default.yaml', message: expect.stringContaining('"spare"') },
  ]);
});

test('an agent that was stored before tool_loading existed loads tools on demand', async () => {
  const project = await createProject(files);
  await project.stack.sql(
    `UPDATE resources SET spec = (spec::jsonb - 'toolLoading')::text
     WHERE kind = 'agent' AND org_id = (SELECT id FROM organisations WHERE slug = $1)`,
    [project.org],
  );
  // Any edit has the project read again.
  await project.deploy({ ...files, 'agents/other.yaml': 'tool_loading: all' });
  const { agents } = await asRuntime(project).call('project.read', {}, await project.user('ann'));
  expect(Object.fromEntries(agents.map((agent) => [agent.name, agent.toolLoading]))).toMatchObject({
    triage: 'auto',
    other: 'all',
  });
});

test("a chat's cost prices cached, written and other tokens apart", async () => {
  const { chat, model, project } = await scene({
    provider: 'anthropic',
    model: 'prices: { input: 2, cached_input: 0.25, cache_write: 2.5, output: 10 }',
  });
  await chat.say('Many words. '.repeat(2000));
  await chat.say('And more.');
  const { usage } = await project.graphql(`query ($project: String!) {
    usage(project: $project) { inputTokens cachedInputTokens cacheWriteTokens outputTokens cost } }`);
  const [first, second] = model.requests.map((request) => request.usage);
  const { inputTokens, cachedInputTokens: read, cacheWriteTokens: written, outputTokens } = usage;
  expect([inputTokens, read]).toEqual([first.input + second.input, second.cacheRead]);
  expect(Math.min(read, written)).toBeGreaterThan(5000);
  expect(usage.cost * 1e6).toBeCloseTo(
    (inputTokens - read - written) * 2 + read * 0.25 + written * 2.5 + outputTokens * 10,
  );
});
