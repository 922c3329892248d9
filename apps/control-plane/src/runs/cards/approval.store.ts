import { Injectable } from '@nestjs/common';
import type { ApproverDecision, CardState } from '#contracts';
import type { RemovedOwner } from '../../identity/organisations/owner-removing.ts';
import { Database } from '../../platform/database/database.ts';
import { ContentVault } from '../../platform/keys/content-vault.ts';
import type { Principal } from '../../platform/permissions/principal.ts';
import { answerField } from './card.entity.ts';
import { type CardRow, cardSql, CardStore } from './card.store.ts';

export type ApprovalRow = CardRow & { externalUserId: string | null; customerId: string };

export interface ApprovalPage {
  rows: ApprovalRow[];
  total: number;
}

export interface Paging {
  limit: number;
  /** The id of the last card of the page before. */
  cursor?: string;
}

const select = `SELECT ${cardSql.columns}, users.external_user_id, users.customer_id`;
const joined = 'FROM cards JOIN users ON users.id = cards.user_id';
const isOpen = 'cards.awaits IS NOT NULL AND NOT cards.spent';
const isPending = `cards.state = 'pending' AND cards.expires_at >= now()`;

/** Members decide for members, and embedded users within their customer. Nobody for themselves. */
const isColleagues = `cards.project_id = :projectId AND cards.user_id <> :userId
  AND (users.kind = 'embedded') = :embedded AND users.customer_id = :customer
  AND users.suspended_at IS NULL AND users.ai_access`;

export function isOwnedBy(owner: RemovedOwner): string {
  if ('userId' in owner) return 'user_id = :userId';
  return 'projectId' in owner ? 'project_id = :projectId' : 'org_id = :orgId';
}

function valuesOf({ projectId, userId, kind, user }: Principal): object {
  return { projectId, userId, embedded: kind === 'embedded', customer: user.customer ?? '' };
}

/** The cards that wait for someone other than their own user. */
@Injectable()
export class ApprovalStore {
  constructor(
    private readonly database: Database,
    private readonly cards: CardStore,
    private readonly content: ContentVault,
  ) {}

  /** `met` are the ids of the conditions that the approver meets. */
  awaiting(approver: Principal, met: string[], paging: Paging): Promise<ApprovalPage> {
    const condition = `${isOpen} AND ${isPending} AND ${isColleagues} AND cards.awaits && :met::text[]`;
    return this.page(condition, { ...valuesOf(approver), met }, paging);
  }

  /** Those of embedded users that wait for an approver, or whose run waits for the host. */
  ofHost(projectId: string, customerId: string | undefined, paging: Paging): Promise<ApprovalPage> {
    const condition = `cards.project_id = :projectId AND users.kind = 'embedded'
      AND users.customer_id = coalesce(:customerId, users.customer_id)
      AND (${isOpen} AND ${isPending} OR ${cardSql.waitsForHost} AND cards.run_id = ANY (ARRAY(
        SELECT id FROM runs WHERE project_id = :projectId AND status = 'waiting' AND (unattended OR kind = 'flow'))))`;
    return this.page(condition, { projectId, customerId }, paging);
  }

  /** Makes other approvers wait until the transaction ends. */
  async lock(approver: Principal, id: string): Promise<ApprovalRow | undefined> {
    const [row] = await this.database.query<ApprovalRow>(
      `${select} ${joined} WHERE cards.id = :id AND cards.awaits IS NOT NULL AND ${isColleagues}
       FOR NO KEY UPDATE OF cards`,
      { ...valuesOf(approver), id },
    );
    return row;
  }

  async decide(
    row: CardRow,
    outcome: { state: CardState; awaits: string[] },
    decisions: ApproverDecision[],
  ): Promise<void> {
    const { id } = row;
    const content = await this.content.seal(answerField, row, id, JSON.stringify(decisions));
    const update = `UPDATE cards SET state = :state, awaits = :awaits, sealed_content = :content,
      answered_at = now() WHERE id = :id`;
    const values = { ...outcome, id, content };
    if (outcome.state === 'pending') await this.database.query(update, values);
    else await this.cards.settle(update, values);
  }

  /** Cancels the cards that wait for any of these `Approvers`. */
  async cancelAwaiting(projectId: string, ids: string[]): Promise<void> {
    const condition = `project_id = :projectId AND ${isOpen} AND awaits && :ids::text[]`;
    await this.cards.settle(cardSql.cancel(condition), { projectId, ids });
  }

  async cancelOf(owner: RemovedOwner): Promise<void> {
    await this.cards.settle(cardSql.cancel(`${isOpen} AND ${isOwnedBy(owner)}`), owner);
  }

  /** The soonest to expire come first. */
  private async page(condition: string, values: object, paging: Paging): Promise<ApprovalPage> {
    const from = `${joined} WHERE ${condition}`;
    const [count] = await this.database.query<{ total: number }>(
      `SELECT count(*)::integer AS total ${from}`,
      values,
    );
    const rows = await this.database.query<ApprovalRow>(
      `${select} ${from} AND coalesce((cards.expires_at, cards.id) > (
         SELECT expires_at, id FROM cards last WHERE id = :cursor::uuid AND project_id = :projectId), true)
       ORDER BY cards.expires_at, cards.id LIMIT :limit`,
      { ...values, cursor: paging.cursor, limit: paging.limit },
    );
    return { rows, total: count!.total };
  }
}
