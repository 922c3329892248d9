import type { Pace, Samples } from './measure.ts';

/** A figure that is held against a target. It is met when `achieved` is at least `wanted`. */
export interface Target {
  name: string;
  achieved: number;
  wanted: number;
}

/** Prints its figures as it goes. What it starts, it registers with `cleanup`. */
export type Benchmark = (pace: Pace, cleanup: AsyncDisposableStack) => Promise<Target[]>;

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]!;
}

function printRow(name: string, values: number[], unit: string): void {
  const [middle, least, most] = [median(values), Math.min(...values), Math.max(...values)].map(
    (value) => value.toFixed(2),
  );
  console.log(`  ${name.padEnd(64)}${middle!.padStart(8)}${unit.padEnd(4)}(${least} to ${most})`);
}

export function printSamples(title: string, samples: Samples): void {
  console.log(`\n${title}`);
  for (const [name, values] of samples) printRow(name, values, ' ms');
}

/** How many times less a row costs than the cheapest of the peers, round by round. */
export function compare(samples: Samples, row: string, peers: string[]): number {
  const [peer] = peers.toSorted((a, b) => median(samples.get(a)!) - median(samples.get(b)!));
  const ratios = samples.get(peer!)!.map((cost, round) => cost / samples.get(row)![round]!);
  printRow(`${peer} / ${row}`, ratios, 'x');
  return median(ratios);
}
