import { Injectable } from '@nestjs/common';
import { ownerSuspended } from '../../identity/organisations/owner-removing.ts';
import { Events } from '../../platform/events/events.ts';
import { Operations } from '../../platform/operations/operations.ts';
import { ApprovalStore } from '../cards/approval.store.ts';
import { cardSettled } from '../cards/card.store.ts';
import { RunStore } from './run.store.ts';
import { Runs } from './runs.ts';

/** What becomes of the runs that wait for approvers, as their user's standing changes. */
@Injectable()
export class LongWaits {
  constructor(
    events: Events,
    operations: Operations,
    store: RunStore,
    runs: Runs,
    approvals: ApprovalStore,
  ) {
    // They end now, so that lifting the suspension brings none back.
    events.on(ownerSuspended, async (owner) => {
      for (const run of await store.unattended(owner)) await runs.endUnlessHeld(run);
      await approvals.cancelOf(owner);
    });
    operations.handle('approvals.resume', async (_request, { principal }) => {
      const vouched = await store.vouch(principal);
      for (const { id } of vouched) await events.emit(cardSettled, { runId: id });
      return { resumed: vouched.length };
    });
  }
}
