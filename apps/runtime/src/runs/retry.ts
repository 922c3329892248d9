import { setTimeout as sleep } from 'node:timers/promises';
import { GangwayError } from '#contracts';
import type { Run } from './run.ts';

/** The waits between them add up to 51 s. */
const attempts = 10;
const firstWaitMs = 100;

/**
 * A flow has nobody to try again, so its work sits out whatever is `unavailable`. The work must be
 * safe to repeat after that error.
 */
export function retryInFlow<Result>(
  run: Run | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  return run?.record.kind === 'flow' ? persist(run, work) : work();
}

async function persist<Result>(run: Run, work: () => Promise<Result>): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      const passing = error instanceof GangwayError && error.code === 'unavailable';
      if (!passing || run.interruption || attempt === attempts) throw error;
    }
    // An outage of the store costs one attempt, however long it lasts: this write ends when the
    // store is back, or with the run lost, for any runtime to take up.
    run.setValue('', 'attempts', attempt);
    await run.flush();
    const waitMs = firstWaitMs * 2 ** (attempt - 1);
    await sleep(waitMs, undefined, { signal: run.signal }).catch(() => undefined);
  }
}
