import { hash } from 'node:crypto';
import { GangwayError, type RunKind } from '#contracts';
import type { Caller } from '../platform/callers/caller.ts';
import type { ClaimedRun, Runs } from './runs.ts';

export const idempotencyHeader = 'idempotency-key';

interface KeyedRequest {
  kind: RunKind;
  name: string;
  /** Canonical JSON, so that equal inputs are equal text. */
  input: string;
  key: string;
}

/** Claims the run that an `Idempotency-Key` names, which must be for the same request. */
export async function claimByKey(
  runs: Runs,
  caller: Caller,
  request: KeyedRequest,
): Promise<ClaimedRun> {
  if (!request.key || request.key.length > 255) {
    throw new GangwayError('invalid_request', 'An Idempotency-Key has 1 to 255 characters.');
  }
  // Hashed, so that no caller's key can be taken for one that the runtime made.
  const key = `key:${hash('sha256', request.key, 'base64url')}`;
  const claimed = await runs.claim(caller, { ...request, key });
  const { record, run } = claimed;
  if (record.name === request.name && record.input === request.input) return claimed;
  await run?.finish('waiting');
  throw new GangwayError(
    'conflict',
    'This Idempotency-Key was used for a different request. Use a new key for each new request.',
  );
}
