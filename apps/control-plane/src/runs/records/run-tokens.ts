import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { RunClaim } from '#contracts/internal';
import { RuntimeTokens } from '../../identity/runtime-tokens/runtime-tokens.ts';
import type { Subject } from '../../platform/permissions/principal.ts';

/** Longer than a claim, so that a run can still store its end after an outage of the store. */
const tokenSeconds = 300;

@Injectable()
export class RunTokens {
  /** Claims are renewed every few seconds, which is too often to sign. A restore hands out versions again. */
  private readonly recent = new LRUCache<string, string>({
    maxSize: 16 * 1024 * 1024,
    sizeCalculation: (token) => token.length,
    ttl: 60_000,
  });

  constructor(private readonly tokens: RuntimeTokens) {}

  async issue(runId: string, version: number, subject: Subject): Promise<RunClaim> {
    const token = await this.tokens.issueForRun(subject, runId, tokenSeconds);
    this.recent.set(`${runId} ${version}`, token);
    return { version, token };
  }

  async renew(runId: string, version: number, subject: Subject): Promise<string> {
    return (
      this.recent.get(`${runId} ${version}`) ?? (await this.issue(runId, version, subject)).token
    );
  }
}
