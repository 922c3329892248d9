import type { Gangway } from './gangway.ts';
import { cpuMeter, load, type Pace, repeat } from './measure.ts';
import { median, type Target } from './report.ts';

/** Milliseconds for one operation: the median of the time that it takes, and the mean of its CPU. */
export interface Cost {
  wall: number;
  runtime: number;
  allIn: number;
}

export async function wallMs(act: () => unknown): Promise<number> {
  const startedAt = performance.now();
  await act();
  return performance.now() - startedAt;
}

export function printCostHeading(title: string): void {
  console.log(`\n${title.padEnd(62)}     wall ms runtime CPU  all-in CPU`);
}

/** Times operations that follow one another. Each must throw unless its result is right. */
export class Timer {
  private readonly gangway: Gangway;
  private readonly pace: Pace;

  constructor(gangway: Gangway, pace: Pace) {
    this.gangway = gangway;
    this.pace = pace;
  }

  /** For what can be done any number of times. */
  async warm(name: string, act: () => Promise<unknown>): Promise<Cost> {
    await load(async () => void (await act()), 1, this.pace.roundMs / 6);
    return this.time(name, act, (timed) => load(timed, 1, this.pace.roundMs / 2));
  }

  /** For what changes the state that it is measured in. */
  counted(
    name: string,
    count: number,
    act: (index: number) => Promise<unknown>,
    atOnce = 1,
  ): Promise<Cost> {
    return this.time(name, act, (timed) => repeat(count, atOnce, timed));
  }

  private async time(
    name: string,
    act: (index: number) => Promise<unknown>,
    drive: (timed: (index: number) => Promise<void>) => Promise<unknown>,
  ): Promise<Cost> {
    const meters = [this.gangway.runtime, this.gangway.allIn].map(cpuMeter);
    const times: number[] = [];
    await drive(async (index) => void times.push(await wallMs(() => act(index))));
    const [runtime, allIn] = meters.map((spent) => spent() / times.length) as [number, number];
    const cost = { wall: median(times), runtime, allIn };
    const columns = Object.values(cost).map((ms) => ms.toFixed(2).padStart(12));
    console.log(`  ${name.padEnd(60)}${columns.join('')}`);
    return cost;
  }
}

/** The steepest step among costs whose inputs each are ten times the last. */
function tenfold(name: string, costs: Cost[]): Target {
  const steps = costs.slice(1).map(({ allIn }, index) => allIn / costs[index]!.allIn);
  return { name: `10x the ${name}`, achieved: Math.max(...steps), unit: 'x', atMost: 10 };
}

/** Gathers costs by what was done, in the order of growing input. */
export class Series {
  private readonly costs: Record<string, Cost[]> = {};

  add(name: string, cost: Cost): void {
    (this.costs[name] ??= []).push(cost);
  }

  targets(): Target[] {
    return Object.entries(this.costs).map(([name, costs]) => tenfold(name, costs));
  }
}
