import { getHeapStatistics } from 'node:v8';
import { GangwayError } from '#contracts';
import { FairPool } from './fair-pool.ts';

export function memoryFull(): GangwayError {
  return new GangwayError(
    'unavailable',
    "Your organisation's share of this server's memory is in use by its other large requests and results. Try again.",
    { retryAfterSeconds: 1 },
  );
}

/** The part of the heap, in bytes, that requests' bodies and runs' journals may hold. */
export class Memory extends FairPool {
  constructor() {
    const size = Math.floor(getHeapStatistics().heap_size_limit / 3);
    super({ size, reserve: 1 / 4, queue: 10_000, refusal: memoryFull });
  }
}
