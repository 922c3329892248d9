import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePorts } from '../../../dist/apps/cli/src/servers/free-port.js';
import { useBrowser } from '../../browser/browser.ts';
import { serverUrl } from '../../clients/oauth-client.ts';
import { signInOfficially, startCallback } from '../../clients/official-client.ts';
import { button, fill } from '../../console/console-steps.ts';
import { createProject, eventually } from '../../harness/index.ts';
import { join as invite, password } from '../../people/fixtures.ts';
import { fn, mcpServer } from '../../runtime/support.ts';
import { go, npm, python } from './party.ts';

const open = useBrowser();
const email = 'ada@example.com';
let url: string, callback: Awaited<ReturnType<typeof startCallback>>;
let home: string, child: ChildProcessWithoutNullStreams | undefined;

beforeAll(async () => {
  const project = await createProject({
    ...fn('whoami', 'export default (_input, { user }) => `You are ${user.email}`'),
    ...mcpServer('team', ['/lib/whoami']),
  });
  await invite(project, email);
  url = serverUrl(project);
  callback = await startCallback();
});
afterAll(() => callback.close());
beforeEach(() => void (home = mkdtempSync(join(tmpdir(), 'gangway-'))));
afterEach(() => {
  child?.kill();
  rmSync(home, { recursive: true, force: true });
});

async function allow(authorizationUrl: string) {
  const page = await open(authorizationUrl);
  await fill(page, { 'E-mail address': email, Password: password });
  await button(page, 'Sign in').click();
  await button(page, 'Allow').click();
  await page.waitForURL(/[?&]code=/, { waitUntil: 'commit' });
  return page.url();
}

/** Runs a program that prints where to sign in, until it prints who it is. */
async function expectToCall(command: string[], input: (ended: string) => string) {
  // `true` stands in for the browser that some of them open.
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    BROWSER: 'true',
    MCP_AUTO_OPEN_ENABLED: 'true',
  };
  let output = '';
  child = spawn(command[0], command.slice(1), { cwd: home, env });
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  const prints = (pattern: RegExp) =>
    eventually(() => expect(output).toMatch(pattern), { timeoutMs: 90_000 });
  const address = /http\S+\/oauth\/authorize\?\S+(?=\s)/;
  await prints(address);
  child.stdin.write(input(await allow(address.exec(output)![0])));
  await prints(/You are ada@example\.com/);
}

const asLine = (text: string) => `${text}\n`;

test('the TypeScript client', async () => {
  const { client, whoami } = await signInOfficially(url, callback.url, allow);
  expect(await whoami().finally(() => client.close())).toContain(`You are ${email}`);
});

test('the Python client', () =>
  expectToCall(
    [python.path('bin/python'), join(import.meta.dirname, 'client.py'), url, callback.url],
    asLine,
  ));

test('the Go client', () => expectToCall([go.path('client'), url, callback.url], asLine));

test('MCP Inspector', async () => {
  const [port] = await freePorts(1);
  const inspector = [npm.path('node_modules/.bin/mcp-inspector'), '--cli', url];
  const options = ['--transport', 'http', '--callback-url', `http://127.0.0.1:${port}/callback`];
  const call = ['--method', 'tools/call', '--tool-name', 'whoami'];
  await expectToCall([...inspector, ...options, ...call], () => '');
});

test('mcp-remote', async () => {
  const [port] = await freePorts(1);
  const clientInfo = { name: 'desktop', version: '1' };
  const params = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo };
  const messages = [
    { id: 1, method: 'initialize', params },
    { method: 'notifications/initialized' },
    { id: 2, method: 'tools/call', params: { name: 'whoami', arguments: {} } },
  ];
  await expectToCall([npm.path('node_modules/.bin/mcp-remote'), url, String(port)], () =>
    messages.map((message) => asLine(JSON.stringify({ jsonrpc: '2.0', ...message }))).join(''),
  );
});
