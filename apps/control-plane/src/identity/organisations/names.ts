import { z } from 'zod';

export const slug = z
  .string()
  .regex(
    /^[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?$/,
    'use up to 63 lower-case letters, digits and inner hyphens',
  );

/** What people call something: one line of text. */
export const label = z
  .string()
  .trim()
  .min(1, 'must not be empty')
  .max(200, 'use at most 200 characters')
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'must be one line of text');

/** ASCII only, and checked before it is lower-cased: the Kelvin sign would otherwise become a `k`. */
export const emailAddress = z
  .string()
  .trim()
  .max(254)
  .regex(z.regexes.html5Email, 'must be an e-mail address')
  .toLowerCase();

export function isUuid(id: string): boolean {
  return z.guid().safeParse(id).success;
}
