import { setTimeout as delay } from 'node:timers/promises';
import {
  type CallToolResult,
  MissingRequiredClientCapabilityError,
} from '@modelcontextprotocol/server';
import { Injectable } from '@nestjs/common';
import { type CardAnswer, GangwayError, type JsonObject, type RunRecord } from '#contracts';
import { AuditLog } from '../../platform/audit/audit-log.ts';
import type { Caller } from '../../platform/callers/caller.ts';
import { CallCards } from '../../tools/cards/call-cards.ts';
import { ControlPlane } from '../../platform/control-plane/control-plane.ts';
import { Journal } from '../../runs/journal.ts';
import { Runs } from '../../runs/runs.ts';
import { Toolboxes } from '../../tools/toolbox/toolboxes.ts';
import {
  type AskableClient,
  AskingCall,
  type CallReply,
  type FinalReply,
  isAskingRun,
  runInput,
} from './asking-call.ts';
import { type Export, type ExportedCall, Exports } from './exports.ts';
import { Offerings } from './offerings.ts';
import {
  invalidState,
  type QuestionCard,
  type QuestionRef,
  questionResult,
  readAnswer,
  readRef,
} from './question-messages.ts';
import { failedResult } from './wire-results.ts';

/** A question that has its answer, with those that came along for the questions up to `last`. */
interface Answered extends QuestionRef {
  early: Map<string, unknown>;
  last: number;
}

const firstPollMs = 25;
const lastPollMs = 1000;

/** Puts upstream servers' questions to the clients of re-export, and takes their answers. */
@Injectable()
export class Questions {
  private readonly services;

  constructor(
    private readonly exports: Exports,
    private readonly offerings: Offerings,
    private readonly controlPlane: ControlPlane,
    private readonly runs: Runs,
    cards: CallCards,
    auditLog: AuditLog,
    toolboxes: Toolboxes,
  ) {
    this.services = {
      runs,
      cards,
      auditLog,
      toolboxes,
      waiting: new Map<string, Set<AskingCall>>(),
    };
  }

  /** Gives the call's result or, to a client of 2026-07-28, its first question. */
  call(exported: Export, call: ExportedCall, client: AskableClient): Promise<CallReply> {
    if (client.modes.length === 0) return this.perform(exported, call);
    const asking = new AskingCall(exported, call, client, this.services);
    const { caller, signal, ask } = asking;
    const samples = client.modes.includes('sampling');
    const roots = client.modes.includes('roots') ? exported.spec.roots : undefined;
    const done = this.perform({ ...exported, caller }, { ...call, signal, ask, samples, roots });
    void done.catch(lateResult).then((result) => asking.finish(result));
    return Promise.race([done, asking.firstQuestion]);
  }

  private perform(exported: Export, call: ExportedCall): Promise<FinalReply> {
    return call.offering
      ? this.offerings.answer(exported, call.offering, call)
      : this.exports.call(exported, call);
  }

  /** Takes the JSON-RPC response of a client of 2025. An error, or no sense, counts as `cancel`. */
  async takeResponse(caller: Caller, { id, result }: JsonObject): Promise<void> {
    const ref = readRef(id);
    const record = ref && (await this.read(caller, ref));
    const card = record && cardAt(await Journal.read(caller, record), ref.index);
    if (card) await this.answer(caller, card, readAnswer(card, result) ?? { action: 'dismiss' });
  }

  /**
   * Takes the answer of a client of 2026-07-28, and waits for the next question or the result. It
   * starts no call, so sending it twice runs nothing twice.
   */
  async resume(
    exported: Export,
    call: ExportedCall,
    state: unknown,
    responses: JsonObject = {},
  ): Promise<CallReply> {
    const { caller } = exported;
    const ref = readRef(state);
    const record = ref && (await this.read(caller, ref));
    if (!ref || record?.input !== runInput(exported, call)) throw invalidState();
    const journal = await Journal.read(caller, record);
    const card = cardAt(journal, ref.index);
    if (!card) throw invalidState();
    const answer = readAnswer(card, responses[keyAt(journal, ref.index)]);
    if (answer) await this.answer(caller, card, answer);
    else if (card.state === 'pending' && record.held) return questionResult(ref, card, journal);
    // Only what the client was shown can be answered: a later round may use the same keys.
    const shown = Object.keys(journal.value(String(ref.index), 'alongside') ?? {});
    const early = new Map(shown.map((key) => [key, responses[key]]));
    return this.nextReply(caller, { ...ref, early, last: ref.index + shown.length }, call.signal);
  }

  private async nextReply(
    caller: Caller,
    answered: Answered,
    signal?: AbortSignal,
  ): Promise<CallReply> {
    const { runId } = answered;
    for (let ms = firstPollMs; !signal?.aborted; ms = Math.min(ms * 1.5, lastPollMs)) {
      await delay(ms);
      const record = await this.read(caller, answered);
      const journal = record ? await Journal.read(caller, record) : new Journal();
      const result = journal.value('', 'result') as FinalReply | undefined;
      if (result) return result;
      if (!record?.held) break;
      const last = journal.entries.findLast((entry) => entry.type === 'card');
      const index = Number(last?.position);
      if (index > answered.index && last?.card.state === 'pending') {
        const card = last.card as QuestionCard;
        const given =
          index <= answered.last ? answered.early.get(keyAt(journal, index)) : undefined;
        const answer = readAnswer(card, given);
        if (!answer) return questionResult({ runId, index }, card, journal);
        await this.answer(caller, card, answer);
      }
    }
    if (signal?.aborted) await this.runs.stop(caller, runId);
    const message =
      'The call was interrupted after it had been sent, so it may have run. It was not sent again. Check before you repeat it.';
    return failedResult({ code: 'outcome_unknown', message });
  }

  /** Only the caller's own runs can be read. */
  private async read(caller: Caller, { runId }: QuestionRef): Promise<RunRecord | undefined> {
    const record = await this.controlPlane
      .call('runs.read', { runId }, caller)
      .catch(except('not_found'));
    return record && isAskingRun(record, caller) ? record : undefined;
  }

  /** The first answer stands. */
  private async answer(caller: Caller, { id }: QuestionCard, answer: CardAnswer): Promise<void> {
    await this.controlPlane
      .call('cards.answer', { id, ...answer }, caller)
      .catch(except('conflict'));
  }
}

/** A protocol error cannot be stored for a later request, so one that helps becomes a result. */
function lateResult(error: unknown): CallToolResult | undefined {
  if (!(error instanceof MissingRequiredClientCapabilityError)) return undefined;
  return failedResult({ code: 'config_error', message: error.message });
}

/** These runs hold questions alone, so a client can never answer an approval in this way. */
function cardAt(journal: Journal, index: number): QuestionCard | undefined {
  return journal.cards(String(index)).find((card) => card.kind === 'question');
}

function keyAt(journal: Journal, index: number): string {
  return journal.value(String(index), 'key')!;
}

function except(code: GangwayError['code']): (error: unknown) => undefined {
  return (error) => {
    if (!(error instanceof GangwayError) || error.code !== code) throw error;
  };
}
