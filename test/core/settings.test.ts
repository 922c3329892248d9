import { rm } from 'node:fs/promises';
import { generateMasterKey, KeyRing } from '#crypto';
import { createDatabase, runGangway, writeFolder } from '../harness/index.ts';

test('a production start lists every missing setting', async () => {
  const { code, stderr } = await runGangway(['serve']);
  expect(code).toBe(1);
  for (const name of ['PUBLIC_URL', 'RUNTIME_URL', 'DATABASE_URL', 'MASTER_KEY']) {
    expect(stderr).toContain(`GANGWAY_${name} is not set`);
  }
});

test('a production start refuses unsafe settings, and prints no value', async () => {
  const { code, stderr } = await runGangway(['control-plane'], {
    env: {
      GANGWAY_PUBLIC_URL: 'http://gangway.example.com',
      GANGWAY_MASTER_KEY: 'hunter2',
      GANGWAY_MCP_CLIENT_ALLOW_PRIVATE_ADDRESSES: 'true',
    },
  });
  expect(code).toBe(1);
  expect(stderr).toMatch(
    /PUBLIC_URL must use https[^]*allow_private_addresses[^]*MASTER_KEY is not 32 bytes/,
  );
  expect(stderr).not.toContain('hunter2');
});

test('gangway.toml is read as Windows saves it, and a variable wins over it', async () => {
  const cwd = await writeFolder({
    'gangway.toml':
      '\uFEFFlog_level = "loud"\r\n[mcp_client]\r\nallowed_host = []\r\n[limits]\r\nmodel_steps = 0\r\n',
  });
  const { stderr } = await runGangway(['runtime'], { cwd, env: { GANGWAY_LOG_LEVEL: 'warn' } });
  await rm(cwd, { recursive: true });
  expect(stderr).toMatch(/allowed_host[^]*limits\.model_steps \(GANGWAY_LIMITS_MODEL_STEPS\)/);
  expect(stderr).not.toContain('log_level');
});

test('secrets are read from files, as editors and secret stores write them', async () => {
  const database = await createDatabase();
  const keys = [generateMasterKey(), generateMasterKey()];
  const cwd = await writeFolder({
    keys: `\uFEFF${keys.join('\r\n')}\r\n`,
    database: `${database.settings.database_url}\n`,
  });
  const { stdout } = await runGangway(['keys', 'status', '--json'], {
    cwd,
    env: {
      GANGWAY_PUBLIC_URL: 'http://127.0.0.1:1',
      GANGWAY_RUNTIME_URL: 'http://127.0.0.1:1',
      GANGWAY_DATABASE_PREPARED_STATEMENTS: 'false',
      GANGWAY_DATABASE_URL_FILE: 'database',
      GANGWAY_MASTER_KEY_FILE: 'keys',
    },
  });
  await Promise.all([database.drop(), rm(cwd, { recursive: true })]);
  expect(JSON.parse(stdout).keys.map(({ name }) => name)).toEqual(KeyRing.parse(keys.join()).names);
});

test.each([
  [
    'is missing',
    { GANGWAY_RUNTIME_TOKEN_FILE: 'hunter2' },
    '',
    'no file that can be read (ENOENT)',
  ],
  ['is empty', {}, '\n', 'an empty file'],
  ['has several lines', {}, '# the token\nhunter2\n', 'a file of several lines'],
  ['is UTF-16', {}, Buffer.from('hunter2', 'utf16le').toString(), 'not UTF-8'],
  ['is too long', {}, 'hunter2'.repeat(10_000), 'over 65536 bytes'],
  ['stands beside its variable', { GANGWAY_RUNTIME_TOKEN: 'hunter2' }, 'hunter2', 'both set'],
])('the file of a secret that %s stops the start, unquoted', async (_, env, token, cause) => {
  const cwd = await writeFolder({ token });
  const { stderr } = await runGangway(['runtime'], {
    cwd,
    env: { GANGWAY_RUNTIME_TOKEN_FILE: 'token', ...env },
  });
  await rm(cwd, { recursive: true });
  expect(stderr).toContain('GANGWAY_RUNTIME_TOKEN_FILE');
  expect(stderr).toContain(cause);
  expect(stderr).not.toContain('hunter2');
});
