import * as fc from 'fast-check';
import { remoteToolPath } from '#contracts';
import { toolAlias } from './tool-alias.ts';

const nearMisses = fc.string({
  unit: fc.constantFrom('a', 'b', '-', '_', '/', '.', 'é', '1'),
  minLength: 1,
  maxLength: 5,
});
const names = fc.oneof(
  nearMisses,
  fc.string({ unit: 'grapheme' }),
  nearMisses.map((end) => 'x'.repeat(70) + end),
);
const paths = fc.oneof(
  fc
    .tuple(fc.constantFrom('a', 'a-b', 'a_b', 'a--b', 'lib', '1x'), names)
    .map(([slug, name]) => remoteToolPath({ driver: 'mcp', slug }, name)),
  nearMisses.map((name) => `/lib/${name}`),
);

test('a plain path reads as itself', () => {
  expect(toolAlias('/mcp/linear/search-issues')).toBe('linear__search_issues');
  expect(toolAlias('/lib/myapp/list-shifts')).toBe('lib__myapp__list_shifts');
});

test('every provider takes every alias, and different paths never share one', async () => {
  const property = fc.property(
    fc.uniqueArray(paths, { minLength: 100, maxLength: 300 }),
    (some) => {
      const aliases = some.map(toolAlias);
      expect(aliases.filter((alias) => !/^[a-zA-Z][a-zA-Z0-9_-]{0,63}$/.test(alias))).toEqual([]);
      expect(new Set(aliases).size).toBe(some.length);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 40 });
});
