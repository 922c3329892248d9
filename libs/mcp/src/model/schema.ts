import { cleanText } from '../values/values.ts';

/** The part of JSON Schema that repair leaves. Bounds and the like ride along under their own keys. */
export interface Schema {
  type?: string | string[];
  description?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: boolean | Schema;
  items?: Schema;
  anyOf?: Schema[];
  enum?: unknown[];
  [keyword: string]: unknown;
}

/** Tells the model in words what the schema can no longer say. */
export function addWords(schema: Schema, words: string): void {
  const sentence = cleanText(words, 2000);
  schema.description = schema.description ? `${schema.description} ${sentence}` : sentence;
}

/** Both schemas hold. Where they disagree, the first wins. */
export function both(first: Schema, second: Schema): Schema {
  const merged = { ...second, ...first };
  if (first.properties && second.properties) {
    const properties = new Map(Object.entries(first.properties));
    for (const [name, property] of Object.entries(second.properties)) {
      const known = properties.get(name);
      properties.set(name, known ? both(known, property) : property);
    }
    merged.properties = Object.fromEntries(properties);
  }
  if (first.required && second.required) {
    merged.required = [...new Set([...first.required, ...second.required])];
  }
  return merged;
}
