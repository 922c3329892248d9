import { setImmediate as nextRound } from 'node:timers/promises';
import { pauseIfLong, takeTurn } from './main-thread.ts';
import { pace } from './pace.ts';

function work(ms: number) {
  for (const end = performance.now() + ms; performance.now() < end;);
}

test("a burst begins in order, over many rounds, and another's request does not wait for it", async () => {
  const begun: number[] = [];
  const burst = Array.from({ length: 200 }, async (_, n) => {
    await pace('noisy');
    begun.push(n);
  });
  for (let round = 0; round < 12; round++) await nextRound();
  expect(pace('quiet')).toBeUndefined();
  expect(begun.length).toBeLessThan(100);
  await Promise.all(burst);
  expect(begun).toEqual([...burst.keys()]);
  await nextRound();
  expect(pace('noisy')).toBeUndefined();
});

test('a request waits once those before it have made the round long', async () => {
  expect(pace('slow')).toBeUndefined();
  work(5);
  const turn = pace('slow');
  expect(turn).toBeDefined();
  await turn;
});

test("work that has paused goes on before its organisation's new work", async () => {
  const steps: string[] = [];
  async function twoPasses(name: string, holder: string[]) {
    await takeTurn(holder);
    steps.push(name);
    work(11);
    await pauseIfLong();
    steps.push(name);
  }
  await Promise.all([
    twoPasses('a', ['org', 'ann']),
    twoPasses('b', ['org']),
    twoPasses('c', ['org', 'bob']),
  ]);
  expect(steps.join('')).toBe('aabbcc');
});
