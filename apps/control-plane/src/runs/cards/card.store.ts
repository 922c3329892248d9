import { randomUUID } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import {
  type ApproverDecision,
  type Card,
  cardLifeMs,
  type CardRequest,
  type CardState,
  type JsonObject,
  readJson,
} from '#contracts';
import type { ParsedRequest } from '#contracts/internal';
import { Lifecycle } from '#server';
import type { Account } from '../../connections/targets/account.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { sweep } from '../../platform/database/sweep.ts';
import { Events, Topic } from '../../platform/events/events.ts';
import { storedContent } from '../../platform/keys/content-column.ts';
import { ContentVault, type Owner } from '../../platform/keys/content-vault.ts';
import { Digests } from '../../platform/keys/digests.ts';
import type { Principal } from '../../platform/permissions/principal.ts';
import { answerField, type CardEntity, requestField } from './card.entity.ts';

/** A card of this run was answered or cancelled. */
export const cardSettled = new Topic<{ runId: string }>('card settled');

export interface CardRow extends Owner, Pick<CardEntity, 'id' | 'runId' | 'state' | 'expiresAt'> {
  request: Buffer | null;
  content: Buffer | null;
  awaits: string[] | null;
  awaitsHost: boolean;
}

/** The cards about one account. If everyone shares it, they are all of the connector's. */
export interface AccountCards extends Account {
  projectId: string;
  /** The connector's slug. */
  connector: string;
}

const life = `interval '${cardLifeMs} milliseconds'`;
const isUnusedApproval = `(cards.kind = 'approval' AND cards.state = 'accepted' AND NOT cards.spent)`;

/** An approval that is not used expires with its card, but its caller always gets a while to use it. */
const state = `CASE
  WHEN cards.state = 'pending' AND cards.expires_at < now() THEN 'expired'
  WHEN ${isUnusedApproval} AND cards.answered_at < now() - ${life} AND cards.expires_at < now() THEN 'expired'
  ELSE cards.state END`;

const isUnnoticed = `NOT cards.noticed AND ${state} <> 'pending'`;
export const isForAccount = `project_id = :projectId AND connector = :connector
  AND (:userId::uuid IS NULL OR user_id = :userId AND coalesce(account_id, user_id) = :accountId)`;

const columns = `cards.id, cards.org_id, cards.project_id, cards.user_id, cards.run_id, cards.expires_at, cards.awaits,
  cards.awaits_host, ${state} AS state, ${storedContent(requestField)} AS request, ${storedContent(answerField)} AS content`;

/** For the statements of other stores. Each argument is an SQL expression. */
export const cardSql = {
  columns,
  /** Whether the card's run could go on, but for a word from its user's host. */
  waitsForHost: `(cards.awaits_host AND NOT cards.spent AND ${isUnnoticed})`,
  /** Whether a card of the run has stopped being pending since the run was last taken up. */
  hasUnnoticed: (runId: string): string =>
    `EXISTS (SELECT FROM cards WHERE run_id = ${runId} AND ${isUnnoticed})`,
  /** Cancels the pending cards and unused approvals that match. */
  cancel: (condition: string): string =>
    `UPDATE cards SET state = 'cancelled'
     WHERE ${condition} AND (cards.state = 'pending' OR ${isUnusedApproval}) AND ${state} <> 'expired'`,
};

/** An approval does not cover the same call as another account. */
const stateWhenMet = `CASE WHEN cards.kind = 'approval' AND cards.account_id <> :accountId THEN 'cancelled' ELSE ${state} END`;

/** Of two calls that meet one approval, the second finds it spent and makes a new card. */
const raise = `
  INSERT INTO cards (org_id, project_id, user_id, run_id, fingerprint, kind, connector, account_id, id, sealed_request,
    awaits, awaits_host, expires_at)
  SELECT :orgId, :projectId, :userId, :runId, :fingerprint, :kind, :connector, :accountId, :id, :request,
    :awaits::text[], :awaitsHost, now() + :waitsMs * interval '1 millisecond'
  WHERE :runId::uuid IS NULL
    OR EXISTS (SELECT FROM runs WHERE id = :runId AND user_id = :userId AND project_id = :projectId)
  ON CONFLICT (user_id, project_id, fingerprint) WHERE NOT spent
  DO UPDATE SET state = ${stateWhenMet}, spent = ${stateWhenMet} <> 'pending'
  RETURNING ${columns}`;

/** Gives a card of 0.1.0 its keyed fingerprint, if the background conversion has not yet. */
const rekey = `UPDATE cards SET fingerprint = :fingerprint
  WHERE user_id = :userId AND project_id = :projectId AND fingerprint = :unkeyed AND NOT spent`;

