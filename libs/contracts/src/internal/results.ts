import { z } from 'zod';
import { type Empty, userOperation } from './operation.ts';

const position = z.string().regex(/^[\d.]{1,100}$/);

/** The whole text of a result that was cut before it went into a journal. It goes when its run does. */
export const resultOperations = {
  /** It needs the run's own token. */
  'results.write': userOperation<Empty>()(z.object({ position, text: z.string() })),
  'results.read': userOperation<{ text: string }>()(z.object({ runId: z.uuid(), position })),
  /** One of the user's own attachments, as base64. `runs.claim` stores them. */
  'attachments.read': userOperation<{ data: string }>()(z.object({ id: z.uuid() })),
};
