// Installs the package outside the checkout, from its tarball and from git, and uses each copy.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { cleanEnv, DevServer, root, runGangway, writeFolder } from '../harness/index.ts';
import { startMcpServer } from '../servers/mcp-server.ts';

const scratch = mkdtempSync(join(tmpdir(), 'gangway-package-'));
const run = (program: string, args: string[], cwd: string) =>
  execFileSync(program, args, {
    cwd,
    env: cleanEnv(),
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });

const hostProgram = `
import { type ErrorCode, ServerClient } from 'gangway/client';
const code: ErrorCode = 'forbidden';
// @ts-expect-error The types are real, so this is refused.
const wrong: ErrorCode = 'admin';
console.log(typeof ServerClient, code, wrong);
`;

async function tryPackage(form: string, spec: string): Promise<void> {
  const host = join(scratch, form);
  mkdirSync(host);
  await writeFolder({ 'package.json': '{ "type": "module" }', 'host.ts': hostProgram }, host);
  run(
    'npm',
    ['install', '--no-audit', '--no-fund', '--prefer-offline', '--loglevel', 'error', spec],
    host,
  );
  assert.equal(run(process.execPath, ['host.ts'], host), 'function forbidden admin\n');
  run(
    join(root, 'node_modules/.bin/tsc'),
    ['--noEmit', '--strict', '--module', 'nodenext', 'host.ts'],
    host,
  );

  const options = { cwd: host, program: [join(host, 'node_modules/.bin/gangway')] };
  const init = await runGangway(['init', 'project'], options);
  assert.equal(init.code, 0, init.stderr);
  assert.match((await runGangway(['docs', 'deploying'], options)).stdout, /^# From an empty server/);
  const mcp = await startMcpServer({ tools: [{ name: 'echo' }] });
  await writeFolder(
    { 'connectors/echo.yaml': `type: connector\ndriver: mcp\nurl: ${mcp.url}\n` },
    join(host, 'project'),
  );
  const dev = new DevServer('project', options);
  try {
    const { controlPlane } = (await dev.ready()).facts;
    const { body } = await (await dev.user('ann')).invoke('/mcp/echo/echo', { form });
    assert.deepEqual(body.content, [{ type: 'text', text: JSON.stringify({ form }) }]);
    const [, script] = /src="(\/assets\/[^"]+)"/.exec(await (await fetch(controlPlane)).text())!;
    for (const path of [script, '/embed.js'])
      assert.equal((await fetch(controlPlane + path)).status, 200, path);
  } finally {
    await Promise.all([dev.stop(), mcp.close()]);
  }
  console.log(`The package works from its ${form}.`);
}

try {
  const tarball = run('npm', ['pack', '--loglevel', 'error', '--pack-destination', scratch], root)
    .trim()
    .split('\n')
    .at(-1)!;
  await tryPackage('tarball', join(scratch, tarball));
  await tryPackage('repository', `git+${pathToFileURL(root)}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
console.log('package: 2 passed, 0 failed');
