import { LRUCache } from 'lru-cache';
import { isJsonObject, type JsonObject } from '#contracts';
import type { ModelMessage, ModelRequest } from '../../models/model-request.ts';
import { weakMemo } from '../../models/weak-memo.ts';

/** Replaces escaped lone surrogates, for which providers refuse the whole request. */
export function wellFormedJson(json: string): string {
  if (!json.includes('\\ud')) return json;
  return json.replace(/\\(?:\\|ud[89a-f]..)/g, (escape) => (escape === '\\\\' ? escape : '\ufffd'));
}

/** Items of a JSON list, each after a comma, ready to be copied into any number of requests. */
export function listItems(items: unknown[]): Buffer {
  const list = Buffer.from(wellFormedJson(JSON.stringify(items)));
  return list.fill(',', 0, 1).subarray(0, items.length > 0 ? -1 : 0);
}

function around(before: string, items: Buffer[], after: string): Buffer[] {
  const pieces = items.map((item, index) => (index === 0 ? item.subarray(1) : item));
  return [Buffer.from(before), ...pieces, Buffer.from(after)];
}

/** Many small pieces are cheaper to send as one. A message with pictures is too slow to copy. */
const longestCopied = 1024 * 1024;

let serials = 0;
const serialOf = weakMemo<Buffer, number>(() => serials++);

/**
 * The tools are most of a request. A copy for each step would be held by every open chat, and V8
 * answers that many large buffers with full collections, which cost more than reading the tokens.
 */
const openings = new LRUCache<string, Buffer>({
  maxSize: 32 * 1024 * 1024,
  sizeCalculation: (opening) => opening.length,
});

function openingWith(tools: Buffer[]): Buffer {
  if (tools.length === 0) return Buffer.from('{');
  const key = tools.map((tool) => serialOf(tool)).join();
  let opening = openings.get(key);
  if (!opening) openings.set(key, (opening = Buffer.concat(around('{"tools":[', tools, '],'))));
  return opening;
}

/** A request's fields with a model's `extra_body`, which adds to an object and replaces all else. */
export function withExtra(fields: object, extra: JsonObject | undefined): object {
  if (!extra) return fields;
  const merged = Object.entries(extra).map(([name, value]) => {
    const own = (fields as JsonObject)[name];
    return [name, isJsonObject(own) && isJsonObject(value) ? withExtra(own, value) : value];
  });
  return { ...fields, ...Object.fromEntries(merged) };
}

/**
 * Where to mark the cache: at the end of this request, and at the end of the last one, since a
 * provider looks back only 20 blocks from a mark.
 */
export function cachePoints(messages: readonly ModelMessage[]): ModelMessage[] {
  return messages
    .slice(-3)
    .filter((message) => message.role === 'user' || message.replies.length > 0)
    .slice(-2);
}

/** The pieces of a JSON object of `fields` and of two lists made by `listItems`. */
export function requestBody(
  fields: object,
  extra: JsonObject | undefined,
  { tools, messages }: Record<'tools' | 'messages', Buffer[]>,
): Buffer[] {
  const members = wellFormedJson(JSON.stringify(withExtra(fields, extra))).slice(1, -1);
  const rest = around(`${members},"messages":[`, messages, ']}');
  const isLong = rest.some(({ length }) => length > longestCopied);
  return [openingWith(tools), ...(isLong ? rest : [Buffer.concat(rest)])];
}

/** Puts a request's files into its body, so that no format has to copy them through JSON. */
export function withFiles(body: Buffer[], files: ModelRequest['files']): Buffer[] {
  for (const [key, content] of files ?? []) {
    body = body.flatMap((piece) => {
      const at = piece.indexOf(key);
      return at < 0 ? piece : [piece.subarray(0, at), ...content, piece.subarray(at + key.length)];
    });
  }
  return body;
}
