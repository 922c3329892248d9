import { Injectable } from '@nestjs/common';
import { type ConversationPage, type ConversationSummary, GangwayError } from '#contracts';
import type { OperationAnswer, ParsedRequest } from '#contracts/internal';
import type { Principal } from '../access/principals.ts';
import { Cards } from '../cards/cards.ts';
import { Changes } from '../changes/changes.ts';
import { Database } from '../database/database.ts';
import { storable } from '../database/storable.ts';
import { readNewestFirst } from '../graphql/newest-first.ts';
import { Operations } from '../internal/operations.ts';
import { recordOf, type RunRow, runSql } from '../runs/run-records.ts';
import type { ConversationEntity } from './conversation.entity.ts';

const pageSize = 50;
const isOwn = 'user_id = $1 AND project_id = $2 AND client_id = $3';

function summaryOf({ clientId, title, agent, updatedAt }: ConversationEntity): ConversationSummary {
  return { id: clientId, title, agent, updatedAt: updatedAt.toISOString() };
}

/** A user's own conversations. Nothing gives them to anyone else. */
@Injectable()
export class Conversations {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly cards: Cards,
    operations: Operations,
  ) {
    operations.handle('conversations.list', ({ cursor }, { principal }) =>
      this.list(principal, cursor),
    );
    operations.handle('conversations.read', (request, { principal }) =>
      this.read(principal, request),
    );
    operations.handle('conversations.rename', async ({ id, title }, { principal }) => {
      const rename = `UPDATE conversations SET title = $4 WHERE ${isOwn} RETURNING *`;
      return summaryOf(await this.one(rename, principal, id, storable(title)));
    });
    operations.handle('conversations.delete', async ({ id }, { principal }) => {
      await this.database.transaction(() => this.delete(principal, id));
      return {};
    });
  }

  private async list({ userId, projectId }: Principal, cursor?: string): Promise<ConversationPage> {
    const { nodes, pageInfo } = await readNewestFirst<ConversationEntity>(
      this.database,
      { first: pageSize, after: cursor },
      {
        select: 'SELECT * FROM conversations WHERE user_id = $1 AND project_id = $2',
        values: [userId, projectId],
        time: ['updated_at', (row) => row.updatedAt],
      },
    );
    const nextCursor = pageInfo.hasNextPage ? pageInfo.endCursor! : undefined;
    return { conversations: nodes.map(summaryOf), nextCursor };
  }

  private async read(
    principal: Principal,
    { id, newestOnly, cursor }: ParsedRequest<'conversations.read'>,
  ): Promise<OperationAnswer<'conversations.read'>> {
    const conversation = await this.one(
      `SELECT * FROM conversations WHERE ${isOwn}`,
      principal,
      id,
    );
    const rows = await this.database.prepared<RunRow & { turn: number }>(
      `${runSql.newestTurns('conversation_id = $1 AND turn >= $2 AND turn < $3')} ORDER BY turn`,
      [conversation.id, newestOnly ? conversation.turns - 1 : 0, cursor ?? conversation.turns],
    );
    const nextCursor = rows[0]?.turn ? String(rows[0].turn) : undefined;
    const cards = await this.cards.ofRuns(rows.map((row) => row.id));
    return { ...summaryOf(conversation), turns: rows.map(recordOf), cards, nextCursor };
  }

  private async delete(principal: Principal, clientId: string): Promise<void> {
    const { id, orgId } = await this.one(
      `SELECT * FROM conversations WHERE ${isOwn} FOR UPDATE`,
      principal,
      clientId,
    );
    const running = await this.database.query<{ id: string }>(
      `SELECT id FROM runs WHERE conversation_id = $1 AND status = 'running'`,
      [id],
    );
    await this.database.query('DELETE FROM conversations WHERE id = $1', [id]);
    for (const run of running)
      await this.changes.record({ type: 'run', orgId, runId: run.id, event: 'stop' });
  }

  private async one(
    statement: string,
    { userId, projectId }: Principal,
    ...values: string[]
  ): Promise<ConversationEntity> {
    const [row] = await this.database.prepared<ConversationEntity>(statement, [
      userId,
      projectId,
      ...values,
    ]);
    if (!row) throw new GangwayError('not_found', 'You have no such conversation.');
    return row;
  }
}
