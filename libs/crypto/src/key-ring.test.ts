import * as fc from 'fast-check';
import { generateMasterKey, KeyRing, type Sealed } from './index.ts';

const key = generateMasterKey();
const ring = KeyRing.parse(key);
const secret = fc.string({ unit: 'grapheme' });
const place = fc.record({ orgId: fc.string(), row: fc.string(), field: fc.string() });
const here = { orgId: 'acme', row: '1', field: 'grant.tokens' };
const check = (property) => fc.assert(property, { seed: 1, numRuns: 200 });

test('a secret opens where it was sealed', async () => {
  await check(
    fc.property(secret, place, (text, at) => ring.open(ring.seal(text, at), at) === text),
  );
});

test('sealing twice gives different ciphertext', () => {
  expect(ring.seal('same', here)).not.toBe(ring.seal('same', here));
});

test('no value opens with any one bit flipped, or cut to any length', async () => {
  const property = fc.property(secret, (text) => {
    const sealed = Buffer.from(ring.seal(text, here));
    const opens = (bytes) => {
      try {
        return ring.open(bytes.toString('latin1') as Sealed, here) !== undefined;
      } catch {
        return false;
      }
    };
    expect(opens(sealed)).toBe(true);
    return sealed.every((byte, at) => {
      const flips = [0, 1, 2, 3, 4, 5, 6, 7].map((bit) => sealed.with(at, byte ^ (1 << bit)));
      const damaged = [...flips, sealed.subarray(0, at), sealed.subarray(at + 1)];
      return !damaged.some((bytes) => opens(Buffer.from(bytes)));
    });
  });
  await fc.assert(property, { seed: 1, numRuns: 10 });
});

test('ciphertext moved to another row, field or organisation does not open', async () => {
  const part = fc.constantFrom('orgId', 'row', 'field');
  await check(
    fc.property(secret, place, part, fc.string(), (text, at, moved, value) => {
      fc.pre(at[moved] !== value);
      expect(() => ring.open(ring.seal(text, at), { ...at, [moved]: value })).toThrow(
        /another row/,
      );
    }),
  );
});

test('the boundary between row and field cannot be shifted', () => {
  const sealed = ring.seal('x', { orgId: 'o', row: 'ab', field: 'c' });
  expect(() => ring.open(sealed, { orgId: 'o', row: 'a', field: 'bc' })).toThrow();
});

test('the first key seals and every key opens', () => {
  const next = generateMasterKey();
  const both = KeyRing.parse(`${next}, ${key}`);
  expect(both.open(ring.seal('old', here), here)).toBe('old');
  expect(KeyRing.parse(next).open(both.seal('new', here), here)).toBe('new');
  expect(() => ring.open(both.seal('new', here), here)).toThrow(`key ${both.primary}`);
});

test('a key has the same name in hex and in base64', () => {
  expect(KeyRing.parse(Buffer.from(key, 'base64').toString('hex')).primary).toBe(ring.primary);
});

test('a malformed key is refused by its position, without being repeated', () => {
  expect(() => KeyRing.parse(`${key},hunter2`)).toThrow(
    /^Key 2 of GANGWAY_MASTER_KEY(?!.*hunter2)/,
  );
});