@Injectable()
export class CardStore implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly events: Events,
    private readonly content: ContentVault,
    private readonly digests: Digests,
    private readonly lifecycle: Lifecycle,
  ) {}

  onModuleInit(): void {
    const { database, lifecycle } = this;
    // A run's cards are deleted with the run.
    const old = `SELECT ctid FROM cards doomed WHERE run_id IS NULL AND expires_at < now() - interval '1 hour'`;
    lifecycle.every('sweep cards', 60_000, () => sweep({ database, lifecycle }, 'cards', old));
  }

  /** Adds a card, or gives the one that this call already has. Nothing if its run is gone. */
  async raise(
    owner: Principal,
    asked: ParsedRequest<'cards.raise'>,
  ): Promise<(CardRow & { isNew: boolean }) | undefined> {
    const { runId, accountId, request } = asked;
    const { approvers, waitsMs = cardLifeMs } = request.kind === 'approval' ? request : {};
    // What the host said of its user may be days old by the time that the card is settled.
    const awaitsHost = owner.kind === 'embedded' && (Boolean(approvers) || waitsMs > cardLifeMs);
    const fingerprint = await this.digests.keyed(owner, asked.fingerprint);
    await this.database.prepared(rekey, { ...owner, fingerprint, unkeyed: asked.fingerprint });
    const id = randomUUID();
    const [row] = await this.database.prepared<CardRow>(raise, {
      ...owner,
      ...{ id, runId, accountId, fingerprint, kind: request.kind, connector: request.connector },
      ...{ awaits: approvers?.map((needed) => needed.id), awaitsHost, waitsMs },
      request: await this.content.seal(requestField, owner, id, JSON.stringify(request)),
    });
    return row && { ...row, isNew: row.id === id };
  }

  async find(owner: Owner, id: string): Promise<CardRow | undefined> {
    const [row] = await this.database.query<CardRow>(
      `SELECT ${columns} FROM cards WHERE id = :id AND user_id = :userId AND project_id = :projectId`,
      { ...owner, id },
    );
    return row;
  }

  /** Gives nothing for a card that is damaged. */
  async open(row: CardRow): Promise<Card | undefined> {
    const { id, state, expiresAt } = row;
    const request = await this.content.open(requestField, row, id, row.request);
    const content = row.content && (await this.content.open(answerField, row, id, row.content));
    if (request === undefined || content === undefined) return undefined;
    const answer = content ? readJson(content) : undefined;
    return {
      ...(readJson(request) as CardRequest),
      id,
      state,
      expiresAt: expiresAt.toISOString(),
      ...(row.awaits
        ? { decisions: answer as ApproverDecision[] | undefined }
        : { content: answer as JsonObject | undefined }),
    };
  }

  async ofRuns(runIds: string[]): Promise<Card[]> {
    const rows = await this.database.query<CardRow>(
      `SELECT ${columns} FROM cards WHERE run_id = ANY (:runIds) ORDER BY expires_at`,
      { runIds },
    );
    const cards = await Promise.all(rows.map((row) => this.open(row)));
    return cards.filter((card) => card !== undefined);
  }

  /** Its own user's answer, which never accepts for approvers. Gives nothing unless it was pending. */
  async answer(
    owner: Owner,
    id: string,
    answer: CardState,
    values?: JsonObject,
  ): Promise<CardRow | undefined> {
    const content =
      values && (await this.content.seal(answerField, owner, id, JSON.stringify(values)));
    const [row] = await this.settle(
      `UPDATE cards SET state = :answer, sealed_content = coalesce(:content, sealed_content), answered_at = now(),
         awaits_host = false
       WHERE id = :id AND ${state} = 'pending' AND (awaits IS NULL OR :answer <> 'accepted')`,
      { id, answer, content },
    );
    return row;
  }

  /** Notes that a run is being taken up, and so will see each answer that has been given by now. */
  async notice(runId: string): Promise<void> {
    await this.database.query(
      `UPDATE cards SET noticed = true WHERE run_id = :runId AND ${isUnnoticed}`,
      { runId },
    );
  }

  /** Cancels a card in any state, so that its call gets a new one. */
  async discard(id: string): Promise<void> {
    await this.settle(`UPDATE cards SET state = 'cancelled', spent = true WHERE id = :id`, { id });
  }

  async cancelOfRun(runId: string): Promise<void> {
    await this.settle(cardSql.cancel('run_id = :runId'), { runId });
  }

  async cancelAll(): Promise<void> {
    await this.settle(cardSql.cancel('true'), {});
  }

  /** An approval was given for one account, and must not cover a call as another. */
  async voidApprovals(cards: AccountCards): Promise<void> {
    const cancel = cardSql.cancel(`${isForAccount} AND kind = 'approval'`);
    await this.settle(cancel, cards);
  }

  /** Connecting is the answer to a Connect card. */
  async acceptConnects(cards: AccountCards): Promise<void> {
    await this.settle(
      `UPDATE cards SET state = 'accepted', answered_at = now(), spent = true
       WHERE ${isForAccount} AND kind = 'connect' AND ${state} = 'pending'`,
      cards,
    );
  }

  /** Runs an update of cards' states, and tells whoever waits for those cards. */
  settle(update: string, values: object): Promise<CardRow[]> {
    return this.database.transaction(async () => {
      const rows = await this.database.query<CardRow>(`${update} RETURNING ${columns}`, values);
      for (const { id, orgId, runId } of rows) {
        await this.changes.record({ type: 'card', orgId, cardId: id });
        if (runId) await this.events.emit(cardSettled, { runId });
      }
      return rows;
    });
  }
}
