import { z } from 'zod';
import type { JsonObject } from '#contracts';
import { kinds } from './kinds/index.ts';
import { policyTestsSchema } from './policy-tests.ts';
import { environments } from './yaml/overrides.ts';

const toJsonSchema = (schema: z.ZodType) =>
  z.toJSONSchema(schema, { io: 'input', target: 'draft-7' });

function withOverrides(schema: z.ZodObject): JsonObject {
  const { properties = {}, required, ...rest } = toJsonSchema(schema);
  const references = Object.keys(properties).map((key) => [key, { $ref: `#/properties/${key}` }]);
  const overrides = environments.map((name) => [
    name,
    {
      description: `Overrides for ${name === 'dev' ? 'gangway dev' : 'a hosted project'}.`,
      type: 'object',
      properties: Object.fromEntries(references),
      additionalProperties: false,
    },
  ]);
  return {
    ...rest,
    properties: { ...properties, ...Object.fromEntries(overrides) },
    patternProperties: { '^x-': { description: 'Holds YAML anchors, and is otherwise ignored.' } },
    // An override may supply what is required.
    ...(required && {
      anyOf: [{ required }, ...environments.map((name) => ({ required: [name] }))],
    }),
  };
}

/** JSON Schemas of the project's files for editors, by file name. */
export function jsonSchemas(): Record<string, JsonObject> {
  return {
    ...Object.fromEntries(
      Object.entries(kinds).map(([kind, { schema }]) => [`${kind}.json`, withOverrides(schema)]),
    ),
    'policy_test.json': toJsonSchema(policyTestsSchema),
  };
}
