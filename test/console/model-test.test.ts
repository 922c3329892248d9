import { defaultLimits } from '#server/settings';
import { createProject } from '../harness/index.ts';
import { startKeyedModel } from '../servers/probed-model.ts';
import { button, closeDialog, dialog, fill, look, row, sees, useConsole } from './console-steps.ts';

const { asAdmin } = useConsole();
let model;
beforeAll(async () => (model = await startKeyedModel()));
afterAll(() => model.close());

const files = (key: string) => ({
  'models/default.yaml': `provider: anthropic
model: scripted
base_url: ${model.url}
api_key: ${key}
prices: { input: 2, output: 10 }`,
});

test('Test and Save say why a key is wrong, then that the right one works, and all is audited', async () => {
  model.maxOutput = 4096;
  const { page, project } = await asAdmin('/models/default', files('wrong-key'));
  await button(page, 'Test').click();
  await sees(dialog(page), /refused its credential/);
  await sees(row(page, 'Text'), 'Failed');
  expect(await dialog(page).textContent()).not.toContain('wrong-key');
  await look(page, 'model-test-failed');
  await closeDialog(page);

  await fill(page, { 'API key': 'still-wrong' });
  await button(page, 'Save').click();
  await sees(page.locator('.field', { hasText: 'API key' }), /the provider refused it/);
  await look(page, 'model-key-refused');
  await fill(page, { 'API key': 'right-key' });
  await button(page, 'Save').click();
  await sees(page, 'The saved settings work.');
  await look(page, 'model');
  await button(page, 'Test').click();
  await sees(row(page, 'Second message'), 'Worked');
  await sees(dialog(page), /at most 4096 tokens/);
  await look(page, 'model-test');

  const { auditRecords } = await project.graphql(`query ($project: String!) {
    auditRecords(project: $project, filter: { type: model }) {
      nodes { actor door target outcome inputTokens outputTokens cost } } }`);
  const [worked] = auditRecords.nodes;
  expect(auditRecords.nodes.map(({ outcome }) => outcome)).toEqual([
    ...Array(8).fill('ok'),
    'auth_expired',
    'auth_expired',
  ]);
  expect(worked).toMatchObject({ actor: 'ada@example.com', door: 'probe', target: 'default' });
  expect(worked.cost).toBe((worked.inputTokens * 2 + worked.outputTokens * 10) / 1e6);
});

test("a host's word that its user is an admin does not let them test a model", async () => {
  const ann = await (await createProject(files('right-key'))).user('ann', { admin: true });
  const before = model.requests.length;
  expect((await ann.request('POST', '/v1/models/default/probe')).status).toBe(404);
  expect(model.requests).toHaveLength(before);
});

test('each test counts as a message against the rate limit', async () => {
  const project = await createProject(files('wrong-key'));
  const admin = await (await project.member('ada@example.com', { orgAdmin: true })).user();
  const replies = await Promise.all(
    Array.from({ length: defaultLimits.user_messages_per_minute + 1 }, () =>
      admin.request('POST', '/v1/models/default/probe'),
    ),
  );
  expect(new Set(replies.map(({ status }) => status))).toEqual(new Set([200, 429]));
});
