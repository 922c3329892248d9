import { z } from 'zod';
import type { Allowance, AllowanceTerms, Card, CardRequest } from '../cards.ts';
import type { ConversationPage, ConversationSummary } from '../chat.ts';
import { runKinds, type RunRecord } from '../journal.ts';
import { isJsonObject, type JsonObject } from '../json.ts';
import type { Memory } from '../runtime-api.ts';
import { auditRecord, type OverLimit, rateCount } from './audit.ts';
import { type Empty, runtimeOperation, userOperation } from './operation.ts';

/** A claim lapses after this long without a renewal. */
export const runClaimMs = 15_000;

/** In characters of stored JSON. No model's context holds as much. */
export const maxHistoryLength = 12 * 1024 * 1024;

export type StoredAllowance = AllowanceTerms & Pick<Allowance, 'id' | 'conversation' | 'createdAt'>;

export interface RunClaim {
  version: number;
  /** Stands for the user until the claim ends, whatever happens to the token that began the run. */
  token: string;
}

/** The turns before a run, of every branch. A turn that has a successor never changes. */
export interface History {
  /** Differs for a conversation that a restore lost, and that was begun again under the same id. */
  storedId: string;
  /**
   * How many turns come before `turns`: the request's `known.turns` if its storedId held, else 0.
   * It is more only when `turns` alone are longer than `maxHistoryLength`.
   */
  skipped: number;
  turns: RunRecord[];
}

/** With no `claim`, the run has ended or another runtime holds it. */
export interface ClaimAnswer {
  run: RunRecord;
  claim?: RunClaim;
  history?: History;
}

const id = z
  .string()
  .min(1)
  .max(256)
  .refine(
    (text) => !text.includes('\0') && text.isWellFormed(),
    'Expected well-formed text with no NUL',
  );
const held = z.object({ runId: z.uuid(), version: z.number().int() });

