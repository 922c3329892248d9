import { merge } from './merge.ts';

test.each([
  ['rules that both add', ['a'], ['a', 'b'], ['a', 'c'], ['a', 'c', 'b']],
  ['a changed rule and one added beside it', ['a'], ['A'], ['a', 'c'], ['A', 'c']],
  ['a removal and an addition', ['a', 'b'], ['b'], ['a', 'b', 'c'], ['b', 'c']],
  ['a change that both made, once', ['a', 'b'], ['A', 'b', 'c'], ['A', 'b'], ['A', 'b', 'c']],
  ['neighbouring lines', 'a\nb', 'A\nb', 'a\nB', 'A\nB'],
  ['different keys', { a: 1, b: 1 }, { a: 2, b: 1 }, { a: 1, b: 2 }, { a: 2, b: 2 }],
])('keeps %s', (_name, base, mine, theirs, value) => {
  expect(merge<unknown>({ base, mine, theirs }, 'mine')).toEqual({ value, conflicts: [] });
});

test('reports a part that both changed, and merges the rest whoever wins it', () => {
  const versions = {
    base: { source: 'a\nb\nc' },
    mine: { source: 'mine\nb\nc' },
    theirs: { source: 'theirs\nb\nc\nd' },
  };
  expect(merge(versions, 'mine')).toEqual({
    value: { source: 'mine\nb\nc\nd' },
    conflicts: [{ key: 'source', mine: ['mine'], theirs: ['theirs'] }],
  });
  expect(merge(versions, 'theirs').value).toEqual(versions.theirs);
});

test('an addition inside what the other removed is a conflict', () => {
  const versions = { base: ['a', 'b'], mine: [], theirs: ['a', 'deny', 'b'] };
  expect(merge(versions, 'mine').conflicts).toMatchObject([{ theirs: ['a', 'deny', 'b'] }]);
});
