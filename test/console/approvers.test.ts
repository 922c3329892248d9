import { inspect } from '../browser/browser.ts';
import { ask, newChat } from '../browser/chat-steps.ts';
import { eventually } from '../harness/index.ts';
import { mutate } from '../people/fixtures.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import { startModel } from '../servers/model.ts';
import {
  button,
  choose,
  connectorFile,
  field,
  look,
  modelFile,
  sees,
  tab,
  useConsole,
} from './console-steps.ts';

const { open, asAdmin } = useConsole();
let shop, model;

beforeAll(async () => {
  const inputSchema = {
    type: 'object',
    properties: { order: { type: 'string' }, amount: { type: 'number' } },
  };
  shop = await startMcpServer({
    tools: [
      { name: 'find_order', annotations: { readOnlyHint: true } },
      { name: 'refund', title: 'Refund an order', inputSchema },
    ],
  });
  model = await startModel(({ step, prompt, tools, results, call }) => {
    const amount = Number(/Refund (\d+)/.exec(prompt)?.[1]);
    if (step > 0) return results.at(-1).startsWith('Error') ? 'That did not go through.' : 'Done.';
    if (!amount) return { calls: [call('find_order', { order: 'A1' })] };
    if (!tools.includes('shop__refund')) return 'I have no tool for refunds.';
    return { calls: [call('refund', { order: 'A1', amount })] };
  });
});
afterAll(() => Promise.all([shop.close(), model.close()]));

test('"contractors are read-only, and refunds over 100 need someone in finance", by pickers alone', async () => {
  const { page, project } = await asAdmin('/connectors/shop', {
    'gangway.yaml': 'generated_titles: false',
    'connectors/shop.yaml': connectorFile(shop.url, 'display_name: Shop'),
    'models/default.yaml': modelFile(model.url),
  });
  const people = [];
  for (const [name, groups] of [
    ['Cleo', ['contractors']],
    ['Ben', []],
    ['Fay', ['finance']],
  ] as const) {
    const member = await project.member(`${name.toLowerCase()}@example.com`, { name });
    await mutate(project, 'updatePerson', { id: member.id, input: { groups } });
    people.push(member);
  }
  await sees(page, '/mcp/shop/refund');
  await tab(page, 'Policy');

  await choose(page, 'Add rule: Deny', 'Blank rule');
  const deny = page.getByRole('group', { name: 'Deny, rule 1' });
  await field(deny, 'For whom').selectOption({ label: 'Only these people' });
  await field(deny, 'Add a group or person').selectOption({ label: 'Group contractors' });
  await field(deny, 'Kind of tool').selectOption({ label: 'Tools that may write' });

  await choose(page, 'Add rule: Ask first', 'Blank rule');
  const rule = page.getByRole('group', { name: 'Ask first, rule 1' });
  await field(rule, 'Add a tool').selectOption('refund');
  await field(rule, 'Add an argument').selectOption('amount');
  await field(rule, 'Test').selectOption({ label: 'is over' });
  await field(rule, 'Value').fill('100');
  await field(rule, 'Who approves').selectOption({ label: 'Someone else' });
  await field(rule, 'Add a group or person').selectOption({ label: 'Group finance' });
  await field(rule, 'The call waits for').selectOption({ label: '3 days' });
  await sees(page.getByRole('table', { name: 'Who gains and loses' }), /by someone in finance/);
  await button(page, 'Save policy').focus();
  await look(page, 'policy-approvers');
  await button(page, 'Save policy').click();
  await sees(page, 'The policy holds now');
  await page.reload();
  await button(rule, 'Remove Group finance').waitFor();
  expect(await field(rule, 'The call waits for').inputValue()).toBe('3d');

  const [cleo, ben, fay] = await Promise.all(people.map(({ cookie }) => open(cookie.url, cookie)));
  await Promise.all([cleo, ben, fay].map((one) => one.waitForURL(/\/o\//)));
  const refunded = () =>
    shop.executions.filter(({ name }) => name === 'refund').map((one) => one.arguments.amount);

  await ask(cleo, 'Find order A1');
  await sees(cleo, 'Done.');
  await ask(cleo, 'Refund 5');
  await sees(cleo, 'I have no tool for refunds.');

  await ask(ben, 'Refund 100');
  await sees(ben, 'Done.');
  await newChat(ben);
  await ask(ben, 'Refund 250');
  const waiting = ben.getByRole('group', { name: 'Waiting for someone in finance' });
  await button(waiting, 'Withdraw').waitFor();
  expect(await button(waiting, 'Approve').count()).toBe(0);
  expect(await ben.getByRole('link', { name: /Approvals/ }).count()).toBe(0);
  await inspect(ben, 'approvers-waiting');
  const chat = ben.url();
  await newChat(ben);
  await ask(ben, 'Refund 900');
  await waiting.waitFor();

  await fay.reload();
  await fay.getByRole('link', { name: 'Approvals 2 waiting' }).click();
  const request = (amount) => fay.locator('section').filter({ hasText: `"amount": ${amount}` });
  await sees(request(250), 'Ben (ben@example.com)');
  await field(request(900), 'Reason').fill('That is more than the order was worth.');
  expect(refunded()).toEqual([100]);
  await button(request(900), 'Deny').click();
  await fay.getByRole('link', { name: 'Approvals 1 waiting' }).waitFor();
  await sees(request(900), 'You denied this call.');
  await inspect(fay, 'approvers-inbox');
  await sees(ben, /Fay .* denied refund: “That is more than the order was worth.”/);
  await sees(ben, 'That did not go through.');
  await inspect(ben, 'approvers-denied');

  // No page shows the first request's chat.
  await button(request(250), 'Approve').click();
  await sees(request(250), 'You approved this call.');
  await eventually(() => expect(refunded()).toEqual([100, 250]));
  await ben.goto(chat);
  await sees(ben, 'Fay (fay@example.com) approved refund');
  await sees(ben, 'Done.');
});
