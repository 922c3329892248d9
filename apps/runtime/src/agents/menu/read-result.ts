export interface Reading {
  query?: string;
  offset?: number;
  length?: number;
}

const usualLength = 8000;
const longestLength = 32_000;
const around = 200;
const longestQuery = 200;
const mostWords = 8;

/** `İ` is the one letter whose lower case is longer, which would shift every offset after it. */
function folded(text: string): string {
  return text.replaceAll('İ', 'i').toLowerCase();
}

function excerpt(text: string, start: number, end: number): string {
  const [from, to] = [Math.max(start, 0), Math.min(end, text.length)];
  return `[characters ${from} to ${to} of ${text.length}]\n${text.slice(from, to).toWellFormed()}`;
}

/** The whole query if the text holds it, or else the longest of its words that it does hold. */
function wanted(haystack: string, query: string, offset: number): string | undefined {
  const words = query.split(/\s+/).sort((a, b) => b.length - a.length);
  return [query, ...words.slice(0, mostWords)].find(
    (part) => part && haystack.includes(part, offset),
  );
}

function search(text: string, query: string, offset: number, length: number): string {
  const haystack = folded(text);
  const whole = folded(query.slice(0, longestQuery));
  const needle = wanted(haystack, whole, offset);
  if (!needle) return `No match from character ${offset} on, of ${text.length}.`;
  const found = needle === whole ? [] : [`No match for all of the query. These match "${needle}":`];
  let left = length;
  for (let at = haystack.indexOf(needle, offset); at >= 0;) {
    if (left <= 0) return [...found, `There are more matches from offset ${at}.`].join('\n');
    const end = at + needle.length + around;
    found.push(excerpt(text, at - around, end));
    left -= found.at(-1)!.length;
    at = haystack.indexOf(needle, end - needle.length + 1);
  }
  return found.join('\n');
}

/** A range of a result's text, or the places that match a query, in at most about `most` characters. */
export function readResult(text: string, reading: Reading, most: number): string {
  const { query, offset = 0 } = reading;
  const start = Math.min(offset < 0 ? Math.max(text.length + offset, 0) : offset, text.length);
  const length = Math.max(Math.min(reading.length || usualLength, longestLength, most), 1);
  return query?.trim()
    ? search(text, query.trim(), start, length)
    : excerpt(text, start, start + length);
}
