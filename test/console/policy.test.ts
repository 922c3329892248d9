import { eventually } from '../harness/index.ts';
import { mutate } from '../people/fixtures.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import {
  button,
  choose,
  connectorFile,
  dialog,
  field,
  go,
  look,
  row,
  sees,
  tab,
  useConsole,
} from './console-steps.ts';

const { asAdmin } = useConsole();
let shop;

beforeAll(async () => {
  const inputSchema = {
    type: 'object',
    properties: { order: { type: 'string' }, amount: { type: 'number' } },
  };
  shop = await startMcpServer({
    tools: [
      { name: 'find_order', annotations: { readOnlyHint: true } },
      { name: 'refund', inputSchema },
    ],
  });
});
afterAll(() => shop.close());

test('an admin picks "contractors are read-only, and refunds over 100 ask first"', async () => {
  const { page, project } = await asAdmin('/connectors/shop', {
    'connectors/shop.yaml': connectorFile(shop.url),
    'connectors/bank.yaml': connectorFile(shop.url, 'display_name: Bank\nauth: oauth'),
  });
  await mutate(project, 'invitePerson', {
    email: 'cleo@example.com',
    input: { groups: ['contractors'] },
  });
  await sees(page, '/mcp/shop/refund');
  await tab(page, 'Policy');

  await choose(page, 'Add rule: Deny', 'Blank rule');
  const deny = page.getByRole('group', { name: 'Deny, rule 1' });
  await field(deny, 'For whom').selectOption({ label: 'Only these people' });
  await field(deny, 'Add a group or person').selectOption({ label: 'Group contractors' });
  await field(deny, 'Kind of tool').selectOption({ label: 'Tools that may write' });

  await choose(page, 'Add rule: Ask first', 'Blank rule');
  const ask = page.getByRole('group', { name: 'Ask first, rule 1' });
  await field(ask, 'Add a tool').selectOption('refund');
  await field(ask, 'Add an argument').selectOption('amount');
  await field(ask, 'Test').selectOption({ label: 'is over' });
  await field(ask, 'Value').fill('100');
  await ask.getByLabel('Ask every time').check();
  await field(page, 'Once a model has read a tool’s result').selectOption('deny');
  await sees(page.getByRole('table', { name: 'Who gains and loses' }), /cleo@.*Loses.*refund/);
  await ask.scrollIntoViewIfNeeded();
  await look(page, 'policy-pickers');
  await button(page, 'Save policy').click();
  await sees(page, 'The policy holds now');
  await page.getByLabel('Only we write').check();
  await button(page, 'Save trust').click();
  await sees(page, 'Saved.');

  const [cleo, ben] = [
    await project.user('cleo', { groups: ['contractors'] }),
    await project.user('ben'),
  ];
  const refund = async (user, amount) =>
    (await user.invoke('/mcp/shop/refund', { order: 'A1', amount })).body.error?.code;
  await eventually(async () => expect(await refund(cleo, 5)).toBe('not_found'));
  expect((await cleo.invoke('/mcp/shop/find-order')).status).toBe(200);
  expect([await refund(ben, 100), await refund(ben, 101)]).toEqual([
    undefined,
    'approval_required',
  ]);

  await tab(page, 'Source');
  await eventually(async () =>
    expect(await field(page, 'connectors/shop.yaml').innerText()).toMatch(
      /\$gt: 100.*remember: false.*after_untrusted: deny.*content: true/s,
    ),
  );

  await go(page, 'Access');
  await field(page, 'E-mail address').fill('cleo@example.com');
  await button(page, 'Show tools').click();
  await field(page, 'Find a tool').fill('refund');
  await row(page, 'find_order').waitFor({ state: 'detached' });
  await sees(row(page, 'refund'), 'Denied');
  await sees(page, 'The tools of Bank are not shown, as nobody has connected');
  await look(page, 'access-obstacle');
  await page.getByRole('link', { name: 'Edit the policy' }).click();
  await button(deny, 'Remove Group contractors').waitFor();
  expect(await field(ask, 'Value').inputValue()).toBe('100');
});

test('a connection that the default agent does not list says so, and is added in one click', async () => {
  const { page, project } = await asAdmin('/connectors/shop', {
    'connectors/shop.yaml': connectorFile(shop.url),
    'agents/analyst.yaml': 'tools: [/lib/gangway/*]',
  });
  await look(page, 'default-chat');
  await button(page, 'Add them to analyst').click();
  const ann = await project.user('ann');
  await eventually(async () =>
    expect((await ann.request('GET', '/v1/tools?agent=analyst')).body.tools).toContainEqual(
      expect.objectContaining({ path: '/mcp/shop/refund' }),
    ),
  );
  await choose(page, 'Actions for shop', 'Delete');
  await sees(dialog(page), 'It is used by: agent analyst.');
});
