import { Injectable } from '@nestjs/common';
import {
  accountConnected,
  type AccountEvent,
  accountLeft,
} from '../../connections/grants/grants.ts';
import { Events } from '../../platform/events/events.ts';
import { AllowanceStore } from './allowance.store.ts';
import { type AccountCards, CardStore } from './card.store.ts';

function cardsOf({ project, connector, account }: AccountEvent): AccountCards {
  return { ...account, projectId: project.id, connector: connector.name };
}

/** Keeps cards and allowances in step with the accounts that they are about. */
@Injectable()
export class ConnectCards {
  constructor(events: Events, cards: CardStore, allowances: AllowanceStore) {
    events.afterCommit(accountConnected, (event) => cards.acceptConnects(cardsOf(event)));
    events.on(accountLeft, (event) => cards.voidApprovals(cardsOf(event)));
    events.on(accountLeft, (event) => allowances.deleteOfAccount(cardsOf(event)));
  }
}
