import type { Truth } from './values.ts';

const anyRun = -1;
const anyOne = -2;

/** UTF-16 code units, with negative numbers for wildcards. */
export type Pattern = number[];

export function literalPattern(text: string): Pattern {
  return Array.from({ length: text.length }, (_, index) => text.charCodeAt(index));
}

export function isGlob(text: string): boolean {
  return /[*?]/.test(text);
}

export function globPattern(glob: string): Pattern {
  return literalPattern(glob).map((code, at) =>
    glob[at] === '*' ? anyRun : glob[at] === '?' ? anyOne : code,
  );
}

/** `%` and `_` are wildcards unless a backslash comes first. */
export function likePattern(like: string): Pattern {
  return (like.match(/\\[%_\\]|[^]/g) ?? []).map((token) =>
    token === '%' ? anyRun : token === '_' ? anyOne : token.charCodeAt(token.length - 1),
  );
}

/**
 * Goes back only to the last run. A long pattern that nearly fits everywhere would still cost its
 * length times the text's, so past a few steps for each character the answer is unknown.
 */
export function matchesPattern(pattern: Pattern, text: string): Truth {
  let steps = 100_000 + 8 * (text.length + pattern.length);
  let at = 0;
  let index = 0;
  let afterRun = -1;
  let runEnd = 0;
  while (index < text.length) {
    if (--steps < 0) return undefined;
    const wanted = pattern[at];
    if (wanted === anyRun) {
      afterRun = ++at;
      if (afterRun === pattern.length) return true;
      runEnd = index;
    } else if (wanted === anyOne || wanted === text.charCodeAt(index)) {
      index += wanted === anyOne && text.codePointAt(index)! > 0xffff ? 2 : 1;
      at++;
    } else if (afterRun < 0) {
      return false;
    } else {
      at = afterRun;
      index = ++runEnd;
    }
  }
  while (pattern[at] === anyRun) at++;
  return at === pattern.length;
}
