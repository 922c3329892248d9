import { cpuMs } from './processes.ts';

export interface Pace {
  warmUpMs: number;
  roundMs: number;
  rounds: number;
}

export interface Contender {
  /** One row of the report for each set of processes whose CPU time is counted. */
  rows: Record<string, number[]>;
  /** Does the measured thing once, and throws unless the result is right. */
  act(worker: number): Promise<void>;
}

/** CPU milliseconds per operation, for each row and round. */
export type Samples = Map<string, number[]>;

async function load({ act }: Contender, atOnce: number, ms: number): Promise<number> {
  const deadline = performance.now() + ms;
  let count = 0;
  const work = async (worker: number): Promise<void> => {
    do {
      await act(worker);
      count++;
    } while (performance.now() < deadline);
  };
  await Promise.all(Array.from({ length: atOnce }, (_, worker) => work(worker)));
  return count;
}

/** The contenders take turns, so that a change in the machine's load falls on them all. */
export async function measure(
  contenders: Contender[],
  atOnce: number,
  pace: Pace,
): Promise<Samples> {
  const samples: Samples = new Map();
  const spent = (pids: number[]): number => pids.reduce((total, pid) => total + cpuMs(pid), 0);
  for (const contender of contenders) await load(contender, atOnce, pace.warmUpMs);
  for (let round = 0; round < pace.rounds; round++) {
    for (const contender of contenders) {
      const rows = Object.entries(contender.rows).map(([name, pids]) => ({
        name,
        pids,
        before: spent(pids),
      }));
      const count = await load(contender, atOnce, pace.roundMs);
      for (const { name, pids, before } of rows) {
        samples.set(name, [...(samples.get(name) ?? []), (spent(pids) - before) / count]);
      }
    }
  }
  return samples;
}
