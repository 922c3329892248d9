import { Injectable } from '@nestjs/common';
import type { ConversationSummary, RunRecord } from '#contracts';
import type { History, ParsedRequest } from '#contracts/internal';
import { Lifecycle } from '#server';
import { Database } from '../../platform/database/database.ts';
import { storable } from '../../platform/database/storable.ts';
import { sweepWith } from '../../platform/database/sweep.ts';
import { readNewestFirst } from '../../platform/graphql/newest-first.ts';
import type { Page, PageArgs } from '../../platform/graphql/pages.ts';
import { storedContent } from '../../platform/keys/content-column.ts';
import { ContentVault, type Owner } from '../../platform/keys/content-vault.ts';
import type { Principal } from '../../platform/permissions/principal.ts';
import { JournalStore } from '../records/journal.store.ts';
import { type RunRow, runSql } from '../records/run-sql.ts';
import { newRecord, RunStore } from '../records/run.store.ts';
import { type ConversationEntity, titleField } from './conversation.entity.ts';
import { Outline, type OutlinedTurn } from './outline.ts';

type Request = ParsedRequest<'runs.claim'>;
export type TurnRequest = Request & Required<Pick<Request, 'conversation'>>;

export type ConversationRow = Pick<
  ConversationEntity,
  'id' | 'clientId' | 'agent' | 'turns' | 'pinned'
> & {
  title: Buffer | null;
  updatedAt: Date;
};

/** Where a new turn goes, as worked out under the conversation's lock. */
export type Placing = Pick<RunRecord, 'parent' | 'postedAs'> & { replaces?: number };

type TurnRow = RunRow & { turn: number };
/** A turn's place, joined to each earlier turn, or to nulls if none is needed. */
type PlaceRow = { conversationId: string; place: number } & (TurnRow | { id: null });

const columns = `id, client_id, agent, turns, pinned, updated_at, ${storedContent(titleField)} AS title`;
export const areOwn = 'user_id = :userId AND project_id = :projectId';
const isOwn = `${areOwn} AND updated_at IS NOT NULL AND client_id = :clientId`;

/**
 * Joins to a row named `turn` the earlier turns that a runtime lacks. It has `:knownTurns` of the
 * conversation `:knownId` in its cache.
 */
const withHistory = `
  LEFT JOIN LATERAL (${runSql.newestTurns(`
    conversation_id = turn.conversation_id AND runs.turn < turn.place AND runs.turn >=
      CASE WHEN turn.conversation_id::text = :knownId AND :knownTurns::integer <= turn.place
      THEN :knownTurns::integer ELSE 0 END`)}
  ) earlier ON true ORDER BY earlier.turn`;

/**
 * Gives no row unless the newest turn has ended for good and a new message follows it, or the caller
 * has `:checked` that under a lock. The upsert sees the conversation as it is now, but the turns as they
 * were when the statement began. So if another turn was added meanwhile, the newest is not found and
 * nothing is added; and if it is found, the history is whole. A deleted conversation has no turns.
 */
const addTurn = `
  WITH turn AS (
    INSERT INTO conversations AS c (org_id, project_id, user_id, client_id, sealed_title, agent, turns)
    VALUES (:orgId, :projectId, :userId, :clientId, :title, :name, 1)
    ON CONFLICT (user_id, project_id, client_id) DO UPDATE
    SET turns = c.turns + 1, agent = excluded.agent, updated_at = now()
    WHERE :checked OR (
      (SELECT status IN ('done', 'stopped') AND key = coalesce(:after, key)
       FROM runs WHERE conversation_id = c.id AND turn = c.turns - 1)
      AND (SELECT true FROM runs WHERE conversation_id = c.id AND key = :key) IS NULL)
    RETURNING id AS conversation_id, turns - 1 AS place
  ), run AS (${runSql.addTurn()}), claim AS (${runSql.claimNew()})
  SELECT turn.*, claim.version, run.created_at AS started_at, earlier.*
  FROM turn CROSS JOIN run CROSS JOIN claim ${withHistory}`;

