import { createHmac } from 'node:crypto';

/** In scripts that have no spaces, each character counts as a word. */
const unspaced =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const word = new RegExp(
  `${unspaced.source}|(?:(?!${unspaced.source})[\\p{L}\\p{N}\\p{M}]){1,100}`,
  'gu',
);

/** The whole, case-folded words by which sealed text is searched. */
export function* wordsIn(text: string): Generator<string> {
  // By way of capitals, so that "Straße" is found by "strasse".
  for (const [found] of text.normalize('NFKC').matchAll(word))
    yield found.toUpperCase().toLowerCase();
}

/** What an index holds in place of a word. */
export function hashWord(key: string, text: string): number {
  return createHmac('sha256', key).update(text).digest().readIntBE(0, 6);
}
