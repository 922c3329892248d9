import { z } from 'zod';
import { isExactNumber, isJsonObject, type JsonObject } from '#contracts';

/** Far past any real input, and well short of what would overflow the stack when it is written. */
const maxDepth = 128;

export function isShallow(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null || isExactNumber(value)) return true;
  return depth < maxDepth && Object.values(value).every((item) => isShallow(item, depth + 1));
}

/** A tool's arguments or a flow's input, checked without being copied. */
export const jsonObject = z
  .custom<JsonObject>(isJsonObject, 'Expected a JSON object')
  .refine((value) => isShallow(value), `Nested more than ${maxDepth} levels deep`);
