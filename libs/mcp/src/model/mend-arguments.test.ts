import * as fc from 'fast-check';
import type { JsonObject } from '#contracts';
import { mendArguments } from './mend-arguments.ts';

const mend = (value: unknown, schema: object, required: string[] = []) =>
  mendArguments({ value }, { type: 'object', properties: { value: schema }, required, $defs });
const $defs = { count: { type: 'integer' } };
const either = { anyOf: [{ type: 'integer' }, { type: 'string' }] };

test.each<[unknown, object, string]>([
  [null, { type: 'string' }, '{}'],
  [null, { enum: ['a'] }, '{}'],
  [null, { type: 'string', nullable: true }, '{"value":null}'],
  [null, {}, '{"value":null}'],
  ['5', { $ref: '#/$defs/count' }, '{"value":5}'],
  ['1234567890123456789', { type: 'integer' }, '{"value":1234567890123456789}'],
  ['false', { type: 'boolean' }, '{"value":false}'],
  [42, { type: 'string' }, '{"value":"42"}'],
  ['["1"]', { type: 'array', items: { type: 'number' } }, '{"value":[1]}'],
  ['5', either, '{"value":"5"}'],
  ['5', { anyOf: [{ type: 'integer' }, { type: 'null' }] }, '{"value":5}'],
])('%j under %j becomes %s', (value, schema, mended) => {
  const result = mend(value, schema);
  expect([JSON.stringify(result.arguments), result.problems]).toEqual([mended, []]);
});

test.each<[unknown, object]>([
  ['5.5', { type: 'integer' }],
  ['007', { type: 'integer' }],
  ['', { type: 'number' }],
  ['yes', { type: 'boolean' }],
  ['null', { type: ['integer', 'null'] }],
  [{ a: 1 }, { type: 'string' }],
  ['b', { enum: ['a'] }],
  [null, { type: 'string' }],
])('%j under %j has no one reading, so it is left and named', (value, schema) => {
  expect(mend(value, schema, ['value'])).toEqual({
    arguments: { value },
    problems: [expect.stringMatching(/^value /)],
  });
});

test('what has been mended stays as it is, whatever the schema', async () => {
  const type = fc.constantFrom('string', 'integer', 'number', 'boolean', 'array', 'object', 'null');
  const name = fc.constantFrom('a', 'b', '__proto__');
  const { schema } = fc.letrec((tie) => ({
    schema: fc.oneof(
      { maxDepth: 3 },
      fc.record({ type }),
      fc.record({ type, items: tie('schema'), properties: fc.dictionary(name, tie('schema')) }),
      fc.record({ anyOf: fc.array(tie('schema'), { maxLength: 3 }) }),
    ),
  }));
  const json = fc.jsonValue({ maxDepth: 2 });
  const given = fc.dictionary(
    name,
    fc.oneof(
      json,
      json.map((value) => JSON.stringify(value)),
    ),
  );
  const property = fc.property(given, fc.dictionary(name, schema), (input, properties) => {
    const once = mendArguments(input as JsonObject, { properties }).arguments;
    expect(mendArguments(once, { properties }).arguments).toBe(once);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
