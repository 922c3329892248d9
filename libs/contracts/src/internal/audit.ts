import { z } from 'zod';
import { runtimeOperation } from './operation.ts';

/** A call, a refusal, a model step, or a server's prompt. `id` makes a retried write harmless. */
export const auditRecord = z.object({
  id: z.string(),
  /** Milliseconds since the epoch. */
  at: z.number(),
  type: z.enum(['call', 'model', 'sampling']),
  orgId: z.string(),
  projectId: z.string(),
  userId: z.string(),
  customer: z.string().optional(),
  /** A probe of a model has none. */
  agent: z.string().optional(),
  door: z.enum(['chat', 'flow', 'execute', 'invoke', 'reexport', 'probe']),
  /** The MCP client that a member had signed in. */
  client: z.string().optional(),
  runId: z.string().optional(),
  requestId: z.string().optional(),
  connector: z.string().optional(),
  /** The account there that the call acted as, or would have. */
  accountId: z.string().optional(),
  /** That account in words, unless the call only read, as the user's one account. */
  account: z.string().optional(),
  /** The same in each record of a call that has met a card. */
  callId: z.string().optional(),
  /** JSON text, within bounds. It is sealed before it is stored, and never logged. */
  arguments: z.string().max(200_000).optional(),
  /** The tool's path, or the model's name. */
  target: z.string(),
  decision: z.enum(['allow', 'ask', 'deny']).optional(),
  rule: z.string().optional(),
  /** The ids of the users whose approval let it go on. */
  approvedBy: z.array(z.string()).optional(),
  /** `ok`, `tool_error`, `declined`, `cancelled`, `input_required`, or an error code. */
  outcome: z.string(),
  durationMs: z.number(),
  /** What the provider says answered, which an alias or a router can make differ from the file. */
  providerModel: z.string().optional(),
  /** All of the input: the next two are parts of it. */
  inputTokens: z.number().optional(),
  cachedInputTokens: z.number().optional(),
  cacheWriteTokens: z.number().optional(),
  outputTokens: z.number().optional(),
  /** By the model's `prices` at the time. */
  cost: z.number().optional(),
});
export type AuditRecord = z.infer<typeof auditRecord>;

const rateKey = {
  orgId: z.string(),
  scope: z.enum(['user', 'customer', 'organisation']),
  /** The user's id, the customer's id, or the organisation's id. */
  id: z.string(),
  metric: z.enum(['messages', 'calls']),
};

/** What a runtime has counted since its last report. */
export const rateCount = z.object({ ...rateKey, count: z.number().int().positive() });
export type RateCount = z.infer<typeof rateCount>;
export type OverLimit = Omit<RateCount, 'count'> & { retryAfterMs: number };

export const auditOperations = {
  'audit.write': runtimeOperation<{ over: OverLimit[] }>()(
    z.object({ records: z.array(auditRecord), counts: z.array(rateCount) }),
  ),
};
