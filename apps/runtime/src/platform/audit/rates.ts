import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { GangwayError } from '#contracts';
import type { OverLimit, RateCount, Standing } from '#contracts/internal';
import { SETTINGS, type Settings } from '#server';
import type { Caller } from '../callers/caller.ts';

type RateKey = Omit<RateCount, 'count'>;

interface Window extends RateKey {
  endsAt: number;
  /** Counted by this runtime alone. */
  count: number;
  unreported: number;
  /** Set from the control plane's answer, which sees every runtime. */
  overUntil: number;
}

const windowMs = 60_000;
const maxWindows = 100_000;
const subjects = {
  user: 'You have',
  customer: 'Your account has',
  organisation: 'Your organisation has',
};

/** Counts messages and calls. The counts ride on the next audit or journal write. */
@Injectable()
export class Rates {
  private readonly windows = new LRUCache<string, Window>({ max: maxWindows });
  private readonly unreported = new Set<Window>();

  constructor(@Inject(SETTINGS) private readonly settings: Settings) {}

  /** Counts one, or fails with `rate_limited` and counts nothing. */
  take({ orgId, userId }: Caller, access: Standing, metric: RateCount['metric']): void {
    const now = Date.now();
    const windows = [
      this.window({ orgId, scope: 'user', id: userId, metric }, now),
      this.window({ orgId, scope: 'organisation', id: orgId, metric }, now),
    ];
    const { customer } = access.user;
    if (customer)
      windows.push(this.window({ orgId, scope: 'customer', id: customer, metric }, now));

    for (const { scope, count, endsAt, overUntil } of windows) {
      const setting = `${scope}_${metric}_per_minute` as const;
      const limit = this.settings.limits[setting];
      const waitMs = Math.max(overUntil, count < limit ? 0 : endsAt) - now;
      if (waitMs <= 0) continue;
      const retryAfterSeconds = Math.ceil(waitMs / 1000);
      throw new GangwayError(
        'rate_limited',
        `${subjects[scope]} reached the limit of ${limit} ${metric} a minute (limits.${setting}). Try again in ${retryAfterSeconds} s.`,
        { retryAfterSeconds },
      );
    }
    for (const window of windows) {
      window.count++;
      window.unreported++;
      if (this.unreported.size < maxWindows) this.unreported.add(window);
    }
  }

  /** Hands over what has been counted since the last report. */
  report(): RateCount[] {
    const counts: RateCount[] = [];
    for (const window of this.unreported) {
      const { orgId, scope, id, metric, unreported } = window;
      counts.push({ orgId, scope, id, metric, count: unreported });
      window.unreported = 0;
      this.unreported.delete(window);
      if (counts.length === 1000) break;
    }
    return counts;
  }

  block(over: OverLimit[]): void {
    const now = Date.now();
    for (const { retryAfterMs, ...key } of over)
      this.window(key, now).overUntil = now + retryAfterMs;
  }

  private window(key: RateKey, now: number): Window {
    const name = `${key.metric}:${key.scope}:${key.orgId}:${key.id}`;
    let window = this.windows.get(name);
    if (!window) {
      window = { ...key, endsAt: 0, count: 0, unreported: 0, overUntil: 0 };
      this.windows.set(name, window);
    }
    if (window.endsAt <= now) {
      window.endsAt = now + windowMs;
      window.count = 0;
    }
    return window;
  }
}
