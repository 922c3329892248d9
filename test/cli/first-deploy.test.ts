import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { chmodSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import {
  cleanEnv,
  gangwayBin,
  root,
  runGangway,
  sharedStack,
  writeFolder,
} from '../harness/index.ts';

const page = readFileSync(join(root, 'docs/deploying.md'), 'utf8');

test("the manual's commands lead from no organisation to a strict deploy from CI", async () => {
  const stack = sharedStack();
  const url = stack.controlPlane.url;
  const cwd = await writeFolder({
    'bin/gangway': `#!/bin/sh\nexec "${process.execPath}" "${gangwayBin}" "$@"\n`,
    'gangway.yaml': '',
    'models/default.yaml':
      'provider: anthropic\nmodel: m\napi_key: "{{ .env.ANTHROPIC_API_KEY }}"\n',
    'staging-key.txt': 'a-key',
  });
  chmodSync(join(cwd, 'bin/gangway'), 0o755);
  const shell = { ...cleanEnv(), PATH: `${join(cwd, 'bin')}:${process.env.PATH}` };
  const follow = (heading: string, env: object) => {
    const script = /```sh\n([^]*?)```/
      .exec(page.slice(page.indexOf(heading)))![1]
      .replaceAll('https://gangway.example.com', url)
      .replaceAll('acme', `org-${org}`);
    return promisify(execFile)('sh', ['-ec', script], { cwd, env: { ...shell, ...env } });
  };
  const org = randomUUID();
  const home = { XDG_CONFIG_HOME: join(cwd, 'config') };
  try {
    await follow('## 2.', { ...stack.env, ...home });
    await follow('## 3.', home);
    await follow('## 4.', home);
    const ci = {
      XDG_CONFIG_HOME: join(cwd, 'none'),
      GANGWAY_URL: url,
      GANGWAY_PROJECT: 'staging',
      GANGWAY_TOKEN: readFileSync(join(cwd, 'staging.token'), 'utf8').trim(),
    };
    expect((await follow('## 5.', ci)).stdout).toContain('to staging');

    const run = (line: string, env: object) => runGangway(line.split(' '), { cwd, env });
    const [crossing, strict, listed] = await Promise.all([
      run('deploy --project main', ci),
      run('deploy --project main --strict', home),
      run('project list', home),
    ]);
    expect(crossing).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('admin of the project'),
    });
    expect(strict).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/Nothing was changed.*ANTHROPIC_API_KEY/s),
    });
    expect(listed.stdout).toBe('main\nstaging\n');
    expect((await run('deploy --project main', home)).stdout).toContain(
      'create models/default.yaml',
    );

    const [{ id }] = JSON.parse((await run('token list --json', ci)).stdout).tokens;
    await run(`token revoke ${id}`, home);
    expect((await run('deploy', ci)).stderr).toContain('refused the token');
  } finally {
    rmSync(cwd, { recursive: true });
  }
}, 120_000);
