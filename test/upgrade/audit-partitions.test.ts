import { readFileSync } from 'node:fs';
import pg from 'pg';
import { tags } from '#control-plane/oversight/audit/audit-sql';
import { runSql } from '../harness/database.ts';
import {
  createDatabase,
  createProject,
  eventually,
  onPostgres,
  type OwnStack,
  root,
  startStack,
  type TestProject,
} from '../harness/index.ts';
import { asRuntime, callRecord } from '../store/as-runtime.ts';
import { masterKey } from './world.ts';

const dayMs = 86_400_000;
const retentions = { brief: 40, usual: 365, long: 3650 };
const projects = {} as Record<keyof typeof retentions, TestProject>;
let database: Awaited<ReturnType<typeof createDatabase>>;
let stack: OwnStack;

async function exported(project: TestProject, query = 'type=call') {
  const path = `/v1/orgs/${project.org}/audit?format=jsonl&${query}`;
  const { body } = await project.request('GET', path);
  return (body.match(/.+/g) ?? []).map((line) => JSON.parse(line));
}

/** How many calls an organisation has on disk, by their target. */
async function stored({ orgId }: TestProject) {
  const rows = await stack.sql(
    `SELECT target, count(*)::int FROM audit_records WHERE org_id = $1 AND type = 'call' GROUP BY 1`,
    [orgId],
  );
  return Object.fromEntries(rows.map(({ target, count }) => [target, count]));
}

async function tableOf({ orgId }: TestProject, target: string): Promise<string> {
  const sql = `SELECT tableoid::regclass::text AS name FROM audit_records WHERE org_id = $1 AND target = $2`;
  return (await stack.sql(sql, [orgId, target]))[0].name;
}

/** A control plane sweeps when it starts. */
async function restart() {
  await stack.controlPlane.kill('SIGTERM');
  await stack.controlPlane.start();
}

beforeAll(async () => {
  database = await createDatabase();
  // The claim holds the move back.
  await runSql(
    database.settings.database_url,
    `${readFileSync(`${root}/test/upgrade/0.1.0.generated.sql`, 'utf8')}
     UPDATE public.audit_records SET at = now();
     INSERT INTO public.claims (key, owner, expires_at) VALUES ('audit move', gen_random_uuid(), now() + interval '1 hour')`,
  );
  stack = await startStack({ database, env: { GANGWAY_MASTER_KEY: masterKey } });
  for (const [name, days] of Object.entries(retentions)) {
    const project = (projects[name] = await createProject({}, { stack }));
    await stack.sql('INSERT INTO audit_settings VALUES ($1, $2)', [project.orgId, days]);
    await stack.sql(
      `INSERT INTO audit_unmoved (org_id, project_id, at, id, type, actor, target, outcome, request_id)
       SELECT $1, $2, now() - age * interval '24 hours', gen_random_uuid(), 'call', 'caller-' || age, 'age-' || age, 'ok',
         CASE n % 3 WHEN 0 THEN md5(n::text) WHEN 1 THEN upper(md5(n::text)) END
       FROM (VALUES (20, 1100), (100, 3), (400, 3), (4000, 3)) ages (age, count), generate_series(1, count) n`,
      [project.orgId, project.id],
    );
  }
}, 120_000);
afterAll(async () => {
  await stack?.stop();
  await database.drop();
});

test('what 0.1.0 recorded reads the same before and after it is moved, and is not filed again', async () => {
  const { usual } = projects;
  const read = () =>
    Promise.all(
      ['type=call', 'actor=caller-100', 'search=caller-100 age'].map((query) =>
        exported(usual, query),
      ),
    );
  const before = await read();
  expect(before.map(({ length }) => length)).toEqual([1103, 3, 3]);
  const { id, at } = before[0][0];
  const again = callRecord(usual, { id: usual.adminId }, { id, at: Date.parse(at) });
  await asRuntime(usual).call('audit.write', { records: [again], counts: [] });
  expect(await read()).toEqual(before);
  expect(await stored(usual)).toEqual({});

  await stack.sql(`DELETE FROM claims WHERE key = 'audit move'`);
  await eventually(() => expect(stack.controlPlane.logs()).toContain('now in their partitions'));
  expect(await stack.sql('SELECT FROM audit_unmoved')).toEqual([]);
  expect(await read()).toEqual(before);
});

