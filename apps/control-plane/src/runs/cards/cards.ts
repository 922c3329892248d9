import { Injectable } from '@nestjs/common';
import {
  approversInWords,
  type Card,
  type CardAnswer,
  type CardState,
  GangwayError,
} from '#contracts';
import type { ParsedRequest } from '#contracts/internal';
import { Database } from '../../platform/database/database.ts';
import { Events, Topic } from '../../platform/events/events.ts';
import { Operations } from '../../platform/operations/operations.ts';
import type { Principal } from '../../platform/permissions/principal.ts';
import { AllowanceStore } from './allowance.store.ts';
import { Approvals } from './approvals.ts';
import { type CardRow, CardStore } from './card.store.ts';

/** An embedded user is answering a card that their run has waited long for. */
export const userReturned = new Topic<{ runId: string; principal: Principal }>('user returned');

const stateAfter: Record<CardAnswer['action'], CardState> = {
  accept: 'accepted',
  decline: 'declined',
  dismiss: 'dismissed',
};

/** Raises, reads and answers a user's own cards, and keeps the approvals that last. */
@Injectable()
export class Cards {
  constructor(
    private readonly store: CardStore,
    private readonly allowances: AllowanceStore,
    private readonly approvals: Approvals,
    private readonly database: Database,
    private readonly events: Events,
    operations: Operations,
  ) {
    operations.handle('cards.raise', (request, { principal }) => this.raise(principal, request));
    operations.handle('cards.read', ({ id }, { principal }) => this.read(principal, id));
    operations.handle('cards.answer', (request, { principal }) => this.answer(principal, request));
    operations.handle('cards.withdraw', ({ id }, { principal }) => this.withdraw(principal, id));
    operations.handle('allowances.list', async ({ runId }, { principal }) => ({
      allowances: await allowances.list(principal, runId),
    }));
    operations.handle('allowances.delete', async ({ id }, { principal }) => {
      if (await allowances.delete(principal, id)) return {};
      throw new GangwayError('not_found', 'You have no such allowance.');
    });
  }

  private async raise(principal: Principal, asked: ParsedRequest<'cards.raise'>): Promise<Card> {
    const { request } = asked;
    if (request.kind === 'approval' && request.approvers)
      return this.approvals.raise(principal, { ...asked, request });
    const row = await this.store.raise(principal, asked);
    if (!row) throw new GangwayError('not_found', 'The run that needs this card no longer exists.');
    const card = await this.store.open(row);
    if (card) return card;
    await this.store.discard(row.id);
    return this.raise(principal, asked);
  }

  async read(principal: Principal, id: string): Promise<Card> {
    return this.open(await this.find(principal, id));
  }

  async answer(
    principal: Principal,
    { id, action, content, remember }: ParsedRequest<'cards.answer'>,
  ): Promise<Card> {
    const stored = await this.find(principal, id);
    const card = await this.open(stored);
    const { kind } = card;
    if (kind === 'approval' && card.approvers) {
      if (action === 'accept') {
        throw new GangwayError(
          'forbidden',
          `This call needs the approval of ${approversInWords(card.approvers)}. You cannot give it yourself, and can only withdraw the request.`,
        );
      }
      action = 'dismiss';
    }
    const covers = kind === 'approval' && action === 'accept' ? card.covers : undefined;
    if (remember && !covers) {
      throw new GangwayError(
        'invalid_request',
        'This answer can only hold once. "remember" goes with "accept", on an approval that has "covers".',
      );
    }
    // A run accepts its own Connect card when it gets a lease.
    if (kind === 'connect' && action === 'accept' && !principal.runId) {
      throw new GangwayError(
        'invalid_request',
        'To accept a Connect card, connect. Otherwise dismiss it.',
      );
    }
    const values = kind === 'question' && action === 'accept' ? content : undefined;
    const answered = await this.database.transaction(async () => {
      const { runId, awaitsHost } = stored;
      if (runId && awaitsHost && card.state === 'pending')
        await this.events.emit(userReturned, { runId, principal });
      const row = await this.store.answer(principal, id, stateAfter[action], values);
      if (row && remember) await this.allowances.add(principal, id, covers!, remember === 'always');
      return row;
    });
    if (answered) return this.open(answered);
    const { state } = await this.read(principal, id);
    throw new GangwayError(
      'conflict',
      `This card is already ${state}. Ask again to get a new one.`,
    );
  }

  private async withdraw(principal: Principal, id: string): Promise<Record<string, never>> {
    if ((await this.find(principal, id)).runId) {
      throw new GangwayError(
        'conflict',
        'A chat or a flow waits for this card. Dismiss it, or stop that.',
      );
    }
    await this.store.discard(id);
    return {};
  }

  private async find(principal: Principal, id: string): Promise<CardRow> {
    const row = await this.store.find(principal, id);
    if (!row) throw new GangwayError('not_found', 'You have no such card. It may have expired.');
    return row;
  }

  private async open(row: CardRow): Promise<Card> {
    const card = await this.store.open(row);
    if (!card)
      throw new GangwayError('not_found', 'This card is damaged. Ask again to get a new one.');
    return card;
  }
}
