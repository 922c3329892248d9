import {
  eventually,
  oneSecond,
  type OwnStack,
  startStack,
  type TestProject,
} from '../harness/index.ts';
import { TestChat } from './chat-client.ts';
import { heldAnswer, modelFile, scene } from './scene.ts';

let stack: OwnStack;
beforeAll(async () => void (stack = await startStack({ runtimes: 2 })));
afterAll(() => stack.stop());

const prices = 'prices: { input: 1000000, output: 1000000 }';
const settings = (...budgets: object[]) => ({ 'gangway.yaml': JSON.stringify({ budgets }) });

async function spend(project: TestProject, ...by: string[]) {
  const { spend } = await project.graphql(
    `query ($project: String!, $by: [SpendDimension!]!) { spend(project: $project, by: $by) {
      nodes { customer user agent model day modelSteps unpricedSteps inputTokens outputTokens cost } } }`,
    { by },
  );
  return spend.nodes;
}

async function notices(project: TestProject) {
  const { auditRecords } = await project.graphql(`query ($project: String!) {
    auditRecords(project: $project, filter: { type: admin }) { nodes { action } } }`);
  return auditRecords.nodes.map(({ action }) => action).filter((action) => /^budget/.test(action));
}

test("a user's budget warns, then refuses at every runtime, and goes on once it is raised", async () => {
  const { project, files, model, chat, ann } = await scene({ stack, script: ['Hello.'] });
  await chat.say('Hi');
  const [{ inputTokens, outputTokens }] = await spend(project);
  const budget = { per: 'user', period: 'day', tokens: (inputTokens + outputTokens) * 1.2 };
  await project.deploy({ ...files, ...settings(budget) });
  await oneSecond();

  const warned = await new TestChat(ann).say('Hi');
  expect(warned.text).toBe('Hello.');
  expect(warned.data('notice')).toEqual([
    {
      code: 'budget_low',
      message: expect.stringMatching(/^Your daily AI budget is nearly used up. It resets on/),
    },
  ]);
  for (const runtime of stack.runtimes) {
    chat.runtime = runtime;
    const { error } = await chat.say('More');
    expect(error).toMatchObject({
      code: 'budget_exceeded',
      message: expect.stringContaining('00:00 UTC'),
    });
    expect(error.retryAfterSeconds).toBeLessThanOrEqual(86_400);
  }
  expect(model.requests).toHaveLength(2);
  expect(await notices(project)).toEqual(['budget.spent', 'budget.low']);
  expect((await ann.invoke('/mcp/desk/echo')).status).toBe(200);
  const bob = await new TestChat(await project.user('bob')).say('Hi');
  expect([bob.text, bob.data('notice')]).toEqual(['Hello.', []]);

  await project.deploy({ ...files, ...settings({ ...budget, tokens: 1e9 }) });
  await oneSecond();
  expect((await chat.resume()).text).toBe('Hello.');
});

test('a turn ends before the step after the budget, takes no fallback, and repeats no call later', async () => {
  const { project, files, model, mcp, chat } = await scene({
    stack,
    script: ({ step, call }) => (step ? 'Done.' : { calls: [call('echo')] }),
    model: 'fallback: other',
    files: {
      'models/other.yaml': modelFile('http://127.0.0.1:9/v1'),
      ...settings({ per: 'project', period: 'month', tokens: 1 }),
    },
  });
  const { error, status } = await chat.say('Echo');
  expect([status, error.code]).toEqual(['failed', 'budget_exceeded']);
  expect(error.message).toMatch(/^This project's monthly AI budget is used up[^.]*\.[^.]*\.$/);
  expect(model.requests).toHaveLength(1);

  await project.deploy({ ...files, ...settings() });
  await oneSecond();
  expect((await chat.resume()).text).toContain('Done.');
  expect(mcp.executions).toHaveLength(1);
});

test("a customer's users share its budget, and an answer that is stopped counts", async () => {
  const { reply, release } = heldAnswer();
  const { project, model, chat } = await scene({
    stack,
    script: reply,
    model: prices,
    files: settings({ per: 'customer', period: 'week', cost: 5 }),
  });
  const chatOf = async (id: string, customer: string) =>
    new TestChat(await project.user(id, {}, { customer }));
  const first = await chatOf('cy', 'acme');
  const said = first.say('Hi');
  await eventually(() => expect(first.reply.text).toBe('First, '));
  await first.stop();
  await said;
  release();

  const second = await chatOf('di', 'acme');
  second.runtime = stack.runtimes[1];
  expect((await second.say('Hi')).error.message).toMatch(/^Your account's weekly/);
  for (const other of [await chatOf('cy', 'globex'), chat])
    expect((await other.say('Hi')).status).toBe('done');
  expect(model.requests).toHaveLength(3);
});

test('a budget of cost and a model without prices cannot both be saved', async () => {
  const { project, files } = await scene({ stack });
  const both = { ...files, ...settings({ per: 'project', period: 'day', cost: 5 }) };
  await expect(project.deploy(both)).rejects.toThrow(/has no prices/);
  const neither = { ...files, ...settings({ per: 'user', period: 'day' }) };
  await expect(project.deploy(neither)).rejects.toThrow(/either tokens or cost/);
});

test('spend crosses two dimensions, says what has no price, and exports as text', async () => {
  const { project, files, model, ann } = await scene({ stack, script: ['Hello.'], model: prices });
  await project.deploy({
    ...files,
    'models/free.yaml': modelFile(model.url),
    'agents/helper.yaml': 'model: free',
  });
  await oneSecond();
  const eve = await project.user('eve', {}, { customer: '=1+1' });
  for (const [user, agent] of [[ann], [ann], [ann, 'helper'], [eve]] as const)
    await new TestChat(user, { agent }).say('Hi');

  const rows = await spend(project, 'customer', 'agent');
  expect(rows).toMatchObject([
    { customer: '', agent: 'analyst', user: null, modelSteps: 2, unpricedSteps: 0 },
    { customer: '=1+1', agent: 'analyst', modelSteps: 1 },
    { customer: '', agent: 'helper', modelSteps: 1, unpricedSteps: 1, cost: 0 },
  ]);
  expect(rows[0].cost).toBe(rows[0].inputTokens + rows[0].outputTokens);
  expect(await spend(project, 'day', 'user')).toMatchObject([
    { user: 'ann', modelSteps: 3 },
    { user: 'eve', modelSteps: 1 },
  ]);
  await expect(spend(project, 'day', 'user', 'model')).rejects.toThrow('at most two');

  const exported = (query: string) =>
    project.request('GET', `/v1/orgs/${project.org}/projects/${project.slug}/spend?${query}`);
  const mistyped = await project.request('GET', `/v1/orgs/acne/projects/${project.slug}/spend`);
  expect(mistyped.body.error.message).toBe(`Your organisation is "${project.org}", not "acne".`);
  const lines = (await exported('by=customer,model')).body.trim().split('\r\n');
  expect(lines).toHaveLength(4);
  expect(lines[2]).toMatch(/^"'=1\+1","default",\d+,1,0,/);
  expect((await exported('by=user&to=2020-01-01T00:00:00Z')).body.trim()).toMatch(
    /^"user","userId","cost"[^\n]*$/,
  );
  expect((await exported('by=tool')).status).toBe(400);
});
