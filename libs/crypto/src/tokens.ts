import { hash, randomBytes } from 'node:crypto';

/** 256 random bits, safe in a URL, header or cookie. */
export function newToken(prefix = ''): string {
  return prefix + randomBytes(32).toString('base64url');
}

/** What is stored in a token's place. Tokens are random, so they need no salt or stretching. */
export function hashToken(token: string): string {
  return hash('sha256', token, 'base64url');
}
