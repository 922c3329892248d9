import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Lifecycle } from '#server';
import { cardSql } from '../cards/card-records.ts';
import { Cards } from '../cards/cards.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { runSql } from '../records/run-records.ts';
import type { RunRef } from '../records/runs.ts';

/** A flow run that was abandoned, or that waits for a card which is no longer pending. */
export const isReady = `runs.kind = 'flow' AND ${runSql.isOpen} AND NOT ${runSql.isHeld()}
  AND (runs.status = 'running' OR ${cardSql.hasNews('runs.id')})`;

const offerAgainMs = 2000;
const offersAtOnce = 200;

/**
 * Tells runtimes of flow runs that could go on. Readiness is read from stored state, so an offer
 * that was lost, or that no runtime had room for, is simply made again.
 */
@Injectable()
export class FlowOffers implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly cards: Cards,
    private readonly lifecycle: Lifecycle,
  ) {}

  onModuleInit(): void {
    this.cards.onSettled((runId) => this.offerSoon(runId));
    this.lifecycle.every('offer flow runs', offerAgainMs, () =>
      this.offer(
        `(offered_at IS NULL OR offered_at < now() - $1 * interval '1 millisecond')`,
        offerAgainMs,
      ),
    );
  }

  /** Called after a run's pause, and after a card's answer, has committed: the later sees both. */
  offerSoon(runId: string): void {
    this.lifecycle.spawn('offer a flow run', () => this.offer('id = $1', runId));
  }

  private async offer(condition: string, value: unknown): Promise<void> {
    const ready = await this.database.query<RunRef>(
      `UPDATE runs SET offered_at = now() WHERE id = ANY (ARRAY(
         SELECT id FROM runs WHERE ${condition} AND ${isReady}
         ORDER BY offered_at NULLS FIRST LIMIT ${offersAtOnce} FOR NO KEY UPDATE SKIP LOCKED))
       RETURNING id, org_id`,
      [value],
    );
    if (!ready.length) return;
    await this.database.transaction(async () => {
      for (const { id, orgId } of ready) {
        await this.changes.record({ type: 'run', orgId, runId: id, event: 'ready' });
      }
    });
  }
}
