import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import * as fc from 'fast-check';
import { remoteToolPath } from '#contracts';
import { modelTool, toolAlias } from '#mcp';
import { providers, refusalOf } from '../../../../test/catalog/provider-rules.ts';

const object = (properties: object, more = {}) => ({ type: 'object', properties, ...more });
const string = { type: 'string' };
const repaired = (inputSchema, provider = 'openai') =>
  modelTool({ name: 'tool', inputSchema }, provider as never);
const offered = (tool, provider) => ({
  name: toolAlias(remoteToolPath({ driver: 'mcp', slug: 'crm' }, tool.name)),
  ...modelTool(tool, provider),
});

/** Each is refused as it stands by the provider beside it. */
const awkward: [string, string, object][] = [
  ['no properties', 'openai', { type: 'object' }],
  ['an array with no items', 'openai', object({ a: object({ b: { type: 'array' } }) })],
  [
    'a choice at the root',
    'anthropic',
    { type: 'object', properties: {}, oneOf: [object({ a: string }), object({ b: string })] },
  ],
  [
    'draft 3 and 4 habits',
    'anthropic',
    object({ a: { type: 'int', required: true, exclusiveMinimum: true, items: [string] } }),
  ],
  [
    'null keywords',
    'bedrock',
    object({ a: { type: 'string', description: null, enum: null } }, { required: null }),
  ],
  ['a long bound', 'openai_compatible', object({ a: { type: 'string', maxLength: 2000 } })],
  [
    'a pattern without anchors',
    'openai_compatible',
    object({ a: { type: 'array', items: { type: 'string', pattern: 'TRK-' } } }),
  ],
  ['an odd argument name', 'anthropic', object({ $filter: string }, { required: ['$filter'] })],
  ['a list of types', 'google', object({ a: { type: ['string', 'null'] } })],
  [
    'constants and numeric enums',
    'google',
    object({ a: { const: 1 }, b: { type: 'integer', enum: [1, 2] } }),
  ],
  [
    'a recursive reference',
    'google',
    object({ child: { $ref: '#' }, remote: { $ref: 'https://crm.example/x.json' } }),
  ],
  ['a required property that is not declared', 'google', object({}, { required: ['a'] })],
];

test.each(awkward)(
  'a schema with %s is refused by %s until it is repaired',
  (_name, strictest, inputSchema) => {
    const tool = { name: 'tool', description: 'A tool.', inputSchema };
    expect(refusalOf(strictest as never, tool)).toBeDefined();
    expect(providers.map((provider) => refusalOf(provider, offered(tool, provider)))).toEqual(
      providers.map(() => undefined),
    );
  },
);

describe("real servers' tools", () => {
  const servers = [
    ['node_modules/@modelcontextprotocol/server-everything/dist/index.js', 'stdio'],
    [
      'node_modules/playwright-core/cli.js',
      'mcp',
      '--caps=vision,pdf,devtools,network,storage,testing',
    ],
  ];
  const tools = [];
  beforeAll(async () => {
    for (const args of servers) {
      const client = new Client({ name: 'test', version: '1' });
      await client.connect(
        new StdioClientTransport({ command: process.execPath, args, stderr: 'ignore' }),
      );
      tools.push(...(await client.listTools()).tools);
      await client.close();
    }
  }, 120_000);

  test.each(providers)('all pass the rules of %s, and keep their arguments', (provider) => {
    expect(tools.length).toBeGreaterThan(70);
    for (const tool of tools) {
      const { inputSchema } = offered(tool, provider);
      expect([tool.name, refusalOf(provider, offered(tool, provider))]).toEqual([
        tool.name,
        undefined,
      ]);
      expect(Object.keys(inputSchema.properties)).toEqual(
        Object.keys(tool.inputSchema.properties ?? {}),
      );
      expect(inputSchema.required ?? []).toEqual(tool.inputSchema.required ?? []);
    }
  });
});

test('a choice at the root becomes one object, which requires what every branch does and says the rest', () => {
  const branch = (kind, name) =>
    object({ kind: { ...string, const: kind }, [name]: string }, { required: ['kind', name] });
  expect(
    repaired({
      anyOf: [branch('page', 'id'), { $ref: '#/$defs/link' }],
      $defs: { link: branch('link', 'url') },
    }),
  ).toEqual({
    description: expect.stringContaining('(1) kind = "page", id; (2) kind = "link", url.'),
    inputSchema: object(
      { kind: { ...string, enum: ['page', 'link'] }, id: string, url: string },
      { required: ['kind'] },
    ),
  });

  const eitherOr = repaired(
    object({ a: string, b: string }, { oneOf: [{ required: ['a'] }, { required: ['b'] }] }),
  );
  expect(eitherOr.inputSchema).toEqual(object({ a: string, b: string }));
  expect(eitherOr.description).toContain('(1) a; (2) b.');
});

test("Gemini gets references inlined and lost rules in words, and keeps properties with a keyword's name", () => {
  const from = { type: ['integer', 'null'], exclusiveMinimum: 0 };
  const schema = object(
    { const: from, $ref: { $ref: '#/properties/const' } },
    { additionalProperties: false },
  );
  const converted = { type: 'integer', nullable: true, description: 'Greater than 0.' };
  expect(repaired(schema, 'google').inputSchema).toEqual(
    object({ const: converted, $ref: converted }),
  );
});

test('a server that makes a grammar of the schema gets patterns and long bounds in words', () => {
  const schema = object({
    pattern: { ...string, pattern: '^\\d+$', minLength: 1, maxLength: 2000 },
  });
  const description = 'Must match ^\\d+$ At most 2000 characters.';
  expect(repaired(schema, 'openai_compatible').inputSchema).toEqual(
    object({ pattern: { ...string, minLength: 1, description } }),
  );
});

