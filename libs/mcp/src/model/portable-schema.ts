import { unescape } from 'node:querystring';
import { isJsonObject, type JsonObject } from '#contracts';
import { cleanText, flag, jsonBytes, nestedDeeperThan } from '../values/values.ts';
import { addWords, both, type Schema } from './schema.ts';

const maxDepth = 10;
const maxParts = 50;
/** How much inlined references may add, since a few of them can expand without end. */
const maxInlinedBytes = 32 * 1024;

const typeNames = new Map(
  Object.entries({
    string: ['string', 'str', 'text'],
    integer: ['integer', 'int', 'long'],
    number: ['number', 'float', 'double'],
    boolean: ['boolean', 'bool'],
    array: ['array', 'list'],
    object: ['object', 'dict', 'map'],
    null: ['null'],
  }).flatMap(([type, spellings]) => spellings.map((spelling) => [spelling, type])),
);
const counts = ['minLength', 'maxLength', 'minItems', 'maxItems', 'minProperties', 'maxProperties'];
const bounds = ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum'];
const rulesInWords = ['not', 'if', 'then', 'else', 'dependentRequired', 'patternProperties'];

function readTypes(raw: JsonObject): string[] {
  const named = [raw.type].flat().map((type) => (type === null ? 'null' : type));
  const types = named.flatMap((type) =>
    typeof type === 'string' ? (typeNames.get(type.toLowerCase()) ?? []) : [],
  );
  if (types.length === 0 && isJsonObject(raw.properties)) types.push('object');
  if (types.length === 0 && (raw.items ?? raw.prefixItems) != null) types.push('array');
  if (types.length > 0 && flag(raw.nullable)) types.push('null');
  return [...new Set(types)];
}

