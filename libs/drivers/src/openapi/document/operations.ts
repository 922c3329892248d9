import { hash } from 'node:crypto';
import { isJsonObject, type JsonObject, remoteToolPath } from '#contracts';
import { cleanText } from '#mcp';
import type { ListingNote } from '../../common/listings.ts';
import { fitsPieces } from '../plan/templates.ts';
import { type ApiDocument, textsOf, Unusable, wordOf } from './api-document.ts';
import { badDocument } from './parse.ts';

export interface Operation {
  /** Its tool's name. */
  name: string;
  method: string;
  path: string;
  tags: string[];
  own: JsonObject;
  /** What the operations of its path share. */
  shared: JsonObject;
}

/** TRACE would send the credential back. */
const methods = ['get', 'head', 'post', 'put', 'patch', 'delete', 'options'];

export function shortHash(text: string): string {
  return hash('sha256', text).slice(0, 6);
}

function nameOf(own: JsonObject, method: string, path: string): string {
  const id = wordOf(own.operationId, 240);
  if (id && /[\p{L}\p{N}]/u.test(id) && !/\p{Cc}/u.test(id)) return id;
  return [method, ...(path.match(/[\p{L}\p{N}]+/gu) ?? [])].join('_').slice(0, 240).toWellFormed();
}

/** Those that would share a path all get a suffix, so that no order decides who has the plain one. */
function makeDistinct(operations: Operation[]): void {
  const byPath = Map.groupBy(operations, ({ name }) =>
    remoteToolPath({ driver: 'openapi', slug: '' }, name),
  );
  for (const twins of byPath.values()) {
    if (twins.length === 1) continue;
    for (const twin of twins) twin.name += `_${shortHash(`${twin.method} ${twin.path}`)}`;
  }
}

export function operationsOf(
  document: ApiDocument,
  most: number,
  note: (note: ListingNote) => void,
): Operation[] {
  const operations: Operation[] = [];
  for (const [path, item] of Object.entries(document.root.paths as JsonObject)) {
    if (path.startsWith('x-')) continue;
    let shared: JsonObject = {};
    try {
      shared = document.resolve(item);
    } catch (error) {
      if (!(error instanceof Unusable)) throw error;
      note({ tool: cleanText(path, 200), setAside: true, reason: error.message });
    }
    for (const method of methods) {
      const own = shared[method];
      if (!isJsonObject(own)) continue;
      const name = nameOf(own, method, path);
      const tags = textsOf(own.tags).flatMap((tag) => wordOf(tag) ?? []);
      operations.push({ name, method: method.toUpperCase(), path, tags, own, shared });
    }
    if (operations.length > most) {
      throw badDocument(
        `The OpenAPI document has more than ${most} operations, the limit for one (tools_per_server). Cut it down to those that you need.`,
      );
    }
  }
  makeDistinct(operations);
  return operations;
}

/** What an entry of a connector's `operations` names: one operation exactly, or else by glob or tag. */
export function selectedBy(entry: string, all: Operation[]): Operation[] {
  const named = all.find(({ name }) => name === entry);
  if (named) return [named];
  const pieces = entry.toLowerCase().split('*');
  return all.filter(({ name, tags }) =>
    [name, ...tags].some((word) => fitsPieces(word.toLowerCase(), pieces, 0)),
  );
}
