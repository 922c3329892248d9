import { setTimeout as sleep } from 'node:timers/promises';
import {
  createNoise,
  createQuiet,
  type NoiseUpstreams,
  startNoiseUpstreams,
} from '../../test/chaos/noise.ts';
import type { OwnStack } from '../../test/harness/index.ts';
import { startGangway } from '../gangway.ts';
import type { Benchmark, Target } from '../report.ts';
import { extremes } from './extremes.ts';
import { stallMeter, stallReader } from './stalls.ts';

const quietPauseMs = 100;

function printRow(name: string, ...cells: (string | number)[]): void {
  const text = (cell: string | number) => (typeof cell === 'number' ? cell.toFixed(0) : cell);
  console.log(`  ${name.padEnd(56)}${cells.map((cell) => text(cell).padStart(15)).join('')}`);
}

async function longestStalls(stack: OwnStack, upstreams: NoiseUpstreams): Promise<Target[]> {
  const acts = await extremes(stack, upstreams);
  const read = stallReader(stack);
  read();
  console.log('\nLongest stall of the event loop, in ms of CPU (0 is under 20)');
  printRow('', 'runtime', 'control plane');
  const rows: number[][] = [];
  for (const [name, act] of Object.entries(acts)) {
    await act();
    // What is stored after the reply counts too.
    await sleep(150);
    rows.push(read());
    printRow(name, ...rows.at(-1)!);
  }
  return ['runtime', 'control plane'].map((server, column) => ({
    name: `longest stall of the ${server}`,
    achieved: Math.max(...rows.map((row) => row[column]!)),
    unit: ' ms',
    atMost: 100,
  }));
}

async function besideNoise(
  stack: OwnStack,
  upstreams: NoiseUpstreams,
  ms: number,
): Promise<Target[]> {
  const quiet = await createQuiet(stack, upstreams);
  const noise = await createNoise(stack, upstreams);
  const sample = async (forMs: number) => {
    const byAct = Map.groupBy(await quiet(forMs, quietPauseMs), ({ act }) => act);
    return [...byAct].map(([name, all]) => {
      const times = all.map(({ ms }) => ms).sort((a, b) => a - b);
      const at = (share: number) => times[Math.ceil(times.length * share) - 1]!;
      const refusals = all.filter(({ status }) => status !== 200);
      for (const { status, failure } of refusals) console.log(`  ${name}: ${status} ${failure}`);
      return { name, count: all.length, median: at(0.5), p99: at(0.99), refused: refusals.length };
    });
  };
  const print = (title: string, rows: Awaited<ReturnType<typeof sample>>) => {
    console.log(`\n${title}`);
    printRow('', 'requests', 'median ms', '99th ms', 'refused');
    for (const { name, count, median, p99, refused } of rows)
      printRow(name, count, median, p99, refused);
  };

  await sample(2000);
  print('A quiet organisation alone', await sample(ms / 8));
  const read = stallReader(stack);
  read();
  const stop = noise.start();
  const rows = await sample(ms);
  const statuses = stop();
  print('The same beside a noisy one', rows);
  printRow('longest stall meanwhile: runtime, control plane', ...read());
  console.log('\nWhat the noisy one was answered');
  for (const [name, all] of statuses) {
    const counts = [...Map.groupBy(all, (status) => status)].map(
      ([status, { length }]) => `${length} x ${status}`,
    );
    console.log(`  ${name.padEnd(56)}${counts.join(', ') || 'still waiting'}`);
  }
  return [
    {
      name: "a quiet organisation's 99th percentile",
      achieved: Math.max(...rows.map(({ p99 }) => p99)),
      unit: ' ms',
      atMost: 250,
    },
    {
      name: 'its share of requests served',
      achieved: Math.min(...rows.map(({ count, refused }) => 100 - (100 * refused) / count)),
      unit: '%',
      atLeast: 100,
    },
  ];
}

/** Whether one organisation can stall a server, or hold up another. */
export const fairnessBenchmark: Benchmark = async ({ roundMs }, cleanup) => {
  const upstreams = await startNoiseUpstreams();
  cleanup.defer(async () => void (await upstreams.close()));
  const { stack } = await startGangway(cleanup, {
    env: { ...upstreams.env, ...stallMeter },
  });
  return [
    ...(await longestStalls(stack, upstreams)),
    ...(await besideNoise(stack, upstreams, roundMs * 24)),
  ];
};
