import { rm } from 'node:fs/promises';
import { DevServer, eventually, oneSecond, writeFolder } from '../harness/index.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import { asRuntime, callRecord } from '../store/as-runtime.ts';
import {
  button,
  choose,
  connectorFile,
  dialog,
  field,
  fill,
  go,
  look,
  modelFile,
  revealed,
  row,
  sees,
  submit,
  tab,
  useConsole,
} from './console-steps.ts';

const { open, asAdmin } = useConsole();

test('a function is written, then given to an agent, a flow and an MCP server', async () => {
  const { page, project } = await asAdmin('/functions', {
    'models/default.yaml': modelFile('http://127.0.0.1:9/v1'),
  });
  const ann = await project.user('ann');
  await button(page, 'Add function').click();
  await submit(page, 'Add', { Name: 'myapp/greet' });
  await fill(page, {
    'functions/myapp/greet.js': 'export default async ({ name }) => `Ahoy, ${name}`;',
    'functions/myapp/greet.yaml': 'type: function\ndescriptoin: Greets.',
  });
  await sees(page, /Line 2:.*description/);
  await look(page, 'function');
  await fill(page, { 'functions/myapp/greet.yaml': 'type: function\ndescription: Greets.' });
  await button(page, 'Save').click();
  await sees(page, 'Saved.');

  await go(page, 'Agents');
  await look(page, 'agents');
  await page.getByRole('link', { name: 'analyst' }).click();
  await field(page, 'Offer every tool that policy allows').uncheck();
  await field(page, 'Add a tool').selectOption('/lib/myapp/greet');
  await button(page, 'Save').click();
  await eventually(async () =>
    expect((await ann.request('GET', '/v1/tools?agent=analyst')).body.tools).toMatchObject([
      { path: '/lib/myapp/greet' },
    ]),
  );
  await look(page, 'agent');

  await go(page, 'MCP servers');
  await button(page, 'Add MCP server').click();
  await submit(page, 'Add', { Name: 'team', Tools: '/lib/myapp/*' });
  await eventually(async () =>
    expect(await field(page, 'URL').inputValue()).toBe(
      `${project.stack.runtime.url}/mcp/${project.org}/main/team`,
    ),
  );
  await look(page, 'mcp-server');

  await go(page, 'Flows');
  await button(page, 'Add flow').click();
  await submit(page, 'Add', { Name: 'welcome' });
  await fill(page, {
    'flows/welcome.yaml':
      'type: flow\nsteps:\n  - { id: greet, tool: /lib/myapp/greet, arguments: { name: Ann } }\n  - { id: again, if: "false", tool: /lib/myapp/greet }',
  });
  await button(page, 'Save').click();
  await sees(page, 'Version 2');
  await oneSecond();
  expect((await ann.request('POST', '/v1/flows/welcome/runs', {})).status).toBe(201);
  await tab(page, 'Runs');
  await button(page, /^Run \w+/)
    .first()
    .click();
  await sees(dialog(page).getByRole('listitem').first(), 'Ahoy, Ann');
  await sees(dialog(page).getByRole('listitem').last(), 'Skipped');
  await look(page, 'flow-run');
});

test('settings, variables and service tokens are managed, and embedded users erased', async () => {
  const { page, project } = await asAdmin('/settings');
  await fill(page, { 'Display name': 'Support desk' });
  await button(page, 'Save').click();
  await sees(page.getByRole('navigation'), 'Support desk');
  await look(page, 'settings');

  await tab(page, 'Variables');
  await button(page, 'Set variable').click();
  await submit(page, 'Save', { Name: 'WIKI_TOKEN', Value: 'a secret' });
  await row(page, 'WIKI_TOKEN').waitFor();
  await look(page, 'variables');

  await tab(page, 'Tokens');
  await button(page, 'New token').click();
  await page.getByLabel('vouch for embedded users').check();
  await submit(page, 'Create', { Name: 'Help centre' });
  const authorization = `Bearer ${await revealed(page, 'Token')}`;
  const vouch = async () =>
    (
      await project.request(
        'POST',
        `/v1/orgs/${project.org}/projects/main/tokens`,
        { external_user_id: 'ann', customer_id: 'globex' },
        { authorization },
      )
    ).status;
  expect(await vouch()).toBe(200);
  await look(page, 'tokens');
  await button(page, 'Revoke Help centre').click();
  await submit(page, 'Revoke');
  await eventually(async () => expect(await vouch()).toBe(401));

  await go(page, 'Embedded users');
  await row(page, 'globex').waitFor();
  await look(page, 'embedded-users');
  await choose(page, 'Actions for ann', 'Erase user');
  await submit(page, 'Erase');
  await sees(page, 'No embedded users yet');
});

