import { z } from 'zod';
import type { JsonObject, QuestionAnswer } from '#contracts';

const root = z.object({ uri: z.string().max(2048), name: z.string().max(256).optional() });
const rootList = z.object({ roots: z.array(root).max(64) });

/** A client's roots, as the server takes them. One that gave no sound list has none. */
export function readRoots({ content }: Pick<QuestionAnswer, 'content'>): JsonObject {
  return rootList.safeParse(content).data ?? { roots: [] };
}
