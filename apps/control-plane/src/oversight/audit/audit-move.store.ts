import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Lifecycle, log } from '#server';
import { ClaimStore } from '../../platform/claims/claim.store.ts';
import { Database } from '../../platform/database/database.ts';
import { insertRecordsSql } from './audit-sql.ts';
import { addNamesSql } from './audit-terms.store.ts';
import { AuditWeekStore, weekOf } from './audit-week.store.ts';
import { addToSpendSql } from './spend.store.ts';

const claim = { key: 'audit move', orgId: null, ms: 15_000 };
const lookAgainMs = 2000;
const restMs = 20;

const findNewest = 'SELECT org_id, at FROM audit_unmoved ORDER BY org_id DESC, at DESC LIMIT 1';

const move = `
  WITH taken AS (
    DELETE FROM audit_unmoved WHERE ctid = ANY (ARRAY(
      SELECT ctid FROM audit_unmoved WHERE org_id = :orgId AND at >= :week ORDER BY at DESC LIMIT 1000))
    RETURNING *
  ), filed AS (${insertRecordsSql('taken')} RETURNING *),
  ${addNamesSql}, ${addToSpendSql('(SELECT * FROM taken WHERE NOT in_spend) steps')} SELECT`;

/** Moves the records that 0.1.0 stored into their partitions, while the control planes serve. */
@Injectable()
export class AuditMoveStore implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly claims: ClaimStore,
    private readonly lifecycle: Lifecycle,
    private readonly weeks: AuditWeekStore,
  ) {}

  onApplicationBootstrap(): void {
    let done = false;
    this.lifecycle.every('move earlier audit records', lookAgainMs, async () => {
      done ||= !(await this.newest());
      if (!done) await this.claims.hold(claim, (signal) => this.moveAll(signal));
    });
  }

  private async newest(): Promise<{ orgId: string; at: Date } | undefined> {
    return (await this.database.query<{ orgId: string; at: Date }>(findNewest))[0];
  }

  private async moveAll(signal: AbortSignal): Promise<void> {
    for (let next; (next = await this.newest());) {
      const values = { orgId: next.orgId, week: weekOf(next.at) };
      await this.weeks.add(values.week);
      await this.database.transaction(async () => {
        // A project that is being deleted must find its records in one table or the other.
        await this.database.query(
          'SELECT FROM organisations WHERE id = :orgId FOR KEY SHARE',
          values,
        );
        await this.database.query(
          'SELECT FROM projects WHERE org_id = :orgId FOR KEY SHARE',
          values,
        );
        await this.database.query(move, values);
      });
      await this.lifecycle.pause(restMs);
      if (signal.aborted) return;
    }
    await this.weeks.empty('audit_unmoved');
    log.info('All audit records that an earlier release stored are now in their partitions');
  }
}
