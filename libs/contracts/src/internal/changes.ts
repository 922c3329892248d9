/** Something that cached answers may depend on has changed. */
export type Change =
  /** Anything in the organisation, such as a suspension or a group. */
  | { type: 'organisation'; orgId: string }
  /** Its resources, variables, catalog, shared grants or suspension. */
  | { type: 'project'; orgId: string; projectId: string }
  /** Their attributes, roles, tokens, grants, listings or memory. */
  | { type: 'user'; orgId: string; userId: string }
  /** `stop` is for whoever holds the run. The others offer a flow run or a turn that nobody holds. */
  | { type: 'run'; orgId: string; runId: string; event: 'stop' | 'ready' | 'turn_ready' }
  | { type: 'card'; orgId: string; cardId: string }
  /** A re-export client has cancelled a call, which is for whichever runtime is making it. */
  | { type: 'cancel'; orgId: string; userId: string; request: string }
  /** Signing keys or runtime credentials. */
  | { type: 'keys' };

/**
 * One line of `GET /internal/feed`, which is newline-delimited JSON. The feed starts at the
 * present, so a runtime drops its caches whenever it connects. A line with no changes is a heartbeat.
 */
export interface FeedLine {
  seq: number;
  changes: Change[];
  /** When the store was read, in milliseconds on the sender's own steady clock. */
  at: number;
}

/** How long after a reading of the store's changes a cache may answer. A withdrawal has a second. */
export const cacheTrustMs = 900;

/** The id that cached answers are tagged with, if this change makes any stale. */
export function staleTag(change: Change): string | undefined {
  if (change.type === 'organisation') return change.orgId;
  if (change.type === 'project') return change.projectId;
  if (change.type === 'user') return change.userId;
  return change.type === 'keys' ? 'keys' : undefined;
}
