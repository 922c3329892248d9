import { Injectable } from '@nestjs/common';
import { type ApprovalRequest, type Card, GangwayError } from '#contracts';
import { hashToken, newToken } from '#crypto';
import { type ConsentLink, linkSpent } from '../../connections/consent/consents.ts';
import type { Principal } from '../../platform/permissions/principal.ts';
import { Principals } from '../../projects/callers/principals.ts';
import { Cards } from '../../runs/cards/cards.ts';
import { ApprovalLinkStore } from './approval-link.store.ts';

export interface OpenApproval {
  principal: Principal;
  card: Card<ApprovalRequest>;
  returnUrl: string | null;
}

/** Lets a user answer one approval with no token. They can do no more than they could with one. */
@Injectable()
export class ApprovalLinks {
  constructor(
    private readonly store: ApprovalLinkStore,
    private readonly cards: Cards,
    private readonly principals: Principals,
  ) {}

  async issue(
    principal: Principal,
    cardId: string,
    { returnUrl, lifeMs }: ConsentLink,
  ): Promise<{ secret: string; expiresAt: string }> {
    const card = await this.cards.read(principal, cardId);
    if (card.kind !== 'approval') {
      throw new GangwayError(
        'invalid_request',
        card.kind === 'connect'
          ? `For a Connect card, send "connector": "${card.connector}" in place of card_id.`
          : "A server's question has no link. Show it in your product, and answer it at /v1/cards/{id}.",
      );
    }
    if (card.approvers) {
      throw new GangwayError(
        'invalid_request',
        'Another person decides this call, so its caller needs no link. Approvers decide at /v1/approvals.',
      );
    }
    if (card.state !== 'pending')
      throw new GangwayError('conflict', `This card is already ${card.state}.`);
    const secret = newToken();
    const expiresAt = new Date(Math.min(Date.now() + lifeMs, Date.parse(card.expiresAt)));
    const { subject } = principal;
    await this.store.add({ secretHash: hashToken(secret), cardId, subject, returnUrl, expiresAt });
    return { secret, expiresAt: expiresAt.toISOString() };
  }

  /** Gives nothing if the secret is not that of an approval's link. */
  async open(secret: string): Promise<OpenApproval | undefined> {
    const link = await this.store.unexpired(hashToken(secret));
    if (!link) return undefined;
    const principal = await this.principals.of(link.subject);
    if (principal.barred) throw principal.barred;
    const card = await this.cards.read(principal, link.cardId);
    if (card.kind !== 'approval' || card.state !== 'pending') throw linkSpent();
    return { principal, card, returnUrl: link.returnUrl };
  }

  async answer({ principal, card }: OpenApproval, accepted: boolean): Promise<void> {
    await this.cards.answer(principal, { id: card.id, action: accepted ? 'accept' : 'decline' });
  }
}