/** Providers check patterns with other engines, which lack Unicode classes and named groups. */
function portablePattern(pattern: string): boolean {
  try {
    return !/\\[pPk]|\\u\{|\(\?<|\[\^?\]/.test(new RegExp(pattern, 'u').source);
  } catch {
    return false;
  }
}

/** Model APIs refuse a request that holds half a surrogate pair. */
function sendable(value: unknown): boolean {
  return !nestedDeeperThan(value, maxDepth) && !/\\ud[89a-f]/.test(JSON.stringify(value));
}

function copyValueRules(raw: JsonObject, schema: Schema): void {
  for (const key of counts) {
    if (Number.isSafeInteger(raw[key]) && (raw[key] as number) >= 0) schema[key] = raw[key];
  }
  for (const key of bounds) if (Number.isFinite(raw[key])) schema[key] = raw[key];
  if (typeof raw.multipleOf === 'number' && raw.multipleOf > 0) schema.multipleOf = raw.multipleOf;
  if (raw.uniqueItems === true) schema.uniqueItems = true;
  const format = cleanText(raw.format, 100);
  if (format) schema.format = format;
  if (typeof raw.pattern === 'string' && sendable(raw.pattern)) {
    if (portablePattern(raw.pattern)) schema.pattern = raw.pattern;
    else addWords(schema, `Must match ${raw.pattern}`);
  }
  if (raw.default != null && sendable(raw.default)) schema.default = raw.default;
  const allowed = raw.const !== undefined ? [raw.const] : raw.enum;
  if (Array.isArray(allowed) && allowed.length > 0 && sendable(allowed)) {
    schema.enum = [...new Map(allowed.map((value) => [JSON.stringify(value), value])).values()];
  }
  const rules = rulesInWords.filter((key) => raw[key] != null).map((key) => [key, raw[key]]);
  if (rules.length > 0)
    addWords(schema, `Must satisfy ${JSON.stringify(Object.fromEntries(rules))}`);
}

class Repair {
  readonly #root: JsonObject;
  readonly #inlining = new Set<unknown>();
  readonly #sizes = new Map<unknown, number>();
  #inlinedBytes = 0;

  constructor(root: JsonObject) {
    this.#root = root;
    this.#inlining.add(root);
  }

  node(given: unknown, depth: number): Schema {
    // Some servers write `"name": "string"`.
    const raw = isJsonObject(given) ? given : { type: given };
    const types = readTypes(raw);
    let schema: Schema = {};
    if (types.length > 0) schema.type = types.length === 1 ? types[0] : types;
    const description = cleanText(raw.description, 4000) ?? cleanText(raw.title, 200);
    if (description) schema.description = description;
    copyValueRules(raw, schema);
    if (depth >= maxDepth) return schema;

    this.#members(raw, schema, depth);
    const tuple = [raw.prefixItems, raw.items].find(Array.isArray);
    if (tuple?.length) schema.items = { anyOf: tuple.map((item) => this.node(item, depth + 2)) };
    else if (raw.items != null) schema.items = this.node(raw.items, depth + 1);
    const choices = [raw.anyOf, raw.oneOf].find(Array.isArray);
    if (choices?.length) schema.anyOf = choices.map((choice) => this.node(choice, depth + 1));

    if (typeof raw.$ref === 'string') schema = both(schema, this.#reference(raw.$ref, depth));
    for (const part of Array.isArray(raw.allOf) ? raw.allOf.slice(0, maxParts) : []) {
      schema = both(schema, this.node(part, depth));
    }
    return schema;
  }

  #members(raw: JsonObject, schema: Schema, depth: number): void {
    const required = Array.isArray(raw.required) ? [...raw.required] : [];
    if (isJsonObject(raw.properties)) {
      const members = Object.entries(raw.properties).filter(
        ([name, property]) => property !== false && name.isWellFormed(),
      );
      schema.properties = Object.fromEntries(
        members.map(([name, property]) => [name, this.node(property, depth + 1)]),
      );
      // Draft 3 put `required: true` on the property.
      for (const [name, property] of members) {
        if (isJsonObject(property) && property.required === true) required.push(name);
      }
    }
    const names = required.filter((name) => typeof name === 'string' && name.isWellFormed());
    if (names.length > 0) schema.required = [...new Set<string>(names)];
    const others = raw.additionalProperties;
    if (typeof others === 'boolean') schema.additionalProperties = others;
    else if (isJsonObject(others)) schema.additionalProperties = this.node(others, depth + 1);
  }

  /** Only references into the same document are followed. Nothing is ever fetched. */
  #reference(pointer: string, depth: number): Schema {
    const target = this.#resolve(pointer);
    if (!isJsonObject(target)) return {};
    if (!this.#sizes.has(target)) this.#sizes.set(target, jsonBytes(target));
    const bytes = this.#inlinedBytes + this.#sizes.get(target)!;
    if (
      this.#inlining.has(target) ||
      bytes > maxInlinedBytes ||
      this.#inlining.size > 2 * maxDepth
    ) {
      const { type } = this.node({ type: readTypes(target) }, maxDepth);
      const name = cleanText(pointer.split('/').at(-1), 100);
      const description = name === '#' ? 'Shaped like the arguments.' : `Shaped like ${name}.`;
      return type ? { type, description } : { description };
    }
    this.#inlinedBytes = bytes;
    this.#inlining.add(target);
    const schema = this.node(target, depth);
    this.#inlining.delete(target);
    return schema;
  }

  /** RFC 6901, section 6. */
  #resolve(pointer: string): unknown {
    if (pointer !== '#' && !pointer.startsWith('#/')) return undefined;
    return pointer
      .split('/')
      .slice(1)
      .map((step) => unescape(step).replaceAll('~1', '/').replaceAll('~0', '~'))
      .reduce<unknown>(
        (at, step) =>
          typeof at === 'object' && at && Object.hasOwn(at, step)
            ? (at as JsonObject)[step]
            : undefined,
        this.#root,
      );
  }
}

/** Any schema as valid JSON Schema 2020-12, of bounded size, with no `$ref`, `allOf` or `oneOf`. */
export function portableSchema(schema: JsonObject): Schema {
  return new Repair(schema).node(schema, 0);
}
