import { z } from 'zod';
import type { ToolSet } from '../tools.ts';
import { type Empty, userOperation } from './operation.ts';

export const catalogOperations = {
  /** The user's current tools of a connector. Cache it under the key that it names. */
  'catalog.tools': userOperation<ToolSet>()(z.object({ connector: z.string() })),
  /** A server said that its tools changed. With `wait`, the answer follows the new listing. */
  'catalog.changed': userOperation<Empty>()(
    z.object({ connector: z.string(), wait: z.boolean().default(false) }),
  ),
};
