import { stemmer } from 'stemmer';

const stopWords = new Set(
  `a about also am an and any are as at be been but by can could d did do does each for from give
   has have help how i if in into is it its just like ll m my need of on or other our please provide
   really s should so some such t tell than that the their them then there these this to untrusted
   us ve very want was we were what when where which why will with would you your`.split(/\s+/),
);

/** Scripts that put no space between words. */
const unspaced = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Thai}]+/gu;
const segmenter = new Intl.Segmenter('zh', { granularity: 'word' });
const spaced = (run: string): string =>
  ` ${Array.from(segmenter.segment(run), ({ segment }) => segment).join(' ')} `;

export function words(text: string): string[] {
  return text
    .replace(unspaced, spaced)
    .replace(/(\p{Ll}{2})(\p{Lu}\p{Ll})/gu, '$1 $2')
    .toLowerCase()
    .split(/[^\p{L}\p{M}\p{N}]+/u)
    .filter((word) => word && !stopWords.has(word));
}

/** The stemmer leaves two letters and a plural, such as "PRs", as it is. */
export function stem(word: string): string {
  return stemmer(word.replace(/^(..)s$/, '$1'));
}
