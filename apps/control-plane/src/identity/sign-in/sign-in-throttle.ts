import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import ipaddr from 'ipaddr.js';
import { GangwayError } from '#contracts';
import { hashToken } from '#crypto';
import { Lifecycle, SETTINGS, type Settings } from '#server';
import { Database } from '../../platform/database/database.ts';

/** An office shares one address, and a stranger should not find it easy to lock an account. */
const wider = 10;

/** Whoever has one IPv6 address has its whole /64. */
function networkOf(ip: string): string {
  const address = ipaddr.isValid(ip) ? ipaddr.process(ip) : undefined;
  return address?.toByteArray().slice(0, 8).join('.') ?? ip;
}

/** Limits failed sign-ins. The counts are in the store, so they hold across nodes and restarts. */
@Injectable()
export class Attempts implements OnModuleInit {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly database: Database,
    private readonly lifecycle: Lifecycle,
  ) {}

  onModuleInit(): void {
    this.lifecycle.every('sweep sign-in attempts', 600_000, () =>
      this.database.query('DELETE FROM sign_in_attempts WHERE resets_at < now()'),
    );
  }

  /** Counts an attempt before it runs, so that parallel guesses count, and forgives one that succeeds. */
  async limit<Result>(
    ip: string,
    account: string | undefined,
    attempt: () => Promise<Result>,
  ): Promise<Result> {
    const most = this.settings.limits.sign_in_attempts;
    const network = networkOf(ip);
    const limits: [string, number][] = [[`from ${network}`, most * wider]];
    // In this order, one address that is over its limit adds nothing to the account's count.
    if (account)
      limits.push([`from ${network} for ${account}`, most], [`for ${account}`, most * wider]);

    for (const [name, allowed] of limits) await this.count(hashToken(name), allowed);
    const result = await attempt();
    for (const [name] of limits) {
      await this.database.query('UPDATE sign_in_attempts SET count = count - 1 WHERE key = $1', [
        hashToken(name),
      ]);
    }
    return result;
  }

  private async count(key: string, allowed: number): Promise<void> {
    const [row] = await this.database.query<{ count: number; seconds: number }>(
      `INSERT INTO sign_in_attempts AS a (key, count, resets_at) VALUES ($1, 1, now() + interval '15 minutes')
       ON CONFLICT (key) DO UPDATE SET
         count = CASE WHEN a.resets_at < now() THEN 1 ELSE a.count + 1 END,
         resets_at = CASE WHEN a.resets_at < now() THEN excluded.resets_at ELSE a.resets_at END
       RETURNING count, ceil(extract(epoch FROM resets_at - now()))::integer AS seconds`,
      [key],
    );
    const { count, seconds } = row!;
    if (count <= allowed) return;
    throw new GangwayError(
      'rate_limited',
      `Too many failed attempts to sign in (limits.sign_in_attempts). Try again in ${Math.ceil(seconds / 60)} min.`,
      { retryAfterSeconds: seconds },
    );
  }
}
