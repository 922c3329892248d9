import { isExactNumber } from '#contracts';
import { addWords, both, type Schema } from './schema.ts';

/** What Gemini's `Schema` has for each type, beside the structure and `enum`. */
const keywordsByType: Record<string, string[]> = {
  string: ['minLength', 'maxLength', 'pattern'],
  integer: ['minimum', 'maximum'],
  number: ['minimum', 'maximum'],
  array: ['minItems', 'maxItems'],
  object: ['minProperties', 'maxProperties'],
};
const inWords = {
  exclusiveMinimum: 'Greater than',
  exclusiveMaximum: 'Less than',
  multipleOf: 'A multiple of',
};

/** Every node needs a type, so "any value" is spelt out. */
const anyValue = ['string', 'number', 'boolean', 'object'];

function typeOf(value: unknown): string {
  if (value === null) return 'null';
  if (isExactNumber(value)) return 'number';
  return Array.isArray(value) ? 'array' : typeof value;
}

function typed(schema: Schema, type: string): Schema {
  const converted: Schema = { type };
  for (const key of keywordsByType[type] ?? []) if (key in schema) converted[key] = schema[key];
  if (type === 'object') {
    const properties = Object.entries(schema.properties ?? {});
    converted.properties = Object.fromEntries(
      properties.map(([name, property]) => [name, geminiSchema(property)]),
    );
    const required = schema.required?.filter((name) => Object.hasOwn(converted.properties!, name));
    if (required?.length) converted.required = required;
  }
  if (type === 'array') converted.items = geminiSchema(schema.items ?? {});
  const values = schema.enum?.filter((value) => typeof value === 'string');
  if (type === 'string' && values?.length && !values.includes('')) converted.enum = values;
  if (type === 'string' && schema.format === 'date-time') converted.format = schema.format;
  return converted;
}

/** A portable schema in the subset of OpenAPI that Gemini takes. What is lost is put in words. */
export function geminiSchema(schema: Schema): Schema {
  const { anyOf, type, properties, required, items } = schema;
  let variants: Schema[];
  let nullable: boolean;
  if (anyOf) {
    const common: Schema = { type, properties, required, items };
    const choices = anyOf.filter((choice) => choice.type !== 'null');
    // Repeating common members in each branch would multiply the size at every level.
    variants = (
      (properties ?? items)
        ? [merged(common, choices)]
        : choices.map((choice) => both(choice, common))
    )
      .map(geminiSchema)
      .flatMap((choice) => choice.anyOf ?? [choice]);
    nullable = choices.length < anyOf.length;
  } else {
    const types = [...new Set([type ?? schema.enum?.map(typeOf) ?? anyValue].flat())];
    variants = types.filter((name) => name !== 'null').map((name) => typed(schema, name));
    nullable = types.includes('null');
  }
  const converted = variants.length > 1 ? { anyOf: variants } : { type: 'string', ...variants[0] };
  return annotated(converted, schema, nullable);
}

function merged(common: Schema, choices: Schema[]): Schema {
  const members = choices.flatMap(({ properties = {} }) => Object.entries(properties));
  return both(common, { properties: Object.fromEntries(members) });
}

function annotated(converted: Schema, schema: Schema, nullable: boolean): Schema {
  if (nullable) converted.nullable = true;
  if (schema.description) converted.description = schema.description;
  if (schema.enum && !converted.enum) addWords(converted, `One of ${JSON.stringify(schema.enum)}.`);
  if (schema.format && !converted.format) addWords(converted, `Format: ${schema.format}.`);
  for (const [key, words] of Object.entries(inWords)) {
    if (key in schema) addWords(converted, `${words} ${schema[key]}.`);
  }
  if ('default' in schema) addWords(converted, `Default: ${JSON.stringify(schema.default)}.`);
  return converted;
}
