import { type Card, cardLifeMs, type CardRequest, type JsonObject, readJson } from '#contracts';
import { storedContent } from '../../platform/keys/content-column.ts';
import type { ContentVault, Owner } from '../../platform/keys/content-vault.ts';
import { answerField, type CardEntity, requestField } from './card.entity.ts';

export interface CardRow extends Owner, Pick<CardEntity, 'id' | 'runId' | 'state' | 'expiresAt'> {
  request: Buffer | null;
  content: Buffer | null;
}

const life = `interval '${cardLifeMs} milliseconds'`;
const isUnusedApproval = `(cards.kind = 'approval' AND cards.state = 'accepted' AND NOT cards.spent)`;

/** An approval that is not used lapses too, so that it cannot cover a call made days later. */
const state = `CASE
  WHEN cards.state = 'pending' AND cards.expires_at < now() THEN 'expired'
  WHEN ${isUnusedApproval} AND cards.answered_at < now() - ${life} THEN 'expired'
  ELSE cards.state END`;

const isNews = `NOT cards.noticed AND ${state} <> 'pending'`;

/** Pieces of statements about the table `cards`. Each argument is an SQL expression. */
export const cardSql = {
  life,
  state,
  isNews,
  /** The columns of a `CardRow`. */
  record: `cards.id, cards.org_id, cards.project_id, cards.user_id, cards.run_id, cards.expires_at,
    ${state} AS state, ${storedContent(requestField)} AS request, ${storedContent(answerField)} AS content`,
  hasNews: (runId: string): string =>
    `EXISTS (SELECT FROM cards WHERE run_id = ${runId} AND ${isNews})`,
  /** Cancels the pending cards and unused approvals that match. */
  cancel: (condition: string): string =>
    `UPDATE cards SET state = 'cancelled'
     WHERE ${condition} AND (cards.state = 'pending' OR ${isUnusedApproval}) AND ${state} <> 'expired'`,
};

/** Gives nothing for a card that is damaged. */
export async function openCard(vault: ContentVault, row: CardRow): Promise<Card | undefined> {
  const { id, state, expiresAt } = row;
  const request = await vault.open(requestField, row, id, row.request);
  const content = row.content && (await vault.open(answerField, row, id, row.content));
  if (request === undefined || content === undefined) return undefined;
  return {
    ...(readJson(request) as CardRequest),
    id,
    state,
    expiresAt: expiresAt.toISOString(),
    content: content ? (readJson(content) as JsonObject) : undefined,
  };
}
