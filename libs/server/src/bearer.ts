import { hash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { readJson, type TokenClaims } from '#contracts';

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

/** The claims of a JWT that has been verified. The library's own reading rounds long numbers. */
export function claimsOf(token: string): TokenClaims {
  return readJson(Buffer.from(token.split('.')[1]!, 'base64url').toString()) as TokenClaims;
}
