import type { Tokens } from '#mcp/oauth';
import type { GrantEntity } from './grant.entity.ts';

const hourMs = 3_600_000;
/** An idle grant is still refreshed this often, since providers expire unused refresh tokens. */
const keepAliveMs = 7 * 24 * hourMs;

type Times = Pick<GrantEntity, 'refreshAt' | 'usableUntil' | 'sweepAt'>;

const fromNow = (ms: number): Date => new Date(Date.now() + ms);
const jittered = (ms: number): number => ms * (1 - Math.random() / 8);

export function hasPassed(time: Date | null): boolean {
  return time !== null && time.getTime() <= Date.now();
}

function isInUse(usedAt: Date): boolean {
  return Date.now() - usedAt.getTime() < hourMs;
}

/** When to refresh new tokens, and when to stop leasing them. */
export function timesOf({ lifeMs, lifeIsGuess }: Tokens, renewable: boolean, usedAt: Date): Times {
  if (!renewable) {
    // The end of this token is the end of the grant, which must not rest on a guess.
    const end = lifeMs && !lifeIsGuess ? fromNow(lifeMs) : null;
    return { refreshAt: null, usableUntil: end, sweepAt: end };
  }
  const keepAliveAt = fromNow(jittered(keepAliveMs));
  if (!lifeMs) return { refreshAt: null, usableUntil: null, sweepAt: keepAliveAt };
  const refreshAt = fromNow(jittered(lifeMs * 0.75));
  return {
    refreshAt,
    // The margin lets a call that starts with this token arrive before it expires.
    usableUntil: fromNow(lifeMs - Math.min(lifeMs / 10, 30_000)),
    sweepAt: isInUse(usedAt) && refreshAt < keepAliveAt ? refreshAt : keepAliveAt,
  };
}

/** Doubles from a second to a minute, or waits as long as the provider asked, within reason. */
export function backOff(
  { failures, usedAt }: GrantEntity,
  retryAfterMs = 0,
): Pick<GrantEntity, 'failures' | 'retryAt' | 'sweepAt'> {
  const pauseMs = jittered(Math.min(1000 * 2 ** failures, 60_000));
  const retryAt = fromNow(Math.max(pauseMs, Math.min(retryAfterMs, hourMs / 4)));
  return { failures: failures + 1, retryAt, sweepAt: isInUse(usedAt) ? retryAt : idleRetryAt() };
}

export function idleRetryAt(): Date {
  return fromNow(jittered(6 * hourMs));
}
