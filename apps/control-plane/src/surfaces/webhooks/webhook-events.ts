import { Injectable } from '@nestjs/common';
import { grantNeedsReconnect } from '../../connections/grants/grant.store.ts';
import { toolsChanged } from '../../connections/tools/tool-change.store.ts';
import { DeliveryStore } from '../../oversight/outbox/delivery.store.ts';
import { Events } from '../../platform/events/events.ts';
import { budgetReached } from '../../projects/budgets/budgets.ts';
import { approvalWanted } from '../../runs/cards/approvals.ts';
import { runFailed } from '../../runs/records/runs.ts';

const mostChanges = 200;

/** Says what a receiver is told of each event. It is never what a person, a model or a server wrote in a call. */
@Injectable()
export class WebhookEvents {
  constructor(events: Events, deliveries: DeliveryStore) {
    events.on(approvalWanted, ({ card, approverIds, ...caller }) =>
      deliveries.queue('approval.wanted', caller, {
        approvalId: card.id,
        path: card.path,
        expiresAt: card.expiresAt,
        approvers: card.approvers?.map(({ who }) => who),
        approverIds,
      }),
    );
    events.on(grantNeedsReconnect, (grant) =>
      deliveries.queue('grant.needs_reconnect', grant, {
        accountId: grant.accountId,
      }),
    );
    events.on(toolsChanged, ({ changes, ...catalog }) =>
      deliveries.queue('tools.changed', catalog, {
        total: changes.length,
        changes: changes.slice(0, mostChanges).map(({ name, kind }) => ({ name, kind })),
      }),
    );
    events.on(budgetReached, ({ level, budget, of, used, resetsAt, ...project }) =>
      deliveries.queue(
        `budget.${level}`,
        { ...project, userId: budget.per === 'user' ? of : null },
        {
          budget,
          customerId: budget.per === 'customer' ? of : undefined,
          used: Number(used.toPrecision(12)),
          resetsAt,
        },
      ),
    );
    events.on(runFailed, ({ runId, kind, name, ...owner }) =>
      deliveries.queue('run.failed', owner, { runId, [kind === 'flow' ? 'flow' : 'agent']: name }),
    );
  }
}
