import { Injectable } from '@nestjs/common';
import { GangwayError, type RunStatus } from '#contracts';
import type { ClaimAnswer } from '#contracts/internal';
import { Database } from '../../platform/database/database.ts';
import type { Principal } from '../../platform/permissions/principal.ts';
import { RunTokens } from '../records/run-tokens.ts';
import { Runs } from '../records/runs.ts';
import { ConversationStore, type TurnRequest } from './conversation.store.ts';

const resumable: RunStatus[] = ['running', 'waiting', 'failed'];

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
    private readonly store: ConversationStore,
    private readonly runs: Runs,
    private readonly tokens: RunTokens,
  ) {}

  /** A new message after a finished turn takes one statement. Every other case takes a lock. */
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
    const added = await this.store.addTurn(principal, request, { checked });
    if (!added) return undefined;
    const { run, version, history } = added;
    return { run, history, claim: await this.tokens.issue(run.id, version, principal.subject) };
  }

  private async claimUnderLock(principal: Principal, request: TurnRequest): Promise<ClaimAnswer> {
    const conversation = await this.store.lock(principal, request.conversation.id);
    if (!conversation) throw nothingToResume();
    if (conversation.deleted)
      throw new GangwayError('not_found', 'This conversation was deleted. Start a new one.');
    const turns = await this.store.turnAndNewest(conversation, request.key);
    const newest = { ...turns.at(-1)!, orgId: principal.orgId };
    const same = turns.find(({ key }) => key === request.key);

    if (!same) {
      if (request.conversation.resume) throw nothingToResume();
      if (await this.runs.endUnlessHeld(newest)) return (await this.add(principal, request, true))!;
      throw new GangwayError(
        'conflict',
        'This conversation is still answering an earlier message. Wait for it, or stop it.',
      );
    }
    const stored = await this.runs.read(principal, same.id);
    if (same.id !== newest.id || stored.input !== request.input) return { run: stored };
    const { run = stored, version } = await this.runs.takeUp(principal, same.id, resumable);
    if (version === undefined) return { run };
    return {
      run,
      history: await this.store.history(principal, request, conversation.id, same.turn),
      claim: await this.tokens.issue(run.id, version, principal.subject),
    };
  }
}
