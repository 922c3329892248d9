import { Injectable } from '@nestjs/common';
import { type ConversationPage, type ConversationSummary, GangwayError } from '#contracts';
import type { OperationAnswer, ParsedRequest } from '#contracts/internal';
import type { Principal } from '../../projects/callers/principals.ts';
import { Cards } from '../cards/cards.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { storable } from '../../platform/database/storable.ts';
import { readNewestFirst } from '../../platform/graphql/newest-first.ts';
import { Operations } from '../../platform/operations/operations.ts';
import { storedContent } from '../../platform/keys/content-column.ts';
import { ContentVault } from '../../platform/keys/content-vault.ts';
import { openRuns } from '../records/open-runs.ts';
import { type RunRow, runSql } from '../records/run-records.ts';
import { type ConversationEntity, titleField } from './conversation.entity.ts';
import { eraseConversations } from './erase-conversations.ts';

type ConversationRow = Pick<ConversationEntity, 'id' | 'orgId' | 'clientId' | 'agent' | 'turns'> & {
  title: Buffer | null;
  updatedAt: Date;
};

const pageSize = 50;
const columns = `id, org_id, client_id, agent, turns, updated_at, ${storedContent(titleField)} AS title`;
const areOwn = 'user_id = $1 AND project_id = $2 AND updated_at IS NOT NULL';
const isOwn = `${areOwn} AND client_id = $3`;

/** A user's own conversations. Nothing gives them to anyone else. */
@Injectable()
export class Conversations {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly cards: Cards,
    private readonly content: ContentVault,
    operations: Operations,
  ) {
    operations.handle('conversations.list', ({ cursor }, { principal }) =>
      this.list(principal, cursor),
    );
    operations.handle('conversations.read', (request, { principal }) =>
      this.read(principal, request),
    );
    operations.handle('conversations.rename', async ({ id, title }, { principal }) => {
      const rename = `UPDATE conversations SET sealed_title = $4, clear_title = NULL
        WHERE ${isOwn} RETURNING ${columns}`;
      const sealed = await content.seal(titleField, principal, id, storable(title));
      return this.summaryOf(principal, await this.one(rename, principal, id, sealed));
    });
    operations.handle('conversations.delete', async ({ id }, { principal }) => {
      await this.database.transaction(() => this.delete(principal, id));
      return {};
    });
  }

  private async list(principal: Principal, cursor?: string): Promise<ConversationPage> {
    const { nodes, pageInfo } = await readNewestFirst<ConversationRow>(
      this.database,
      { first: pageSize, after: cursor },
      {
        select: `SELECT ${columns} FROM conversations WHERE ${areOwn}`,
        values: [principal.userId, principal.projectId],
        time: ['updated_at', (row) => row.updatedAt],
      },
    );
    const nextCursor = pageInfo.hasNextPage ? pageInfo.endCursor! : undefined;
    const conversations = await Promise.all(nodes.map((row) => this.summaryOf(principal, row)));
    return { conversations, nextCursor };
  }

  private async read(
    principal: Principal,
    { id, newestOnly, cursor }: ParsedRequest<'conversations.read'>,
  ): Promise<OperationAnswer<'conversations.read'>> {
    const conversation = await this.one(
      `SELECT ${columns} FROM conversations WHERE ${isOwn}`,
      principal,
      id,
    );
    const rows = await this.database.prepared<RunRow & { turn: number }>(
      `${runSql.newestTurns('conversation_id = $1 AND turn >= $2 AND turn < $3')} ORDER BY turn`,
      [conversation.id, newestOnly ? conversation.turns - 1 : 0, cursor ?? conversation.turns],
    );
    const nextCursor = rows[0]?.turn ? String(rows[0].turn) : undefined;
    const cards = await this.cards.ofRuns(rows.map((row) => row.id));
    const turns = await openRuns(this.content, principal, rows);
    return { ...(await this.summaryOf(principal, conversation)), turns, cards, nextCursor };
  }

  private async delete(principal: Principal, clientId: string): Promise<void> {
    const { id, orgId } = await this.one(
      `SELECT ${columns} FROM conversations WHERE ${isOwn} FOR UPDATE`,
      principal,
      clientId,
    );
    const running = await this.database.query<{ id: string }>(
      `SELECT id FROM runs WHERE conversation_id = $1 AND status = 'running'`,
      [id],
    );
    await this.database.query(eraseConversations('SELECT $1::uuid'), [id]);
    for (const run of running)
      await this.changes.record({ type: 'run', orgId, runId: run.id, event: 'stop' });
  }

  private async summaryOf(
    principal: Principal,
    { clientId, title, agent, updatedAt }: ConversationRow,
  ): Promise<ConversationSummary> {
    return {
      id: clientId,
      title: (await this.content.open(titleField, principal, clientId, title)) ?? 'Untitled',
      agent,
      updatedAt: updatedAt.toISOString(),
    };
  }

  private async one(
    statement: string,
    { userId, projectId }: Principal,
    ...values: unknown[]
  ): Promise<ConversationRow> {
    const [row] = await this.database.prepared<ConversationRow>(statement, [
      userId,
      projectId,
      ...values,
    ]);
    if (!row) throw new GangwayError('not_found', 'You have no such conversation.');
    return row;
  }
}
