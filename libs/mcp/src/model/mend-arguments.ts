import { canonicalJson, isExactNumber, isJsonObject, type JsonObject } from '#contracts';
import { nestedDeeperThan, parseJson } from '../values/values.ts';
import { objectRoot } from './object-root.ts';
import { portableSchema } from './portable-schema.ts';
import type { Schema } from './schema.ts';

export interface MendedArguments {
  /** The same object, if nothing had to be mended. */
  arguments: JsonObject;
  /** What still does not fit the schema. */
  problems: string[];
}

const deepestParsed = 100;
/** A choice is tried for each value, and choices nest, so the work needs a bound of its own. */
const mostChecks = 50_000;

function typeOf(value: unknown): string {
  if (value === null) return 'null';
  if (isExactNumber(value)) return /^-?\d+$/.test(value.rawJSON) ? 'integer' : 'number';
  if (Array.isArray(value)) return 'array';
  return Number.isInteger(value) ? 'integer' : typeof value;
}

function fits(value: unknown, { type }: Schema): boolean {
  if (type === undefined) return true;
  const types = [type].flat();
  const own = typeOf(value);
  return types.includes(own) || (own === 'integer' && types.includes('number'));
}

/** The value in the schema's type, where it has exactly one reading. */
function converted(value: unknown, schema: Schema): unknown {
  const own = typeOf(value);
  const other =
    typeof value === 'string'
      ? parseJson(value)
      : ['integer', 'number', 'boolean'].includes(own)
        ? JSON.stringify(value)
        : undefined;
  const usable = other != null && fits(other, schema) && !nestedDeeperThan(other, deepestParsed);
  return usable ? other : value;
}

class Mending {
  private checks = 0;

  value(given: unknown, schema: Schema, at: string, problems: string[]): unknown {
    if (++this.checks > mostChecks) return given;
    let value = fits(given, schema) ? given : converted(given, schema);
    if (!fits(value, schema)) {
      problems.push(`${at} must be of type ${[schema.type].flat().join(' or ')}`);
      return given;
    }
    if (schema.anyOf) value = this.choice(value, schema.anyOf, at, problems);
    const text = schema.enum && canonicalJson(value);
    if (schema.enum?.every((choice) => canonicalJson(choice) !== text)) {
      problems.push(`${at} is none of its allowed values`);
    }
    if (isJsonObject(value)) return this.object(value, schema, `${at}.`, problems);
    const { items } = schema;
    if (!Array.isArray(value) || !items) return value;
    const list: unknown[] = value;
    const mended = list.map((item, index) => this.value(item, items, `${at}[${index}]`, problems));
    return mended.every((item, index) => item === list[index]) ? list : mended;
  }

  object(given: JsonObject, schema: Schema, at: string, problems: string[]): JsonObject {
    const { properties = {}, required = [], additionalProperties: others } = schema;
    for (const name of required) {
      if (!Object.hasOwn(given, name)) problems.push(`${at}${name} is missing`);
    }
    // A server would pass over a name that the model has guessed, and so answer another question.
    const closed = others === false || (!at && !others && Object.keys(properties).length > 0);
    let changed = false;
    const members = Object.entries(given).flatMap(([name, value]): [string, unknown][] => {
      const member = Object.hasOwn(properties, name) ? properties[name] : others;
      if (typeof member !== 'object') {
        if (closed) problems.push(`${at}${name} is not known`);
        return [[name, value]];
      }
      const own: string[] = [];
      const mended = this.value(value, member, at + name, own);
      const absent = value === null && own.length > 0 && !required.includes(name);
      changed ||= absent || mended !== value;
      if (absent) return [];
      problems.push(...own.slice(0, 10));
      return [[name, mended]];
    });
    return changed ? Object.fromEntries(members) : given;
  }

  /** A branch that takes the value as it is comes before one that it can be mended for. */
  private choice(given: unknown, branches: Schema[], at: string, problems: string[]): unknown {
    const fitting = branches.flatMap((branch) => {
      const own: string[] = [];
      const value = this.value(given, branch, at, own);
      return own.length === 0 ? [value] : [];
    });
    if (fitting.length === 0) problems.push(`${at} has none of its allowed forms`);
    return fitting.length === 0 || fitting.includes(given) ? given : fitting[0];
  }
}

const repaired = new WeakMap<JsonObject, Schema>();

/**
 * Mends a model's usual slips by the tool's schema: `null` for an argument that it means to leave
 * out, and a number, boolean, list or object in the place of its JSON text, or the reverse.
 */
export function mendArguments(given: JsonObject, inputSchema: JsonObject): MendedArguments {
  let schema = repaired.get(inputSchema);
  if (!schema) repaired.set(inputSchema, (schema = objectRoot(portableSchema(inputSchema))));
  const problems: string[] = [];
  return { arguments: new Mending().object(given, schema, '', problems), problems };
}
