import { isDeepStrictEqual } from 'node:util';
import { type ContentBlock, isJsonObject } from '#contracts';
import { parseJson } from '../values/values.ts';
import { blobIn } from './images.ts';

/** JSON inside a text has passed no gauge, and more of it than this could take too long to parse. */
const longestParsed = 256 * 1024;

/** Whether a text is this JSON, however it is indented. */
function spells(text: string, json: string): boolean {
  let at = 0;
  for (let from = 0; from < text.length; from++) {
    const code = text.charCodeAt(from);
    if (code === json.charCodeAt(at)) at++;
    else if (code > 0x20) return false;
  }
  return at === json.length;
}

/**
 * Structured content as JSON, unless the text blocks say the same. Binary data that a content block
 * holds too is left out: as text it would fill the model's context. `json` is its text, if that is at hand.
 */
export function structuredText(
  structured: unknown,
  content: ContentBlock[],
  json?: string,
): string | undefined {
  if (structured === undefined) return undefined;
  const texts = content.flatMap((block) => (block.type === 'text' ? [block.text as string] : []));
  const isLong = texts.reduce((length, text) => length + text.length, 0) > longestParsed;
  if (isLong && spells(texts.join(''), (json ??= JSON.stringify(structured)))) return undefined;
  const values = isLong ? texts : texts.map((text) => parseJson(text) ?? text);
  // FastMCP wraps a value that is no object in `result`, and gives a list one block for each item.
  const members = isJsonObject(structured) ? Object.values(structured) : [];
  const forms = members.length === 1 ? [structured, members[0]] : [structured];
  const carried = forms.some(
    (form) =>
      texts.includes(form as string) ||
      values.some((value) => isDeepStrictEqual(value, form)) ||
      (values.length > 0 && isDeepStrictEqual(values, form)),
  );
  if (carried) return undefined;

  const binaries = new Set(content.map((block) => block.data ?? blobIn(block)));
  binaries.delete(undefined);
  // A replacer makes it several times slower.
  if (binaries.size === 0) return json ?? JSON.stringify(structured);
  return JSON.stringify(structured, (_key, value: unknown) =>
    typeof value === 'string' && binaries.has(value) ? '[binary data, given above]' : value,
  );
}