export const runOperations = {
  /**
   * Starts the run with this key, or takes it up again if it is waiting or abandoned, or is the
   * newest turn and failed. A new turn ends a waiting or abandoned one and cancels its cards; it
   * fails with `conflict` while another turn is held. No run is taken up with another
   * input than it has, nor a flow or invoke with another name.
   */
  'runs.claim': userOperation<ClaimAnswer>()(
    z.object({
      kind: z.enum(runKinds),
      name: z.string(),
      key: id,
      input: z.string(),
      conversation: z
        .object({
          id,
          /** Used when this is the first turn. */
          title: z.string(),
          /** The turn must exist: none is started. */
          resume: z.boolean().optional(),
          /** The key of a turn of which this one is to be a new version. */
          replaces: id.optional(),
          /** Other text under a stored message's id is a new version of that message. */
          edit: z.boolean().optional(),
          /** The key of the turn that the client shows before this one. */
          after: id.optional(),
          /** The bytes of a new turn's attachments, as base64. */
          files: z.array(z.object({ id: z.uuid(), data: z.string() })).optional(),
          known: z.object({ storedId: z.string(), turns: z.number().int() }).optional(),
        })
        .optional(),
    }),
  ),
  /**
   * Claims the user's oldest invoke whose key starts so, and that paused or lost its runtime in the
   * last 30 minutes. With no claim, `held` says that a runtime has one.
   */
  'runs.resume': userOperation<Partial<ClaimAnswer> & { held?: true }>()(
    z.object({ keyPrefix: id }),
  ),
  /** Claims a run that the feed offered. Only one runtime gets it. */
  'runs.adopt': runtimeOperation<Partial<ClaimAnswer>>()(z.object({ runId: z.uuid() })),
  /**
   * Appends to the journal and commits audit records with it. Fails with `conflict` when the claim
   * is lost. Sending the same `seq` again is harmless. A `status` releases the claim. It needs
   * the run's own token.
   */
  'runs.write': userOperation<{ stop: boolean; over: OverLimit[] }>()(
    held.extend({
      /** The run's `writes` before this one. */
      seq: z.number().int(),
      /** JSON text of a list: `journalMark`, then entries. */
      entries: z.string(),
      /** Any status gives the claim back. With `running`, another runtime goes on at once. */
      status: z.enum(['running', 'waiting', 'done', 'failed', 'stopped']).optional(),
      /** With `waiting`, if a card waits for approvers, or for longer than cards usually do. */
      wait: z.object({ keptUntil: z.iso.datetime(), forApprovers: z.boolean() }).optional(),
      records: z.array(auditRecord),
      counts: z.array(rateCount),
    }),
  ),
  /** A run that is absent from the answer is lost. */
  'runs.renew': runtimeOperation<{ runs: { runId: string; token: string; stop: boolean }[] }>()(
    z.object({ runs: z.array(held) }),
  ),
  /** With `after`, the journal holds only the writes past that many. */
  'runs.read': userOperation<RunRecord>()(
    z.object({ runId: z.uuid(), after: z.number().int().default(0) }),
  ),
  'runs.stop': userOperation<Empty>()(z.object({ runId: z.uuid() })),
  /** Tells every runtime that a re-export client has cancelled this request of the user's. */
  'calls.cancel': userOperation<Empty>()(z.object({ request: z.string().max(64) })),

  'conversations.list': userOperation<ConversationPage>()(
    z.object({
      cursor: z.string().optional(),
      search: z.string().max(200).optional(),
      pinned: z.boolean().optional(),
    }),
  ),
  /** One branch. `cards` are those of its turns as they stand, and `versions` the keys of theirs. */
  'conversations.read': userOperation<
    ConversationSummary & {
      turns: RunRecord[];
      cards: Card[];
      versions: string[][];
      nextCursor?: string;
    }
  >()(
    z.object({
      id,
      version: id.optional(),
      newestOnly: z.boolean().default(false),
      cursor: z
        .string()
        .regex(/^[1-9]\d{0,8}$/, 'Give the nextCursor of the page before')
        .optional(),
    }),
  ),
  /** With `ifTitle`, nothing changes unless that is still its title. */
  'conversations.change': userOperation<ConversationSummary>()(
    z.object({
      id,
      title: z.string().min(1).max(200).optional(),
      pinned: z.boolean().optional(),
      ifTitle: z.string().optional(),
    }),
  ),
  'conversations.delete': userOperation<Empty>()(z.object({ id })),

  /**
   * Gives the user's card with this fingerprint, or makes a pending one. A card that is no longer
   * pending is given once, and the next request makes a new one: an approval covers one call.
   */
  'cards.raise': userOperation<Card>()(
    z.object({
      fingerprint: id,
      runId: z.uuid().optional(),
      accountId: z.uuid().optional(),
      request: z.custom<CardRequest>(isJsonObject),
    }),
  ),
  'cards.read': userOperation<Card>()(z.object({ id: z.uuid() })),
  'cards.withdraw': userOperation<Empty>()(z.object({ id: z.uuid() })),
  'cards.answer': userOperation<Card>()(
    z.object({
      id: z.uuid(),
      action: z.enum(['accept', 'decline', 'dismiss']),
      remember: z.enum(['conversation', 'always']).optional(),
      content: z.custom<JsonObject>(isJsonObject).optional(),
    }),
  ),

  /** Those that hold for a run, or without one, all but those of flow runs. */
  'allowances.list': userOperation<{ allowances: StoredAllowance[] }>()(
    z.object({ runId: z.uuid().optional() }),
  ),
  'allowances.delete': userOperation<Empty>()(z.object({ id: z.uuid() })),

  'memories.list': userOperation<{ memories: Memory[] }>()(z.object({})),
  'memories.add': userOperation<Memory>()(z.object({ text: z.string().min(1).max(2000) })),
  'memories.delete': userOperation<Empty>()(z.object({ id: z.uuid() })),
};
