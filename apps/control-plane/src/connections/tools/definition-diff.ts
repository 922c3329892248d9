import { createPatch, FILE_HEADERS_ONLY } from 'diff';
import { canonicalJson, readJson } from '#contracts';

const maxDiffLength = 64 * 1024;

function readable(json: string | null): string {
  return json === null
    ? ''
    : `${JSON.stringify(readJson(canonicalJson(readJson(json))), null, 2)}\n`;
}

/** A unified diff between two stored definitions of a tool. */
export function definitionDiff(name: string, before: string | null, after: string): string {
  return textDiff(name, readable(before), readable(after));
}

export function textDiff(name: string, before: string, after: string): string {
  // Comparing with nothing is cheap at any length.
  const options = { headerOptions: FILE_HEADERS_ONLY, maxEditLength: before ? 500 : undefined };
  const diff = createPatch(name, before, after, undefined, undefined, options);
  if (diff === undefined) return 'Too much has changed for a diff. Read the whole definition.\n';
  if (diff.length <= maxDiffLength) return diff;
  return `${diff.slice(0, maxDiffLength).toWellFormed()}\nThe rest is cut off. Read the whole definition.\n`;
}
