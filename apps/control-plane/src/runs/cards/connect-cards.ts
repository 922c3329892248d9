import { Injectable } from '@nestjs/common';
import {
  accountConnected,
  type AccountEvent,
  accountLeft,
} from '../../connections/grants/grants.ts';
import { firstAccount } from '../../connections/targets/account.ts';
import { Events } from '../../platform/events/events.ts';
import { type ProjectEdit, projectEdited } from '../../projects/edits/resource-writer.ts';
import { destinationOf } from '../../projects/resources/project-state.ts';
import { AllowanceStore } from './allowance.store.ts';
import { type AccountCards, CardStore } from './card.store.ts';

function cardsOf({ project, connector, account }: AccountEvent): AccountCards {
  return { ...account, projectId: project.id, connector: connector.name };
}

/** Everyone's cards at each connector whose slug no longer leads to the same server. */
function cardsLeftBehind({ before, after }: ProjectEdit): AccountCards[] {
  return [...before.connectors].flatMap(([slug, earlier]) => {
    const now = after.connectors.get(slug);
    if (now && destinationOf(earlier, before.env) === destinationOf(now, after.env)) return [];
    return { ...firstAccount(earlier.id, null), projectId: before.id, connector: slug };
  });
}

/** Keeps cards and allowances in step with the accounts and servers that they are about. */
@Injectable()
export class ConnectCards {
  constructor(events: Events, cards: CardStore, allowances: AllowanceStore) {
    events.afterCommit(accountConnected, (event) => cards.acceptConnects(cardsOf(event)));
    events.on(accountLeft, (event) => cards.voidApprovals(cardsOf(event)));
    events.on(accountLeft, (event) => allowances.deleteOfAccount(cardsOf(event)));
    events.on(projectEdited, async (edit) => {
      for (const all of cardsLeftBehind(edit)) {
        await cards.voidApprovals(all);
        await allowances.deleteOfServer(all);
      }
    });
  }
}
