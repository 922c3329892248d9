import { rm } from 'node:fs/promises';
import { runGangway, writeFolder } from '../harness/index.ts';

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
