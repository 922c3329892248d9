import { Injectable } from '@nestjs/common';
import { GangwayError } from '#contracts';
import type { Lease } from '#contracts/internal';
import type { CallAttempt } from '#drivers';
import { Leases } from '../../platform/leases/leases.ts';
import type { Call, CallEnd, Pause } from '../calls/call.ts';
import { markNotRun } from '../calls/doubt.ts';
import { needsSampling, stopped } from '../calls/refusals.ts';
import { CallCards } from '../cards/call-cards.ts';
import type { RemoteTool } from '../toolbox/tool.ts';
import { Toolboxes } from '../toolbox/toolboxes.ts';
import { CallSender, type Dispatch } from './call-sender.ts';
import { Tasks } from './tasks.ts';

/** The next attempt at a call that has definitely not run. */
interface Retry extends Dispatch {
  /** The refusals so far. Each kind earns one more attempt. */
  refusals: readonly (401 | 403 | 'header_mismatch')[];
  /** Whether the last report of a refused credential had its token refreshed. */
  renewed?: boolean;
}

type Refusal = Extract<CallAttempt, { type: 'refused' }>;

const maxRounds = 10;

/** Sends a remote call, and sends it again only when its server has said that it did not run. */
@Injectable()
export class RemoteCalls {
  constructor(
    private readonly sender: CallSender,
    private readonly tasks: Tasks,
    private readonly cards: CallCards,
    private readonly leases: Leases,
    private readonly toolboxes: Toolboxes,
  ) {}

  async run(call: Call, tool: RemoteTool): Promise<CallEnd> {
    await this.cards.assertNotDismissed(call);
    if (call.task) return this.tasks.follow(call, tool);
    let next: Retry | CallEnd = { tool, refusals: [] };
    while ('tool' in next) next = await this.attempt(call, next);
    if ('card' in next) markNotRun(call);
    return next;
  }

  /** Gives the call's end, or what to try next. */
  private async attempt(call: Call, previous: Retry): Promise<Retry | CallEnd> {
    const { caller, journal } = call.scope;
    const open = journal.value(call.position, 'exchange');
    const asked =
      open && (await this.cards.questions(call, previous.tool, open.round, open.questions));
    if (asked && 'card' in asked) return asked;

    const sent = await this.sender.send(
      call,
      previous,
      asked && { state: open.state, answers: asked.answers },
    );
    if ('card' in sent) return sent;
    const { attempt, tool, lease } = sent;
    const retry = { tool, refusals: previous.refusals, renewed: previous.renewed };

    switch (attempt.type) {
      case 'result':
        return { result: attempt.result };
      case 'task':
        return this.tasks.follow(call, tool, sent);
      case 'unknown':
        throw attempt.error;
      case 'needs_sampling':
        throw needsSampling(tool.connector);
      case 'cancelled':
        if (!attempt.sent) markNotRun(call);
        throw stopped(call, attempt.sent);
      case 'not_run':
        markNotRun(call);
        throw attempt.error;
      case 'input_required': {
        const round = (open?.round ?? 0) + 1;
        if (round > maxRounds) {
          throw new GangwayError(
            'outcome_unknown',
            `${tool.connector.displayName} asked for more input ${maxRounds} times without finishing, so the call was ended.`,
          );
        }
        const { questions, state } = attempt;
        journal.setValue(call.position, 'exchange', { round, questions, state });
        markNotRun(call);
        return retry;
      }
      case 'header_mismatch':
        markNotRun(call);
        if (retry.refusals.includes(attempt.type)) throw attempt.error;
        await this.toolboxes.relist(caller, tool.connector.slug, call.accountId);
        return { ...retry, relisted: true, refusals: [...retry.refusals, attempt.type] };
      case 'refused':
        markNotRun(call);
        return this.afterRefusal(call, retry, lease, attempt);
    }
  }

  /** Reports the refused credential, for another attempt with the one that is offered instead. */
  private async afterRefusal(
    call: Call,
    { tool, refusals, renewed }: Retry,
    { fingerprint }: Lease,
    { status, challenge }: Refusal,
  ): Promise<Retry | Pause> {
    const { slug, displayName, connectable } = tool.connector;
    const again = refusals.includes(status);
    if (again && status === 403) {
      throw new GangwayError(
        'forbidden',
        `${displayName} refused this call: the account may not make it.`,
      );
    }
    if (again && renewed) {
      if (connectable)
        return this.cards.connect(call, tool.connector, { reason: 'needs_reconnect' });
      throw new GangwayError(
        'auth_expired',
        `${displayName} refused the connector's credential. Ask an admin to renew it.`,
      );
    }

    const offered = await this.leases.report(call.scope.caller, slug, call.accountId, {
      fingerprint,
      status,
      challenge,
    });
    if (again && 'lease' in offered) {
      // Neither refused token was fresh from the provider, so the grant may well be sound.
      throw new GangwayError(
        'unavailable',
        `${displayName} refused an older token, so the call did not run. The token has been renewed: try again.`,
      );
    }
    return {
      tool,
      offered,
      refusals: [...refusals, status],
      renewed: 'lease' in offered && offered.renewed,
    };
  }
}
