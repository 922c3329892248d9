import { randomUUID } from 'node:crypto';
import { asRuntime, callRecord } from '../test/store/as-runtime.ts';
import { createTenant, fileAudit, type Gangway, startGangway, type Tenant } from './gangway.ts';
import { measure, type Pace, repeat } from './measure.ts';
import { type Benchmark, printSamples } from './report.ts';
import { call, chat, invoker } from './requests.ts';

const audit = ['audit_records', 'audit_names', 'usage', 'spend'];
const conversation = ['conversations', 'runs', 'run_writes'];
const users = 50;
const recordsPerWrite = 25;

/** Tables with their partitions and indexes. */
export async function bytesOf({ stack }: Gangway, tables: string[]): Promise<number[]> {
  // Autovacuum does this within a minute, and until then a pending list takes room of its own.
  await stack.sql(`VACUUM ${tables.join()}`);
  const rows = await stack.sql(
    `SELECT sum(pg_total_relation_size(coalesce(relid, name))) AS bytes
     FROM unnest($1::regclass[]) WITH ORDINALITY tables (name, place) LEFT JOIN pg_partition_tree(name) ON true
     GROUP BY place ORDER BY place`,
    [tables],
  );
  return rows.map(({ bytes }) => Number(bytes));
}

/** From a runtime's request to the record and its sums, with users taking turns. */
async function timeFiling({ allIn }: Gangway, { project, users }: Tenant, pace: Pace) {
  const { call } = asRuntime(project);
  let turn = 0;
  const contenders = [50, users.length].map((count) => ({
    rows: { [`${count} users`]: allIn, [`${count} users, PostgreSQL's part`]: [allIn[2]!] },
    act: async () => {
      const records = Array.from({ length: recordsPerWrite }, () =>
        callRecord(project, users[turn++ % count]!, {
          rule: 'connector/tracker access',
          requestId: randomUUID().replaceAll('-', ''),
        }),
      );
      await call('audit.write', { records, counts: [] });
    },
    settle: () => fileAudit(project),
  }));
  const samples = await measure(contenders, 2, pace);
  for (const [name, ms] of samples)
    samples.set(
      name,
      ms.map((write) => write / recordsPerWrite),
    );
  printSamples('CPU to take in and file an audit record', samples, 'µs');
}

/** How much the database grows by a message and by a call, and what filing a record costs. */
export const storageBenchmark: Benchmark = async (pace, cleanup) => {
  const gangway = await startGangway(cleanup);
  const tenant = await createTenant(gangway, 10 * pace.organisations);
  const user = (index: number) => tenant.users[index % users]!;

  async function growth(
    name: string,
    tables: string[],
    count: number,
    act: (index: number) => Promise<void>,
  ): Promise<number> {
    const all = [...tables, 'audit_arguments'];
    const sizeAfter = async (times: number): Promise<number[]> => {
      await repeat(times, users, act);
      await fileAudit(tenant.project);
      return bytesOf(gangway, all);
    };
    // The first fifth pays for what is there once, such as the first pages of an index.
    const before = await sizeAfter(count / 5);
    const each = (await sizeAfter(count)).map((bytes, at) => (bytes - before[at]!) / count);
    console.log(`\nBytes stored for ${name}, with indexes`);
    all.forEach((table, at) =>
      console.log(`  ${table.padEnd(20)}${each[at]!.toFixed().padStart(8)}`),
    );
    return each.slice(0, tables.length).reduce((sum, bytes) => sum + bytes);
  }

  const messages = 10 * pace.organisations;
  const message = await growth('a message', [...conversation, ...audit], messages, (index) =>
    chat(user(index)),
  );
  const record = await growth('a call', audit, 50 * messages, (index) =>
    call(invoker(user(index))),
  );
  await timeFiling(gangway, tenant, pace);
  return [
    { name: 'stored for a message, arguments aside', achieved: message, unit: ' B', atMost: 5667 },
    { name: 'stored for a call, arguments aside', achieved: record, unit: ' B', atMost: 333 },
  ];
};
