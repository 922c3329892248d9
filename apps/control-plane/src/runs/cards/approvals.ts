import { Injectable } from '@nestjs/common';
import {
  type Approval,
  type ApprovalList,
  type ApprovalRequest,
  type ApproverDecision,
  type Card,
  GangwayError,
  type UserAttributes,
} from '#contracts';
import type { ParsedRequest } from '#contracts/internal';
import { approverConditions } from '#policy';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import { Database } from '../../platform/database/database.ts';
import { Events, Topic } from '../../platform/events/events.ts';
import type { Owner } from '../../platform/keys/content-vault.ts';
import { Operations } from '../../platform/operations/operations.ts';
import type { Principal } from '../../platform/permissions/principal.ts';
import { projectEdited } from '../../projects/edits/resource-writer.ts';
import { type ApprovalRow, ApprovalStore, type Paging } from './approval.store.ts';
import { Approvers } from './approvers.ts';
import { CardStore } from './card.store.ts';

/** `userId` is the caller. */
export interface ApprovalWanted extends Owner {
  /** It holds the call's arguments, which are for its approvers alone. */
  card: Card<ApprovalRequest>;
  /** An embedded caller's customer. */
  customer?: string;
  /** The members who may decide. For an embedded caller, only the host knows who may. */
  approverIds: string[];
}

/** A call has begun to wait for another person. It is emitted once for each card. */
export const approvalWanted = new Topic<ApprovalWanted>('approval wanted');

function labelOf({ name, email }: UserAttributes): string | undefined {
  return name && email && name !== email ? `${name} (${email})` : (email ?? name);
}

function alreadySettled({ state, decisions = [] }: Card): GangwayError {
  const by = decisions.at(-1)?.by;
  const outcomes = {
    accepted: `${by} has already approved this request.`,
    declined: `${by} has already denied this request.`,
    dismissed: 'This request was withdrawn.',
    cancelled: 'This request was cancelled.',
    expired: 'This request has expired.',
    pending: 'This request now waits only for other approvers.',
  };
  return new GangwayError('conflict', outcomes[state]);
}

/** Calls that wait for someone other than their caller. */
@Injectable()
export class Approvals {
  constructor(
    private readonly database: Database,
    private readonly cards: CardStore,
    private readonly store: ApprovalStore,
    private readonly approvers: Approvers,
    private readonly audit: AuditLog,
    private readonly events: Events,
    operations: Operations,
  ) {
    operations.handle('approvals.list', (paging, { principal }) => this.inbox(principal, paging));
    operations.handle('approvals.decide', (asked, { principal }) => this.decide(principal, asked));
    // Nobody meets a condition that is gone. Its calls are decided again, and ask whom they must.
    events.on(projectEdited, async ({ before, after }) => {
      const kept = approverConditions(after.resources);
      const gone = [...approverConditions(before.resources).keys()].filter((id) => !kept.has(id));
      if (gone.length > 0) await store.cancelAwaiting(before.id, gone);
    });
  }

  /** As `cards.raise`. An approval by someone who has since lost the role gives way to a new card. */
  async raise(
    caller: Principal,
    asked: ParsedRequest<'cards.raise'> & { request: ApprovalRequest },
  ): Promise<Card> {
    const request = { ...asked.request, requestedBy: labelOf(caller.user) };
    const { orgId, projectId, userId, user } = caller;
    return this.database.transaction(async () => {
      const row = await this.cards.raise(caller, { ...asked, request });
      if (!row)
        throw new GangwayError('not_found', 'The run that needs this card no longer exists.');
      const card = (await this.cards.open(row)) as Card<ApprovalRequest> | undefined;
      if (!card || !(await this.stands(caller, card))) {
        await this.cards.discard(row.id);
        return this.raise(caller, asked);
      }
      if (row.isNew) {
        const approverIds = await this.approvers.candidates(caller, request.approvers!);
        const wanted = { orgId, projectId, userId, card, customer: user.customer, approverIds };
        await this.events.emit(approvalWanted, wanted);
      }
      return card;
    });
  }

  async ofHost(
    projectId: string,
    customerId: string | undefined,
    paging: Paging,
  ): Promise<Omit<ApprovalList, 'approver'>> {
    const { rows, total } = await this.store.ofHost(projectId, customerId, paging);
    return { ...(await this.listOf(rows, paging)), total };
  }

  private async inbox(approver: Principal, paging: Paging): Promise<ApprovalList> {
    const met = await this.approvers.metBy(approver);
    if (met.length === 0) return { approver: false, total: 0, approvals: [] };
    const { rows, total } = await this.store.awaiting(approver, met, paging);
    return { approver: true, total, ...(await this.listOf(rows, paging)) };
  }

  private async decide(
    approver: Principal,
    { id, action, reason }: ParsedRequest<'approvals.decide'>,
  ): Promise<Approval> {
    if ((await this.cards.find(approver, id))?.awaits)
      throw new GangwayError('forbidden', 'You made this request, so someone else must decide it.');
    const met = await this.approvers.metBy(approver);
    return this.database.transaction(async () => {
      const row = await this.store.lock(approver, id);
      const card = row && (await this.open(row));
      if (!row || !card?.approvers?.some((needed) => met.includes(needed.id)))
        throw new GangwayError('not_found', 'There is no such request that you may decide.');
      const meets = row.awaits!.filter((needed) => met.includes(needed));
      if (card.state !== 'pending' || meets.length === 0) throw alreadySettled(card);

      const { orgId, projectId, userId, user } = approver;
      const [by, at] = [labelOf(user) ?? 'An approver', new Date().toISOString()];
      const decision: ApproverDecision = { userId, by, action, reason, meets, at };
      const decisions = [...(card.decisions ?? []), decision];
      const awaits = row.awaits!.filter((needed) => !meets.includes(needed));
      const state = action === 'decline' ? 'declined' : awaits.length > 0 ? 'pending' : 'accepted';
      await this.store.decide(row, { state, awaits }, decisions);
      await this.audit.approval({
        ...{ orgId, projectId, userId, action: `approval.${action}` },
        ...{ target: card.path, connector: card.connector },
        detail: { cardId: id, callerId: row.userId, runId: row.runId ?? undefined },
      });
      return { ...card, state, decisions };
    });
  }

  private async stands(caller: Principal, { state, decisions = [] }: Card): Promise<boolean> {
    for (const { userId, meets } of state === 'accepted' ? decisions : [])
      if (!(await this.approvers.stillMeets(caller, userId, meets))) return false;
    return true;
  }

  private async listOf(
    rows: ApprovalRow[],
    { limit }: Paging,
  ): Promise<Pick<ApprovalList, 'approvals' | 'nextCursor'>> {
    const approvals = await Promise.all(rows.map((row) => this.open(row)));
    return {
      approvals: approvals.filter((approval) => approval !== undefined),
      nextCursor: rows.length === limit ? rows.at(-1)?.id : undefined,
    };
  }

  private async open(row: ApprovalRow): Promise<Approval | undefined> {
    const card = (await this.cards.open(row)) as Card<ApprovalRequest> | undefined;
    const { externalUserId, customerId } = row;
    const caller = externalUserId
      ? { external_user_id: externalUserId, customer_id: customerId || undefined }
      : undefined;
    return card && { ...card, requestedBy: card.requestedBy ?? caller?.external_user_id, caller };
  }
}
