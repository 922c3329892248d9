import { setImmediate as settled } from 'node:timers/promises';
import * as fc from 'fast-check';
import { FairPool } from './fair-pool.ts';

function fill(pool: FairPool, holder: string[]): number {
  let taken = 0;
  for (; pool.admits(holder); taken++) pool.take(holder);
  return taken;
}

test('each organisation that floods a pool leaves room for the next, as does each user in it', () => {
  const pool = new FairPool({ size: 512 });
  const holders = [['a', 'ann'], ['a', 'ben'], ['b'], ['c']];
  expect(holders.map((holder) => fill(pool, holder))).toEqual([392, 49, 63, 7]);
  expect(pool.admits(['d'])).toBe(true);
});

test("one organisation's backlog neither fills every place nor keeps its turn", async () => {
  const pool = new FairPool({ size: 3, reserve: 1 / 2, queue: 8 });
  const running = new Map<string, () => void>();
  const run = (name: string) =>
    pool.run([name[0]], () => new Promise((end) => running.set(name, end)));
  for (const name of ['a1', 'a2', 'a3', 'a4', 'a5', 'a6', 'a7', 'a8', 'a9']) void run(name);
  await expect(run('a10')).rejects.toMatchObject({ code: 'unavailable' });
  for (const name of ['b1', 'c1']) void run(name);
  await settled();
  expect([...running.keys()]).toEqual(['a1', 'a2', 'b1']);
  expect(pool.sated).toContain('a');

  running.get('a1')();
  await settled();
  expect([...running.keys()].at(-1)).toBe('c1');
});

test('equals take turns at a single place', async () => {
  const pool = new FairPool({ size: 1, queue: 100 });
  const order: string[] = [];
  const names = ['a', 'a', 'a', 'b', 'b', 'c'];
  await Promise.all(names.map((name) => pool.run([name], async () => order.push(name))));
  expect(order.join('')).toBe('abcaba');
});

test('a wait ends with its signal or its time, and lets those behind it in', async () => {
  const pool = new FairPool({ size: 8, queue: 100 });
  pool.take(['a'], 4);
  const stopper = new AbortController();
  const heavy = pool.enter(['a'], { weight: 6, signal: stopper.signal });
  const light = pool.enter(['a']);
  stopper.abort();
  await expect(heavy).rejects.toMatchObject({ code: 'unavailable' });
  await light;
  await expect(pool.enter(['a'], { weight: 6, waitMs: 1 })).rejects.toThrow(/waiting/);
  expect(pool.free).toBe(3);
});

test('whatever is asked for, by whomever, is served in the end, and all of it comes back', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(
        fc.tuple(
          fc.array(fc.constantFrom('x', 'y'), { minLength: 1, maxLength: 2 }),
          fc.integer({ min: 1, max: 30 }),
        ),
      ),
      async (asks) => {
        const pool = new FairPool({ size: 20, reserve: 1 / 2, queue: 1000 });
        await Promise.all(asks.map(([holder, weight]) => pool.run(holder, settled, { weight })));
        expect([pool.free, pool.sated]).toEqual([20, []]);
      },
    ),
    { seed: 1 },
  ));
