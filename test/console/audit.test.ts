import { TestChat } from '../chat/chat-client.ts';
import { connect, Popup } from '../credentials/connect.ts';
import { as, during } from '../credentials/fixture.ts';
import { succeeded } from '../harness/index.ts';
import { startModel } from '../servers/model.ts';
import { startTracker } from '../servers/tracker.ts';
import {
  button,
  connectorFile,
  dialog,
  look,
  modelFile,
  row,
  sees,
  useConsole,
} from './console-steps.ts';

const { asAdmin } = useConsole();

test('one search says who deleted TRK-4, with which account, and who approved it', async () => {
  const deleting = ({ step, call, tools }) => {
    if (tools.includes('connect_tracker')) return { calls: [{ name: 'connect_tracker' }] };
    return step > 0 ? 'Done.' : { calls: [call('delete_issue', wanted)] };
  };
  let wanted = { id: 'TRK-4', gangway_account: 'work' };
  const [tracker, model] = await Promise.all([
    during(startTracker()),
    during(startModel(deleting)),
  ]);
  const { page, project } = await asAdmin('/account', {
    'models/default.yaml': modelFile(model.url),
    'connectors/tracker.yaml': connectorFile(tracker.url, 'display_name: Tracker\nauth: oauth'),
  });
  const member = await project.member('ben@example.com', { name: 'Ben Lindqvist' });
  const { cookie } = member;
  const ben = await member.user();
  const chat = new TestChat(ben);
  await chat.say('Get ready');
  await connect(ben, 'tracker', as(tracker, 'ben@example.com'), { cookie });
  const accounts = '/v1/connections/tracker/accounts';
  const ticket = succeeded(await ben.request('POST', accounts));
  await new Popup(ticket, { cookie }).complete(as(tracker, 'ada@example.com'));
  succeeded(await ben.request('PATCH', `${accounts}/ada@example.com`, { name: 'work' }));
  await chat.resume();
  for (const next of [wanted, { id: 'TRK-5' }]) {
    wanted = next;
    await chat.answer((await chat.say(`Delete ${next.id}`)).data('approval')[0], 'accept');
    await chat.resume();
  }
  const { usage } = await project.graphql(
    'query ($project: String!) { usage(project: $project) { calls refusals } }',
  );
  expect(usage).toEqual({ calls: 2, refusals: 0 });

  await page.goto(page.url().replace(/account.*/, 'audit'));
  await row(page, 'as ben@example.com').getByRole('button').click();
  await button(dialog(page), 'Show arguments').click();
  await sees(dialog(page), 'TRK-5');
  await look(page, 'audit-call');
  await button(dialog(page), 'Close').click();
  await button(page, 'Refresh').click();
  await sees(page, 'ada@example.com read the arguments of calls');
  await look(page, 'audit-sentences');

  const search = page.getByRole('searchbox', { name: 'Search the log' });
  await search.fill('TRK-4');
  await search.press('Enter');
  await sees(
    row(page, '{"id":"TRK-4"}'),
    'ben@example.com called delete-issue at tracker as work (ada@example.com), approved by ben@example.com',
  );
  expect(await page.locator('tbody tr').count()).toBe(1);
  await look(page, 'audit-search');
});
