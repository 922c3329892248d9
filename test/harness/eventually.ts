import { setTimeout as sleep } from 'node:timers/promises';

/** Retries a check until it stops throwing, and fails with its last error at the deadline. */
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
