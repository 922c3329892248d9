import { isJsonObject, isNumber, type JsonObject } from '#contracts';
import { cleanText, parseJson } from '#mcp';
import { type ApiDocument, listOf, objectOf, textsOf, Unusable } from './api-document.ts';

/** Thrown when a schema outgrows its room, to try again with less of it. */
class NoRoom extends Error {}

interface Detail {
  depth: number;
  descriptionLength: number;
  bytes: number;
}

/** Claude Desktop drops a tool whose schema is over 16 KiB. */
const usual = 15_000;
const details: Detail[] = [
  { depth: 12, descriptionLength: 2000, bytes: usual },
  ...[12, 6, 4, 3, 2].map((depth) => ({ depth, descriptionLength: 160, bytes: usual })),
  { depth: 2, descriptionLength: 0, bytes: usual },
  { depth: 1, descriptionLength: 0, bytes: 200_000 },
];

const copied = new Set(
  `type format enum const default pattern minimum maximum exclusiveMinimum exclusiveMaximum multipleOf
  minLength maxLength minItems maxItems uniqueItems minProperties maxProperties deprecated`.split(
    /\s+/,
  ),
);
const choices = ['allOf', 'anyOf', 'oneOf'];

export function isBinary(schema: JsonObject): boolean {
  const { type, format, contentMediaType, contentEncoding } = schema;
  return type === 'file' || format === 'binary' || Boolean(contentMediaType && !contentEncoding);
}

/** A schema's properties, with those of the schemas that it is made of. */
export function propertiesOf(document: ApiDocument, raw: unknown, via = ['allOf']): JsonObject {
  const properties: [string, unknown][] = [];
  const pending = new Set([raw]);
  for (const next of pending) {
    const schema = document.resolve(next);
    properties.push(...Object.entries(objectOf(schema.properties)));
    for (const member of via.flatMap((keyword) => listOf(schema[keyword]))) pending.add(member);
  }
  return Object.fromEntries(properties);
}

/** A bound in quotes is read, and one that is no number is dropped. */
function readBounds(schema: JsonObject): void {
  for (const [keyword, value] of Object.entries(schema)) {
    if (!/^(min|max|multipleOf)/.test(keyword)) continue;
    schema[keyword] = typeof value === 'string' ? parseJson(value) : value;
    if (!isNumber(schema[keyword])) delete schema[keyword];
  }
}

/** Draft 4, which OpenAPI 3.0 follows, has flags where later drafts have bounds and types. */
function modernise(schema: JsonObject, nullable: boolean): void {
  for (const [flag, bound] of [
    ['exclusiveMinimum', 'minimum'],
    ['exclusiveMaximum', 'maximum'],
  ] as const) {
    if (typeof schema[flag] !== 'boolean') continue;
    if (schema[flag] && isNumber(schema[bound])) {
      schema[flag] = schema[bound];
      delete schema[bound];
    } else delete schema[flag];
  }
  if (schema.type === 'file') schema.type = 'string';
  if (!nullable) return;
  if (schema.type) schema.type = [...new Set([schema.type, 'null'].flat())];
  if (Array.isArray(schema.enum)) schema.enum = [...new Set([...listOf(schema.enum), null])];
  for (const keyword of ['anyOf', 'oneOf']) {
    if (schema[keyword]) schema[keyword] = [...listOf(schema[keyword]), { type: 'null' }];
  }
  if (schema.allOf) {
    schema.anyOf ??= [{ allOf: schema.allOf }, { type: 'null' }];
    delete schema.allOf;
  }
}

/** Writes the schemas of one tool's arguments out as plain JSON Schema, within a size. */
export class SchemaWriter {
  readonly #document: ApiDocument;
  readonly #detail: Detail;
  readonly #ancestors = new Set<unknown>();
  #bytes = 0;

  private constructor(document: ApiDocument, detail: Detail) {
    this.#document = document;
    this.#detail = detail;
  }

