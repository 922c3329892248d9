import { randomUUID } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { type Card, type CardAnswer, type CardState, GangwayError } from '#contracts';
import type { ParsedRequest } from '#contracts/internal';
import { Lifecycle } from '#server';
import type { Principal } from '../../projects/callers/principals.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { sweep } from '../../platform/database/sweep.ts';
import { ContentVault } from '../../platform/keys/content-vault.ts';
import { Digests } from '../../platform/keys/digests.ts';
import { type CardRow, cardSql, openCard } from './card-records.ts';
import { answerField, requestField } from './card.entity.ts';

/** One user's cards for a connector, or with no user, everyone's. */
interface ConnectorCards {
  projectId: string;
  /** The connector's slug. */
  connector: string;
  userId?: string | null;
}

const stateAfter: Record<CardAnswer['action'], CardState> = {
  accept: 'accepted',
  decline: 'declined',
  dismiss: 'dismissed',
};

/** Of two calls that meet one approval, the second finds it spent and makes a new card. */
const raise = `
  INSERT INTO cards (org_id, project_id, user_id, run_id, fingerprint, kind, connector, id, sealed_request, expires_at)
  SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9, now() + ${cardSql.life}
  WHERE $4::uuid IS NULL OR EXISTS (SELECT FROM runs WHERE id = $4 AND user_id = $3 AND project_id = $2)
  ON CONFLICT (user_id, project_id, fingerprint) WHERE NOT spent
  DO UPDATE SET state = ${cardSql.state}, spent = ${cardSql.state} <> 'pending'
  RETURNING ${cardSql.record}`;

/** For a card of 0.1.0 that the conversion has not reached. */
const rekey = `UPDATE cards SET fingerprint = $4
  WHERE user_id = $1 AND project_id = $2 AND fingerprint = $3 AND NOT spent`;

const isOwn = 'id = $1 AND user_id = $2 AND project_id = $3';
const isForConnector = 'project_id = $1 AND connector = $2 AND ($3::uuid IS NULL OR user_id = $3)';

@Injectable()
export class Cards implements OnModuleInit {
  private readonly listeners: ((runId: string) => void)[] = [];

  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly content: ContentVault,
    private readonly digests: Digests,
    private readonly lifecycle: Lifecycle,
  ) {}

  onModuleInit(): void {
    const { database, lifecycle } = this;
    // A run's cards go with the run.
    const old = `SELECT ctid FROM cards doomed WHERE run_id IS NULL AND expires_at < now() - interval '1 hour'`;
    lifecycle.every('sweep cards', 60_000, () => sweep({ database, lifecycle }, 'cards', old));
  }

  /** Called on this node, once the answer or cancellation of a run's card has committed. */
  onSettled(listener: (runId: string) => void): void {
    this.listeners.push(listener);
  }

  async raise(principal: Principal, asked: ParsedRequest<'cards.raise'>): Promise<Card> {
    const { orgId, projectId, userId } = principal;
    const { runId, request } = asked;
    const fingerprint = await this.digests.keyed(principal, asked.fingerprint);
    await this.database.prepared(rekey, [userId, projectId, asked.fingerprint, fingerprint]);
    const id = randomUUID();
    const [row] = await this.database.prepared<CardRow>(raise, [
      ...[orgId, projectId, userId, runId, fingerprint, request.kind, request.connector, id],
      await this.content.seal(requestField, principal, id, JSON.stringify(request)),
    ]);
    if (!row) throw new GangwayError('not_found', 'The run that needs this card no longer exists.');
    const card = await openCard(this.content, row);
    if (card) return card;
    await this.settle(`UPDATE cards SET state = 'cancelled', spent = true WHERE id = $1`, [row.id]);
    return this.raise(principal, asked);
  }

  async read({ userId, projectId }: Principal, id: string): Promise<Card> {
    const [row] = await this.database.query<CardRow>(
      `SELECT ${cardSql.record} FROM cards WHERE ${isOwn}`,
      [id, userId, projectId],
    );
    if (!row) throw new GangwayError('not_found', 'You have no such card. It may have expired.');
    return this.open(row);
  }

  async answer(
    principal: Principal,
    { id, action, content }: ParsedRequest<'cards.answer'>,
  ): Promise<Card> {
    const { kind } = await this.read(principal, id);
    // A run accepts its own Connect card when it gets a lease.
    if (kind === 'connect' && action === 'accept' && !principal.runId) {
      throw new GangwayError(
        'invalid_request',
        'To accept a Connect card, connect. Otherwise dismiss it.',
      );
    }
    const values =
      kind === 'question' && action === 'accept' && content
        ? await this.content.seal(answerField, principal, id, JSON.stringify(content))
        : null;
    const [answered] = await this.settle(
      `UPDATE cards SET state = $2, sealed_content = $3, answered_at = now()
       WHERE id = $1 AND ${cardSql.state} = 'pending'`,
      [id, stateAfter[action], values],
    );
    if (answered) return this.open(answered);
    const { state } = await this.read(principal, id);
    throw new GangwayError(
      'conflict',
      `This card is already ${state}. Ask again to get a new one.`,
    );
  }

  async ofRuns(runIds: string[]): Promise<Card[]> {
    const rows = await this.database.query<CardRow>(
      `SELECT ${cardSql.record} FROM cards WHERE run_id = ANY ($1) ORDER BY expires_at`,
      [runIds],
    );
    const cards = await Promise.all(rows.map((row) => openCard(this.content, row)));
    return cards.filter((card) => card !== undefined);
  }

  /** Notes that a run is being taken up, and so will see each answer that has been given by now. */
  async notice(runId: string): Promise<void> {
    await this.database.query(
      `UPDATE cards SET noticed = true WHERE run_id = $1 AND ${cardSql.isNews}`,
      [runId],
    );
  }

  async cancelOfRun(runId: string): Promise<void> {
    await this.settle(cardSql.cancel('run_id = $1'), [runId]);
  }

  async cancelAll(): Promise<void> {
    await this.settle(cardSql.cancel('true'), []);
  }

  /** An approval was given for one account, and must not cover a call as another. */
  async voidApprovals({
    projectId,
    connector,
    userId,
  }: ConnectorCards & { orgId?: string }): Promise<void> {
    await this.settle(cardSql.cancel(`${isForConnector} AND kind = 'approval'`), [
      projectId,
      connector,
      userId,
    ]);
  }

  /** Connecting is the answer to a Connect card. */
  async acceptConnects({ projectId, connector, userId }: ConnectorCards): Promise<void> {
    await this.settle(
      `UPDATE cards SET state = 'accepted', answered_at = now(), spent = true
       WHERE ${isForConnector} AND kind = 'connect' AND ${cardSql.state} = 'pending'`,
      [projectId, connector, userId],
    );
  }

  private async open(row: CardRow): Promise<Card> {
    const card = await openCard(this.content, row);
    if (!card)
      throw new GangwayError('not_found', 'This card is damaged. Ask again to get a new one.');
    return card;
  }

  /** Runs an update of cards' states, and tells whoever waits for those cards. */
  private settle(update: string, values: unknown[]): Promise<CardRow[]> {
    return this.database.transaction(async () => {
      const rows = await this.database.query<CardRow>(
        `${update} RETURNING ${cardSql.record}`,
        values,
      );
      for (const { id, orgId, runId } of rows) {
        await this.changes.record({ type: 'card', orgId, cardId: id });
        if (runId)
          this.database.afterCommit(() => this.listeners.forEach((listener) => listener(runId)));
      }
      return rows;
    });
  }
}
