import { z } from 'zod';
import {
  isJsonObject,
  type JsonObject,
  type Question,
  type QuestionAnswer,
  rounded,
} from '#contracts';
import { jsonBytes, nestedDeeperThan } from '#mcp';

/** For a prompt and for a completion. Each is stored with its call's run. */
const maxBytes = 256 * 1024;

/** Other kinds of block speak of tools, or name things for the client to fetch. */
const block = z.union([
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({ type: z.enum(['image', 'audio']), data: z.string(), mimeType: z.string() }),
]);
const message = z.object({
  role: z.enum(['user', 'assistant']),
  content: z.union([block, z.array(block)]),
});

/** Other members are dropped. `includeContext` would give the server the client's conversation. */
const prompt = z.object({
  messages: z.array(message).min(1),
  maxTokens: z.int().positive(),
  systemPrompt: z.string().nullish(),
  temperature: z.preprocess(rounded, z.number().nullish()),
  stopSequences: z.array(z.string()).nullish(),
  modelPreferences: z.custom<JsonObject>(isJsonObject).nullish(),
  // The model must not act on a server's word, so a prompt that counts on tools is refused.
  tools: z.tuple([]).nullish(),
});

const completion = message.extend({ model: z.string(), stopReason: z.string().optional() });

/** A server's `sampling/createMessage`, unless it cannot be passed on safely. */
export function readPrompt(params: unknown): Question | undefined {
  const { data } = prompt.safeParse(params);
  if (!data || nestedDeeperThan(data, 16) || jsonBytes(data) > maxBytes) return undefined;
  const given = Object.entries(data).filter(([name, value]) => value != null && name !== 'tools');
  return { mode: 'sampling', prompt: Object.fromEntries(given) };
}

/** What the model said, as the server takes it. Nothing, if the client gave no completion. */
export function readCompletion({
  content,
}: Pick<QuestionAnswer, 'content'>): JsonObject | undefined {
  const { data } = completion.safeParse(content);
  return data && jsonBytes(data) <= maxBytes ? data : undefined;
}