  /** Runs `work` with less and less detail, until what it writes fits. */
  static fit<Result>(document: ApiDocument, work: (writer: SchemaWriter) => Result): Result {
    for (const detail of details) {
      try {
        return work(new SchemaWriter(document, detail));
      } catch (error) {
        if (!(error instanceof NoRoom)) throw error;
      }
    }
    throw new Unusable('Its parameters are too large to describe to a model.');
  }

  /** One argument's schema. A description given here replaces the schema's own. */
  argument(key: string, raw: unknown, description?: unknown): JsonObject {
    this.#spend(2 * key.length + 8);
    return this.#write(raw, 1, new Set(), description);
  }

  #write(raw: unknown, depth: number, inherited: Set<string>, about?: unknown): JsonObject {
    const source = this.#document.resolve(raw);
    const { descriptionLength } = this.#detail;
    const schema: JsonObject = {};
    for (const [keyword, value] of Object.entries(source)) {
      if (copied.has(keyword) && value !== undefined) schema[keyword] = value;
    }
    readBounds(schema);
    const description = descriptionLength
      ? cleanText(about ?? source.description ?? source.title, descriptionLength)
      : undefined;
    if (description) schema.description = description;
    this.#measure(schema, 0);

    // Only a schema that contains itself is cut: one that is merely used twice is written twice.
    const identity = objectOf(raw).$ref ?? raw;
    const goesOn = depth < this.#detail.depth && this.#ancestors.size < 24;
    if (goesOn && !this.#ancestors.has(identity)) {
      this.#ancestors.add(identity);
      this.#writeParts(source, schema, depth, inherited);
      this.#ancestors.delete(identity);
    }
    modernise(schema, source.nullable === true || source['x-nullable'] === true);
    return schema;
  }

  #writeParts(source: JsonObject, schema: JsonObject, depth: number, inherited: Set<string>): void {
    const inner = (raw: unknown): JsonObject => this.#write(raw, depth + 1, new Set());
    // One member of `allOf` may require what another marks as read-only.
    const readOnly = new Set(inherited);
    for (const [name, raw] of Object.entries(propertiesOf(this.#document, source))) {
      if (this.#document.resolveOrEmpty(raw).readOnly === true) readOnly.add(name);
    }
    if (isJsonObject(source.properties)) {
      const kept = Object.entries(source.properties).filter(([name]) => !readOnly.has(name));
      this.#spend(kept.reduce((sum, [name]) => sum + name.length + 4, 16));
      schema.properties = Object.fromEntries(kept.map(([name, raw]) => [name, inner(raw)]));
    }
    const required = textsOf(source.required).filter((name) => !readOnly.has(name));
    if (required.length > 0) this.#measure({ required: (schema.required = required) }, 0);
    for (const keyword of ['items', 'additionalProperties']) {
      const part = source[keyword];
      if (part === undefined) continue;
      this.#spend(keyword.length + 9);
      schema[keyword] = typeof part === 'boolean' ? part : inner(part);
    }
    for (const keyword of choices) {
      const members = listOf(source[keyword]).map((raw) => this.#write(raw, depth, readOnly));
      if (members.length === 0) continue;
      this.#spend(12);
      // Members that were cut short no longer exclude each other.
      schema[keyword === 'oneOf' && !source.anyOf ? 'anyOf' : keyword] = members;
    }
  }

  /** It stops as soon as the room is spent, since YAML's aliases can make a value of any size. */
  #measure(value: unknown, depth: number): void {
    if (depth > 16) throw new NoRoom();
    if (!isJsonObject(value) && !Array.isArray(value)) {
      return this.#spend(Buffer.byteLength(JSON.stringify(value)) + 1);
    }
    this.#spend(3);
    for (const [key, item] of Object.entries(value)) {
      if (!Array.isArray(value)) this.#spend(key.length + 3);
      this.#measure(item, depth + 1);
    }
  }

  #spend(bytes: number): void {
    if ((this.#bytes += bytes) > this.#detail.bytes) throw new NoRoom();
  }
}
