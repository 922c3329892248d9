import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { formatProblem, readProject } from '#project';
import { runGangway, writeFolder } from '../harness/command.ts';

const folders: string[] = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true })));

async function importing(file: string, content: string | object, files = {}) {
  const text = typeof content === 'string' ? content : JSON.stringify(content);
  const cwd = await writeFolder({ 'gangway.yaml': '', [file]: text, ...files });
  folders.push(cwd);
  const run = (...more: string[]) =>
    runGangway(['import', file, ...more], { cwd, env: { FROM_SHELL: 'shell-secret' } });
  const result = await run('--json');
  const read = (path: string) => readFileSync(join(cwd, path), 'utf8');
  const { variables, problems } = await readProject(cwd, { environment: 'dev' });
  const connector = (slug: string) => parse(read(`connectors/${slug}.yaml`));
  return {
    ...result,
    ...JSON.parse(result.stdout),
    cwd,
    run,
    read,
    connector,
    variables,
    problems,
  };
}

test.concurrent('Claude Desktop: secrets go to .env, wherever they stood', async () => {
  const secrets = {
    GITHUB_PERSONAL_ACCESS_TOKEN: 'ghp_abcdefghijklmnop',
    DB_ARG: "postgresql://ann:it's#me@db.internal/shop",
    STRIPE_API_KEY: 'first secret',
    DOCKER_SLACK_TOKEN: 'second',
    DOCKER_PASSWORD: 'third',
    WIKI_AUTHORIZATION: 'fourth',
    ZAP_URL: 'https://zap.example/s/Zm9vYmFyMTIzNDU2Nzg5MA/mcp',
    SEARCH_APIKEY: 'fifth',
  };
  const { connector, variables, problems, cwd, read, stdout } = await importing('desktop.json', {
    mcpServers: {
      GitHub: {
        command: 'npx',
        args: ['-y', '@modelcontextprotocol/server-github'],
        env: { GITHUB_PERSONAL_ACCESS_TOKEN: secrets.GITHUB_PERSONAL_ACCESS_TOKEN, PORT: 80 },
      },
      db: { command: 'uvx', args: ['db-mcp', secrets.DB_ARG, '{{name}}'] },
      stripe: { command: 'stripe-mcp', args: ['--api-key=first secret'] },
      docker: { command: 'docker', args: ['-e', 'SLACK_TOKEN=second', '--password', 'third'] },
      wiki: {
        command: 'cmd',
        args: ['/c', 'npx', 'mcp-remote@latest', 'https://wiki.example/mcp', '3334'].concat(
          '--header',
          'Authorization:${AUTH}',
        ),
        env: { AUTH: 'Bearer fourth' },
      },
      zap: { url: secrets.ZAP_URL },
      search: { url: 'https://search.example/mcp?apiKey=fifth&lang=en' },
    },
  });
  expect({ ...variables }).toEqual(secrets);
  expect(problems).toEqual([]);
  expect(connector('github')).toMatchObject({
    display_name: 'GitHub',
    args: ['-y', '@modelcontextprotocol/server-github'],
    env: { GITHUB_PERSONAL_ACCESS_TOKEN: '{{ .env.GITHUB_PERSONAL_ACCESS_TOKEN }}', PORT: '80' },
  });
  expect(connector('db').args).toEqual(['db-mcp', '{{ .env.DB_ARG }}', '{{ "{{" }}name}}']);
  expect(connector('wiki')).toEqual({
    type: 'connector',
    driver: 'mcp',
    display_name: 'wiki',
    url: 'https://wiki.example/mcp',
    headers: { Authorization: 'Bearer {{ .env.WIKI_AUTHORIZATION }}' },
  });
  expect(connector('search').url).toMatch(/\?apiKey=\{\{ .env.SEARCH_APIKEY \}\}&lang=en$/);
  const shown = readdirSync(join(cwd, 'connectors')).map((file) => read(`connectors/${file}`));
  for (const secret of Object.values(secrets)) expect(shown + stdout).not.toContain(secret);
  expect(statSync(join(cwd, '.env')).mode & 0o077).toBe(0);
  expect(read('.gitignore')).toContain('.env\n');
});