test('an argument whose name Anthropic refuses is described under that name', () => {
  expect(
    repaired(object({ $top: { type: 'integer' }, q: string }, { required: ['$top'] }), 'anthropic'),
  ).toMatchObject({
    description: expect.stringContaining('needs the argument "$top": {"type":"integer"}'),
    inputSchema: { properties: { q: string }, additionalProperties: true },
  });
});

test('references and choices that multiply give a schema of bounded size', () => {
  const level = (i) =>
    object(
      Object.fromEntries([...'abcdefghij'].map((name) => [name, { $ref: `#/$defs/${i + 1}` }])),
    );
  const $defs = Object.fromEntries(Array.from({ length: 30 }, (_, i) => [i, level(i)]));
  let choices: object = string;
  for (let i = 0; i < 12; i++)
    choices = object({ a: choices }, { anyOf: Array(20).fill({ required: ['a'] }) });
  const many = Object.fromEntries(Array.from({ length: 2000 }, (_, i) => [`p${i}`, string]));
  const wide = object(many, { anyOf: Object.keys(many).map((name) => ({ required: [name] })) });

  for (const schema of [{ $ref: '#/$defs/0', $defs }, choices, wide]) {
    for (const provider of providers)
      expect(JSON.stringify(repaired(schema, provider)).length).toBeLessThan(200_000);
  }
});

describe('for any schema', () => {
  const names = fc.constantFrom(
    'a',
    'b',
    'type',
    'items',
    '$ref',
    '__proto__',
    'constructor',
    'x y',
    '\ud800',
  );
  const types = fc.constantFrom(
    'string',
    'integer',
    'number',
    'boolean',
    'array',
    'object',
    'null',
  );
  const scalars = fc.oneof(
    fc.constantFrom(null, true, '', 'a', '\udc00'),
    fc.integer({ min: -2, max: 3 }),
  );
  const schemas = (junk: boolean) =>
    fc.letrec((tie) => {
      const or = (valid) =>
        junk
          ? fc.oneof(
              { weight: 5, arbitrary: valid },
              { weight: 1, arbitrary: fc.jsonValue({ maxDepth: 1 }) },
            )
          : valid;
      const several = fc.array(tie('node'), { minLength: 1, maxLength: 3 });
      const plain = junk ? names : fc.constantFrom('a', 'b');
      const keywords = {
        type: fc.oneof(types, fc.uniqueArray(types, { minLength: 1, maxLength: 3 })),
        properties: fc.dictionary(plain, tie('node'), { maxKeys: 3 }),
        required: fc.uniqueArray(plain, { maxLength: 2 }),
        items: tie('node'),
        additionalProperties: fc.oneof(fc.boolean(), tie('node')),
        anyOf: several,
        oneOf: several,
        allOf: several,
        enum: fc.uniqueArray(scalars, { minLength: 1 }),
        const: scalars,
        minLength: fc.nat(2),
        exclusiveMinimum: fc.nat(2),
        ...(junk && {
          $ref: fc.constantFrom('#', '#/properties/a', '#/anyOf/0', '#/%', 'other.json'),
          description: fc.constantFrom('', 'Text.', '\ud83d'),
          pattern: fc.constantFrom('^a$', '(', '\\p{L}'),
          format: fc.constantFrom('uri', 'date-time'),
          default: scalars,
        }),
      };
      const entries = Object.entries(keywords).map(([key, value]) =>
        fc.tuple(fc.constant(key), or(value)),
      );
      const node = fc
        .array(fc.oneof(...entries), { maxLength: 4 })
        .map(Object.fromEntries)
        // Repair takes `properties` or `items` without a type to mean an object or an array.
        .map((one) =>
          junk || !(one.properties ?? one.items) ? one : { type: ['object', 'array'], ...one },
        );
      return {
        node: fc.oneof(
          { maxDepth: 4 },
          types.map((type) => ({ type })),
          node,
          node,
          node,
        ),
      };
    }).node as fc.Arbitrary<object>;

  test('however malformed, every provider takes the repaired tool, and the original is untouched', async () => {
    const property = fc.property(
      schemas(true),
      fc.string({ unit: 'binary' }),
      (inputSchema, name) => {
        const before = JSON.stringify(inputSchema);
        for (const provider of providers)
          expect(refusalOf(provider, offered({ name, inputSchema }, provider))).toBeUndefined();
        expect(JSON.stringify(inputSchema)).toBe(before);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 1500 });
  });

  test('of a valid argument, the values which it allows are still allowed', async () => {
    const ajv = new Ajv2020({ strict: false, validateSchema: false });
    const values = fc.oneof(
      scalars,
      fc.array(scalars, { maxLength: 2 }),
      fc.dictionary(fc.constant('a'), scalars),
    );
    const samples = await fc.sample(
      fc.dictionary(fc.constantFrom('a', 'b'), values, { noNullPrototype: true }),
      { seed: 1, numRuns: 60 },
    );
    let allowed = 0;
    const property = fc.property(schemas(false), (a) => {
      const schema = object({ a });
      const [original, repair] = [schema, repaired(schema).inputSchema].map((one) =>
        ajv.compile(one),
      );
      const valid = samples.filter((sample) => original(sample));
      allowed += valid.length;
      expect(valid.find((sample) => !repair(sample))).toBeUndefined();
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
    expect(allowed).toBeGreaterThan(1000);
  });
});
