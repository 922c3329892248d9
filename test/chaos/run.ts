// npm run chaos [-- --short] [-- --seed N] [-- --break NAME,NAME]
// With --break, it damages those mechanisms and succeeds only if their checks notice.
import { parseArgs } from 'node:util';
import { breakages } from './breakages.ts';
import { checks } from './checks.ts';
import { startCluster } from './cluster.ts';
import { Faults } from './faults.ts';
import { Load } from './load.ts';
import { createTenants } from './tenants.ts';
import { startUpstreams } from './upstreams.ts';

const { values } = parseArgs({
  options: {
    short: { type: 'boolean' },
    seed: { type: 'string', default: '1' },
    break: { type: 'string' },
  },
});
const broken = values.break?.split(',') ?? [];
const unknown = broken.find((name) => !(name in breakages));
if (unknown)
  throw new Error(`Cannot break "${unknown}". Choose from ${Object.keys(breakages).join(', ')}.`);

const upstreams = await startUpstreams();
const cluster = await startCluster(
  broken.length
    ? {
        NODE_OPTIONS: `--import ${import.meta.resolve('./breakages.ts')}`,
        CHAOS_BREAK: values.break,
      }
    : {},
);
const failed: string[] = [];
try {
  const { people, projects } = await createTenants(cluster.stack, upstreams);
  console.log(`${people.length} users in ${projects.length} organisations are connected. Faults:`);
  const load = new Load(Number(values.seed), people, projects, upstreams);
  const faults = new Faults(cluster, upstreams);
  await faults.inflict(Boolean(values.short)).finally(() => load.stop());
  console.log(
    `${load.actions.length} messages and calls, ${load.changes.length} policy changes. Checks:`,
  );

  const evidence = {
    stack: cluster.stack,
    upstreams,
    people,
    load,
    faults: faults.record,
    endedAt: Date.now(),
  };
  for (const [name, check] of Object.entries(checks)) {
    const { looked, violations, excused } = await check(evidence);
    const held = looked > 0 && !violations.length;
    if (!held) failed.push(name);
    const exceptions = excused === undefined ? '' : `, ${excused} allowed exceptions`;
    console.log(
      `  ${held ? 'ok    ' : 'FAILED'} ${name} (${looked} cases, ${violations.length} violations${exceptions})`,
    );
    for (const violation of violations.slice(0, 3)) console.log(`         ${violation}`);
  }
} finally {
  await cluster.close();
  await upstreams.close();
}

const unnoticed = broken.filter((name) => !failed.includes(breakages[name].check));
for (const name of unnoticed) console.log(`Breaking "${name}" went unnoticed.`);
console.log(`chaos: ${Object.keys(checks).length - failed.length} passed, ${failed.length} failed`);
process.exit((broken.length ? unnoticed : failed).length ? 1 : 0);
