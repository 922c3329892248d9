import pg from 'pg';
import { createProject, eventually, onPostgres, type TestProject } from '../harness/index.ts';

const flowWith = (schema: string, start = '') =>
  `${start}input_schema: { type: object, properties: { a: ${schema} } }\nsteps: [{ id: a, agent: analyst, prompt: Hi }]`;

function validate(project: TestProject, source: string) {
  const query = `query ($project: String!, $source: String!) {
    validateResource(project: $project, kind: flow, name: "big", source: $source) { errors { message } }
  }`;
  return project.graphql(query, { source }).then((data) => data.validateResource.errors);
}

function save(project: TestProject, name: string, code: string) {
  const query = `mutation ($project: String!, $name: String!, $code: String) {
    saveResource(project: $project, kind: function, name: $name, source: "description: Big", code: $code) {
      errors { message }
    }
  }`;
  return project.graphql(query, { name, code }).then((data) => data.saveResource.errors);
}

const code = (length: number) => `export default () => '${'x'.repeat(length)}'`;

test("another organisation's files are checked while a large one is", async () => {
  const [noisy, quiet] = await Promise.all([createProject(), createProject()]);
  let checking = true;
  const large = validate(noisy, flowWith(`{ enum: [${Array(400_000).fill(1)}] }`));
  void large.finally(() => (checking = false));
  for (let count = 0; count < 10; count++)
    expect(await validate(quiet, flowWith('{}'))).toEqual([]);
  expect([checking, await large]).toEqual([true, []]);
});

test('aliases cannot blow a file up', async () => {
  const source = flowWith(
    `{ enum: [${Array(50).fill('*text')}] }`,
    `x-text: &text ${'x'.repeat(200_000)}\n`,
  );
  expect(await validate(await createProject(), source)).toEqual([
    { message: expect.stringMatching(/aliases written out/) },
  ]);
});

test('a project cannot grow without end, and an answer cannot repeat it without end', async () => {
  const project = await createProject();
  for (let count = 0; count < 8; count++)
    expect(await save(project, `f${count}`, code(1e6))).toEqual([]);
  expect(await save(project, 'more', code(1e6))).toEqual([
    { message: expect.stringMatching(/limits.project_bytes/) },
  ]);
  const read = (length: number) =>
    project.graphql(`query ($project: String!) {
      ${Array.from({ length }, (_, n) => `a${n}: resource(project: $project, kind: function, name: "f0") { code }`)}
    }`);
  expect(Object.keys(await read(10))).toHaveLength(10);
  await expect(read(100).catch(({ message }) => message.slice(-300))).resolves.toMatch(
    /over 32 MiB/,
  );
});

(onPostgres ? test : test.skip)(
  'edits that wait for a lock leave database connections for other organisations',
  async () => {
    const [noisy, quiet] = await Promise.all([createProject(), createProject()]);
    const locker = new pg.Client(noisy.stack.env.GANGWAY_DATABASE_URL);
    await locker.connect();
    try {
      await locker.query('BEGIN');
      await locker.query('SELECT FROM projects WHERE id = $1 FOR NO KEY UPDATE', [noisy.id]);
      const edits = Array.from({ length: 20 }, (_, n) => save(noisy, `f${n}`, code(1)));
      await eventually(async () => {
        const waiting = await noisy.stack.sql(
          `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`,
        );
        expect(waiting.length).toBeGreaterThan(5);
      });
      expect(await save(quiet, 'one', code(1))).toEqual([]);
      await locker.query('COMMIT');
      expect((await Promise.all(edits)).flat()).toEqual([]);
    } finally {
      await locker.end();
    }
  },
);
