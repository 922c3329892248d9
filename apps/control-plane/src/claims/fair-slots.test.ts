import { setImmediate as settled } from 'node:timers/promises';
import { FairSlots } from './fair-slots.ts';

test("one organisation's backlog neither fills every slot nor keeps its turn", async () => {
  const slots = new FairSlots({ total: 3, each: 2, waitingEach: 2 });
  const running = new Map<string, () => void>();
  const run = (name: string) =>
    slots.run(name[0], () => new Promise((end) => running.set(name, end)));
  for (const name of ['a1', 'a2', 'a3', 'a4', 'b1', 'c1']) void run(name);
  await expect(run('a5')).rejects.toMatchObject({ code: 'unavailable' });
  await settled();
  expect([[...running.keys()], slots.busy]).toEqual([['a1', 'a2', 'b1'], ['a']]);

  running.get('a1')();
  await settled();
  expect([...running.keys()].at(-1)).toBe('c1');
});
