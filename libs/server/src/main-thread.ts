import { readJsonPausing } from '#contracts';
import { FairPool, type Holder } from './fair-pool.ts';

const thread = new FairPool({ size: 1, queue: 100_000 });
const sliceMs = 10;
/** A turn leaves work behind it, such as writing to sockets and collecting garbage. */
const restFactor = 2;
const maxRestMs = 500;

let turn: { holder: Holder; began: number } | undefined;

/**
 * Waits for a turn at work that keeps the event loop busy. The turn is whatever the caller does
 * before it next waits. Then the loop is left to small requests, for longer than the turn took.
 */
export function takeTurn([orgId = '', member = '']: Holder): Promise<void> {
  return turnOf([orgId, member]);
}

async function turnOf(holder: Holder): Promise<void> {
  const leave = await thread.enter(holder);
  await new Promise<void>((begin) => {
    setImmediate(() => {
      turn = { holder, began: performance.now() };
      begin();
    });
    // This follows at once on all that the turn has set going without a wait.
    setImmediate(() => {
      const busyMs = performance.now() - turn!.began;
      turn = undefined;
      if (busyMs < sliceMs / 2) leave();
      else setTimeout(leave, Math.min(restFactor * busyMs, maxRestMs));
    });
  });
}

/**
 * Between two passes over what may be large: if this is a turn that has gone on long, takes another.
 * That comes before the organisation's new work, or many half-built values would fill the memory.
 */
export function pauseIfLong(): Promise<void> | undefined {
  if (!turn || performance.now() - turn.began <= sliceMs) return undefined;
  return turnOf(turn.holder.slice(0, 1));
}

/** As `takeTurn`, before work on this much text, unless it is too little to matter. */
export function takeTurnFor(holder: Holder, length: number): Promise<void> | undefined {
  return length > 256 * 1024 ? takeTurn(holder) : undefined;
}

/** Reads JSON in as many turns as it needs. */
export async function readJsonInTurns(holder: Holder, text: string): Promise<unknown> {
  await takeTurnFor(holder, text.length);
  return readJsonPausing(text, pauseIfLong);
}

/** Gives the items of a long loop, and takes a new turn whenever one has lasted long enough. */
export async function* inTurns<Item>(holder: Holder, items: Iterable<Item>): AsyncGenerator<Item> {
  let endsAt = performance.now() + sliceMs;
  for (const item of items) {
    if (performance.now() > endsAt) {
      await takeTurn(holder);
      endsAt = performance.now() + sliceMs;
    }
    yield item;
  }
}
