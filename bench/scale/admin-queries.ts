import pg from 'pg';
import { eventually, type TestProject } from '../../test/harness/index.ts';
import { flow } from '../../test/runtime/support.ts';
import { connectorFile, type Gangway, projectFiles, type Tenant } from '../gangway.ts';
import { type Pace, repeat } from '../measure.ts';
import { median, type Target } from '../report.ts';
import { call, post } from '../requests.ts';
import { printCostHeading, Timer, wallMs } from '../timing.ts';
import { calledPath, serverPath } from '../upstream/workload.ts';
import { rootFields, wholeQuery } from './whole-query.ts';

type Arguments = Record<string, string>;

const policy = `{access: "'site-3' IN ('{{ .user.groups | join \\"', '\\" }}')"}`;
const auditFilters = [
  ...['', 'actor: "idle-7"', 'connector: "connector-7"', 'customer: "customer-7"', 'failed: true'],
  ...[
    'type: admin',
    'decision: "deny"',
    'agent: "none"',
    'outcome: "unreachable"',
    'target: "none"',
  ],
  'connector: "connector-7", customer: "customer-7", failed: true',
  ...['search: "none"', 'search: "connector-777"', 'search: "tool"', 'search: "user-7 tool-3"'],
];

/** Lookups by a key that only a consent in progress, or an upload, has. */
const leftOut = ['consentStatus', 'document', 'hasDocument'];

/** Each root field is asked once for each of these, or once with the usual arguments. */
const variants: Record<string, Arguments[]> = {
  auditRecords: auditFilters.map((filter) => ({ filter: `{${filter}}` })),
  embeddedUsers: [{}, { search: '"idle-777"' }],
  explain: [{ connector: '"records"', tool: '"look_up_record"' }],
  grants: [{ connector: '"records"' }],
  people: [{}, { search: '"ber-777"' }, { group: '"team-7"' }],
  policyGrid: [{}, { search: '"ber-777"' }],
  previewPolicy: [{ security: policy }],
  spend: [{ by: '[day]' }, { by: '[user, model]' }],
  usageBy: ['connector', 'tool', 'customer', 'user'].map((by) => ({ by })),
  usageOverTime: [{ interval: 'day' }, { interval: 'hour' }],
  userTools: [{}, { agent: '"api"' }, { agent: '"api"', connector: '"records"' }],
  validateResource: [{ source: JSON.stringify('{driver: mcp, url: "http://127.0.0.1:9/mcp"}') }],
};

/** Also a flow with 60 runs, and a webhook. */
export async function addConnectors(
  gangway: Gangway,
  { project, users }: Tenant,
  connectors: number,
  pace: Pace,
): Promise<void> {
  const files = {
    ...projectFiles(gangway),
    ...flow('look-up', [{ id: 'find', tool: calledPath, arguments: { key: '{{ .input.key }}' } }]),
  };
  for (let n = 1; n < connectors; n++) {
    files[`connectors/connector-${n}.yaml`] = connectorFile(gangway.upstream + serverPath(5));
  }
  const listed = async (): Promise<void> => {
    const [{ count }] = await project.stack.sql(
      'SELECT count(*)::int FROM listings WHERE usable AND org_id = $1',
      [project.orgId],
    );
    if (count < connectors) throw new Error(`Only ${count} connectors are listed.`);
  };
  const timer = new Timer(gangway, pace);
  printCostHeading(`${connectors} connectors`);
  await timer.counted('deploy', 1, () => project.deploy(files));
  await timer.counted('their discovery', 1, () =>
    eventually(listed, { timeoutMs: 300_000, intervalMs: 500 }),
  );
  await timer.counted('deploy again, unchanged', 1, () => project.deploy(files));
  const { runtimeUrl, token } = users[0]!;
  await repeat(60, 4, () =>
    call((input) =>
      post(
        `${runtimeUrl}/v1/flows/look-up/runs?wait=10`,
        { input },
        { authorization: `Bearer ${token}` },
      ),
    ),
  );
  await project.graphql(
    'mutation ($input: WebhookInput!) { createWebhook(input: $input) { id } }',
    {
      input: { url: `${gangway.upstream}/webhook`, events: ['budget.low'] },
    },
  );
  await project.stack.sql('ANALYZE');
}

/** Of what `addConnectors` made. */
export async function idsIn({ stack }: TestProject): Promise<{ run: string; webhook: string }> {
  const [ids] = await stack.sql(
    `SELECT (SELECT id FROM runs WHERE kind = 'flow' LIMIT 1) AS run, (SELECT id FROM webhooks) AS webhook`,
  );
  return ids;
}

/** The fewest statements in several tries, since the servers' own timers can only add to them. */
async function timeQuery(project: TestProject, database: pg.Client, query: string) {
  const statements = async (): Promise<number> => {
    const { rows } = await database.query(
      `SELECT sum(calls)::int AS calls FROM pg_stat_statements WHERE query NOT LIKE '%pg_stat_statements%'`,
    );
    return rows[0].calls;
  };
  const times: number[] = [];
  const counts: number[] = [];
  while (times.length < 7) {
    const before = await statements();
    times.push(await wallMs(() => project.graphql(query)));
    counts.push((await statements()) - before);
  }
  return { ms: median(times), first: times[0]!, statements: Math.min(...counts) };
}

/** Every query of the admin API, on a populated organisation. */
export async function timeAdminQueries({ project }: Tenant): Promise<Target[]> {
  const { run, webhook } = await idsIn(project);
  const ids: Arguments = { flowRun: run, webhookDeliveries: webhook };
  const usual = {
    project: `"${project.slug}"`,
    slug: '"records"',
    name: '"records"',
    user: '{email: "member-7@example.com"}',
    person: `"${project.adminId}"`,
    toVersion: '1',
  };
  const database = new pg.Client(project.stack.env.GANGWAY_DATABASE_URL);
  await using cleanup = new AsyncDisposableStack();
  await database.connect();
  cleanup.defer(() => database.end());
  await database.query('CREATE EXTENSION pg_stat_statements');

  console.log(`\n${'Admin queries'.padEnd(82)} median ms  first ms  statements for 5 and 50 rows`);
  const results: { name: string; ms: number; growth: number }[] = [];
  for (const field of Object.keys(rootFields).filter((name) => !leftOut.includes(name))) {
    for (const variant of variants[field] ?? [{}]) {
      const given = { ...usual, id: `"${ids[field] ?? project.adminId}"`, ...variant };
      const page = await timeQuery(project, database, wholeQuery(field, { ...given, first: '50' }));
      const few = await timeQuery(project, database, wholeQuery(field, { ...given, first: '5' }));
      const name = `${field} ${Object.entries(variant).flat().join(' ')}`.slice(0, 80).trim();
      const columns = [page.ms, page.first, few.statements, page.statements];
      console.log(
        `  ${name.padEnd(80)}${columns.map((value) => value.toFixed().padStart(10)).join('')}`,
      );
      results.push({ name, ms: page.ms, growth: (page.statements || 1) / (few.statements || 1) });
    }
  }
  const slowest = results.toSorted((a, b) => b.ms - a.ms)[0]!;
  const growth = Math.max(...results.map((result) => result.growth));
  return [
    {
      name: `slowest admin query (${slowest.name})`,
      achieved: slowest.ms,
      unit: ' ms',
      atMost: 100,
    },
    { name: 'SQL statements for 10x the rows', achieved: growth, unit: 'x', atMost: 1 },
  ];
}
