import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { formatProblem, jsonSchemas, readProject } from '#project';

const root = mkdtempSync(join(tmpdir(), 'gangway-project-'));
afterAll(() => rmSync(root, { recursive: true }));

function read(files, options = {}) {
  const dir = mkdtempSync(join(root, 'p'));
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, file)), { recursive: true });
    writeFileSync(join(dir, file), content);
  }
  return readProject(dir, { environment: 'dev', ...options });
}

const problemsOf = async (files, options?) =>
  (await read({ 'gangway.yaml': '', ...files }, options)).problems.map(formatProblem);

const clean = {
  'gangway.yaml': 'env: {HOST: a.example, KEY: default}\n',
  '.env': 'KEY=k1\nOTHER=two words\n',
  'connectors/crm.yaml': 'url: https://{{ .env.HOST }}/mcp\nai_instructions: |\n  One.\n  Two.\n',
  'functions/app/sum.yaml': 'description: Adds.\n',
  'functions/app/sum.js': 'export default () => 1;\n',
  'agents/helper.yaml': 'tools: [/mcp/crm/*, /lib/app/sum, /lib/gangway/ai/remember]\n',
};

test('a folder gives its resources, and .env wins over the defaults', async () => {
  const { resources, variables, env, problems } = await read(clean);
  expect(problems).toEqual([]);
  expect(resources.map(({ kind, name }) => `${kind}/${name}`)).toEqual([
    'project/gangway',
    'connector/crm',
    'agent/helper',
    'function/app/sum',
  ]);
  expect(variables).toEqual({ KEY: 'k1', OTHER: 'two words' });
  expect(env).toEqual({ HOST: 'a.example', KEY: 'k1', OTHER: 'two words' });
});

test("files from Windows, .yml, a shell's .env and editors' leftovers give the same result", async () => {
  const files = { ...clean, '.env': '# keys\nexport KEY="k1" # live\n\n  OTHER = \'two words\'\n' };
  const saved = Object.entries(files).map(([file, text]) => [
    file.replace('.yaml', '.yml'),
    `\ufeff${text.replaceAll('\n', '\r\n')}`,
  ]);
  const leftovers = {
    'connectors/._crm.yaml': '\0',
    'connectors/crm.yaml~': 'x',
    'connectors/README.md': '#',
  };
  const { files: _onDisk, ...expected } = await read(clean);
  expect(await read({ ...Object.fromEntries(saved), ...leftovers })).toMatchObject(expected);
});

test.each([
  [{ 'agents/a.yml': 'modle: x' }, /^agents\/a.yml:1:1: error: Unknown key/],
  [
    { 'agents/a.yaml': '', 'agents/a.yml': '' },
    /^agents\/a.yml: error: agents\/a.yaml has the same name/,
  ],
  [{ 'agents/a.yaml': Buffer.from('\ufeffmodel: x', 'utf16le') }, /Save it as UTF-8/],
  [{ 'agents/a.yaml': Buffer.from('description: café', 'latin1') }, /Save it as UTF-8/],
  [
    { 'agents/a.yaml': '\nmodel: fast', 'models/fats.yaml': 'provider: openai\nmodel: m' },
    /^agents\/a.yaml:2:1: error: .*nearest: "fats"/,
  ],
  [
    { 'agents/a.yaml': 'tools:\n  - /mcp/crm/get' },
    /^agents\/a.yaml:2:5: warning: .*connectors\/crm.yaml/,
  ],
  [
    { ...clean, 'agents/a.yaml': 'tools: [/mcp/crm/get_lead]' },
    /warning: .*Write it as \/mcp\/crm\/get-lead/,
  ],
  [
    { 'connectors/a.yaml': 'url: "{{ .env.URL }}"' },
    /^connectors\/a.yaml:1:1: warning: .*variable URL/,
  ],
  [{ 'connector/a.yaml': 'url: https://a.example' }, /^connector\/a.yaml: warning: .*connectors\//],
  [{ '.env': 'A=x # why\nB="y#z"\nKEY=hunter#9' }, /^\.env: error: The value on line 3 [^9]*$/],
  [{ '.env': 'my key=hunter2' }, /^\.env: error: Each line must be NAME=value, [^2]*$/],
  [
    { 'policy_tests/a.yaml': 'tests:\n  - {user: a, connector: b, expect: yes}' },
    /^policy_tests\/a.yaml:2:.*allow, ask, deny/,
  ],
])('a fault is reported once, with its file (case %#)', async (files, expected) => {
  expect(await problemsOf(files)).toEqual([expect.stringMatching(expected)]);
});

test('a folder that is no project says so', async () => {
  expect((await read({})).problems).toMatchObject([
    { file: 'gangway.yaml', message: expect.stringContaining('gangway init') },
  ]);
});

test('limits are enforced before files are parsed', async () => {
  const limits = {
    resource_file_bytes: 20,
    resources_per_project: 2,
    condition_bytes: 99,
    condition_depth: 9,
  };
  expect(await problemsOf({ 'agents/a.yaml': '['.repeat(21) }, { limits })).toEqual([
    expect.stringMatching(/20 bytes/),
  ]);
  expect(await problemsOf({ 'agents/a.yaml': '[', 'agents/b.yaml': '' }, { limits })).toEqual([
    expect.stringMatching(/2 resources/),
  ]);
});

test('schemas/ is current: rewrite it with libs/project/generate-schemas.js', () => {
  const committed = readdirSync('schemas').map((file) => [
    file,
    JSON.parse(readFileSync(join('schemas', file), 'utf8')),
  ]);
  expect(Object.fromEntries(committed)).toEqual(jsonSchemas());
});

test('a fallback must exist, and may lead on to another, but not in a circle', async () => {
  const models = (fallbacks) =>
    problemsOf(
      Object.fromEntries(
        Object.entries(fallbacks).map(([name, fallback]) => [
          `models/${name}.yaml`,
          `provider: openai\nmodel: m\n${fallback ? `fallback: ${fallback}` : ''}`,
        ]),
      ),
    );
  expect(await models({ a: 'b', b: 'c', c: '', d: 'b' })).toEqual([]);
  expect(await models({ a: 'default' })).toEqual([
    expect.stringMatching(/^models\/a\.yaml:3.*"default", which does not exist/),
  ]);
  expect(await models({ a: 'b', b: 'c', c: 'b' })).toEqual([
    expect.stringMatching(/^models\/b\.yaml:3.*circle: b → c → b/),
  ]);
});
