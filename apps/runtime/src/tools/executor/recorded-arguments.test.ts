import { readJson } from '#contracts';
import { recordedArguments } from './recorded-arguments.ts';

test('short arguments are kept exactly', () => {
  const json = '{"id":12345678901234567890,"tags":["a",null],"note":"\\u0000"}';
  expect(recordedArguments(readJson(json))).toBe(json);
});

test('a long value is cut, and the id after it is kept', () => {
  const kept = JSON.parse(recordedArguments({ body: 'x'.repeat(1e6), id: 'TRK-4' }));
  expect(kept).toEqual({ body: expect.stringMatching(/^x{1000,}…$/), id: 'TRK-4' });
});

const nested = (depth, width) =>
  depth === 0 ? '\0'.repeat(50) : Array.from({ length: width }, () => nested(depth - 1, width));

test.each([
  ['wide', nested(1, 50_000)],
  ['bushy', nested(5, 8)],
  ['deep', [nested(100, 1), 'x'.repeat(5000)]],
  ['long names', Object.fromEntries(nested(1, 500).map((text, at) => [at + text.repeat(9), text]))],
])('%s arguments stay within bounds', (_shape, value) => {
  const json = recordedArguments({ value });
  expect(json).toContain('…');
  expect(json.length).toBeLessThan(50_000);
});
