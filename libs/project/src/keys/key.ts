import { z } from 'zod';
import { type Control, isJsonObject } from '#contracts';
import type { Inspector } from './inspector.ts';
import { type ValueType, valueTypes } from './values.ts';

/** All that is known of a top-level key, beside its schema. */
export interface KeyTraits<Value = never> {
  /** Shown by editors, in GraphQL, in the spec's type, and under the key's control. */
  about?: string;
  /** Makes it a template, which may read these roots. */
  reads?: string[];
  /**
   * A secret that is typed here is sealed. GraphQL returns no `secret` and no `headers`.
   * A `location` is a URL or a file, which the kind checks itself.
   */
  holds?: 'secret' | 'headers' | 'url' | 'location';
  /** The spec's value when the key is left out, where a default in the schema will not do. */
  otherwise?(resourceName: string): unknown;
  /** Checks a value further, and gives the spec's. */
  toSpec?(value: Value, inspector: Inspector): unknown;
  /** The keys inside it, or inside each of its items. */
  shape?: Shape;
  /** For a union, which no shape can describe, a type from `spec-parts.ts` in contracts. */
  specType?: string;
  /** Puts `oauth_client_id` at `oauth.clientId` in the spec. */
  group?: string;
  /** Gives it a control in the console. */
  form?: Control;
}

/** One value of a spec. */
export interface Field extends KeyTraits {
  /** As in a file. A value that is worked out has none. */
  key?: string;
  /** In camel case, with `Ms` after a duration. */
  name: string;
  /** In a GraphQL input, where a duration is text as in a file. */
  inputName?: string;
  /** Its name in the spec, or in its group there. */
  specName: string;
  type: ValueType;
  choices?: string[];
  /** Whether a file must have it. */
  required?: boolean;
  /** Whether a spec may lack it. */
  optional?: boolean;
  /** As a file would have it. */
  default?: unknown;
}

/** Keys that belong together inside a key. Their type in specs, and in GraphQL, follows from it. */
export interface Shape {
  /** The name of its GraphQL type, and of its type in specs unless that has a `specName`. */
  title: string;
  specName?: string;
  about: string;
  fields: Field[];
}

const traitsOf = new WeakMap<z.ZodType, KeyTraits>();

export function key<Schema extends z.ZodType>(
  schema: Schema,
  traits: KeyTraits<Exclude<z.output<Schema>, undefined>>,
): Schema {
  const own = traits.about ? schema.describe(traits.about) : schema.clone();
  traitsOf.set(own, traits);
  return own;
}

export const camelCase = (name: string): string =>
  name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());

/** Looks through `optional`, `default` and `transform`. */
function typeOf(schema: z.core.$ZodType): Pick<Field, 'type' | 'choices'> {
  const { def } = schema._zod;
  const known = valueTypes.get(schema);
  if (known) return known;
  if (schema instanceof z.ZodPipe) return typeOf(schema.in);
  if ('innerType' in def) return typeOf(def.innerType as z.ZodType);
  if (schema instanceof z.ZodEnum) return { type: 'text', choices: schema.options as string[] };
  if (schema instanceof z.ZodArray)
    return { type: typeOf(schema.element).type === 'text' ? 'list' : 'jsonList' };
  return { type: schema instanceof z.ZodString ? 'text' : 'json' };
}

export function fieldOf(key: string, schema: z.ZodType): Field {
  const traits = traitsOf.get(schema) ?? {};
  const { type, choices } = typeOf(schema);
  const unit = type === 'duration' ? 'Ms' : '';
  const leftOut = schema.safeParse(undefined);
  const otherwise = leftOut.data === undefined ? traits.otherwise : () => leftOut.data;
  return {
    toSpec: traits.shape && ((value) => renamed(traits.shape!, value, 'key', 'name')),
    ...{ about: schema.description, ...traits, key, type, choices, otherwise },
    name: camelCase(key) + unit,
    inputName: camelCase(key),
    specName: camelCase(traits.group ? key.slice(traits.group.length + 1) : key) + unit,
    required: !leftOut.success,
    optional: leftOut.success && !otherwise,
    default: 'defaultValue' in schema.def ? schema.def.defaultValue : undefined,
  };
}

export function shapeOf(
  title: string,
  about: string,
  schema: z.ZodObject,
  { specName, derived = [] }: { specName?: string; derived?: Field[] } = {},
): Shape {
  const fields = Object.entries<z.ZodType>(schema.shape).map((entry) => fieldOf(...entry));
  return { title, specName, about, fields: [...fields, ...derived] };
}

type Naming = 'key' | 'name' | 'inputName';

/** A value of this shape, or a list of them, with the other names of its keys, and no nulls. */
export function renamed(shape: Shape, value: unknown, from: Naming, to: Naming): unknown {
  if (Array.isArray(value)) return value.map((item) => renamed(shape, item, from, to));
  if (!isJsonObject(value)) return value;
  const entries = shape.fields.flatMap((field) => {
    const item = field.key === undefined ? undefined : value[field[from]!];
    if (item == null) return [];
    return [[field[to], field.shape ? renamed(field.shape, item, from, to) : item]];
  });
  return Object.fromEntries(entries);
}

/** The object that holds a field's value: the spec, or a group in it. */
export function placeOf(spec: object, { group }: Field): Record<string, unknown> {
  const values = spec as Record<string, unknown>;
  return group ? ((values[group] ??= {}) as Record<string, unknown>) : values;
}
