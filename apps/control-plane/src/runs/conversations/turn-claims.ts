import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { GangwayError, readTurnInput, type RunStatus, sameMessage } from '#contracts';
import type { ClaimAnswer } from '#contracts/internal';
import { Database } from '../../platform/database/database.ts';
import type { Principal } from '../../platform/permissions/principal.ts';
import { RunTokens } from '../records/run-tokens.ts';
import { Runs } from '../records/runs.ts';
import { AttachmentStore } from './attachment.store.ts';
import { ConversationStore, type Placing, type TurnRequest } from './conversation.store.ts';
import type { Outline, OutlinedTurn } from './outline.ts';

const resumable: RunStatus[] = ['running', 'waiting', 'failed'];

function nothingToResume(): GangwayError {
  return new GangwayError(
    'not_found',
    'This message is not stored, so there is nothing to resume. If it was answered before, its calls may have run.',
  );
}

function placingOf(outline: Outline, { key, conversation }: TurnRequest): Placing {
  const { replaces, after } = conversation;
  const taken = outline.find(key);
  const replaced = replaces ? outline.find(replaces) : taken;
  if (replaced) return { parent: replaced.parent, replaces: replaced.turn, postedAs: taken && key };
  if (replaces)
    throw new GangwayError('not_found', 'This conversation has no such answer to replace.');
  // A client that is only behind joins the end. One that shows another version goes on from that.
  const shown = outline.find(after);
  return shown && !outline.branchTo(outline.newest.turn).includes(shown)
    ? { parent: shown.turn }
    : {};
}

/** Starts and resumes turns, one at a time in each conversation. */
@Injectable()
export class TurnClaims {
  constructor(
    private readonly database: Database,
    private readonly store: ConversationStore,
    private readonly attachments: AttachmentStore,
    private readonly runs: Runs,
    private readonly tokens: RunTokens,
  ) {}

  /** A turn is stored with its files, or not at all. */
  async claim(principal: Principal, request: TurnRequest): Promise<ClaimAnswer> {
    const { files = [] } = request.conversation;
    if (files.length === 0) return this.claimTurn(principal, request);
    const sealed = await this.attachments.seal(principal, files);
    return this.database.transaction(async () => {
      const answer = await this.claimTurn(principal, request);
      // The files' ids are new, so no turn that was stored before has this input.
      if (answer.run.input === request.input) await this.attachments.add(answer.run.id, sealed);
      return answer;
    });
  }

  /** A new message after a finished turn takes one statement. Every other case takes a lock. */
  private async claimTurn(principal: Principal, request: TurnRequest): Promise<ClaimAnswer> {
    const { resume, replaces } = request.conversation;
    return (
      (resume || replaces ? undefined : await this.add(principal, request)) ??
      this.database.transaction(() => this.claimUnderLock(principal, request))
    );
  }

  private async add(
    principal: Principal,
    request: TurnRequest,
    placing?: Placing,
  ): Promise<ClaimAnswer | undefined> {
    const added = await this.store.addTurn(principal, request, placing);
    if (!added) return undefined;
    const { run, version, history } = added;
    return { run, history, claim: await this.tokens.issue(run.id, version, principal.subject) };
  }

  private async claimUnderLock(principal: Principal, request: TurnRequest): Promise<ClaimAnswer> {
    const conversation = await this.store.lock(principal, request.conversation.id);
    if (!conversation) throw nothingToResume();
    if (conversation.deleted)
      throw new GangwayError('not_found', 'This conversation was deleted. Start a new one.');
    const outline = await this.store.outline(conversation.id);
    const newest = { ...outline.newest, orgId: principal.orgId };
    const same = await this.storedVersion(principal, outline, request);

    if (!same) {
      if (request.conversation.resume) throw nothingToResume();
      const placing = placingOf(outline, request);
      const key = placing.postedAs ? randomUUID() : request.key;
      if (await this.runs.endUnlessHeld(newest))
        return (await this.add(principal, { ...request, key }, placing))!;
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

  /** The turn that a post stands for, unless it is a new message or asks for a new version. */
  private async storedVersion(
    principal: Principal,
    outline: Outline,
    { key, input, conversation: { replaces, edit } }: TurnRequest,
  ): Promise<OutlinedTurn | undefined> {
    const versions = outline.postedAs(key);
    if (replaces) {
      const replaced = outline.find(replaces);
      return versions.find((version) => version.replaces === replaced?.turn);
    }
    if (versions.length < 2 && !edit) return versions[0];
    const posted = readTurnInput(input);
    for (const version of versions) {
      const stored = await this.runs.read(principal, version.id);
      if (sameMessage(readTurnInput(stored.input), posted)) return version;
    }
    return edit ? undefined : versions[0];
  }
}
