import { Injectable } from '@nestjs/common';
import { type ConversationPage, GangwayError } from '#contracts';
import type { OperationAnswer, ParsedRequest } from '#contracts/internal';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { Operations } from '../../platform/operations/operations.ts';
import type { Principal } from '../../platform/permissions/principal.ts';
import { CardStore } from '../cards/card.store.ts';
import { ConversationStore } from './conversation.store.ts';

const pageSize = 50;

function found<Row>(row: Row | undefined): Row {
  if (!row) throw new GangwayError('not_found', 'You have no such conversation.');
  return row;
}

/** A user's own conversations. Nothing gives them to anyone else. */
@Injectable()
export class Conversations {
  constructor(
    private readonly store: ConversationStore,
    private readonly cards: CardStore,
    database: Database,
    changes: Changes,
    operations: Operations,
  ) {
    operations.handle('conversations.list', ({ cursor }, { principal }) =>
      this.list(principal, cursor),
    );
    operations.handle('conversations.read', (request, { principal }) =>
      this.read(principal, request),
    );
    operations.handle('conversations.rename', async ({ id, title }, { principal }) =>
      store.summaryOf(principal, found(await store.rename(principal, id, title))),
    );
    operations.handle('conversations.delete', ({ id }, { principal }) =>
      database.transaction(async () => {
        const { orgId } = principal;
        for (const running of found(await store.erase(principal, id)))
          await changes.record({ type: 'run', orgId, runId: running.id, event: 'stop' });
        return {};
      }),
    );
  }

  private async list(principal: Principal, after?: string): Promise<ConversationPage> {
    const { nodes, pageInfo } = await this.store.list(principal, { first: pageSize, after });
    return {
      conversations: await Promise.all(nodes.map((row) => this.store.summaryOf(principal, row))),
      nextCursor: pageInfo.hasNextPage ? pageInfo.endCursor! : undefined,
    };
  }

  private async read(
    principal: Principal,
    { id, newestOnly, cursor }: ParsedRequest<'conversations.read'>,
  ): Promise<OperationAnswer<'conversations.read'>> {
    const conversation = found(await this.store.find(principal, id));
    const { turns, first } = await this.store.turns(principal, {
      id: conversation.id,
      from: newestOnly ? conversation.turns - 1 : 0,
      before: cursor ?? conversation.turns,
    });
    return {
      ...(await this.store.summaryOf(principal, conversation)),
      turns,
      cards: await this.cards.ofRuns(turns.map((turn) => turn.id)),
      nextCursor: first ? String(first) : undefined,
    };
  }
}
