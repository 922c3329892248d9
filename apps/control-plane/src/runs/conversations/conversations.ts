import { Injectable } from '@nestjs/common';
import { type ConversationPage, type ConversationSummary, GangwayError } from '#contracts';
import type { OperationAnswer, ParsedRequest } from '#contracts/internal';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { Operations } from '../../platform/operations/operations.ts';
import type { Principal } from '../../platform/permissions/principal.ts';
import { CardStore } from '../cards/card.store.ts';
import { ConversationStore } from './conversation.store.ts';
import type { Outline } from './outline.ts';
import { WordIndex } from './word-index.ts';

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
    private readonly index: WordIndex,
    database: Database,
    changes: Changes,
    operations: Operations,
  ) {
    operations.handle('conversations.list', (request, { principal }) =>
      this.list(principal, request),
    );
    operations.handle('conversations.read', (request, { principal }) =>
      this.read(principal, request),
    );
    operations.handle('conversations.change', (request, { principal }) =>
      database.transaction(() => this.change(principal, request)),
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

  private async list(
    principal: Principal,
    { cursor: after, search, pinned }: ParsedRequest<'conversations.list'>,
  ): Promise<ConversationPage> {
    const asked = search ? await this.index.prepare(principal, search) : undefined;
    if (asked?.words.length === 0) return { conversations: [] };
    const { nodes, pageInfo } = await this.store.list(
      principal,
      { first: pageSize, after },
      { words: asked?.words, pinned },
    );
    return {
      incomplete: asked?.incomplete,
      conversations: await Promise.all(nodes.map((row) => this.store.summaryOf(principal, row))),
      nextCursor: pageInfo.hasNextPage ? pageInfo.endCursor! : undefined,
    };
  }

  private async change(
    principal: Principal,
    { id, title, pinned, ifTitle }: ParsedRequest<'conversations.change'>,
  ): Promise<ConversationSummary> {
    const summary = async (): Promise<ConversationSummary> =>
      this.store.summaryOf(principal, found(await this.store.find(principal, id)));
    await this.store.lock(principal, id);
    if (ifTitle !== undefined && ifTitle !== (await summary()).title) return summary();
    if (title !== undefined) await this.store.rename(principal, id, title);
    if (pinned !== undefined) await this.store.pin(principal, id, pinned);
    return summary();
  }

  private async read(
    principal: Principal,
    request: ParsedRequest<'conversations.read'>,
  ): Promise<OperationAnswer<'conversations.read'>> {
    const conversation = found(await this.store.find(principal, request.id));
    // Pages poll for the newest turn, which needs no outline.
    const outline = request.newestOnly ? undefined : await this.store.outline(conversation.id);
    const places = outline ? placesAskedFor(outline, request) : [conversation.turns - 1];
    const { turns, first } = await this.store.turns(principal, conversation.id, places);
    return {
      ...(await this.store.summaryOf(principal, conversation)),
      turns,
      cards: await this.cards.ofRuns(turns.map((turn) => turn.id)),
      versions: outline?.versions() ?? [],
      nextCursor: first && (turns[0]!.parent ?? first - 1) >= 0 ? String(first) : undefined,
    };
  }
}

/** A cursor is the place of a turn, and stands for all that this turn follows. */
function placesAskedFor(
  outline: Outline,
  { cursor, version }: ParsedRequest<'conversations.read'>,
): number[] {
  const placesTo = (place: number): number[] => outline.branchTo(place).map(({ turn }) => turn);
  if (cursor) return placesTo(Number(cursor)).slice(0, -1);
  // It has no turn if it has just been deleted.
  if (!version) return placesTo(found(outline.newest).turn);
  const turn = outline.find(version);
  if (!turn) throw new GangwayError('not_found', 'This conversation has no such message.');
  return placesTo(outline.tipOf(turn));
}
