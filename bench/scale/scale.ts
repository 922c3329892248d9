import { fileAudit, type Gangway, startGangway, type Tenant } from '../gangway.ts';
import { measure, type Pace, repeat } from '../measure.ts';
import { megabytes } from '../processes.ts';
import { type Benchmark, compare, printFigure, printSamples, type Target } from '../report.ts';
import { call, chatBriefly, type Client, invoker } from '../requests.ts';
import { bytesOf } from '../storage.ts';
import { printCostHeading, Timer } from '../timing.ts';
import { addConnectors, timeAdminQueries } from './admin-queries.ts';
import { compareConsoleQueries } from './console-queries.ts';
import { populate } from './populate.ts';

const atOnce = 16;
const acts = {
  message: (user: Client) => chatBriefly(user),
  call: (user: Client) => call(invoker(user)),
};

interface Installation {
  name: string;
  gangway: Gangway;
  tenants: Tenant[];
  /** Every user in turn, and never two of one organisation running. */
  nextUser(): Client;
}

async function install(
  cleanup: AsyncDisposableStack,
  organisations: number,
  pace: Pace,
): Promise<Installation> {
  const postgres = { shared_preload_libraries: 'pg_stat_statements' };
  const gangway = await startGangway(cleanup, { postgres });
  const tenants = await populate(gangway, organisations);
  const users = tenants[0]!.users.flatMap((_, index) =>
    tenants.map((tenant) => tenant.users[index]!),
  );
  const name = `${users.length} users`;
  printCostHeading(`${name} in ${organisations} organisations, ${atOnce} at once`);
  const first = (index: number): Promise<void> => acts.message(users[index]!);
  await new Timer(gangway, pace).counted("each user's first message", users.length, first, atOnce);
  let turn = 0;
  const nextUser = (): Client => users[turn++ % users.length]!;
  // The small one gets as many messages as warm the large one up.
  const more = (pace.organisations / organisations - 1) * users.length;
  await repeat(more, atOnce, () => acts.message(nextUser()));
  return { name, gangway, tenants, nextUser };
}

/** Ten times the users, organisations, conversations and audit records, all at once. */
export const scaleBenchmark: Benchmark = async (pace, cleanup) => {
  const small = await install(cleanup, pace.organisations / 10, pace);
  const large = await install(cleanup, pace.organisations, pace);
  const targets: Target[] = [];
  for (const [unit, act] of Object.entries(acts)) {
    const contenders = [small, large].map(({ name, gangway, tenants, nextUser }) => ({
      rows: { [`${name}, runtime`]: gangway.runtime, [`${name}, all in`]: gangway.allIn },
      act: () => act(nextUser()),
      settle: () => fileAudit(tenants[0]!.project),
    }));
    // Both have had as many messages already.
    const warmUps = unit === 'call' ? pace.warmUps : 0;
    const samples = await measure(contenders, atOnce, { ...pace, warmUps });
    printSamples(`CPU per warm ${unit}`, samples, 'µs');
    const achieved = compare(samples, `${small.name}, all in`, [`${large.name}, all in`]);
    targets.push({
      name: `10x the users and all that is stored, ${unit}`,
      achieved,
      unit: 'x',
      atMost: 1.25,
    });
  }
  const { gangway, tenants } = large;
  printFigure(
    `runtime's memory with ${large.name}`,
    [megabytes(gangway.stack.runtime.pid, 'VmRSS')],
    ' MB',
  );
  const [{ count }] = await gangway.stack.sql('SELECT count(*)::int FROM audit_records');
  const [records, names, usage] = await bytesOf(gangway, ['audit_records', 'audit_names', 'usage']);
  printFigure('stored per audit record', [(records! + names!) / count], ' B');
  printFigure('and in the sums of usage', [usage! / count], ' B');
  for (const { gangway, tenants } of [small, large])
    await addConnectors(gangway, tenants[0]!, 10 * tenants.length, pace);
  return [
    ...targets,
    ...(await timeAdminQueries(tenants[0]!)),
    ...(await compareConsoleQueries(small.tenants[0]!.project, tenants[0]!.project)),
  ];
};
