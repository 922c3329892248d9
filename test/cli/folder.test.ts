import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { runGangway, writeFolder } from '../harness/command.ts';
import { startMcpServer } from '../servers/mcp-server.ts';

const folders = [];
afterAll(() => Promise.all(folders.map((dir) => rm(dir, { recursive: true }))));

async function folder(files) {
  const cwd = await writeFolder(files);
  folders.push(cwd);
  const run = (line: string) => runGangway(line.split(' '), { cwd });
  const json = async (line: string) => {
    const { code, stdout } = await run(`${line} --json`);
    return { exit: code, ...JSON.parse(stdout) };
  };
  return { cwd, run, json };
}

const users = `mock_users:
  - {email: ada@example.com, admin: true}
  - {email: ben@example.com}
`;

test('init writes a project that validates and passes its tests, and overwrites nothing', async () => {
  const { cwd, run, json } = await folder({
    '.gitignore': 'node_modules',
    '.env': 'ANTHROPIC_API_KEY=mine\n',
  });
  expect((await run('init')).code).toBe(0);
  const example = await readFile(join(cwd, 'connectors/linear.yaml.example'), 'utf8');
  await writeFolder({ 'connectors/linear.yaml': example }, cwd);

  expect(await json('validate')).toMatchObject({ exit: 0, valid: true, problems: [] });
  expect(await json('policy test')).toMatchObject({ exit: 0, passed: 2, failed: 0 });
  expect(await readFile(join(cwd, '.gitignore'), 'utf8')).toBe('node_modules\n.env\n.gangway/\n');
  expect(await readFile(join(cwd, '.env'), 'utf8')).toBe('ANTHROPIC_API_KEY=mine\n');
  expect(await run('init')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('nothing was written'),
  });
});

test('validate names file, line and cause, and fails', async () => {
  const { run } = await folder({
    'gangway.yaml': '',
    'connectors/git.yml': 'url: https://a.example\ntimout: 5s\n',
  });
  expect(await run('validate')).toMatchObject({
    code: 1,
    stderr:
      'connectors/git.yml:2:1: error: Unknown key "timout". The nearest known key is "timeout".\n',
  });
});

