import { hash } from 'node:crypto';

/** Every process of a run has the same seed, so each can work out what the others must say. */
export function digest(text: string): string {
  return hash('sha1', `${process.env.GANGWAY_BENCH_SEED} ${text}`);
}

/** A whole number below `limit` that follows from the seed and the text. */
export function draw(text: string, limit: number): number {
  return parseInt(digest(text).slice(0, 10), 16) % limit;
}

const rareWords = ['café', '“quoted”', '"plain"', 'end.\n'];

export function word(text: string): string {
  return rareWords[draw(text, 100)] ?? draw(text, 36 ** (2 + draw(`${text}.`, 6))).toString(36);
}

let corpus: string | undefined;

/** Words that do not compress well, with some that need escaping or are not ASCII. */
export function prose(text: string, length: number): string {
  corpus ??= Array.from({ length: 20_000 }, (_, index) => word(String(index))).join(' ');
  const start = draw(text, corpus.length);
  return corpus.slice(start, start + length).padEnd(length, corpus);
}
