import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { runGangway, writeFolder } from '../harness/command.ts';
import { cleanEnv, createProject, gangwayBin } from '../harness/index.ts';

const folders = [];
afterAll(() => folders.forEach((dir) => rmSync(dir, { recursive: true })));

async function setUp(files = {}) {
  const project = await createProject();
  const cwd = await writeFolder({ 'gangway.yaml': 'display_name: Shop\n', ...files });
  folders.push(cwd);
  const { url } = project.stack.controlPlane;
  const home = { XDG_CONFIG_HOME: join(cwd, '.config') };
  const ci = {
    ...home,
    GANGWAY_URL: url,
    GANGWAY_TOKEN: project.adminToken,
    GANGWAY_PROJECT: project.slug,
  };
  const run = (line: string, env: object = ci) => runGangway(line.split(' '), { cwd, env });
  const hosted = async (name) => {
    const query = `query ($project: String!) { resource(project: $project, kind: agent, name: "${name}") { source } }`;
    return (await project.graphql(query)).resource?.source;
  };
  const mutate = async (field, args) => {
    const reply = await project.graphql(
      `mutation ($project: String!) { ${field}(project: $project, kind: agent, ${args}) { errors { message } } }`,
    );
    expect(reply[field].errors).toEqual([]);
  };
  const read = (file) => readFileSync(join(cwd, file), 'utf8');
  return { project, cwd, url, home, run, hosted, mutate, read };
}

test.concurrent('login checks a token and keeps it private, for that server alone', async () => {
  const { project, cwd, url, home, run } = await setUp();
  expect((await run('env list', home)).stderr).toContain('gangway login');
  expect(
    (await run(`login --url ${url}`, { ...home, GANGWAY_TOKEN: 'gwp_wrong' })).stderr,
  ).toContain('refused the token');

  const env = { ...cleanEnv(), ...home };
  execFileSync(process.execPath, [gangwayBin, 'login', '--url', url], {
    env,
    input: `${project.adminToken}\n`,
  });
  expect(statSync(join(cwd, '.config/gangway/logins.json')).mode & 0o777).toBe(0o600);
  expect((await run('env list', home)).code).toBe(0);
  const elsewhere = await run(`env list --url ${project.stack.runtime.url}`, home);
  expect(elsewhere.stderr).toContain(`gangway login --url ${project.stack.runtime.url}`);

  await run('logout', home);
  expect((await run('env list', home)).code).toBe(1);
});

test.concurrent(
  'deploy shows the diff, and changes nothing on a dry run or with one bad file',
  async () => {
    const { cwd, run, hosted } = await setUp({
      'agents/a.yaml': 'description: One\n',
      'agents/b.yaml': '',
    });
    expect((await run('deploy --dry-run')).stdout).toMatch(
      /create agents\/a.yaml\n.*\+description: One.*Dry run: 3 changes/s,
    );
    expect(await hosted('a')).toBeUndefined();
    expect((await run('deploy')).code).toBe(0);

    await writeFolder(
      { 'agents/a.yaml': 'description: Two\n', 'agents/b.yaml': 'model: absent\n' },
      cwd,
    );
    expect(await run('deploy')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('agents/b.yaml:1:1: error'),
    });
    expect(await hosted('a')).toBe('description: One\n');

    rmSync(join(cwd, 'agents/b.yaml'));
    expect(JSON.parse((await run('deploy --json')).stdout).changes).toMatchObject([
      {
        name: 'a',
        action: 'update',
        diff: expect.stringContaining('-description: One\n+description: Two'),
      },
      { name: 'b', action: 'delete' },
    ]);
  },
);

test.concurrent(
  'an edit made through the API stops a deploy until it is pulled or forced',
  async () => {
    const { cwd, run, hosted, mutate, read } = await setUp({
      'agents/a.yml': 'description: File\n',
    });
    await run('deploy');
    await mutate('updateResource', 'name: "a", values: {description: "Console"}');
    expect(await run('deploy')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/-description: Console.*gangway pull/s),
    });

    expect((await run('pull')).code).toBe(0);
    expect(read('agents/a.yml')).toBe('description: Console\n');
    await writeFolder({ 'agents/a.yml': 'description: Merged\n' }, cwd);
    expect((await run('deploy')).code).toBe(0);

    await mutate('updateResource', 'name: "a", values: {description: "Again"}');
    expect((await run('deploy')).code).toBe(1);
    expect((await run('deploy --force')).code).toBe(0);
    expect(await hosted('a')).toBe('description: Merged\n');
  },
);