test("retention drops a week or empties a part, and takes nothing that another's keeps", async () => {
  const { brief, usual, long } = projects;
  const parts = await Promise.all([
    tableOf(brief, 'age-100'),
    tableOf(usual, 'age-400'),
    tableOf(long, 'age-4000'),
  ]);
  const sizes = async () => {
    const sql = 'SELECT pg_relation_size(to_regclass(name))::int FROM unnest($1::text[]) name';
    return (await stack.sql(sql, [parts])).map((row) => row.pg_relation_size);
  };

  if (onPostgres) {
    // While a backup reads, rows are deleted, and no table's lock is waited for.
    const backup = new pg.Client(database.settings.database_url);
    await backup.connect();
    try {
      await backup.query('BEGIN; LOCK audit_records IN ACCESS SHARE MODE');
      await restart();
      await eventually(async () => expect(await stored(brief)).toEqual({ 'age-20': 1100 }));
      expect(await sizes()).toEqual([8192, 8192, 8192]);
    } finally {
      await backup.end();
    }
  }
  await restart();
  await eventually(async () => expect(await sizes()).toEqual([0, 0, null]));
  expect(await Promise.all([brief, usual, long].map(stored))).toEqual([
    { 'age-20': 1100 },
    { 'age-20': 1100, 'age-100': 3 },
    { 'age-20': 1100, 'age-100': 3, 'age-400': 3 },
  ]);
  const names = `SELECT value FROM audit_names WHERE org_id = $1 AND value LIKE 'caller-%'`;
  await eventually(async () =>
    expect(await stack.sql(names, [brief.orgId])).toEqual([{ value: 'caller-20' }]),
  );
});

test('a record that comes late has a place, and a shorter retention deletes it and no other', async () => {
  const { long } = projects;
  const records = [100, 200, 400, 4000].map((age) =>
    callRecord(long, { id: long.adminId }, { at: Date.now() - age * dayMs, target: `late-${age}` }),
  );
  await asRuntime(long).call('audit.write', { records, counts: [] });
  expect((await exported(long, 'search=late')).map(({ target }) => target)).toEqual([
    'late-100',
    'late-200',
    'late-400',
  ]);
  await long.graphql('mutation { setAuditRetention(days: 101) { errors { message } } }');
  await eventually(async () =>
    expect(await stored(long)).toEqual({ 'age-20': 1100, 'age-100': 3, 'late-100': 1 }),
  );
});

test("a day's sums read the same once it has ended and they are spread, with a late record too", async () => {
  const { usual } = projects;
  const write = (count: number, at: number) => {
    const records = Array.from({ length: count }, (_, n) =>
      callRecord(usual, { id: usual.adminId }, { at, customer: `c-${n}`, durationMs: n }),
    );
    return asRuntime(usual).call('audit.write', { records, counts: [] });
  };
  const read = () =>
    usual.graphql(`query ($project: String!) {
      usageBy(project: $project, by: customer, first: 3) { nodes { key calls maxLatencyMs } }
      usageOverTime(project: $project, by: connector, key: "tracker") { calls } }`);
  await write(1100, Date.now());
  await write(2, Date.now() - dayMs);
  await read();
  await stack.sql('UPDATE usage SET start = start - 24 WHERE hours = 0');
  const before = await read();
  expect(before.usageBy.nodes.map(({ calls }) => calls)).toEqual([2, 2, 1]);
  expect(before.usageOverTime.at(-2)).toEqual({ calls: 1102 });

  await restart();
  await eventually(async () =>
    expect(await stack.sql('SELECT FROM usage WHERE hours = 0')).toEqual([]),
  );
  expect(await read()).toEqual(before);
});

test('a control plane of 0.1.0 that still runs cannot sweep by place', async () => {
  const sweep = `DELETE FROM audit_records WHERE ctid = ANY (ARRAY(SELECT ctid FROM audit_records LIMIT 1))`;
  await expect(stack.sql(sweep)).rejects.toThrow('a row in each partition');
});

test('filters name the very expression that is indexed', async () => {
  const table = await tableOf(projects.usual, 'age-20');
  await stack.sql(`ANALYZE ${table}`);
  const plan = await stack.sql(`EXPLAIN SELECT FROM ${table} WHERE ${tags} @> ARRAY[1::bigint]`);
  expect(JSON.stringify(plan)).toContain('Bitmap Index Scan');
});
