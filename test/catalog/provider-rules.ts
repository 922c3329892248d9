// What each provider documents of, or is known to refuse in, a tool. It shares no code with the repair.
import { Ajv2020 } from 'ajv/dist/2020.js';

const ajv = new Ajv2020({ strict: false, validateFormats: false });
const ofType = (type: string) => ({
  required: ['type'],
  properties: { type: { anyOf: [{ const: type }, { type: 'array', contains: { const: type } }] } },
});
const forbid = (...keywords: string[]) => ({
  properties: Object.fromEntries(keywords.map((keyword) => [keyword, false])),
});
const count = { type: 'integer', minimum: 0 };

const objectRoot = {
  type: 'object',
  required: ['type', 'properties'],
  properties: { type: { const: 'object' } },
  allOf: [forbid('anyOf', 'oneOf', 'allOf', 'enum', 'not', '$ref')],
};
const jsonSchema = { $ref: 'https://json-schema.org/draft/2020-12/schema' };

ajv.addSchema({
  $id: 'openai-node',
  if: { type: 'object' },
  then: {
    allOf: [
      { if: ofType('object'), then: { required: ['properties'] } },
      { if: ofType('array'), then: { required: ['items'] } },
      forbid('$ref'),
    ],
    properties: {
      properties: { additionalProperties: { $ref: '#' } },
      additionalProperties: { $ref: '#' },
      items: { $ref: '#' },
      ...Object.fromEntries(
        ['anyOf', 'oneOf', 'allOf'].map((keyword) => [keyword, { items: { $ref: '#' } }]),
      ),
    },
  },
});

// What llama.cpp 9222 could not turn into a grammar. `npm run interop` asks the real one.
ajv.addSchema({
  $id: 'llama-node',
  properties: {
    pattern: { pattern: '^\\^[^\\\\]*\\$$' },
    ...Object.fromEntries(
      ['minLength', 'maxLength', 'minItems', 'maxItems'].map((key) => [key, { maximum: 1999 }]),
    ),
    properties: { additionalProperties: { $ref: '#' } },
    additionalProperties: { $ref: '#' },
    items: { $ref: '#' },
    anyOf: { items: { $ref: '#' } },
  },
});

ajv.addSchema({
  $id: 'gemini-node',
  type: 'object',
  additionalProperties: false,
  oneOf: [{ required: ['type'] }, { required: ['anyOf'] }],
  allOf: [
    { if: ofType('array'), then: { required: ['items'] }, else: forbid('items') },
    { if: ofType('object'), else: forbid('properties', 'required') },
    { if: ofType('string'), else: forbid('enum', 'format', 'pattern') },
  ],
  properties: {
    type: { enum: ['string', 'number', 'integer', 'boolean', 'array', 'object'] },
    description: { type: 'string' },
    nullable: { type: 'boolean' },
    format: { enum: ['enum', 'date-time'] },
    enum: { type: 'array', minItems: 1, items: { type: 'string', minLength: 1 } },
    pattern: { type: 'string' },
    minimum: { type: 'number' },
    maximum: { type: 'number' },
    ...Object.fromEntries(
      ['Items', 'Length', 'Properties'].flatMap((what) => [
        [`min${what}`, count],
        [`max${what}`, count],
      ]),
    ),
    required: { type: 'array', items: { type: 'string' } },
    properties: { type: 'object', additionalProperties: { $ref: '#' } },
    items: { $ref: '#' },
    anyOf: { type: 'array', minItems: 1, items: { $ref: '#' } },
  },
});

const tool = (name: string, ...rules: object[]) =>
  ajv.compile({
    required: ['name', 'description', 'inputSchema'],
    properties: {
      name: { type: 'string', pattern: name },
      description: { type: 'string', pattern: '\\S' },
      inputSchema: { allOf: [objectRoot, ...rules] },
    },
  });
const argumentNames = {
  properties: { properties: { propertyNames: { pattern: '^[a-zA-Z0-9_.-]{1,64}$' } } },
};
const openai = (...more: object[]) =>
  tool('^[a-zA-Z0-9_-]{1,64}$', jsonSchema, { $ref: 'openai-node' }, ...more);

const validators = {
  openai: openai(),
  openai_compatible: openai({ $ref: 'llama-node' }),
  anthropic: tool('^[a-zA-Z0-9_-]{1,64}$', jsonSchema, argumentNames),
  bedrock: tool('^[a-zA-Z][a-zA-Z0-9_-]{0,63}$', jsonSchema, argumentNames),
  google: tool('^[a-zA-Z_][a-zA-Z0-9_.:-]{0,63}$', { $ref: 'gemini-node' }),
};

export const providers = Object.keys(validators) as (keyof typeof validators)[];

/** Gemini refuses a `required` that names no property. */
function requiresUndeclared({ required = [], properties = {}, items, anyOf = [] }): boolean {
  const nested = [...Object.values(properties), ...anyOf, ...(items ? [items] : [])];
  return (
    required.some((name) => !Object.hasOwn(properties, name)) || nested.some(requiresUndeclared)
  );
}

/** Why a provider would refuse this tool, if it would. */
export function refusalOf(provider: keyof typeof validators, offered: object): string | undefined {
  const text = JSON.stringify(offered);
  const sent = JSON.parse(text);
  if (!validators[provider](sent)) return ajv.errorsText(validators[provider].errors);
  if (/(?<!\\)(\\\\)*\\ud[89a-f]/.test(text)) return 'half of a surrogate pair';
  return provider === 'google' && requiresUndeclared(sent.inputSchema)
    ? 'an undeclared required property'
    : undefined;
}
