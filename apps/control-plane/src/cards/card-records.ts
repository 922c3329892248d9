import { type Card, cardLifeMs, type CardRequest, type JsonObject, readJson } from '#contracts';
import type { CardEntity } from './card.entity.ts';

export type CardRow = Pick<
  CardEntity,
  'id' | 'orgId' | 'runId' | 'request' | 'state' | 'content' | 'expiresAt'
>;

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
  record: `cards.id, cards.org_id, cards.run_id, cards.request, ${state} AS state, cards.content, cards.expires_at`,
  hasNews: (runId: string): string =>
    `EXISTS (SELECT FROM cards WHERE run_id = ${runId} AND ${isNews})`,
  /** Cancels the pending cards and unused approvals that match. */
  cancel: (condition: string): string =>
    `UPDATE cards SET state = 'cancelled'
     WHERE ${condition} AND (cards.state = 'pending' OR ${isUnusedApproval}) AND ${state} <> 'expired'`,
};

export function cardOf({ id, request, state, content, expiresAt }: CardRow): Card {
  return {
    ...(readJson(request) as CardRequest),
    id,
    state,
    expiresAt: expiresAt.toISOString(),
    content: content ? (readJson(content) as JsonObject) : undefined,
  };
}
