import { parseDocument, visit } from 'yaml';
import type { JsonObject } from '#contracts';
import { linesOf, wordsOf } from '../parts/text.ts';

/** What a control holds. Null is a key that is left out or removed. */
export type Entry = string | boolean | null;
export type Entries = Record<string, Entry>;

/** The control for one top-level key of a resource's file. */
export interface KeyField {
  key: string;
  label: string;
  hint?: string;
  type?: 'mono' | 'prose' | 'secret' | 'lines' | 'words' | 'switch' | 'tools' | 'model';
  options?: Record<string, string>;
  placeholder?: string;
  required?: boolean;
  /** Left out of the form that adds a resource. */
  later?: boolean;
  /** Shown once it has been edited, for a change with effects beyond the file. */
  warning?: string;
  when?: (entries: Entries) => boolean;
}

/** A source's keys, under the overrides for this server's environment. */
export function keysOf(source: string | null, dev: boolean): JsonObject {
  const document = parseDocument(source ?? '', { merge: true });
  // A control shows a number as it is written, since a client ID may have more digits than a double.
  visit(document, {
    Scalar(_key, node) {
      if (typeof node.value === 'number') node.value = node.source;
    },
  });
  const keys = (document.toJS() ?? {}) as JsonObject;
  return { ...keys, ...(keys[dev ? 'dev' : 'prod'] as JsonObject | undefined) };
}

export function entriesOf(fields: KeyField[], keys: JsonObject): Entries {
  return Object.fromEntries(fields.map((field) => [field.key, entryOf(field, keys[field.key])]));
}

function entryOf({ type, options }: KeyField, value: unknown): Entry {
  if (type === 'switch') return String(value) === 'true';
  if (type === 'secret') return '';
  if (value == null) return type === 'tools' ? null : (Object.keys(options ?? {})[0] ?? '');
  return [value].flat().join(type === 'words' ? ' ' : '\n');
}

/** The file's values for those entries whose fields are shown. */
export function valuesOf(fields: KeyField[], entries: Entries, all: Entries = entries): JsonObject {
  const given = fields.filter(({ key, when }) => key in entries && (when?.(all) ?? true));
  return Object.fromEntries(given.map((field) => [field.key, valueOf(field, entries[field.key]!)]));
}

function valueOf({ type }: KeyField, entry: Entry): Entry | string[] {
  if (typeof entry !== 'string') return entry;
  if (type === 'tools') return linesOf(entry);
  if (!entry.trim()) return null;
  if (type === 'lines') return linesOf(entry);
  return type === 'words' ? wordsOf(entry) : entry.trim();
}
