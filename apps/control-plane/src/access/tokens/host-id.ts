import { z } from 'zod';

/** A host's own id for a user or a customer. */
export const hostId = z
  .union(
    [z.string().min(1).max(256), z.int().transform(String)],
    'Expected text of 1 to 256 characters',
  )
  .refine((id) => !id.includes('\0') && id.isWellFormed(), 'Expected well-formed text with no NUL');
