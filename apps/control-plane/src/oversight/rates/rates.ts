import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { OverLimit, RateCount } from '#contracts/internal';
import { type Settings, SETTINGS } from '#server';
import { RedisLink } from '../../platform/database/redis.ts';
import type { RuntimeIdentity } from '../../platform/permissions/principal.ts';

type Tally = [total: number, remainingMs: number];

const windowMs = 60_000;
/** A frozen Redis costs each command its timeout, so it is left alone for a while. */
const restMs = 2000;

/** Adds all of a report's counts in one round trip. */
const addCounts = `
  local tallies = {}
  for i, key in ipairs(KEYS) do
    local total = redis.call('INCRBY', key, ARGV[i])
    if total == tonumber(ARGV[i]) then redis.call('PEXPIRE', key, ${windowMs}) end
    tallies[i] = {total, redis.call('PTTL', key)}
  end
  return tallies`;

function keyOf({ orgId, metric, scope, id }: RateCount): string {
  return `gangway:rate:${orgId}:${metric}:${scope}:${id}`;
}

/** Sums what the runtimes have counted, over a minute that begins with the first count. */
@Injectable()
export class Rates {
  /** Kept up beside Redis, so that losing Redis does not start every count from nothing. */
  private readonly windows = new LRUCache<string, { total: number; endsAt: number }>({
    max: 200_000,
  });
  private restUntil = 0;

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly redis: RedisLink,
  ) {}

  /** Says which of these counts have reached their limit. */
  async add(runtime: RuntimeIdentity, reported: RateCount[]): Promise<OverLimit[]> {
    const counts = reported.filter(({ orgId }) => runtime.serves(orgId));
    if (!counts.length) return [];
    const shared = await this.addShared(counts);
    return counts.flatMap((rate, index) => {
      const { orgId, scope, id, metric } = rate;
      const limit = this.settings.limits[`${scope}_${metric}_per_minute`];
      const own = this.addOwn(rate);
      // Redis lacks what was counted while it was away.
      const seen = shared?.[index];
      const [total, retryAfterMs] = seen && seen[0] >= own[0] ? seen : own;
      return total >= limit ? [{ orgId, scope, id, metric, retryAfterMs }] : [];
    });
  }

  private addOwn(rate: RateCount): Tally {
    const now = Date.now();
    const key = keyOf(rate);
    let window = this.windows.get(key);
    if (!window || window.endsAt <= now) {
      window = { total: 0, endsAt: now + windowMs };
      this.windows.set(key, window);
    }
    window.total += rate.count;
    return [window.total, window.endsAt - now];
  }

  private async addShared(counts: RateCount[]): Promise<Tally[] | undefined> {
    if (Date.now() < this.restUntil) return undefined;
    const values = [...counts.map(keyOf), ...counts.map(({ count }) => count)];
    try {
      return (await this.redis.client?.eval(addCounts, counts.length, ...values)) as
        Tally[] | undefined;
    } catch {
      this.restUntil = Date.now() + restMs;
      return undefined;
    }
  }
}