const readHistory = `SELECT turn.*, earlier.*
  FROM (SELECT :id::uuid AS conversation_id, :place::integer AS place) turn ${withHistory}`;

const readTurns = `${runSql.newestTurns('conversation_id = :id AND turn = ANY (:places)')} ORDER BY turn`;

/**
 * Erases the conversations whose `id` the query `select` gives and locks. The id that the client
 * chose stays taken, so that a late resume cannot begin the conversation again.
 */
const erase = (select: string): string => `
  WITH erased AS (
    UPDATE conversations SET sealed_title = NULL, clear_title = NULL, agent = '', turns = 0, updated_at = NULL,
      title_words = NULL, words = NULL
    WHERE id = ANY (ARRAY(${select})) RETURNING id
  ), turns AS (DELETE FROM runs WHERE conversation_id = ANY (ARRAY(SELECT id FROM erased)))
  SELECT FROM erased`;

const cutoff = `now() - :idleMs * interval '1 millisecond'`;
const idle = `
  SELECT id FROM conversations doomed WHERE project_id = :projectId AND updated_at < ${cutoff}
  AND NOT (SELECT runs.updated_at >= ${cutoff} OR ${runSql.isHeld()} OR ${runSql.isKept}
           FROM runs WHERE conversation_id = doomed.id AND turn = doomed.turns - 1)`;

const knownOf = ({ conversation: { known } }: TurnRequest): object => ({
  knownId: known?.storedId,
  knownTurns: known?.turns,
});

/** Conversations, and the order of their turns. `clientId` is the id that the API shows. */
@Injectable()
export class ConversationStore {
  constructor(
    private readonly database: Database,
    private readonly runs: RunStore,
    private readonly journals: JournalStore,
    private readonly content: ContentVault,
    private readonly lifecycle: Lifecycle,
  ) {}

  /** `words` are hashes, all of which a conversation must have. */
  list(
    owner: Owner,
    page: PageArgs,
    { words, pinned }: { words?: number[]; pinned?: boolean },
  ): Promise<Page<ConversationRow>> {
    return readNewestFirst<ConversationRow>(this.database, page, {
      select: `SELECT ${columns} FROM conversations WHERE ${areOwn} AND updated_at IS NOT NULL
        AND pinned = coalesce(:pinned, pinned) AND (:words::bigint[] IS NULL OR (title_words || words) @> :words)`,
      values: { ...owner, words, pinned },
      time: ['updated_at', (row) => row.updatedAt],
    });
  }

  async find(owner: Owner, clientId: string): Promise<ConversationRow | undefined> {
    const sql = `SELECT ${columns} FROM conversations WHERE ${isOwn}`;
    return (await this.database.prepared<ConversationRow>(sql, { ...owner, clientId }))[0];
  }

  async summaryOf(owner: Owner, row: ConversationRow): Promise<ConversationSummary> {
    const { clientId: id, agent, updatedAt } = row;
    const title = (await this.content.open(titleField, owner, id, row.title)) ?? 'Untitled';
    return {
      id,
      title,
      agent,
      pinned: row.pinned || undefined,
      updatedAt: updatedAt.toISOString(),
    };
  }

  async rename(owner: Owner, clientId: string, title: string): Promise<void> {
    await this.database.query(
      `UPDATE conversations SET sealed_title = :title, clear_title = NULL, title_words = NULL
       WHERE ${isOwn}`,
      { ...owner, clientId, title: await this.sealTitle(owner, clientId, title) },
    );
  }

  async pin(owner: Owner, clientId: string, pinned: boolean): Promise<void> {
    const sql = `UPDATE conversations SET pinned = :pinned WHERE ${isOwn}`;
    await this.database.query(sql, { ...owner, clientId, pinned });
  }

