// npm run chaos [-- --short] [-- --seed N] [-- --only SCENARIO,SCENARIO] [-- --break NAME,NAME]
// With --break, it damages those mechanisms and succeeds only if their checks notice.
import { parseArgs } from 'node:util';
import { breakages } from './breakages.ts';
import { checks } from './checks.ts';
import { startCluster } from './cluster.ts';
import { Faults, type Scenario, scenarios } from './faults.ts';
import { Load } from './load.ts';
import { startNoiseUpstreams } from './noise.ts';
import { createTenants } from './tenants.ts';
import { startUpstreams } from './upstreams.ts';

const { values } = parseArgs({
  options: {
    short: { type: 'boolean' },
    seed: { type: 'string', default: '1' },
    only: { type: 'string' },
    break: { type: 'string' },
  },
});
const broken = values.break?.split(',') ?? [];
const unknown = broken.find((name) => !(name in breakages));
if (unknown)
  throw new Error(`Cannot break "${unknown}". Choose from ${Object.keys(breakages).join(', ')}.`);

const chosen = (values.only?.split(',') ?? scenarios) as Scenario[];
if (!chosen.every((name) => scenarios.includes(name)))
  throw new Error(`Choose scenarios from ${scenarios.join(', ')}.`);

const size = values.short
  ? { organisations: 6, usersEach: 5, workers: 8 }
  : { organisations: 20, usersEach: 10, workers: 24 };

const upstreams = await startUpstreams();
const noiseUpstreams = await startNoiseUpstreams();
const cluster = await startCluster({
  ...noiseUpstreams.env,
  NODE_OPTIONS: `--max-old-space-size=1024 --import ${import.meta.resolve('./breakages.ts')}`,
  ...(values.break && { CHAOS_BREAK: values.break }),
});
const passed: string[] = [];
const failed: string[] = [];
const violated: string[] = [];
try {
  const { people, projects } = await createTenants(cluster.stack, upstreams, size);
  console.log(`${people.length} users in ${projects.length} organisations are connected. Faults:`);
  const load = new Load(Number(values.seed), size.workers, people, projects, upstreams);
  const faults = new Faults(cluster, upstreams, noiseUpstreams);
  await faults.inflict(chosen, Boolean(values.short)).finally(() => load.stop());
  console.log(
    `${load.actions.length} messages and calls, ${load.changes.length} policy changes. Checks:`,
  );

  const evidence = {
    stack: cluster.stack,
    upstreams,
    people,
    load,
    faults: faults.record,
    quiet: faults.quiet,
    endedAt: Date.now(),
  };
  for (const [name, check] of Object.entries(checks)) {
    const { looked, violations, excused } = await check(evidence);
    // Some checks have nothing to examine without their scenario.
    if (!looked && values.only) continue;
    if (violations.length) violated.push(name);
    const held = looked > 0 && !violations.length;
    (held ? passed : failed).push(name);
    const exceptions = excused === undefined ? '' : `, ${excused} allowed exceptions`;
    console.log(
      `  ${held ? 'ok    ' : 'FAILED'} ${name} (${looked} cases, ${violations.length} violations${exceptions})`,
    );
    for (const violation of violations.slice(0, 3)) console.log(`         ${violation}`);
  }
} finally {
  await cluster.close();
  await Promise.all([upstreams.close(), noiseUpstreams.close()]);
}

const unnoticed = broken.filter((name) => !violated.includes(breakages[name].check));
for (const name of unnoticed) console.log(`Breaking "${name}" went unnoticed.`);
console.log(`chaos: ${passed.length} passed, ${failed.length} failed`);
process.exit((broken.length ? unnoticed : failed).length ? 1 : 0);
