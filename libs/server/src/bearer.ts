import { hash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';

export function bearerToken({ authorization }: IncomingHttpHeaders): string | undefined {
  return authorization && /^bearer /i.test(authorization)
    ? authorization.slice(7).trim()
    : undefined;
}

/** Compares in constant time. An absent secret matches nothing. */
export function sameSecret(given: string | undefined, expected: string | undefined): boolean {
  if (!given || !expected) return false;
  return timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', expected, 'buffer'));
}