test.concurrent(
  'a fresh clone deploys on top of a pulled edit, and an older clone does not',
  async () => {
    const { cwd, run, hosted, mutate } = await setUp({
      'agents/a.yaml': 'description: File\n',
      '.gitignore': '.gangway/\n',
    });
    const git = (line: string) =>
      execFileSync('git', `-c user.name=A -c user.email=a@example.com ${line}`.split(' '), {
        cwd,
        stdio: 'ignore',
      });
    const commit = () => ['add agents .gitignore gangway*', 'commit -m Change'].forEach(git);
    git('init');
    commit();
    await run('deploy');
    git('clone . older');
    await mutate('updateResource', 'name: "a", values: {description: "Console"}');
    await run('pull');
    commit();
    git('clone . fresh');
    await writeFolder({ 'fresh/agents/a.yaml': 'description: Later\n' }, cwd);

    expect((await run('deploy older')).stderr).toContain('edited through the API');
    expect(await run('deploy fresh')).toMatchObject({ code: 0 });
    expect(await hosted('a')).toBe('description: Later\n');
  },
);

test.concurrent('a pull that 0.1.0 noted still lets a deploy through', async () => {
  const { cwd, url, run, mutate } = await setUp({ 'agents/a.yaml': 'description: File\n' });
  await run('deploy');
  await mutate('updateResource', 'name: "a", values: {description: "Console"}');
  const note = JSON.stringify({ [`main at ${url}`]: { 'agent/a': 2 } });
  await writeFolder({ '.gangway/pulled.json': note }, cwd);
  expect(await run('deploy')).toMatchObject({ code: 0 });
});

test.concurrent('the token can come from a file', async () => {
  const { project, cwd, url, home, run } = await setUp();
  await writeFolder({ token: `${project.adminToken}\n` }, cwd);
  const env = { ...home, GANGWAY_TOKEN_FILE: 'token' };
  expect(await run(`env list --url ${url} --project main`, env)).toMatchObject({ code: 0 });
});

test.concurrent(
  'pull follows additions and deletions, and loses local work only when forced',
  async () => {
    const sum = {
      'functions/app/sum.yaml': 'description: Adds\n',
      'functions/app/sum.js': 'export default () => 1;\n',
    };
    const model = 'provider: anthropic\nmodel: m\napi_key: typed-secret\n';
    const { cwd, run, mutate, read } = await setUp({
      ...sum,
      'models/default.yaml': model,
      'agents/a.yaml': '',
      'agents/gone.yaml': '',
    });
    await run('deploy');
    await mutate('updateResource', 'name: "a", values: {description: "Theirs"}');
    await mutate('deleteResource', 'name: "gone"');
    await writeFolder({ 'agents/a.yaml': 'description: Mine\n', 'agents/draft.yaml': '' }, cwd);

    expect(await run('pull')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('conflict agents/a.yaml'),
    });
    expect([read('agents/a.yaml'), read('agents/draft.yaml'), read('models/default.yaml')]).toEqual(
      ['description: Mine\n', '', model],
    );
    expect(existsSync(join(cwd, 'agents/gone.yaml'))).toBe(false);
    await run('pull --force');
    expect(read('agents/a.yaml')).toBe('description: Theirs\n');

    await run('pull copy');
    expect(read('copy/functions/app/sum.js')).toBe(sum['functions/app/sum.js']);
    expect(read('copy/models/default.yaml')).not.toContain('typed-secret');
    expect(JSON.parse((await run('deploy copy --json')).stdout).changes).toEqual([]);
  },
);

test.concurrent('.env reaches the server only when asked, and no value is printed', async () => {
  const { run } = await setUp({
    '.env': 'KEY=first-secret\nBLANK=\n',
    'models/default.yaml': 'provider: anthropic\nmodel: m\napi_key: "{{ .env.KEY }}"\n',
  });
  const names = async () =>
    JSON.parse((await run('env --json')).stdout).variables.map(({ name }) => name);
  const outputs = [await run('deploy')];
  expect(outputs[0].stdout).toContain('reads the variable KEY, which is not set');

  outputs.push(
    await run('deploy --with-env'),
    await run('env set OTHER second-secret'),
    await run('env set A=third-secret'),
  );
  expect(outputs[1].stdout).not.toContain('not set');
  expect(await names()).toEqual(['KEY', 'OTHER']);
  outputs.push(await run('env unset KEY OTHER'), await run('env push'));
  expect(await names()).toEqual(['KEY']);
  expect(outputs.map(({ code }) => code)).toEqual([0, 0, 0, 1, 0, 0]);
  expect(JSON.stringify(outputs)).not.toContain('-secret');
});