test('usage is charted and leads to its audit records, page by page', async () => {
  const { page, project, admin } = await asAdmin('/account');
  const records = Array.from({ length: 120 }, (_, index) =>
    callRecord(project, admin, {
      at: Date.now() - ((index * index) % 29) * 86_400_000,
      durationMs: 40 + index,
      outcome: index % 10 ? 'ok' : 'tool_error',
    }),
  );
  const step = { type: 'model', target: 'default', connector: undefined, cost: 0.0125 };
  const tokens = {
    inputTokens: 8000,
    cachedInputTokens: 6000,
    cacheWriteTokens: 1500,
    outputTokens: 700,
  };
  records.push(callRecord(project, admin, { ...step, ...tokens }));
  await asRuntime(project).call('audit.write', { records, counts: [] });
  await go(page, 'Usage');
  await sees(page.locator('.figures'), '75%');
  await sees(page.locator('.figures'), '0.0125');
  expect(await page.locator('.figures dd').nth(1).textContent()).toBe('12');
  await look(page, 'usage');
  await button(page, 'Show table').first().click();
  const cells = await page
    .getByRole('table', { name: 'Tool calls' })
    .locator('td:nth-child(2)')
    .allTextContents();
  expect(cells).toHaveLength(30);
  expect(cells.reduce((sum, cell) => sum + Number(cell), 0)).toBe(108);

  await page.getByRole('link', { name: 'tracker' }).click();
  const rowsAre = (count) =>
    eventually(async () => expect(await row(page, '/mcp/tracker/search').count()).toBe(count));
  await rowsAre(50);
  await button(page, 'Next').click();
  await page.locator('[aria-busy=false]', { hasText: 'page 2' }).waitFor();
  await button(page, 'Next').click();
  await rowsAre(20);
  await button(page, 'Filter').click();
  await submit(page, 'Apply', { Outcome: 'tool_error' });
  await rowsAre(12);

  await page.route('**/graphql', (route) => route.fulfill({ status: 502, body: 'Bad gateway' }));
  await go(page, 'Overview');
  await sees(page, 'This could not be loaded');
  await page.unrouteAll();
  await button(page, 'Try again').first().click();
  await sees(page, 'Tool calls in the last 30 days');
  await look(page, 'overview');
});

test('under gangway dev it shows each connection’s status and the chosen mock user’s tools', async () => {
  const wiki = await startMcpServer({ tools: [{ name: 'read_page' }, { name: 'edit_page' }] });
  const folder = await writeFolder({
    'gangway.yaml':
      'mock_users:\n  - { email: ada@example.com, name: Ada, admin: true }\n  - { email: ben@example.com, name: Ben }',
    'connectors/wiki.yaml': connectorFile(
      wiki.url,
      "security:\n  access: true\n  exclude:\n    - { if: '{{ not .user.admin }}', names: [edit_page] }",
    ),
  });
  const dev = new DevServer(folder);
  try {
    const page = await open((await dev.ready()).facts.signInUrl);
    await go(page, 'Console');
    await sees(row(page, wiki.url), 'Connected');
    await sees(row(page, 'edit_page'), 'Allowed');
    await button(page, /^View as/).click();
    await page.getByRole('menuitemradio', { name: 'Ben' }).click();
    await sees(row(page, 'edit_page'), 'Denied');
    await look(page, 'dev');

    await go(page, 'Access');
    await sees(row(page, 'edit_page'), 'Denied');
    await tab(page, 'Embedded user');
    await fill(page, { Attributes: '{"admin": true}' });
    await button(page, 'Show tools').click();
    await sees(row(page, 'edit_page'), 'Allowed');
    await look(page, 'access');
  } finally {
    await Promise.all([dev.stop(), wiki.close()]);
    await rm(folder, { recursive: true, force: true });
  }
});
