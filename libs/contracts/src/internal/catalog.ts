import { z } from 'zod';
import type { ToolSet } from '../tools.ts';
import { type Empty, userOperation } from './operation.ts';

/** Without an account, it is that of the user's default one. */
const listing = z.object({ connector: z.string(), accountId: z.uuid().optional() });

export const catalogOperations = {
  /** The user's current tools of a connector. Cache it under the key that it names. */
  'catalog.tools': userOperation<ToolSet>()(listing),
  /** A server said that its tools changed. With `wait`, the answer follows the new listing. */
  'catalog.changed': userOperation<Empty>()(listing.extend({ wait: z.boolean().default(false) })),
};
