import * as fc from 'fast-check';
import {
  canonicalJson,
  isExactNumber,
  isJsonObject,
  jsonItems,
  readJson,
  readJsonPausing,
} from './json.ts';

test.each([
  '9007199254740993',
  '-1234567890123456789',
  '1000000000000000000000',
  '0.1234567890123456789',
  '1e400',
  '-1.5E-400',
  '1e99999999999999999999',
])('%s is written back with its digits, wherever it stands', (number) => {
  expect(isExactNumber(readJson(number))).toBe(true);
  expect(isJsonObject(readJson(number))).toBe(false);
  for (const before of ['e', 'é', '€', '😀', '\\"', '\\\\']) {
    const text = `{"a":"${before}","b":[${number},1,${number}],"c":${number},"d":"${before}"}`;
    expect(JSON.stringify(readJson(text))).toBe(text);
    expect(canonicalJson(readJson(text))).toBe(text);
    expect(JSON.stringify(readJson(JSON.stringify(readJson(text), null, 2)))).toBe(text);
  }
});

test('whatever a double keeps is read as JSON.parse reads it', () => {
  for (const text of ['1.0', '1.5000000000000000000', '1E+100', '0e999', '": 9007199254740993"']) {
    expect(readJson(text)).toBe(JSON.parse(text));
  }
  fc.assert(
    fc.property(fc.json(), (text) => {
      expect(readJson(text)).toEqual(JSON.parse(text));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('no key is special', () => {
  const text = '{"__proto__":{"a":9007199254740993},"b":{"rawJSON":"1"}}';
  expect(canonicalJson(readJson(text))).toBe(text);
});

test('megabytes of escapes or digits are read', () => {
  const text = `["${'\\n'.repeat(4e6)}",${'7'.repeat(4e6)}]`;
  expect(JSON.stringify(readJson(text)) === text).toBe(true);
});

test('many long numbers are read in steps, with their digits', async () => {
  const numbers = Array.from({ length: 50_000 }, (_, n) => `${n + 1}00000000000000000000001`);
  const text = `{"a":[${numbers.join(',0.30000000000000004,')}],"b":"1e400"}`;
  let pauses = 0;
  const value = await readJsonPausing(text, async () => void pauses++);
  expect(JSON.stringify(value) === text).toBe(true);
  expect(JSON.stringify(readJson(text)) === text).toBe(true);
  expect(pauses).toBeGreaterThan(20);
});

test.each(['', '{"a":9007199254740993', '[09007199254740993]', '1.2.3.4.5.6.7.8.9.0'])(
  '%j is not JSON',
  (text) => expect(() => readJson(text)).toThrow(/JSON/),
);

test('a list that is read item by item is the same list', () => {
  const property = fc.property(fc.array(fc.jsonValue()), fc.nat(2), (items, indent) => {
    const text = JSON.stringify(items, null, indent);
    expect([...jsonItems(text)].map(readJson)).toEqual(JSON.parse(text));
  });
  fc.assert(property, { seed: 1, examples: [[['],"\\', { '}': [',', '\\"['] }], 0]] });
  expect([...jsonItems('[1e400,{"a":1e400}]')]).toEqual(['1e400', '{"a":1e400}']);
});
