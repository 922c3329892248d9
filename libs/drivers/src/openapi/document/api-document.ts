import { isJsonObject, type JsonObject, plainText } from '#contracts';
import { cleanText } from '#mcp';
import { badDocument, parseDocument } from './parse.ts';

/** Why one operation cannot be served. The others are unaffected. */
export class Unusable extends Error {}

export function objectOf(value: unknown): JsonObject {
  return isJsonObject(value) ? value : {};
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function textsOf(value: unknown): string[] {
  return listOf(value).filter((item) => typeof item === 'string');
}

/** YAML reads an unquoted name or version as a number. */
export function wordOf(value: unknown, maxLength = 256): string | undefined {
  return cleanText(typeof value === 'number' ? plainText(value) : value, maxLength);
}

const maxHops = 32;

function unescaped(token: string): string {
  const decoded = token.replace(/(%[\da-f]{2})+/gi, (run) =>
    Buffer.from(run.replaceAll('%', ''), 'hex').toString(),
  );
  return decoded.replaceAll('~1', '/').replaceAll('~0', '~');
}

/** A parsed document. References are followed as they are met, so it is never written out. */
export class ApiDocument {
  readonly root: JsonObject;
  readonly isSwagger: boolean;
  /** Such as `OpenAPI 3.1`. */
  readonly format: string;
  /** Where it was fetched, which its relative addresses are relative to. */
  readonly location?: string;

  constructor(bytes: Uint8Array, location?: string) {
    this.root = objectOf(parseDocument(bytes));
    this.location = location;
    const { swagger, openapi, paths } = this.root;
    const version = wordOf(openapi ?? swagger, 20);
    if (!version) {
      throw badDocument(
        'This is not an OpenAPI document: it has no "openapi" or "swagger" key at its top.',
      );
    }
    const [major, minor = '0'] = version.split('.');
    if (major !== '2' && major !== '3') {
      throw badDocument(
        `The document's version is ${version}. Convert it to Swagger 2.0, or to OpenAPI 3.0 or 3.1.`,
      );
    }
    this.isSwagger = major === '2';
    this.format = `${this.isSwagger ? 'Swagger' : 'OpenAPI'} ${major}.${minor}`;
    if (!isJsonObject(paths)) {
      throw badDocument('The OpenAPI document has no operations: "paths" must hold them, by path.');
    }
  }

  /** What a `$ref` names. Only this document is ever read. */
  target(reference: string): unknown {
    const shown = cleanText(reference, 120);
    if (!reference.startsWith('#')) {
      throw new Unusable(`It refers to another file (${shown}). Bundle the document into one.`);
    }
    let value: unknown = reference.startsWith('#/') ? this.root : undefined;
    for (const token of reference.split('/').slice(1)) {
      const key = unescaped(token);
      const holder = typeof value === 'object' && value ? (value as JsonObject) : {};
      value = Object.hasOwn(holder, key) ? holder[key] : undefined;
    }
    if (value == null) throw new Unusable(`It refers to ${shown}, which the document lacks.`);
    return value;
  }

  /** An object with its own `$ref` followed. Keys beside the reference win. */
  resolve(value: unknown): JsonObject {
    let object = objectOf(value);
    for (let hops = 0; typeof object.$ref === 'string'; hops++) {
      if (hops === maxHops) throw new Unusable('Its references go round in a circle.');
      const { $ref, ...beside } = object;
      object = { ...objectOf(this.target($ref)), ...beside };
    }
    return object;
  }

  /** As `resolve`, for a part that a call can do without. */
  resolveOrEmpty(value: unknown): JsonObject {
    try {
      return this.resolve(value);
    } catch (error) {
      if (error instanceof Unusable) return {};
      throw error;
    }
  }
}
