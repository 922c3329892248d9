import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { example, filed, runAsHost } from '../../docs/guide.ts';
import { root } from '../../harness/index.ts';
import { asking, connector } from '../../runtime/support.ts';
import { startEchoServer } from '../../servers/echo.ts';
import { checkers, clientFolder } from './party.ts';

const scratch = mkdtempSync(join(tmpdir(), 'gangway-python-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function succeeds(program: string, args: string[], cwd = clientFolder): string {
  const { status, stdout, stderr } = spawnSync(checkers.path('bin', program), args, {
    cwd,
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(stdout + stderr);
  return stdout;
}

test('it is formatted, linted and strictly typed, and so is a program that uses it', () => {
  succeeds('ruff', ['format', '--check', '--no-cache']);
  succeeds('ruff', ['check', '--no-cache']);
  succeeds('mypy', ['--cache-dir', join(scratch, 'mypy'), 'src', 'tests']);
});

test('the last commit installs by its git URL, with its types', () => {
  const url = `git+${pathToFileURL(root)}#subdirectory=clients/python`;
  succeeds('pip', ['install', '--no-deps', '--target', scratch, url]);
  const where = 'import gangway; print(gangway.__file__)';
  expect(succeeds('python', ['-c', where], scratch)).toContain(scratch);
  expect(readFileSync(join(scratch, 'gangway/py.typed'), 'utf8')).toBe('');
});

test("the guide's Python makes a call as a user, who connects and approves", async () => {
  const run = await runAsHost(checkers.python, example('python', '= Gangway(', 'ann.invoke'));
  expect(run).toMatchObject({ ...filed, output: expect.stringContaining('Refund failed') });
});

test('its own tests pass against the real servers', async () => {
  const echo = await startEchoServer();
  try {
    const tests = readFileSync(join(clientFolder, 'tests/test_client.py'), 'utf8');
    const { executions } = await runAsHost(checkers.python, tests, {
      ...connector('echo', echo.url),
      ...connector('asking', echo.url, asking('echo')),
    });
    expect(executions.map(({ arguments: input }) => input?.title).filter(Boolean)).toEqual(['Yes']);
  } finally {
    await echo.close();
  }
});
