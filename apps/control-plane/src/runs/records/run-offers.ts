import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Lifecycle } from '#server';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { Events } from '../../platform/events/events.ts';
import { cardSettled } from '../cards/card.store.ts';
import { RunStore } from './run.store.ts';
import { runReleased } from './runs.ts';

const offerAgainMs = 2000;

/**
 * Tells runtimes of flow runs and unattended turns that could go on. Readiness is read from stored
 * state, so an offer that was lost, or that no runtime had room for, is made again.
 */
@Injectable()
export class RunOffers implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly runs: RunStore,
    private readonly changes: Changes,
    private readonly events: Events,
    private readonly lifecycle: Lifecycle,
  ) {}

  onModuleInit(): void {
    // A run may pause before or after its card is answered. Whichever commits last sees both.
    for (const topic of [cardSettled, runReleased])
      this.events.afterCommit(topic, ({ runId }) => this.offer({ id: runId }));
    this.lifecycle.every('offer runs', offerAgainMs, () =>
      this.offer({ notWithinMs: offerAgainMs }),
    );
  }

  private async offer(which: Parameters<RunStore['markOffered']>[0]): Promise<void> {
    const ready = await this.runs.markOffered(which);
    if (!ready.length) return;
    await this.database.transaction(async () => {
      for (const { id, orgId, kind } of ready) {
        const event = kind === 'turn' ? 'turn_ready' : 'ready';
        await this.changes.record({ type: 'run', orgId, runId: id, event });
      }
    });
  }
}
