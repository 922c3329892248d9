// What the control plane's store costs, empty and at a million audit records. It needs Linux, a
// build, and GANGWAY_TEST_DATABASE_URL naming a PostgreSQL on this machine.
import { readFileSync } from 'node:fs';
import { createProject, eventually, startStack } from '../harness/index.ts';
import { asRuntime, callRecord } from './as-runtime.ts';

const auditRecords = 1_000_000;
const rounds = 3000;
const dayMs = 86_400_000;

const stack = await startStack({ env: { GANGWAY_LOG_LEVEL: 'warn' } });
const project = await createProject({}, { stack });
const runtime = asRuntime(project);
const ann = await project.user('ann');
const filed = () =>
  eventually(
    async () => {
      if ((await stack.sql('SELECT FROM audit_batches LIMIT 1')).length)
        throw new Error('Still filing.');
    },
    { timeoutMs: 600_000, intervalMs: 500 },
  );

function cpuMs(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return (Number(fields[11]) + Number(fields[12])) * 10;
}

async function spentMs(): Promise<number[]> {
  const backends = await stack.sql(
    `SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'gangway'`,
  );
  return [cpuMs(stack.controlPlane.pid), backends.reduce((sum, { pid }) => sum + cpuMs(pid), 0)];
}

/** CPU per operation, 16 at a time, with the filing that follows from it. */
async function cost(operation: (index: number) => Promise<unknown>) {
  const before = await spentMs();
  let next = 0;
  await Promise.all(
    Array.from({ length: 16 }, async () => {
      while (next < rounds) await operation(next++);
    }),
  );
  await filed();
  const [controlPlane, database] = (await spentMs()).map(
    (ms, index) => +((ms - before[index]) / rounds).toFixed(2),
  );
  return { controlPlane, database };
}

async function hotPaths(label: string) {
  const turns: Parameters<typeof runtime.write>[0][] = [];
  const counts = [{ orgId: project.orgId, scope: 'user', id: ann.id, metric: 'calls', count: 1 }];
  const load = () => ({ records: [callRecord(project, ann)], counts });
  const entries = [JSON.stringify(load())];
  const claim = (key: string) => async (index: number) => {
    turns[index] = (await runtime.turn(ann, key, { id: `${label}${index}` })).body;
  };
  const write = (seq: number, status?: string) => async (index: number) => {
    const reply = await runtime.write(turns[index], seq, entries, { ...load(), status });
    if (reply.status !== 200) throw new Error(JSON.stringify(reply.body));
  };
  return {
    'first turn': await cost(claim('a')),
    write: await cost(write(0)),
    'last write': await cost(write(1, 'done')),
    'later turn': await cost(claim('b')),
    'audit write': await cost(() => runtime.call('audit.write', load())),
  };
}

async function fill() {
  const users = await stack.sql(
    `INSERT INTO users (org_id, project_id, kind, customer_id, external_user_id)
     SELECT $1, $2, 'embedded', 'customer-' || n % 500, 'user-' || n FROM generate_series(1, 10000) n
     RETURNING id, customer_id`,
    [project.orgId, project.id],
  );
  await stack.sql(
    `WITH c AS (
       INSERT INTO conversations (org_id, project_id, user_id, client_id, title, agent, turns)
       SELECT org_id, project_id, id, n, 'Hello', 'analyst', 1 FROM users, generate_series(1, 10) n
       WHERE kind = 'embedded' RETURNING *
     ), r AS (
       INSERT INTO runs (id, org_id, project_id, user_id, conversation_id, turn, kind, name, key, status, subject, input, length)
       SELECT id, org_id, project_id, user_id, id, 0, 'turn', agent, 'a', 'done', '{}', '""', 2 FROM c RETURNING id
     ) INSERT INTO run_writes SELECT id, 0, 0, '""' FROM r`,
  );
  let seed = 1;
  const random = (below: number) => (seed = (seed * 48271) % 2147483647) % below;
  const start = Date.now() - 30 * dayMs;
  for (let done = 0; done < auditRecords; done += 500) {
    const records = Array.from({ length: 500 }, (_, index) => {
      const user = users[random(users.length)];
      const connector = `connector-${random(1000)}`;
      return callRecord(project, user, {
        at: start + Math.floor(((done + index) / auditRecords) * 30 * dayMs),
        customer: user.customer_id,
        connector,
        target: `/mcp/${connector}/tool-${random(5)}`,
        outcome: random(50) ? 'ok' : 'tool_error',
        durationMs: random(2000),
      });
    });
    await runtime.call('audit.write', { records, counts: [] });
  }
  await filed();
  await stack.sql('VACUUM ANALYZE');
}

async function adminQueries() {
  const sums = 'calls errors meanLatencyMs inputTokens';
  const filters = [
    '',
    'actor: "user-7"',
    'connector: "connector-7"',
    'customer: "customer-7"',
    'failed: true',
  ];
  filters.push(
    'type: admin',
    'decision: "deny"',
    'agent: "none"',
    'outcome: "unreachable"',
    'target: "none"',
  );
  filters.push('connector: "connector-7", customer: "customer-7", failed: true');
  const queries = [
    ...filters.map((filter) => [
      'auditRecords',
      `filter: {${filter}}`,
      'nodes { id at actor target outcome }',
    ]),
    ...['connector', 'tool', 'customer', 'user'].map((by) => [
      'usageBy',
      `by: ${by}`,
      `nodes { label ${sums} }`,
    ]),
    ['usageOverTime', 'interval: hour', `start ${sums}`],
    ['usage', '', sums],
  ];
  const medians = {};
  for (const [field, args, selection] of queries) {
    const times: number[] = [];
    while (times.length < 7) {
      const startedAt = performance.now();
      await project.graphql(
        `query ($project: String!) { ${field}(project: $project, ${args}) { ${selection} } }`,
      );
      times.push(Math.round(performance.now() - startedAt));
    }
    medians[`${field} ${args}`] = times.sort((a, b) => a - b)[3];
  }
  return medians;
}

try {
  await hotPaths('warm-up');
  console.log('CPU ms per operation, nearly empty');
  console.table(await hotPaths('empty'));
  await fill();
  console.log('CPU ms per operation, with a million audit records and 100,000 conversations');
  console.table(await hotPaths('full'));
  console.log('Median ms per query');
  console.table(await adminQueries());
} finally {
  await stack.stop();
}
