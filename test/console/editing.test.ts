import { screenshot } from '../browser/browser.ts';
import { eventually } from '../harness/index.ts';
import { asking, connector, flow, fn } from '../runtime/support.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import { asRuntime, callRecord } from '../store/as-runtime.ts';
import {
  button,
  closeDialog,
  dialog,
  field,
  fill,
  go,
  look,
  modelFile,
  row,
  sees,
  tab,
  useConsole,
} from './console-steps.ts';

const { asAdmin } = useConsole();

/** What a screen reader says after the field's label. */
const noteAt = (within, label: string) =>
  field(within, label).locator('xpath=ancestor::div[@class="field"]').getByRole('alert');

test('a fault stands at its field, in the words of the form', async () => {
  const { page } = await asAdmin('/models', {
    'models/default.yaml': modelFile('http://127.0.0.1:9/v1'),
  });
  await button(page, 'Add model').click();
  const form = dialog(page);
  await field(form, 'Provider').selectOption('OpenAI-compatible');
  await fill(form, { Name: 'Fast one', 'Model ID': 'small' });
  await button(form, 'Add').click();
  await sees(noteAt(form, 'Name'), /^"Fast one" cannot be a name/);
  await fill(form, { Name: 'fast' });
  expect(await form.getByRole('alert').count()).toBe(0);
  await button(form, 'Add').click();
  await sees(noteAt(form, 'Provider'), 'Provider is OpenAI-compatible, which needs Base URL.');
  await fill(form, { 'Base URL': 'http://127.0.0.1:9/v1', 'Context, in tokens': 'many' });
  await button(form, 'Add').click();
  await sees(noteAt(form, 'Context, in tokens'), 'Context, in tokens must be a whole number');
  expect(await page.locator(':focus').getAttribute('aria-invalid')).toBe('true');
  await look(page, 'field-fault');
  await fill(form, { Name: 'default', 'Context, in tokens': '' });
  await button(form, 'Add').click();
  await sees(noteAt(form, 'Name'), '"default" already exists');
  await button(form, 'Cancel').click();

  await go(page, 'Agents');
  await page.getByRole('link', { name: 'analyst' }).click();
  await field(page, 'Offer every tool that policy allows').uncheck();
  await fill(page, { Tools: '/lib/gangway/*\n/lib/gret' });
  await button(page, 'Save').click();
  await sees(noteAt(page, 'Tools'), /^Entry 2 names the function "gret", which does not exist/);
});

