import * as fc from 'fast-check';
import { parseDigits } from '../servers/echo.ts';

const n = (digits: string) => JSON.rawJSON(digits);

/** Numbers are compared by their exact value, so `1.50` may become `1.5`. */
function comparable(value) {
  if (typeof value === 'number') return comparable(n(String(value)));
  if (JSON.isRawJSON(value)) {
    const [, whole, fraction = '', exponent = '0'] = /^(-?\d+)(?:\.(\d+))?(?:e(.+))?$/i.exec(
      value.rawJSON,
    )!;
    const power = Number(exponent) - fraction.length + 1000;
    return BigInt(whole + fraction) * 10n ** BigInt(power);
  }
  if (Array.isArray(value)) return value.map(comparable);
  if (typeof value !== 'object' || value === null) return value;
  return new Map(Object.entries(value).map(([key, item]) => [key, comparable(item)]));
}

export const expectSame = (actual, expected) =>
  expect(comparable(actual)).toEqual(comparable(expected));

const text = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 8 }),
  fc.constantFrom('\0', '\ud800', '"\\', '\u2028', '{{ .user.id }}', ': 9007199254740993,'),
);
const key = fc.oneof(
  text,
  fc.constantFrom('__proto__', 'constructor', 'prototype', 'toJSON', 'rawJSON', 'then', '0', ''),
);
const number = fc
  .oneof(
    fc.stringMatching(/^-?[1-9]\d{14,24}$/),
    fc.stringMatching(/^-?(0|[1-9]\d{0,19})(\.\d{1,22})?([eE][+-]?[0-4]?\d{1,2})?$/),
  )
  .map(n);
const object = (value) => fc.array(fc.tuple(key, value), { maxLength: 5 }).map(Object.fromEntries);
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    number,
    text,
    fc.constantFrom(null, true, false),
    fc.array(tie('value'), { maxLength: 4 }),
    object(tie('value')),
  ),
}));
const worst = parseDigits(
  '{"__proto__":{"__proto__":9007199254740993},"constructor":{"prototype":1e400},"a":{"rawJSON":"1"}}',
);

/** Checks seeded arguments with long numbers, odd keys and any Unicode. */
export function forAnyArguments(numRuns: number, check: (args: object) => Promise<void>) {
  const options = { seed: 20_270_102, numRuns, examples: [[worst]], endOnFailure: true };
  return fc.assert(fc.asyncProperty(object(value), check), options);
}
