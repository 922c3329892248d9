import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { GangwayError, type RunStatus } from '#contracts';
import { type ClaimAnswer, type History, type ParsedRequest } from '#contracts/internal';
import type { Principal } from '../../projects/callers/principals.ts';
import { Claims } from '../../platform/claims/claims.ts';
import { titleField } from './conversation.entity.ts';
import { Database } from '../../platform/database/database.ts';
import { storable } from '../../platform/database/storable.ts';
import { ContentVault } from '../../platform/keys/content-vault.ts';
import { openRuns } from '../records/open-runs.ts';
import { newRecord, type RunRow, runSql } from '../records/run-records.ts';
import { RunTokens } from '../records/run-tokens.ts';
import { inputField } from '../records/run.entity.ts';
import { Runs } from '../records/runs.ts';

type Request = ParsedRequest<'runs.claim'>;
export type TurnRequest = Request & Required<Pick<Request, 'conversation'>>;

type HistoryRow = RunRow & { turn: number };
/** A turn's place, joined to each earlier turn, or to nulls if none is needed. */
type PlaceRow = { epoch: string; place: number } & (HistoryRow | { id: null });

/** Joins to a row named `turn`, of `epoch` and `place`, the earlier turns that a runtime lacks. */
const withHistory = (knownEpoch: string, knownTurns: string): string => `
  LEFT JOIN LATERAL (${runSql.newestTurns(`
    conversation_id = turn.epoch AND runs.turn < turn.place AND runs.turn >=
      CASE WHEN turn.epoch::text = ${knownEpoch} AND ${knownTurns} <= turn.place THEN ${knownTurns} ELSE 0 END`)}
  ) earlier ON true ORDER BY earlier.turn`;

/**
 * Adds a turn, and gives no row unless the newest turn has ended for good (or `$14` says that the
 * caller has seen to that) and the message is new. The upsert sees the conversation as it is now,
 * but the turns as they were when the statement began. So after a rival's turn the newest is not
 * found, and when it is found the history is whole. A deleted conversation has no newest turn.
 */
const addTurn = `
  WITH turn AS (
    INSERT INTO conversations AS c (org_id, project_id, user_id, client_id, sealed_title, agent, turns)
    VALUES ($2, $3, $4, $9, $10, $5, 1)
    ON CONFLICT (user_id, project_id, client_id) DO UPDATE
    SET turns = c.turns + 1, agent = excluded.agent, updated_at = now()
    WHERE $14 OR (
      (SELECT status IN ('done', 'stopped') FROM runs WHERE conversation_id = c.id AND turn = c.turns - 1)
      AND (SELECT true FROM runs WHERE conversation_id = c.id AND key = $6) IS NULL)
    RETURNING id AS epoch, turns - 1 AS place
  ), run AS (
    INSERT INTO runs (id, org_id, project_id, user_id, conversation_id, turn, kind, name, key, sealed_input, length, subject)
    SELECT $1, $2, $3, $4, epoch, place, 'turn', $5, $6, $7, $15, $8 FROM turn
    RETURNING id, org_id, created_at
  ), claim AS (${runSql.claimNew('$13')})
  SELECT turn.*, claim.version, run.created_at AS started_at, earlier.*
  FROM turn CROSS JOIN run CROSS JOIN claim ${withHistory('$11', '$12::integer')}`;

const readHistory = `SELECT turn.*, earlier.*
  FROM (SELECT $1::uuid AS epoch, $2::integer AS place) turn ${withHistory('$3', '$4::integer')}`;

function nothingToResume(): GangwayError {
  return new GangwayError(
    'not_found',
    'This message is not stored, so there is nothing to resume. If it was answered before, its calls may have run.',
  );
}

/** Starts and resumes turns, one at a time in each conversation. */
@Injectable()
export class TurnClaims {
  constructor(
    private readonly database: Database,
    private readonly claims: Claims,
    private readonly runs: Runs,
    private readonly tokens: RunTokens,
    private readonly content: ContentVault,
  ) {}

  async claim(principal: Principal, request: TurnRequest): Promise<ClaimAnswer> {
    return (
      (request.conversation.resume ? undefined : await this.add(principal, request, false)) ??
      this.database.transaction(() => this.claimUnderLock(principal, request))
    );
  }

  private async add(
    principal: Principal,
    request: TurnRequest,
    checked: boolean,
  ): Promise<ClaimAnswer | undefined> {
    const { orgId, projectId, userId, subject } = principal;
    const { name, key, input, conversation } = request;
    const id = randomUUID();
    const sealed = await this.content.seal(inputField, principal, id, input);
    const title = storable(conversation.title);
    const rows = await this.database.prepared<PlaceRow & { version: number; startedAt: Date }>(
      addTurn,
      [
        ...[id, orgId, projectId, userId, storable(name), key, sealed, JSON.stringify(subject)],
        ...[
          conversation.id,
          await this.content.seal(titleField, principal, conversation.id, title),
          conversation.known?.epoch,
          conversation.known?.turns,
        ],
        ...[this.claims.node, checked, input.length],
      ],
    );
    if (!rows[0]) return undefined;
    return {
      run: newRecord(id, request, rows[0].startedAt),
      claim: await this.tokens.issue(id, rows[0].version, subject),
      history: await this.historyOf(principal, rows),
    };
  }

  private async claimUnderLock(principal: Principal, request: TurnRequest): Promise<ClaimAnswer> {
    const { orgId, projectId, userId, subject } = principal;
    const { id: clientId, known, resume } = request.conversation;
    const [conversation] = await this.database.query<{
      id: string;
      turns: number;
      deleted: boolean;
    }>(
      `SELECT id, turns, updated_at IS NULL AS deleted FROM conversations
       WHERE user_id = $1 AND project_id = $2 AND client_id = $3 FOR NO KEY UPDATE`,
      [userId, projectId, clientId],
    );
    if (!conversation) throw nothingToResume();
    if (conversation.deleted)
      throw new GangwayError('not_found', 'This conversation was deleted. Start a new one.');
    const turns = await this.database.query<{ id: string; key: string; turn: number }>(
      'SELECT id, key, turn FROM runs WHERE conversation_id = $1 AND (key = $2 OR turn = $3) ORDER BY turn',
      [conversation.id, request.key, conversation.turns - 1],
    );
    const newest = { ...turns.at(-1)!, orgId };
    const same = turns.find(({ key }) => key === request.key);

    if (!same) {
      if (resume) throw nothingToResume();
      if (await this.runs.endUnlessHeld(newest)) return (await this.add(principal, request, true))!;
      throw new GangwayError(
        'conflict',
        'This conversation is still answering an earlier message. Wait for it, or stop it.',
      );
    }
    const resumable: RunStatus[] = ['running', 'waiting', 'failed'];
    const stored = await this.runs.read(principal, same.id);
    if (same.id !== newest.id || stored.input !== request.input) return { run: stored };
    const { run = stored, version } = await this.runs.takeUp(principal, same.id, resumable);
    if (version === undefined) return { run };
    const rows = await this.database.prepared<PlaceRow>(readHistory, [
      conversation.id,
      same.turn,
      known?.epoch,
      known?.turns,
    ]);
    return {
      run,
      claim: await this.tokens.issue(run.id, version, subject),
      history: await this.historyOf(principal, rows),
    };
  }

  private async historyOf(principal: Principal, rows: PlaceRow[]): Promise<History> {
    const { epoch, place } = rows[0]!;
    const earlier = rows.filter((row) => row.id !== null);
    const turns = await openRuns(this.content, principal, earlier);
    return { epoch, skipped: place - turns.length, turns };
  }
}
