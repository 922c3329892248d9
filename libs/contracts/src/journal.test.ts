import { entriesIn, journalMark } from './journal.ts';

const started = { type: 'started', position: '0.0', path: '/mcp/a/b', arguments: {} };
const ended = { type: 'ended' };

test('a journal that one release began and the next went on with is read whole', () => {
  expect(entriesIn([started, journalMark, ended])).toEqual([started, ended]);
});

test('a journal that a later release has written to is refused', () => {
  const write = [journalMark, started, { format: journalMark.format + 1 }, ended];
  expect(() => entriesIn(write)).toThrow('stored by a newer release');
});
