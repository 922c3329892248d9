import { listen } from '../../examples/loopback.ts';
import { inspect, useBrowser } from '../browser/browser.ts';
import { popupFrom, signInToTracker } from '../browser/chat-steps.ts';
import { button, field, fill, look, row, sees, submit, tab } from '../console/console-steps.ts';
import { createProject, eventually, type TestProject } from '../harness/index.ts';
import { join, password } from '../people/fixtures.ts';
import { connector, fn, mcpServer } from '../runtime/support.ts';
import { startTracker } from '../servers/tracker.ts';
import { OAuthClient, serverUrl } from './oauth-client.ts';
import { signInOfficially, startCallback } from './official-client.ts';

const open = useBrowser();
let project: TestProject, tracker, callback;

beforeAll(async () => {
  [tracker, callback] = await Promise.all([startTracker(), startCallback()]);
});
beforeEach(async () => {
  project = await createProject({
    ...connector('tracker', tracker.url, { display_name: 'Tracker', auth: 'oauth' }),
    ...fn('greet', 'export default () => "hi"'),
    ...mcpServer('team', ['/mcp/tracker/*', '/lib/greet'], { display_name: 'Team tools' }),
    ...mcpServer('other', ['/lib/greet']),
  });
});
afterAll(() => Promise.all([tracker?.close(), callback?.close()]));

test('from one URL to a call: sign in, connect an account, allow, and later revoke', async () => {
  await join(project, 'ada@example.com');
  let page;
  const signedIn = await signInOfficially(serverUrl(project), callback.url, async (url) => {
    page = await open(url);
    await fill(page, { 'E-mail address': 'ada@example.com', Password: password });
    await button(page, 'Sign in').click();
    await page.getByRole('heading', { name: 'Let TypeScript use Team tools?' }).waitFor();
    const account = page.getByRole('listitem', { name: 'Tracker' });
    await sees(account, 'Not connected');
    await inspect(page, 'client-consent');
    await signInToTracker(await popupFrom(page, button(account, 'Connect')), 'Ada Okafor');
    await account.getByText('Connected', { exact: true }).waitFor();
    await button(page, 'Allow').click();
    await page.waitForURL(`${callback.url}?*`);
    return page.url();
  });
  try {
    expect(await signedIn.whoami()).toContain('ada@example.com');
    signedIn.loseAccessToken();
    expect(await signedIn.whoami()).toContain('ada@example.com');

    await page.goto(`${project.stack.controlPlane.url}/o/${project.org}/console/account`);
    await button(row(page, 'TypeScript'), 'Revoke TypeScript').click();
    await submit(page, 'Revoke');
    await eventually(() => expect(signedIn.whoami()).rejects.toThrow('was revoked'));
  } finally {
    await signedIn.client.close();
  }
});

test('a name stays text, the person chooses the server, and an admin shuts the client out', async () => {
  const admin = await project.member('root@example.com', { orgAdmin: true });
  const name = '<b>Claude</b>';
  const params = { redirect_uri: callback.url };
  const metadata = { client_name: name, redirect_uris: [callback.url] };
  const client = await OAuthClient.register(project.stack, metadata);
  const page = await open(client.url(params), admin.cookie);
  await page.getByRole('heading', { name: `Let ${name} use your tools?` }).waitFor();
  expect(await button(page, 'Allow').isDisabled()).toBe(true);
  await field(page, 'MCP server').selectOption('main/other');
  await button(page, 'Allow').click();
  await page.waitForURL(`${callback.url}?*`);
  expect((await client.redeem(new URL(page.url()))).status).toBe(200);

  const pages = `${admin.cookie.url}/o/${project.org}/console`;
  await page.goto(`${pages}/mcp-servers/team`);
  await tab(page, 'VS Code');
  await look(page, 'mcp-client-setup');
  expect(JSON.parse(await page.locator('figure code').innerText())).toEqual({
    servers: { team: { type: 'http', url: serverUrl(project) } },
  });
  await page.goto(`${pages}/organisation?tab=clients`);
  await field(page, 'Allow only listed clients').check();
  await fill(page, { 'Allowed clients': 'claude.ai\ncursor:' });
  await button(page, 'Save').click();
  await sees(row(page, name), 'Not allowed');
  await look(page, 'mcp-clients');

  await page.goto(client.url(params));
  await sees(page, /does not let this client sign in/);
  expect(await button(page, 'Allow').count()).toBe(0);
  await button(page, 'Deny').click();
  await page.waitForURL(`${callback.url}?error=access_denied&*`);
});

test('a sign-in in another tab counts, and a client may hand on to an app', async () => {
  const ben = await project.member('ben@example.com');
  const app = 'editor://signed-in/';
  const relay = await listen((_request, response) =>
    response.writeHead(302, { location: app }).end(),
  );
  try {
    const redirect_uri = `${relay.origin}/callback`;
    const client = await OAuthClient.register(project.stack, { redirect_uris: [redirect_uri] });
    const page = await open(client.url({ redirect_uri, resource: serverUrl(project, 'other') }));
    await field(page, 'Password').waitFor();
    await page.context().addCookies([ben.cookie]);
    await page.reload();
    await page.getByRole('link', { name: 'Continue as ben@example.com' }).click();
    const handedOn = page.waitForRequest(app);
    await button(page, 'Allow').click({ noWaitAfter: true });
    const answer = new URL((await handedOn).redirectedFrom()!.url());
    expect((await client.redeem(answer)).status).toBe(200);
  } finally {
    await relay.close();
  }
});
