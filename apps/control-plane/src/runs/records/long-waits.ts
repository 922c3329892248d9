import { Injectable } from '@nestjs/common';
import { readJson } from '#contracts';
import { ownerSuspended } from '../../identity/organisations/owner-removing.ts';
import { Events } from '../../platform/events/events.ts';
import { Operations } from '../../platform/operations/operations.ts';
import type { Subject } from '../../platform/permissions/principal.ts';
import { ApprovalStore } from '../cards/approval.store.ts';
import { cardSettled } from '../cards/card.store.ts';
import { userReturned } from '../cards/cards.ts';
import { RunStore } from './run.store.ts';
import { Runs, unfinished } from './runs.ts';

/** What becomes of the runs that wait long for a card, as their user's standing changes. */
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
    // Their token or link is the host's word for who they are now. A link has no scopes to give.
    events.on(userReturned, async ({ runId, principal }) => {
      const { attributes } = principal.subject;
      const [run] = await store.states([runId]);
      if (run && unfinished.includes(run.status))
        await store.setSubject(runId, { ...(readJson(run.subject) as Subject), attributes });
    });
    operations.handle('approvals.resume', async (_request, { principal }) => {
      const vouched = await store.vouch(principal);
      for (const { id } of vouched) await events.emit(cardSettled, { runId: id });
      return { resumed: vouched.length };
    });
  }
}
