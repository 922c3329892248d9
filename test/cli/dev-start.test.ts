import { rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { DevServer, eventually, writeFolder } from '../harness/index.ts';
import { startMcpServer } from '../servers/mcp-server.ts';

let mcp;
let folder: string;
let dev: DevServer;

const slugs = async () => (await (await dev.user('ann')).tools()).servers.map(({ slug }) => slug);

beforeAll(async () => {
  mcp = await startMcpServer({ tools: [{ name: 'echo' }] });
  folder = await writeFolder({
    'gangway.yaml': '',
    'gangway.toml': '[locks]\nenabled = true\n',
    'connectors/good.yaml': `url: ${mcp.url}?api_key=typed-in\n`,
    'connectors/bad.yaml': `url: ${mcp.url}\nsecurty: {access: false}\n`,
    'models/fast.yaml': 'provider: anthropic\n',
    'agents/quick.yaml': 'model: fast\n',
  });
  dev = await new DevServer(folder, {
    env: { GANGWAY_CONFIG: join(folder, 'gangway.toml') },
  }).ready();
});

afterAll(async () => {
  await dev.stop();
  await Promise.all([mcp.close(), rm(folder, { recursive: true })]);
});

test('bad files with no good version are left out, and the others run', async () => {
  expect(dev.stderr).toMatch(/connectors\/bad\.yaml:2.*"security"/);
  expect(dev.stderr).toContain('agents/quick.yaml is left out');
  expect(await slugs()).toEqual(['good']);
  expect((await (await dev.user('ann')).invoke('/mcp/good/echo')).status).toBe(200);

  await writeFolder({ 'connectors/bad.yaml': `url: ${mcp.url}\n` }, folder);
  await eventually(async () => expect(await slugs()).toEqual(['bad', 'good']));
});

test('settings for locks do not stop a start, since there is nothing to set', () => {
  expect(dev.stderr).toContain('[locks] is ignored');
});

test('each save by renaming is seen, as is a folder that was made anew', async () => {
  for (const access of [false, true, false]) {
    await writeFolder({ draft: `url: ${mcp.url}\nsecurity: {access: ${access}}\n` }, folder);
    await rename(join(folder, 'draft'), join(folder, 'connectors/bad.yaml'));
    await eventually(async () => expect((await slugs()).includes('bad')).toBe(access));
  }
  await rm(join(folder, 'connectors'), { recursive: true });
  for (const slug of ['new', 'newer']) {
    await writeFolder({ [`connectors/${slug}.yaml`]: `url: ${mcp.url}\n` }, folder);
    await eventually(async () => expect(await slugs()).toContain(slug));
  }
});

test('a bad file for a built-in agent is not left out, since its rules would go with it', async () => {
  await writeFolder({ 'agents/analyst.yaml': 'securty: {access: false}\n' }, folder);
  await eventually(() => expect(dev.stderr).toContain('Not reloaded'));
});