test('the audit log fits a laptop’s screen, whatever the length of its names', async () => {
  const { page, project } = await asAdmin('/account');
  const person = await project.member('bartholomew.featherstonehaugh@subsidiary.example.com');
  const record = callRecord(project, person, {
    target: '/mcp/atlassian-production/search-jira-issues-using-jql',
    decision: 'ask',
    outcome: 'authorization_required',
    durationMs: 12_345,
  });
  await asRuntime(project).call('audit.write', { records: [record], counts: [] });
  await go(page, 'Audit log');
  await sees(page, record.target);
  await screenshot(page, 'console-audit-long-names');
  const table = page.getByRole('group', { name: 'Records' });
  expect(await table.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
});

describe('with a server whose refunds ask first', () => {
  let shop;
  beforeEach(async () => {
    shop = await startMcpServer({
      tools: [
        { name: 'find', annotations: { readOnlyHint: true }, handler: () => 'Order 7' },
        { name: 'refund', handler: ({ amount }) => `Refunded ${amount}` },
      ],
    });
  });
  afterEach(() => shop.close());
  const ran = () => shop.executions.map(({ name }) => name);
  const input_schema = { properties: { amount: { type: 'number' } }, required: ['amount'] };
  const files = (more) => ({ ...connector('shop', shop.url, asking('refund')), ...more });

  test('a flow is written with the keyboard and the schema’s help, and its history says how', async () => {
    const { page } = await asAdmin(
      '/flows/refund',
      files({ 'flows/refund.yaml': 'steps:\n  - id: find\n    tool: /mcp/shop/find\n' }),
    );
    const editor = field(page, 'flows/refund.yaml');
    await editor.getByText('steps').hover();
    await sees(page.locator('.cm-tooltip'), 'Each calls a tool or an agent');
    await editor.press('Control+End');
    await page.keyboard.type('  - id: pay\nto');
    const take = async (name) => {
      await page.getByRole('option', { name, selected: true }).waitFor();
      await page.getByRole('option', { name }).click();
    };
    await take('tool');
    await page.keyboard.type('/mcp/shop/ref');
    await take('/mcp/shop/refund');
    await page.keyboard.type('\nwen: 1');
    await sees(page, /Line 6:.*Unknown key "steps\[1\].wen"/);
    await sees(page.locator('.cm-lintRange-error'), 'wen');
    await look(page, 'editor');
    await editor.press('Shift+Home');
    await page.keyboard.press('Backspace');
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await sees(page, 'Version 2');

    await tab(page, 'History');
    await sees(row(page, 'Version 2'), 'Added the step pay');
    await sees(row(page, 'Version 1'), 'Created');
    await look(page, 'history-summary');
  });

  test('a flow is run, step by step, through its card', async () => {
    const steps = [
      { id: 'find', tool: '/mcp/shop/find' },
      { id: 'pay', tool: '/mcp/shop/refund', arguments: { amount: '{{ .input.amount }}' } },
      { id: 'check', tool: '/mcp/shop/find' },
    ];
    const { page } = await asAdmin('/flows/refund', files(flow('refund', steps, { input_schema })));
    await button(page, 'Run').click();
    const run = dialog(page);
    await fill(run, { amount: 'ten' });
    await button(run, 'Run').click();
    await sees(noteAt(run, 'amount'), 'amount must be a number.');
    await fill(run, { amount: '10.5' });
    await button(run, 'Run').click();
    const step = (index) => run.getByRole('list', { name: 'Steps' }).locator('> li').nth(index);
    await sees(step(0), 'Order 7');
    await button(step(1), /^Approve/).waitFor();
    await sees(step(2), 'Not started');
    expect(ran()).toEqual(['find']);
    await look(page, 'run-flow');
    await button(step(1), /^Approve/).click();
    await sees(step(1), 'Refunded 10.5');
    await sees(step(2), 'Done');
    expect(ran()).toEqual(['find', 'refund', 'find']);
  });

  test('a function is run, and repeats no call after its card', async () => {
    const code = `export default async ({ amount }) => {
      console.log('found', (await gangway.functions.execute('/mcp/shop/find', {})).content[0].text);
      return gangway.functions.execute('/mcp/shop/refund', { amount });
    }`;
    const { page } = await asAdmin('/functions/pay', files(fn('pay', code, { input_schema })));
    await button(page, 'Run').click();
    const run = dialog(page);
    await fill(run, { amount: '3' });
    await button(run, 'Run').click();
    await sees(run.getByRole('list', { name: 'Its latest calls' }), '/mcp/shop/find');
    await button(run, /^Approve/).click();
    await sees(run, 'Refunded 3');
    await sees(run, /found Order 7/);
    expect(ran()).toEqual(['find', 'refund']);
    await look(page, 'run-function');

    await button(run, 'New run').click();
    await button(run, 'Run').click();
    await button(run, /^(Decline|Deny)/).click();
    await sees(run, 'Failed');
    await eventually(async () => expect(ran()).toEqual(['find', 'refund', 'find']));
  });

  test('what a change would break is named first', async () => {
    const { page, project } = await asAdmin(
      '/connectors/shop',
      files({
        ...flow('refund', [{ id: 'pay', tool: '/mcp/shop/refund' }]),
        'models/default.yaml': modelFile('"{{ .env.MODEL_URL }}"'),
      }),
    );
    const isNamed = async (dependant) => {
      await sees(dialog(page), `It is used by: ${dependant}.`);
      await closeDialog(page);
    };
    await field(page, 'Expose refund').click();
    await isNamed('flow refund');
    await field(page, 'Enabled').click();
    await isNamed('flow refund');
    expect([
      await field(page, 'Expose refund').isChecked(),
      await field(page, 'Enabled').isChecked(),
    ]).toEqual([true, true]);

    await tab(page, 'Source');
    await fill(page, {
      'connectors/shop.yaml': `url: ${shop.url}\nsecurity: { access: true, exclude: [{ names: refund }] }`,
    });
    await sees(row(page, 'Ada Okafor'), /through .*flow refund/);
    await look(page, 'source-preview');
    await button(page, 'Discard').click();

    await project.graphql(`mutation ($project: String!) {
      setVariables(project: $project, variables: [{ name: "MODEL_URL", value: "http://127.0.0.1:9/v1" }]) { errors { message } } }`);
    await go(page, 'Project settings');
    await tab(page, 'Variables');
    await button(page, 'Delete MODEL_URL').click();
    await isNamed('model default');
  });
});
