import type { JsonObject, KeyField, ResourceKind } from '#contracts';
import { linesOf, wordsOf } from '../parts/text.ts';
import { keyFields } from '../generated/key-fields.ts';

/** What a control holds. Null is a key that is left out or removed. */
export type Entry = string | boolean | null;
export type Entries = Record<string, Entry>;

/** The controls of one of a kind's forms. */
export function fieldsOf(kind: ResourceKind, section?: KeyField['section']): KeyField[] {
  return keyFields[kind].filter((field) => field.section === section);
}

export function isShown({ when }: KeyField, entries: Entries): boolean {
  return !when || when.is.includes(String(entries[when.key]));
}

export function entriesOf(fields: KeyField[], keys: JsonObject): Entries {
  return Object.fromEntries(fields.map((field) => [field.key, entryOf(field, keys[field.key])]));
}

function entryOf({ type, options, default: initial }: KeyField, value: unknown): Entry {
  if (type === 'switch') return (value ?? initial) === true;
  if (type === 'secret') return '';
  if (options) return String(value ?? initial ?? Object.keys(options)[0]);
  if (value == null) return type === 'tools' ? null : '';
  return [value].flat().join(type === 'words' ? ' ' : '\n');
}

/** The file's values for those entries whose fields are shown. */
export function valuesOf(fields: KeyField[], entries: Entries, all: Entries = entries): JsonObject {
  const given = fields.filter((field) => field.key in entries && isShown(field, all));
  return Object.fromEntries(given.map((field) => [field.key, valueOf(field, entries[field.key]!)]));
}

function valueOf({ type }: KeyField, entry: Entry): Entry | string[] {
  if (typeof entry !== 'string') return entry;
  if (type === 'tools') return linesOf(entry);
  if (!entry.trim()) return null;
  if (type === 'lines') return linesOf(entry);
  return type === 'words' ? wordsOf(entry) : entry.trim();
}
