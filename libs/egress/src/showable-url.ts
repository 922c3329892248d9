export function looksLikeKey(segment: string): boolean {
  return segment.length >= 16 && /[\dA-Z]/.test(segment);
}

/** A URL for a message. Some servers take a key in the query or the path, so neither is repeated. */
export function showableUrl({ origin, pathname }: URL): string {
  return origin + pathname.replace(/[^/]+/g, (segment) => (looksLikeKey(segment) ? '…' : segment));
}
