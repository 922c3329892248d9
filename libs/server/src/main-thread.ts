import { setImmediate as nextTurn } from 'node:timers/promises';
import { FairPool, type Holder } from './fair-pool.ts';

const thread = new FairPool({ size: 1, queue: 100_000 });
const sliceMs = 10;
const maxRestMs = 500;

/**
 * Waits for a turn at work that keeps the event loop busy. The turn is whatever the caller does
 * before it next waits. Then the loop is left to small requests, for as long as the turn took.
 */
export async function takeTurn(holder: Holder): Promise<void> {
  const leave = await thread.enter(holder);
  await nextTurn();
  const began = performance.now();
  setImmediate(() => {
    const busyMs = performance.now() - began;
    if (busyMs < sliceMs / 2) leave();
    else setTimeout(leave, Math.min(busyMs, maxRestMs));
  });
}

/** As `takeTurn`, before work on this much text, unless it is too little to matter. */
export function takeTurnFor(holder: Holder, length: number): Promise<void> | undefined {
  return length > 256 * 1024 ? takeTurn(holder) : undefined;
}

/** Gives the items of a long loop, and takes a new turn whenever one has lasted long enough. */
export async function* inTurns<Item>(holder: Holder, items: Iterable<Item>): AsyncGenerator<Item> {
  let endsAt = 0;
  for (const item of items) {
    if (performance.now() > endsAt) {
      await takeTurn(holder);
      endsAt = performance.now() + sliceMs;
    }
    yield item;
  }
}
