import { createTenant, fileAudit, type Gangway, startGangway } from './gangway.ts';
import { repeat } from './measure.ts';
import type { Benchmark } from './report.ts';
import { call, chat, invoker } from './requests.ts';

const audit = ['audit_records', 'audit_names', 'usage', 'spend'];
const conversation = ['conversations', 'runs', 'run_writes'];
const users = 50;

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

/** How much the database grows by a message and by a call. */
export const storageBenchmark: Benchmark = async (pace, cleanup) => {
  const gangway = await startGangway(cleanup);
  const tenant = await createTenant(gangway, users);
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
  return [
    { name: 'stored for a message, arguments aside', achieved: message, unit: ' B', atMost: 5667 },
    { name: 'stored for a call, arguments aside', achieved: record, unit: ' B', atMost: 333 },
  ];
};
