import * as fc from 'fast-check';
import { readJson } from '#contracts';
import { jsonLines, readJsonLines } from './json-lines.ts';

test('a value with little text needs no lines', () => {
  expect(jsonLines({ journal: ['x'.repeat(100_000)] })).toBeUndefined();
});

test('long texts come back whole from short lines, wherever the chunks end', async () => {
  const unit = fc.constantFrom('a🙂', '\u2028\n', '"\\', '\ud83dx');
  const cases = fc.tuple(
    fc.array(unit, { minLength: 2, maxLength: 2 }),
    fc.integer({ min: 999, max: 99_999 }),
  );
  await fc.assert(
    fc.asyncProperty(cases, async ([units, chunkBytes]) => {
      const [first, second] = units.map((text) => JSON.stringify(text.repeat(600_000)));
      const json = `{"turns":[{"journal":[${first},"[]"]}],"__proto__":${second},"id":1e400}`;
      const value = readJson(json);
      const lines = [...jsonLines(value)!];
      expect(lines.length).toBeGreaterThan(4);
      const bytes = Buffer.from(lines.join(''));
      const chunks = Array.from({ length: Math.ceil(bytes.length / chunkBytes) }, (_, n) =>
        bytes.subarray(n * chunkBytes, (n + 1) * chunkBytes),
      );
      const read = await readJsonLines(['org'], chunks);
      expect([JSON.stringify(read) === json, JSON.stringify(value) === json]).toEqual([true, true]);
    }),
    { seed: 13, numRuns: 6 },
  );
});

test('a line can add only to what the first line holds', async () => {
  const lines = Buffer.from('{}\n["x","__proto__","toString"]\n');
  await expect(readJsonLines(['org'], [lines])).rejects.toThrow('its value lacks');
});
