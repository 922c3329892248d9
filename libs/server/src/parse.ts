import type { z } from 'zod';
import { GangwayError, isExactNumber } from '#contracts';

const tooManyDigits: z.core.$ZodErrorMap = ({ input }) =>
  isExactNumber(input) ? 'A number with so many digits cannot be used here' : undefined;

/** Checks a caller's input, and fails with `invalid_request` naming each bad field. */
export function parse<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const parsed = schema.safeParse(value, { error: tooManyDigits });
  if (parsed.success) return parsed.data;
  const causes = parsed.error.issues
    .slice(0, 10)
    .map(({ path, message }) => (path.length ? `${path.join('.')}: ${message}` : message));
  throw new GangwayError('invalid_request', `${causes.join('; ')}.`);
}
