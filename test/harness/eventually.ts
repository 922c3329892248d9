import { setTimeout as sleep } from 'node:timers/promises';

/** The time within which Gangway promises that a change holds. Await it once the change is acknowledged. */
export const oneSecond = () => sleep(1000);

/**
 * Polls until a check stops throwing, and fails with its last error at the deadline. The check only
 * looks: a scenario that is run again until it passes proves nothing.
 */
export async function eventually<Result>(
  check: () => Result | Promise<Result>,
  { timeoutMs = 20_000, intervalMs = 50 } = {},
): Promise<Result> {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(intervalMs);
    }
  }
}
