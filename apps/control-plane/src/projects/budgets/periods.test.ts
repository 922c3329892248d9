import { periodAt } from './periods.ts';

test.each([
  ['2028-02-29T23:59:59.999Z', 'day', '2028-02-29', '2028-03-01'],
  ['2027-01-03T12:00:00Z', 'week', '2026-12-28', '2027-01-04'],
  ['2027-01-04T00:00:00Z', 'week', '2027-01-04', '2027-01-11'],
  ['2026-12-31T23:00:00Z', 'month', '2026-12-01', '2027-01-01'],
] as const)('%s is in the %s from %s to %s', (now, period, from, to) => {
  expect(periodAt(new Date(now), period)).toEqual({ from: new Date(from), to: new Date(to) });
});
