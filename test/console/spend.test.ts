import { TestChat } from '../chat/chat-client.ts';
import { startModel } from '../servers/model.ts';
import { button, dialog, field, go, look, row, sees, submit, useConsole } from './console-steps.ts';

const { open, asAdmin } = useConsole();
let model;
beforeAll(async () => (model = await startModel(['Hello.'])));
afterAll(() => model.close());

test('an admin sees cost by customer and model, and sets a budget that a person then meets', async () => {
  const keys = { provider: 'openai_compatible', model: 'scripted', base_url: model.url };
  const { page, project, admin } = await asAdmin('/spend', {
    'models/default.yaml': JSON.stringify({ ...keys, prices: { input: 3000, output: 15_000 } }),
  });
  await sees(page, 'nothing limits spend');
  for (const customer of ['acme', 'acme', 'globex'])
    await new TestChat(await project.user('cy', {}, { customer })).say('Hi');
  await field(page, 'And by').selectOption('Customer');
  await sees(row(page, 'acme'), 'default');

  await button(page, 'Add a budget').click();
  await field(dialog(page), 'For').selectOption('The whole project');
  await field(dialog(page), 'Count').selectOption('Cost');
  await look(page, 'budget');
  await submit(page, 'Save', { Limit: '0.5' });
  await sees(
    page.getByRole('region', { name: 'The whole project: a cost of 0.5 a day' }),
    'Used up',
  );
  await look(page, 'spend');

  const chat = await open(admin.cookie.url, admin.cookie);
  await chat.getByRole('textbox', { name: 'Message' }).fill('Hi');
  await chat.keyboard.press('Enter');
  await sees(chat, /daily AI budget is used up. It resets on/);

  await button(page, 'Remove').click();
  await submit(page, 'Remove');
  await sees(page, 'nothing limits spend');

  await page.setViewportSize({ width: 1280, height: 800 });
  await go(page, 'Usage');
  await sees(page, 'Cached input');
  const heights = await page
    .locator('.figures dt')
    .evaluateAll((all) => all.map((one) => one.clientHeight));
  expect(new Set(heights).size).toBe(1);
  await look(page, 'usage-with-cost');

  await go(page, 'Audit log');
  await sees(page, 'ada@example.com reached the end of the project’s budget for the day');
});