test.concurrent('VS Code: comments, inputs, an envFile and what has no equal', async () => {
  const { connector, connectors, variables, toFill, leftOut, cwd } = await importing(
    '.vscode/mcp.json',
    `\ufeff{ // Servers of the team\r
      "inputs": [{ "id": "api-key", "password": true }, { "id": "region", "default": "eu" },],
      "servers": {
        /* "old": { "url": "https://old.example" }, */
        "api": {
          "type": "http",
          "url": "https://\${input:region}.api.example/mcp",
          "headers": { "Authorization": "Bearer \${input:api-key}", "X-Shell": "\${env:FROM_SHELL}" },
        },
        "own": {
          "command": "node", "args": ["\${workspaceFolder}/server.js"],
          "envFile": "\${workspaceFolder}/server.env", "sandboxEnabled": true,
          "env": { "API_KEY": "YOUR_API_KEY", "GONE": null },
        },
        "socket": { "type": "http", "url": "unix:///tmp/server.sock" },
        "python": { "command": "py", "env": { "TOKEN": "dropped" }, "cwd": ".", "args": ["--key", "x1", "\${command:pick}"] },
      },
    }`,
    { 'server.env': 'ACCOUNT=filed\n' },
  );
  expect(connector('api').url).toBe('https://{{ .env.REGION }}.api.example/mcp');
  expect(connector('own').args).toEqual([join(cwd, 'server.js')]);
  expect(connectors[1].notes).toContain('Not carried over: sandboxEnabled.');
  const empty = { API_KEY: '', FROM_SHELL: '', OWN_API_KEY: '' };
  expect({ ...variables }).toEqual({ REGION: 'eu', OWN_ACCOUNT: 'filed', ...empty });
  expect(toFill).toEqual(Object.keys(empty));
  expect(leftOut).toEqual([
    { name: 'socket', reason: expect.stringContaining('unix:') },
    { name: 'python', reason: expect.stringContaining('${command:') },
  ]);
});

test.concurrent("Claude Code's projects and Cursor's keys; nothing is overwritten", async () => {
  const linear = { type: 'http', url: 'https://linear.example/mcp' };
  const { connector, leftOut, read, run, variables } = await importing(
    '.claude.json',
    {
      mcpServers: {
        linear,
        mine: linear,
        figma: { ...linear, auth: { CLIENT_ID: 'id', CLIENT_SECRET: 'new' } },
      },
      projects: {
        '/srv/a': { mcpServers: { linear, db: { command: 'uvx db-mcp --level ${LEVEL:-low}' } } },
        '/srv/b': { mcpServers: { db: { command: './db' } }, disabledMcpServers: ['db'] },
      },
    },
    { 'connectors/mine.yml': 'url: https://mine.example', '.env': 'FIGMA_CLIENT_SECRET=old' },
  );
  expect(connector('linear').auth).toBe('oauth');
  expect(connector('figma').oauth_client_secret).toBe('{{ .env.FIGMA_CLIENT_SECRET_2 }}');
  expect({ ...variables }).toEqual({
    FIGMA_CLIENT_SECRET: 'old',
    FIGMA_CLIENT_SECRET_2: 'new',
    LEVEL: 'low',
  });
  expect(connector('db')).toMatchObject({
    command: 'uvx',
    args: ['db-mcp', '--level', '{{ .env.LEVEL }}'],
    cwd: '/srv/a',
  });
  expect(connector('db-2')).toMatchObject({ command: './db', cwd: '/srv/b', enabled: false });
  expect(leftOut.map(({ name }) => name)).toEqual(['mine', 'linear']);

  const before = read('.env');
  expect((await run()).stdout).toMatch(/Left out db: connectors\/db.yaml exists.*0 of 6/s);
  expect(read('.env')).toBe(before);
});

test.concurrent('a broken file is named with its place, and not quoted', async () => {
  const { code, error, cwd } = await importing('mcp.json', '{"servers": {\n  "a": "secret" "b"}}');
  expect([code, error.message]).toEqual([1, 'mcp.json:2:17: This is not JSON (comma expected).']);
  expect(readdirSync(cwd).sort()).toEqual(['gangway.yaml', 'mcp.json']);
});

test('a leftover placeholder gets a warning, and a real value none', async () => {
  const left = [
    '${input:key}',
    'Bearer YOUR_API_KEY',
    '<api token>',
    'your-key-here',
    'sk-...',
    '{{ .env.BLANK }}',
  ];
  const real = ['yourcompany', 'Ann <ann@example.com>', 'eu-west-1', '{{ .env.REAL }}', 'a$b{c}'];
  const headers = [...left, ...real].map((value, index) => `  h${index}: '${value}'`);
  const folder = await writeFolder({
    'gangway.yaml': '',
    '.env': 'BLANK=<paste here>\nREAL=k9',
    'connectors/a.yaml': `url: https://a.example\nheaders:\n${headers.join('\n')}`,
  });
  folders.push(folder);
  const { problems } = await readProject(folder, { environment: 'dev' });
  expect(problems.map(formatProblem)).toEqual(
    left.map((_, index) => expect.stringMatching(`warning: headers.h${index} .*placeholder`)),
  );
});