describe('policy', () => {
  const files = {
    'gangway.yaml': users,
    'connectors/git.yaml': `url: https://a.example
security:
  access: true
  agents: [analyst]
  exclude: [{if: "NOT {{ .user.admin }}", read_only: false}]
  ask: [{names: push, arguments: {branch: main}}]
prod:
  security: {access: false}`,
  };

  test('explain gives each decision with exit status 0', async () => {
    const { json } = await folder(files);
    const cases = {
      '--user ADA@example.com': 'allow',
      '--user ada@example.com --tool push --arguments {"branch":"main"}': 'ask',
      '--user ben@example.com --tool push': 'deny',
      '--user ben@example.com --tool log --read-only': 'allow',
      '--user ada@example.com --agent api': 'deny',
      '--user ada@example.com --environment prod': 'deny',
    };
    for (const [options, decision] of Object.entries(cases)) {
      const result = await json(`policy explain --connector git ${options}`);
      expect({ options, ...result }).toMatchObject({
        options,
        exit: 0,
        decision,
        reason: expect.any(String),
      });
    }
    expect(
      await json('policy explain --connector git --user ada@example.com --tool /mcp/git/push'),
    ).toMatchObject({ exit: 1, error: { code: 'invalid_request' } });
    expect(await json('policy explain --connector git --user eve@example.com')).toMatchObject({
      exit: 1,
      error: {
        code: 'not_found',
        message: expect.stringContaining('ada@example.com, ben@example.com'),
      },
    });
  });

  test('explain and test know the MCP server and the client', async () => {
    const asked = 'user: ada@example.com, mcp_server: team, connector: git, tool: push';
    const { run, json } = await folder({
      'gangway.yaml': users,
      'connectors/git.yaml': 'url: https://a.example\nsecurity: {access: true}',
      'mcp_servers/team.yaml': `tools: [/mcp/git/*]
security: {access: true, exclude: [{if: "'{{ .client.host }}' != 'claude.ai'", read_only: false}]}`,
      'policy_tests/git.yaml': `tests:
  - {${asked}, expect: deny}
  - {${asked}, client: claude.ai, expect: allow}
  - {${asked}, client: 'https://claude.ai/client.json', expect: allow}
  - {${asked}, client: 'cursor:', expect: deny}`,
    });
    expect((await run('policy test')).stdout).toBe('4 passed, 0 failed.\n');
    const explain =
      'policy explain --user ada@example.com --connector git --tool push --mcp-server team';
    expect((await json(`${explain} --client localhost`)).decision).toBe('deny');
    expect((await json(`${explain} --client claude.ai`)).decision).toBe('allow');
  });

  test('explain and test know who may approve', async () => {
    const { run, json } = await folder({
      'gangway.yaml': users,
      'connectors/git.yaml': `url: https://a.example
security: {access: true, ask: [{names: push, approvers: '{{ .user.admin }}'}]}`,
      'policy_tests/git.yaml': `tests:
  - {user: ben@example.com, connector: git, tool: push, expect: ask, approvers: ada@example.com}
  - {user: ada@example.com, connector: git, tool: push, expect: ask, approvers: ada@example.com}`,
    });
    expect(
      await json('policy explain --connector git --user ben@example.com --tool push'),
    ).toMatchObject({ decision: 'ask', approvers: ['ada@example.com'] });
    expect((await run('policy test')).stdout).toMatch(
      /^policy_tests\/git.yaml:3: .*decided by no other mock user.\n1 passed, 1 failed/,
    );
  });

  test('test fails on a wrong expectation or an unknown name, with the line', async () => {
    const { run } = await folder({
      ...files,
      'policy_tests/git.yaml': `tests:
  - {user: ada@example.com, connector: git, tool: push, arguments: {branch: dev}, expect: allow}
  - {user: ben@example.com, connector: git, tool: push, expect: allow}
  - {user: ben@example.com, connector: gti, expect: deny}`,
    });
    const { code, stdout } = await run('policy test');
    expect(code).toBe(1);
    expect(stdout.trim().split('\n')).toEqual([
      expect.stringMatching(
        /^policy_tests\/git.yaml:3: .*expected allow, got deny \(connector\/git exclude\[0\]\)/,
      ),
      expect.stringMatching(/^policy_tests\/git.yaml:4: .*no connector "gti"/),
      '1 passed, 2 failed.',
    ]);
  });
});

test('probe lists with the credentials of the folder, diagnoses failures and never calls', async () => {
  const server = await startMcpServer({
    tools: [{ name: 'get_file' }, { name: 'push' }],
    intercept: ({ headers }, response) =>
      headers.authorization !== 'Bearer right-key' && Boolean(response.writeHead(401).end()),
  });
  const { cwd, json, run } = await folder({
    'gangway.yaml': users,
    '.env': 'KEY=right-key',
    'connectors/git.yaml': `url: ${server.url}
auth: token
token: "{{ .env.KEY }}"
headers: {X-User: "{{ .user.email }}"}
security: {access: true, exclude: [{names: [push, get-file]}]}`,
  });
  const probe = 'probe --connector git --user ben@example.com';
  try {
    expect(await json(probe)).toMatchObject({
      exit: 0,
      protocolVersion: '2026-07-28',
      offered: 2,
      exposed: 2,
      tools: [
        { path: '/mcp/git/get-file', decision: 'allow' },
        { path: '/mcp/git/push', decision: 'deny' },
      ],
      warnings: [{ line: 5, message: expect.stringContaining('nearest is "get_file"') }],
    });
    expect(server.requests.at(-1).headers['x-user']).toBe('ben@example.com');
    expect(await json('probe --connector git')).toMatchObject({
      exit: 1,
      code: 'config_error',
      message: expect.stringContaining('--user'),
    });

    await writeFolder({ '.env': 'KEY=wrong-key' }, cwd);
    const refused = await run(probe);
    expect(refused).toMatchObject({ code: 1, stdout: expect.stringMatching(/^auth_expired/) });
    expect(refused.stdout + refused.stderr).not.toContain('wrong-key');
    expect(server.executions).toEqual([]);
  } finally {
    await server.close();
  }
  expect(await json(probe)).toMatchObject({ exit: 1, code: 'unreachable' });
});
