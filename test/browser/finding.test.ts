import { startModel } from '../servers/model.ts';
import { inspect, screenshot, useBrowser } from './browser.ts';
import { ask, button, memberChat, modelFile, newChat, sees } from './chat-steps.ts';

const open = useBrowser();
let model;
beforeAll(async () => (model = await startModel(({ prompt }) => `Noted: ${prompt.length}`)));
afterAll(() => model?.close());

test('a conversation gets a short title, is pinned, and is found by its words', async () => {
  model.titles = ['Unpaid invoices'];
  const { page } = await memberChat(open, { 'models/default.yaml': modelFile(model.url) });
  const group = (name) => page.getByRole('group', { name });
  await ask(page, 'Could you tell me which of our bills are still overdue?');
  await sees(group('Today'), 'Unpaid invoices');
  await button(page, 'Conversation options').click();
  await page.getByRole('menuitem', { name: 'Pin' }).click();
  await sees(group('Pinned'), 'Unpaid invoices');
  await newChat(page);
  await ask(page, 'Lunch');
  await sees(group('Today'), 'Lunch');
  expect(await group('Today').getByRole('link').allInnerTexts()).toEqual(['Lunch']);
  await inspect(page, 'pinned');

  await page.setViewportSize({ width: 390, height: 760 });
  await page.emulateMedia({ colorScheme: 'dark' });
  await button(page, 'Open menu').click();
  const search = page.getByRole('searchbox', { name: 'Search conversations' });
  await search.fill('overd');
  await sees(page, 'Only whole words are found');
  await search.fill('Overdue');
  await sees(group('Found'), 'Unpaid invoices');
  await screenshot(page, 'search-narrow-dark');
  expect(await group('Found').getByRole('link').count()).toBe(1);
  await group('Found').getByRole('link').click();
  await sees(page, 'which of our bills');
});
