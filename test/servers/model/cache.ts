import { hash } from 'node:crypto';
import { tokensIn } from '../../../examples/stand-in-model/chat-completions.ts';
import { pagesOf } from './files.ts';

export interface Block {
  value: unknown;
  /** The request asks that the prompt be cached up to here. */
  breakpoint?: boolean;
}

export interface CacheKind {
  /** The fewest tokens that are cached. */
  minimum: number;
  /** With this, only breakpoints write, and each looks back over so many blocks for an entry. */
  lookBack?: number;
}

/** A prompt's tokens. `input` counts them all, cached or not. */
export interface Usage {
  input: number;
  cacheRead: number;
  cacheWrite: number;
}

const sorted = (_key: string, value: unknown) =>
  value?.constructor?.name === 'Object'
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** The same for values that differ only in the order of their keys. */
export const digest = (value: unknown): string =>
  hash('sha1', JSON.stringify([value], sorted)).slice(0, 16);

const pictureTokens = 1000;
const pdf = /^(data:application\/pdf;base64,)?(?=JVBERi)/;
const picture = /^(data:image\/|iVBORw0KGgo|\/9j\/|R0lGOD|UklGR)/;

/** Four characters are a token. A picture or a page costs the same whatever its bytes, and a signature nothing. */
function tokensOf({ value }: Block): number {
  let pictures = 0;
  const text = JSON.stringify(value, (key, field) => {
    if (typeof field !== 'string') return field;
    if (key === 'signature') return undefined;
    if (pdf.test(field)) pictures += pagesOf(Buffer.from(field.replace(pdf, ''), 'base64'));
    else if (picture.test(field)) pictures += 1;
    else return field;
  });
  return tokensIn(text ?? '') + pictures * pictureTokens;
}

export const countTokens = (blocks: Block[]): number =>
  blocks.reduce((sum, block) => sum + tokensOf(block), 0);

/** Reads and writes `cache`, which holds a digest for each cached start of a prompt. None expires. */
export function useCache(cache: Set<string>, kind: CacheKind, blocks: Block[]): Usage {
  let key = '';
  let input = 0;
  const prefixes = blocks.map((block, index) => ({
    index,
    key: (key = digest([key, block.value])),
    tokens: (input += tokensOf(block)),
  }));
  const { minimum, lookBack } = kind;
  const written = prefixes.filter(
    ({ index, tokens }) => tokens >= minimum && (!lookBack || blocks[index]!.breakpoint),
  );
  const inReach = (from: number) =>
    !lookBack || written.some(({ index }) => index >= from && index - from < lookBack);
  const cacheRead =
    prefixes.findLast(({ key, index }) => cache.has(key) && inReach(index))?.tokens ?? 0;
  for (const { key } of written) cache.add(key);
  return { input, cacheRead, cacheWrite: (written.at(-1)?.tokens ?? 0) - cacheRead };
}