  /** Call it in a transaction. Gives the turns that were running, or nothing if none is found. */
  async erase(owner: Owner, clientId: string): Promise<{ id: string }[] | undefined> {
    const [found] = await this.database.query<{ id: string }>(
      `SELECT id FROM conversations WHERE ${isOwn} FOR UPDATE`,
      { ...owner, clientId },
    );
    if (!found) return undefined;
    const running = await this.database.query<{ id: string }>(
      `SELECT id FROM runs WHERE conversation_id = :id AND status = 'running'`,
      found,
    );
    await this.database.query(erase('SELECT :id::uuid'), found);
    return running;
  }

  eraseIdle(projectId: string, idleMs: number): Promise<void> {
    const { database, lifecycle } = this;
    return sweepWith({ database, lifecycle }, erase, idle, { projectId, idleMs });
  }

  /** Keeps other transactions from adding a turn until this one ends. */
  async lock(
    owner: Owner,
    clientId: string,
  ): Promise<{ id: string; turns: number; deleted: boolean } | undefined> {
    const [row] = await this.database.query<{ id: string; turns: number; deleted: boolean }>(
      `SELECT id, turns, updated_at IS NULL AS deleted FROM conversations
       WHERE ${areOwn} AND client_id = :clientId FOR NO KEY UPDATE`,
      { ...owner, clientId },
    );
    return row;
  }

  async outline(id: string): Promise<Outline> {
    const sql = `SELECT id, key, turn, coalesce(parent, turn - 1) AS parent, replaces, posted_as
      FROM runs WHERE conversation_id = :id ORDER BY turn`;
    return new Outline(await this.database.prepared<OutlinedTurn>(sql, { id }));
  }

  /** Of the turns at these places, the newest that fit one reply, and the place of the first. */
  async turns(
    owner: Owner,
    id: string,
    places: number[],
  ): Promise<{ turns: RunRecord[]; first?: number }> {
    const rows = await this.database.prepared<TurnRow>(readTurns, { id, places });
    return { turns: await this.journals.openAll(owner, rows), first: rows[0]?.turn };
  }

  /** Adds and claims a turn, and reads its history, in one statement. */
  async addTurn(
    principal: Principal,
    request: TurnRequest,
    placing?: Placing,
  ): Promise<{ run: RunRecord; version: number; history: History } | undefined> {
    const run = await this.runs.parametersOf(principal, request);
    const { id: clientId, after } = request.conversation;
    const { parent, replaces, postedAs } = placing ?? {};
    const title = await this.sealTitle(principal, clientId, request.conversation.title);
    const rows = await this.database.prepared<PlaceRow & { version: number; startedAt: Date }>(
      addTurn,
      {
        ...run,
        ...knownOf(request),
        clientId,
        title,
        after,
        checked: placing !== undefined,
        parent,
        replaces,
        postedAs,
      },
    );
    return (
      rows[0] && {
        run: { ...newRecord(run.id, request, rows[0].startedAt), parent, postedAs },
        version: rows[0].version,
        history: await this.historyOf(principal, rows),
      }
    );
  }

  /** What came before the turn at this place. */
  async history(owner: Owner, request: TurnRequest, id: string, place: number): Promise<History> {
    const values = { id, place, ...knownOf(request) };
    return this.historyOf(owner, await this.database.prepared<PlaceRow>(readHistory, values));
  }

  /** All that came before a turn, for a runtime that takes it up unasked. */
  async historyBefore(runId: string): Promise<History | undefined> {
    const [turn] = await this.database.query<Owner>(
      `SELECT org_id, project_id, user_id, conversation_id AS id, turn AS place FROM runs WHERE id = :runId`,
      { runId },
    );
    const values = { ...turn, knownId: undefined, knownTurns: undefined };
    return turn && this.historyOf(turn, await this.database.prepared(readHistory, values));
  }

  private async historyOf(owner: Owner, rows: PlaceRow[]): Promise<History> {
    const { conversationId, place } = rows[0]!;
    const earlier = rows.filter((row) => row.id !== null);
    const turns = await this.journals.openAll(owner, earlier);
    return { storedId: conversationId, skipped: place - turns.length, turns };
  }

  private sealTitle(owner: Owner, clientId: string, title: string): Promise<Buffer> {
    return this.content.seal(titleField, owner, clientId, storable(title));
  }
}
