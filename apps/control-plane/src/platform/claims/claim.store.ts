import { randomUUID } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Lifecycle } from '#server';
import { Database } from '../database/database.ts';

export interface Claim {
  key: string;
  version: number;
}

/** Each field is an SQL expression. */
type Expressions<Field extends string> = Record<Field, string>;

const after = (ms: string): string => `now() + ${ms} * interval '1 millisecond'`;

/** The statements that claims are made of, for a hot path to use inside one of its own. */
export const claimSql = {
  /** Returns `key` and `version`, or no row while someone else holds the claim. */
  acquire: (claim: Expressions<'key' | 'orgId' | 'owner' | 'ms'>, from = ''): string =>
    `INSERT INTO claims (key, org_id, owner, expires_at)
     SELECT ${claim.key}, ${claim.orgId}, ${claim.owner}, ${after(claim.ms)} ${from}
     ON CONFLICT (key) DO UPDATE
     SET owner = excluded.owner, version = excluded.version, expires_at = excluded.expires_at
     WHERE claims.expires_at < now() RETURNING key, version`,
  /** Returns a row unless the claim has passed to someone else, and locks it until commit. */
  renew: (claim: Expressions<'key' | 'version' | 'ms'>, from = ''): string =>
    `UPDATE claims SET expires_at = ${after(claim.ms)} ${from}
     WHERE claims.key = ${claim.key} AND claims.version = ${claim.version} RETURNING claims.key`,
  release: (claim: Expressions<'key' | 'version'>): string =>
    `DELETE FROM claims WHERE key = ${claim.key} AND version = ${claim.version} RETURNING key`,
  isHeld: (key: string): string =>
    `EXISTS (SELECT FROM claims WHERE claims.key = ${key} AND claims.expires_at >= now())`,
};

const acquire = claimSql.acquire({
  key: ':key',
  orgId: ':orgId::uuid',
  owner: ':owner',
  ms: ':ms',
});
const renew = claimSql.renew({ key: ':key', version: ':version', ms: ':ms' });
const release = claimSql.release({ key: ':key', version: ':version' });

/** Makes one node the only one to do a piece of work. */
@Injectable()
export class ClaimStore implements OnModuleInit {
  readonly node = randomUUID();

  constructor(
    private readonly database: Database,
    private readonly lifecycle: Lifecycle,
  ) {}

  onModuleInit(): void {
    this.lifecycle.every('sweep claims', 600_000, () =>
      this.database.query(`DELETE FROM claims WHERE expires_at < now() - interval '1 hour'`),
    );
  }

  async acquire(key: string, orgId: string | null, ms: number): Promise<Claim | undefined> {
    const [claim] = await this.database.prepared<Claim>(acquire, {
      key,
      orgId,
      owner: this.node,
      ms,
    });
    return claim;
  }

  /** Whether the last owner let the claim run out, and so may not have finished. */
  async hasLapsed(key: string): Promise<boolean> {
    const sql = 'SELECT FROM claims WHERE key = :key AND expires_at < now()';
    return (await this.database.prepared(sql, { key })).length > 0;
  }

  /** False when the claim is lost. Inside a transaction, true fences that transaction's writes. */
  async renew({ key, version }: Claim, ms: number): Promise<boolean> {
    return (await this.database.prepared(renew, { key, version, ms })).length > 0;
  }

  async release({ key, version }: Claim): Promise<void> {
    await this.database.prepared(release, { key, version });
  }

  /**
   * Does long work under a claim that is renewed meanwhile, or gives `undefined` if another node
   * has it. The signal aborts before the claim can pass to another node, and when this one stops.
   */
  async hold<Result>(
    { key, orgId, ms }: { key: string; orgId: string | null; ms: number },
    work: (signal: AbortSignal, claim: Claim) => Promise<Result>,
  ): Promise<Result | undefined> {
    const claim = await this.acquire(key, orgId, ms);
    if (!claim) return undefined;
    const lost = new AbortController();
    const lapse = setTimeout(() => lost.abort(), ms * 0.6);
    const renewal = setInterval(() => {
      this.renew(claim, ms).then(
        (held) => (held ? lapse.refresh() : lost.abort()),
        () => undefined,
      );
    }, ms / 4);
    try {
      return await work(AbortSignal.any([lost.signal, this.lifecycle.stopping]), claim);
    } finally {
      clearInterval(renewal);
      clearTimeout(lapse);
      // A claim that cannot be released expires.
      await this.release(claim).catch(() => undefined);
    }
  }
}
