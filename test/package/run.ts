// Installs the package outside the checkout, from its tarball and from git, and uses each copy.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { TestChat } from '../chat/chat-client.ts';
import { connect, embedding } from '../credentials/connect.ts';
import { cleanEnv, DevServer, root, runGangway, writeFolder } from '../harness/index.ts';
import { startModel } from '../servers/model.ts';
import { startTracker } from '../servers/tracker.ts';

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

/** Runs the commands of the developer's first page, as the installed manual prints them. */
function followFirstPage(page: string, { facts }: DevServer): void {
  const commands = /^TOKEN=[^]*?(?=^```)/m
    .exec(page)![0]
    .replace('http://127.0.0.1:7400', facts.controlPlane)
    .replace('http://127.0.0.1:7401', facts.runtime);
  const follow = (script: string) =>
    run('sh', ['-c', `SERVICE_TOKEN=${facts.serviceToken}\n${script}`], scratch);
  assert.match(follow(commands), /"Hello, Ann\."/);
  assert.match(follow(commands.replace('"staff"', '')), /"not_found"/);
}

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
  const init = await runGangway(['init', 'assistant'], options);
  assert.equal(init.code, 0, init.stderr);
  const call = (name: string) => ({ calls: [{ name, arguments: {} }] });
  const [tracker, model] = await Promise.all([
    startTracker(),
    startModel([call('connect_tracker'), call('tracker__search_issues'), 'Here they are.']),
  ]);
  await writeFolder(
    {
      ...embedding,
      'connectors/tracker.yaml': `{ driver: mcp, url: "${tracker.url}", auth: oauth }`,
      'models/default.yaml': `{ provider: openai_compatible, model: scripted, base_url: "${model.url}" }`,
    },
    join(host, 'assistant'),
  );
  const dev = new DevServer('assistant', options);
  try {
    const { controlPlane } = (await dev.ready()).facts;
    followFirstPage((await runGangway(['docs', 'for-developers'], options)).stdout, dev);

    const chat = new TestChat(await dev.user('ann'));
    assert.equal((await chat.say('What are my open issues?')).data('connect').length, 1);
    await connect(chat.user, 'tracker', (url) => tracker.consent(url, 'ann@example.com'));
    assert.equal((await chat.resume()).text, 'Here they are.');
    assert.deepEqual(
      tracker.executions.map(({ name, account }) => [name, account]),
      [['search_issues', 'ann@example.com']],
    );

    const [, script] = /src="(\/assets\/[^"]+)"/.exec(await (await fetch(controlPlane)).text())!;
    for (const path of [script, '/embed.js'])
      assert.equal((await fetch(controlPlane + path)).status, 200, path);
  } finally {
    await Promise.all([dev.stop(), tracker.close(), model.close()]);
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
