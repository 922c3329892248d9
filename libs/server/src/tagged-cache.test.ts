import { TaggedCache } from './tagged-cache.ts';

test('large answers push out the least used, and those that stay still follow their tags', async () => {
  const cache = new TaggedCache<string>({
    max: 100,
    size: { max: 100, of: (text) => text.length },
  });
  const loads = [];
  const read = (key) => cache.get(key, [key], async () => (loads.push(key), key.repeat(40)));

  for (const key of 'abacab') await read(key);
  expect(loads.join('')).toBe('abcb');
  cache.invalidate('a');
  for (const key of 'ba') await read(key);
  expect(loads.join('')).toBe('abcba');
});
