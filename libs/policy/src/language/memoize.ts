import { LRUCache } from 'lru-cache';

/** Remembers parses by their text, up to a few million characters. */
export function memoize<T extends object>(parse: (text: string) => T): (text: string) => T {
  const cache = new LRUCache<string, T>({
    maxSize: 2_000_000,
    sizeCalculation: (_parsed, text) => text.length + 100,
  });
  return (text) => {
    let parsed = cache.get(text);
    if (!parsed) cache.set(text, (parsed = parse(text)));
    return parsed;
  };
}
