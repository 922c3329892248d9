import type { Pace, Samples } from './measure.ts';

/** A figure, and the bound that it is held against. */
export type Target = { name: string; achieved: number; unit: string } & (
  { atLeast: number } | { atMost: number }
);

/** Prints its figures as it goes. What it starts, it registers with `cleanup`. */
export type Benchmark = (pace: Pace, cleanup: AsyncDisposableStack) => Promise<Target[]>;

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]!;
}

/** The median, and the spread where there are several values. */
export function printFigure(name: string, values: number[], unit: string): void {
  const [middle, least, most] = [median(values), Math.min(...values), Math.max(...values)].map(
    (value) => value.toFixed(2),
  );
  const spread = values.length > 1 ? `(${least} to ${most})` : '';
  console.log(`  ${name.padEnd(76)}${middle!.padStart(12)}${unit.padEnd(4)}${spread}`);
}

export function printSamples(title: string, samples: Samples, unit: 'ms' | 'µs'): void {
  console.log(`\n${title}`);
  for (const [name, values] of samples)
    printFigure(
      name,
      values.map((ms) => (unit === 'µs' ? ms * 1000 : ms)),
      ` ${unit}`,
    );
}

/** How many times less a row costs than the cheapest of the peers: the ratio of their medians. */
export function compare(samples: Samples, row: string, peers: string[]): number {
  const cost = (name: string): number => median(samples.get(name)!);
  const peer = peers.toSorted((a, b) => cost(a) - cost(b))[0]!;
  const ratio = cost(peer) / cost(row);
  printFigure(`${peer} / ${row}`, [ratio], 'x');
  return ratio;
}

/** At least 1 when the target is met. */
function margin(target: Target): number {
  return 'atLeast' in target
    ? target.achieved / target.atLeast
    : target.atMost / Math.max(target.achieved, 0);
}

/** Says whether all of them are met. */
export function printTargets(targets: Target[]): boolean {
  console.log('\nTargets, the worst last');
  for (const target of targets.toSorted((a, b) => margin(b) - margin(a))) {
    const { name, achieved, unit } = target;
    const bound = 'atLeast' in target ? `at least ${target.atLeast}` : `at most ${target.atMost}`;
    const verdict = margin(target) >= 1 ? 'met   ' : 'MISSED';
    console.log(`  ${verdict} ${name}: ${achieved.toFixed(2)}${unit} (${bound})`);
  }
  return targets.every((target) => margin(target) >= 1);
}
