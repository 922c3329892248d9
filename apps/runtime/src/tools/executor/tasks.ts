import { setTimeout as delay } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { GangwayError } from '#contracts';
import type { ToolCall } from '#drivers';
import { publicError } from '#server';
import { Leases } from '../../platform/leases/leases.ts';
import type { Call, CallEnd } from '../calls/call.ts';
import { needsSampling, stopped } from '../calls/refusals.ts';
import { CallCards } from '../cards/call-cards.ts';
import type { RemoteTool } from '../toolbox/tool.ts';
import { CallSender, type Dispatch, type Sent } from './call-sender.ts';

/** How far the following of a task has come on this runtime. */
interface Following extends Dispatch {
  /** The newest attempt, whose credential can cancel the task. */
  last?: Sent;
  continuation?: ToolCall['continuation'];
  /** The wait before the next poll. */
  waitMs: number;
  /** The waits so far. The time that a person takes to answer is not among them. */
  spentMs: number;
  /** Polls in a row that got no answer. */
  failures: number;
  asked: Set<string>;
}

/** With waits that double, this sits out about a minute. */
const maxFailures = 8;
const firstRetryMs = 250;
const maxQuestions = 20;
const afterAnswerMs = 250;
const passing = ['unavailable', 'rate_limited', 'unreachable'];

function isHandedOn({ scope: { run } }: Call): boolean {
  return run?.interruption === 'lost' || run?.interruption === 'drain';
}

/**
 * The end of a call whose server has begun a task. Whatever went wrong since, the call has been sent,
 * so its caller must not be told anything that invites sending it again.
 */
export function taskEnd(call: Call, end: CallEnd): CallEnd {
  const { run, signal } = call.scope;
  if ('result' in end || ('card' in end && run)) return end;
  if (isHandedOn(call)) {
    const message =
      'The task goes on at its server, but this runtime has stopped following it. Send the same request again to get its result.';
    return { error: { code: 'unavailable', message } };
  }
  if (signal?.aborted) return { error: stopped(call, true).toJSON() };
  if ('error' in end && end.error.code === 'outcome_unknown') return end;
  const why = 'error' in end ? end.error.message : 'The account must be connected again.';
  const message = `The server began a task for this call, which could not be followed to its end, so it may have run. Check before you repeat it. The cause: ${why}`;
  return { error: { code: 'outcome_unknown', message } };
}

/**
 * Follows a call's task to its end. Each poll is decided and leased as a call is, and holds nothing
 * in between, so a withdrawal ends it and another runtime can take it up from the journal.
 */
@Injectable()
export class Tasks {
  constructor(
    private readonly sender: CallSender,
    private readonly cards: CallCards,
    private readonly leases: Leases,
  ) {}

  /** `begun` is the attempt that the server answered with the task, if this runtime made that. */
  async follow(call: Call, tool: RemoteTool, begun?: Sent): Promise<CallEnd> {
    const { journal, run, signal } = call.scope;
    const state: Following = { tool, waitMs: 0, spentMs: 0, failures: 0, asked: new Set() };
    try {
      if (begun?.attempt.type === 'task') {
        call.task = { handle: begun.attempt.handle };
        journal.setValue(call.position, 'task', call.task);
        await this.take(call, state, begun);
        await run?.flush();
      }
      for (;;) {
        await delay(state.waitMs, undefined, { signal }).catch(() => undefined);
        const end = await this.poll(call, state);
        if (end) return end;
      }
    } catch (error) {
      if (state.last && !isHandedOn(call)) await this.sender.cancelTask(call, state.last);
      throw error;
    }
  }

  private async poll(call: Call, state: Following): Promise<CallEnd | undefined> {
    const startedAt = performance.now();
    const { maxTimeoutMs, displayName } = state.tool.connector;
    if (call.scope.signal?.aborted) throw stopped(call, true);
    if (state.spentMs >= maxTimeoutMs) {
      throw new GangwayError(
        'outcome_unknown',
        `${displayName} did not finish its task within ${maxTimeoutMs / 1000} s (timeout), and was asked to cancel it. It may have run: check before you repeat it.`,
      );
    }
    let sent;
    try {
      sent = await this.sender.send(call, state, state.continuation);
    } catch (error) {
      if (!passing.includes(publicError(error).code)) throw error;
      return this.failed(state, error);
    }
    if ('card' in sent) return sent;
    state.spentMs += state.waitMs + performance.now() - startedAt;
    return this.take(call, state, sent);
  }

  private async take(call: Call, state: Following, sent: Sent): Promise<CallEnd | undefined> {
    const { attempt, tool, lease } = sent;
    Object.assign(state, { tool, last: sent, offered: undefined });
    switch (attempt.type) {
      case 'result':
        return { result: attempt.result };
      case 'task': {
        const leftMs = tool.connector.maxTimeoutMs - state.spentMs;
        const waitMs = Math.max(Math.min(attempt.pollMs, leftMs), 0);
        Object.assign(state, { waitMs, failures: 0, continuation: undefined });
        // Progress must grow with each report, and a task gives no measure but time.
        const progress = Math.round(state.spentMs) / 1000;
        if (attempt.message) call.onProgress?.({ progress, message: attempt.message });
        return undefined;
      }
      case 'input_required': {
        for (const key of Object.keys(attempt.questions)) state.asked.add(key);
        if (state.asked.size > maxQuestions) {
          throw new GangwayError('call_limit', `It asked over ${maxQuestions} questions.`);
        }
        // A task never uses a key twice, so one round serves, and nobody is asked twice.
        const asked = await this.cards.questions(call, tool, 0, attempt.questions);
        if ('card' in asked) return asked;
        const continuation = { state: attempt.state, answers: asked.answers };
        Object.assign(state, { waitMs: afterAnswerMs, failures: 0, continuation });
        return undefined;
      }
      case 'refused': {
        const { slug, displayName } = tool.connector;
        const { status, challenge } = attempt;
        const refused = { fingerprint: lease.fingerprint, status, challenge };
        state.offered = await this.leases.report(call.scope.caller, slug, call.accountId, refused);
        return this.failed(state, new GangwayError('forbidden', `${displayName} refused access.`));
      }
      case 'not_run':
        return this.failed(state, attempt.error);
      case 'needs_sampling':
        throw needsSampling(tool.connector);
      case 'cancelled':
        throw stopped(call, true);
      default:
        throw attempt.error;
    }
  }

  /** A poll changes nothing, so unlike a call it can be sent again. */
  private failed(state: Following, error: unknown): undefined {
    if (state.failures === maxFailures) throw error;
    state.waitMs = firstRetryMs * 2 ** state.failures++;
    return undefined;
  }
}
