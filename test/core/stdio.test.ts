import { readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { readProject } from '#project';
import {
  bearer,
  createDatabase,
  createProject,
  DevServer,
  eventually,
  onPostgres,
  readReply,
  runGangway,
  sendJson,
  succeeded,
  type TestUser,
  writeFolder,
} from '../harness/index.ts';

const everything = createRequire(import.meta.url).resolve(
  '@modelcontextprotocol/server-everything/dist/index.js',
);

/** It counts calls, has a child of its own, and heeds neither SIGTERM nor the end of its input. */
const stubborn = (tool: string) => `
  const helper = require('child_process').spawn('sleep', ['600']);
  require('fs').appendFileSync('pids', process.pid + ' ' + helper.pid + ' ');
  process.on('SIGTERM', () => {});
  setInterval(() => {}, 1000);
  console.log('A banner');
  console.error('A line of the log');
  let count = 0;
  require('readline').createInterface(process.stdin).on('line', (line) => {
    const { id, method, params } = JSON.parse(line);
    if (params?.arguments?.crash) process.exit(3);
    const state = () => JSON.stringify({ count: ++count, args: process.argv.slice(2) });
    const result = {
      initialize: () => ({ protocolVersion: '2025-06-18', capabilities: { tools: {} } }),
      'tools/list': () => ({ tools: [{ name: '${tool}', inputSchema: { type: 'object' } }] }),
      'tools/call': () => ({ content: [{ type: 'text', text: state() }] }),
    }[method]?.();
    if (result) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
  });`;
const counter = (first: string) =>
  `command: node\nargs: [server.cjs, ${first}, '{{ .env.WORD }}', '{{ .user_folder }}']\n`;

let database;
let folder: string;
let dev: DevServer;
let ann: TestUser;

const count = async (user: TestUser, tool = 'count') =>
  JSON.parse(succeeded(await user.invoke(`/mcp/counter/${tool}`)).content[0].text);

async function mutate(call: string) {
  const { controlPlane, adminToken, project } = dev.facts;
  const query = `mutation { result: ${call.replace('(', `(project: "${project}", `)} { errors { message } } }`;
  const reply = sendJson(
    'POST',
    `${controlPlane}/graphql`,
    { query },
    { headers: bearer(adminToken) },
  );
  return (await readReply(reply)).body.data.result.errors.map(({ message }) => message);
}

function running(dir: string) {
  const pids = readFileSync(join(dir, 'pids'), 'utf8').trim().split(' ');
  return pids.filter((pid) => {
    try {
      // A process that has ended stays listed until something waits for it.
      return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
    } catch {
      return false;
    }
  });
}

beforeAll(async () => {
  database = onPostgres ? await createDatabase() : undefined;
  folder = await writeFolder({
    'gangway.yaml': '',
    '.env': 'WORD=filed\nOTHER=another-secret\n',
    'server.cjs': stubborn('count'),
    'connectors/counter.yaml': counter('one'),
    'connectors/everything.yaml': `url: https://everything.example/mcp\nauth: oauth\ndev:\n  command: node\n  args: ['${everything}']\n  env: { OWN_KEY: '{{ .env.WORD }}' }\n`,
    'connectors/missing.yaml': 'command: no-such-program\n',
  });
  const env = { GANGWAY_DATABASE_URL: database?.settings.database_url, SHELL_SECRET: 'hidden' };
  dev = await new DevServer(folder, { env }).ready();
  ann = await dev.user('ann');
});

afterAll(async () => {
  await dev.stop();
  await database?.drop();
  rmSync(folder, { recursive: true });
});

test('a published server runs with its own variables, and with no others', async () => {
  const { content } = succeeded(await ann.invoke('/mcp/everything/get-env'));
  const { OWN_KEY, ...others } = JSON.parse(content[0].text);
  expect(OWN_KEY).toBe('filed');
  expect(['HOME', 'LOGNAME', 'PATH', 'SHELL', 'TERM', 'USER']).toEqual(
    expect.arrayContaining(Object.keys(others)),
  );
});

test('each user has a process and a folder of their own, and its output is shown', async () => {
  await count(ann);
  const [anns, bobs] = [await count(ann), await count(await dev.user('bob'))];
  expect([anns.count, bobs.count]).toEqual([2, 1]);
  expect(anns.args[2]).not.toBe(bobs.args[2]);
  expect(dev.stderr).toContain('[counter] A line of the log');
  expect(dev.stderr).toContain('[counter] A banner');
  expect(dev.stderr).toContain('[missing] "no-such-program" was not found');
});

test('a call that crashes it is not sent again, and the next one starts it afresh', async () => {
  const { body } = await ann.invoke('/mcp/counter/count', { crash: true });
  expect(body.error.code).toBe('outcome_unknown');
  expect((await count(ann)).count).toBe(1);
  expect(dev.stderr.match(/exit code 3/g)).toHaveLength(1);
});

test('a change of its file, its variable or its code restarts it', async () => {
  await writeFolder({ 'connectors/counter.yaml': counter('two'), '.env': 'WORD=saved\n' }, folder);
  await eventually(async () =>
    expect((await count(ann)).args.slice(0, 2)).toEqual(['two', 'saved']),
  );
  await writeFolder({ 'server.cjs': stubborn('tally') }, folder);
  await eventually(() => count(ann, 'tally'));
});

test('nothing but the folder decides what runs', async () => {
  const source = JSON.stringify(counter('three'));
  for (const call of [
    'createConnector(slug: "new", input: { command: "node" })',
    'updateConnector(slug: "counter", input: { args: ["-v"] })',
    'updateConnector(slug: "counter", input: { env: { NODE_OPTIONS: "-v" } })',
    `saveResource(name: "counter", source: ${source})`,
    'rollBackResource(name: "counter", toVersion: 1)',
    `deploy(force: true, resources: [{ kind: connector, name: "counter", source: ${source} }])`,
  ]) {
    expect([call, await mutate(call)]).toEqual([
      call,
      [expect.stringContaining("folder's own file")],
    ]);
  }
  expect(await mutate('updateConnector(slug: "counter", input: { displayName: "C" })')).toEqual([]);
  expect(await mutate('setVariables(variables: [{ name: "WORD", value: "api" }])')).toEqual([]);
  expect((await count(await dev.user('cy'), 'tally')).args.slice(0, 2)).toEqual(['two', 'saved']);
});

test('a control plane takes no command, and a pull brings none unasked', async () => {
  await expect(createProject({ 'connectors/a.yaml': 'command: node' })).rejects.toThrow(
    /under prod:/,
  );
  const project = await createProject({
    'connectors/a.yaml': 'command: node\nenabled: false\nprod:\n  url: http://127.0.0.1:9/mcp\n',
  });
  const { connector } = await project.graphql(
    'query ($project: String!) { connector(project: $project, slug: "a") { command } }',
  );
  expect(connector.command).toBeNull();

  const env = {
    GANGWAY_URL: project.stack.controlPlane.url,
    GANGWAY_PROJECT: project.slug,
    GANGWAY_TOKEN: project.adminToken,
  };
  const copy = join(folder, 'copy');
  expect(await runGangway(['pull', copy], { env })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('command connectors/a.yaml'),
  });
  expect((await readProject(copy, { environment: 'dev' })).files.has('connectors/a.yaml')).toBe(
    false,
  );
});

test('no process outlives a probe, or gangway dev when it is killed', async () => {
  const files = { 'gangway.yaml': '', '.env': 'WORD=w', 'server.cjs': stubborn('count') };
  const other = await writeFolder(
    { ...files, 'connectors/c.yaml': counter('one') },
    join(folder, 'other'),
  );
  const { stdout } = await runGangway(['probe', other, '--connector', 'c']);
  expect(stdout).toContain('/mcp/c/count');
  expect(running(other)).toEqual([]);

  expect(running(folder)).not.toEqual([]);
  await dev.stop('SIGKILL');
  await eventually(() => expect(running(folder)).toEqual([]));
});
