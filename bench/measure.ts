import { cpuMs } from './processes.ts';

export interface Pace {
  /** How many calls warm a process up. Dearer operations take a share of that. */
  warmUps: number;
  roundMs: number;
  rounds: number;
  soakMs: number;
  /** Of the large installation, which has 100 users and 10,000 audit records for each. */
  organisations: number;
}

export interface Contender {
  /** One row of the report for each set of processes whose CPU time is counted. */
  rows: Record<string, number[]>;
  /** Does the measured thing once, and throws unless the result is right. */
  act(worker: number): Promise<void>;
  /** Ends the work that a round has left to the background. */
  settle?(): Promise<void>;
}

/** CPU milliseconds per operation, for each row and round. */
export type Samples = Map<string, number[]>;

async function work(atOnce: number, goOn: () => boolean, act: Contender['act']): Promise<void> {
  const workers = Array.from({ length: atOnce }, async (_, worker) => {
    while (goOn()) await act(worker);
  });
  await Promise.all(workers);
}

export function repeat(
  count: number,
  atOnce: number,
  act: (index: number) => Promise<void>,
): Promise<void> {
  let next = 0;
  return work(
    atOnce,
    () => next < count,
    () => act(next++),
  );
}

/** Acts until the time is up, and says how often. */
export async function load(act: Contender['act'], atOnce: number, ms: number): Promise<number> {
  const deadline = performance.now() + ms;
  let count = 0;
  await work(
    atOnce,
    () => performance.now() < deadline,
    (worker) => (count++, act(worker)),
  );
  return count;
}

/** Starts counting the CPU time of some processes. */
export function cpuMeter(pids: number[]): () => number {
  const spent = (): number => pids.reduce((total, pid) => total + cpuMs(pid), 0);
  const before = spent();
  return () => spent() - before;
}

/**
 * All at the same time, and by count, so that a slow program gets as many operations as a quick one.
 * Contenders that are one program share its count.
 */
async function warmUp(contenders: Contender[], atOnce: number, count: number): Promise<void> {
  const programs = Map.groupBy(contenders, ({ rows }) => Object.values(rows)[0]![0]);
  const warmed = [...programs.values()].map(async (ways) => {
    let done = 0;
    await work(
      atOnce,
      () => done < count,
      (worker) => ways[done++ % ways.length]!.act(worker),
    );
    for (const { settle } of ways) await settle?.();
  });
  await Promise.all(warmed);
}

/** The contenders take turns, so that a change in the machine's load falls on them all. */
export async function measure(
  contenders: Contender[],
  atOnce: number,
  pace: Pace,
): Promise<Samples> {
  const samples: Samples = new Map();
  await warmUp(contenders, atOnce, pace.warmUps);
  for (let round = 0; round < pace.rounds; round++) {
    for (const { rows, act, settle } of contenders) {
      const meters = Object.entries(rows).map(([name, pids]) => [name, cpuMeter(pids)] as const);
      const count = await load(act, atOnce, pace.roundMs);
      await settle?.();
      for (const [name, spent] of meters) {
        samples.set(name, [...(samples.get(name) ?? []), spent() / count]);
      }
    }
  }
  return samples;
}
