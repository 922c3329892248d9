import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { GangwayError, type RunStatus } from '#contracts';
import { type ClaimAnswer, type History, type ParsedRequest } from '#contracts/internal';
import type { Principal } from '../access/principals.ts';
import { Claims } from '../claims/claims.ts';
import { Database } from '../database/database.ts';
import { storable } from '../database/storable.ts';
import { newRecord, recordOf, type RunRow, runSql } from './run-records.ts';
import { RunTokens } from './run-tokens.ts';
import { Runs } from './runs.ts';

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
 * found, and when it is found the history is whole.
 */
const addTurn = `
  WITH turn AS (
    INSERT INTO conversations AS c (org_id, project_id, user_id, client_id, title, agent, turns)
    VALUES ($2, $3, $4, $9, $10, $5, 1)
    ON CONFLICT (user_id, project_id, client_id) DO UPDATE
    SET turns = c.turns + 1, agent = excluded.agent, updated_at = now()
    WHERE $14 OR (
      (SELECT status IN ('done', 'stopped') FROM runs WHERE conversation_id = c.id AND turn = c.turns - 1)
      AND (SELECT true FROM runs WHERE conversation_id = c.id AND key = $6) IS NULL)
    RETURNING id AS epoch, turns - 1 AS place
  ), run AS (
    INSERT INTO runs (id, org_id, project_id, user_id, conversation_id, turn, kind, name, key, input, length, subject)
    SELECT $1, $2, $3, $4, epoch, place, 'turn', $5, $6, $7, $15, $8 FROM turn
    RETURNING id, org_id, created_at
  ), claim AS (${runSql.claimNew('$13')})
  SELECT turn.*, claim.version, run.created_at AS started_at, earlier.*
  FROM turn CROSS JOIN run CROSS JOIN claim ${withHistory('$11', '$12::integer')}`;

const readHistory = `SELECT turn.*, earlier.*
  FROM (SELECT $1::uuid AS epoch, $2::integer AS place) turn ${withHistory('$3', '$4::integer')}`;

function historyOf(rows: PlaceRow[]): History {
  const { epoch, place } = rows[0]!;
  const turns = rows.filter((row) => row.id !== null).map(recordOf);
  return { epoch, skipped: place - turns.length, turns };
}

/** Starts and resumes turns, one at a time in each conversation. */
@Injectable()
export class TurnClaims {
  constructor(
    private readonly database: Database,
    private readonly claims: Claims,
    private readonly runs: Runs,
    private readonly tokens: RunTokens,
  ) {}

  async claim(principal: Principal, request: TurnRequest): Promise<ClaimAnswer> {
    return (
      (await this.add(principal, request, false)) ??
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
    const rows = await this.database.prepared<PlaceRow & { version: number; startedAt: Date }>(
      addTurn,
      [
        ...[id, orgId, projectId, userId, storable(name), key, input, JSON.stringify(subject)],
        ...[
          conversation.id,
          storable(conversation.title),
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
      history: historyOf(rows),
    };
  }

  private async claimUnderLock(principal: Principal, request: TurnRequest): Promise<ClaimAnswer> {
    const { orgId, projectId, userId, subject } = principal;
    const { id: clientId, known } = request.conversation;
    const [conversation] = await this.database.query<{ id: string; turns: number }>(
      `SELECT id, turns FROM conversations WHERE user_id = $1 AND project_id = $2 AND client_id = $3
       FOR NO KEY UPDATE`,
      [userId, projectId, clientId],
    );
    if (!conversation) {
      throw new GangwayError(
        'conflict',
        'This conversation was just deleted. Send the message again.',
      );
    }
    const turns = await this.database.query<{
      id: string;
      key: string;
      turn: number;
      input: string;
    }>(
      'SELECT id, key, turn, input FROM runs WHERE conversation_id = $1 AND (key = $2 OR turn = $3) ORDER BY turn',
      [conversation.id, request.key, conversation.turns - 1],
    );
    const newest = { ...turns.at(-1)!, orgId };
    const same = turns.find(({ key }) => key === request.key);

    if (!same) {
      if (await this.runs.endUnlessHeld(newest)) return (await this.add(principal, request, true))!;
      throw new GangwayError(
        'conflict',
        'This conversation is still answering an earlier message. Wait for it, or stop it.',
      );
    }
    const resumable: RunStatus[] = ['running', 'waiting', 'failed'];
    const version =
      same.id === newest.id && same.input === request.input
        ? await this.runs.takeUp(newest, subject, resumable)
        : undefined;
    const run = await this.runs.read(principal, same.id);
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
      history: historyOf(rows),
    };
  }
}
