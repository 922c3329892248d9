import { setImmediate as nextTurn } from 'node:timers/promises';
import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import {
  connectorPath,
  GangwayError,
  type JournalValues,
  type Question,
  type QuestionAnswer,
} from '#contracts';
import type { Lease, LeaseAnswer } from '#contracts/internal';
import { type CallAttempt, Drivers, type ToolCall } from '#drivers';
import { Egress } from '#egress';
import { Lifecycle, Memory, memoryFull, pauseIfLong, type Settings, SETTINGS } from '#server';
import { holderOf } from '../../platform/callers/caller.ts';
import { ControlPlane } from '../../platform/control-plane/control-plane.ts';
import { Leases } from '../../platform/leases/leases.ts';
import type { Journal } from '../../runs/journal.ts';
import { CallCards } from '../cards/call-cards.ts';
import type { RemoteTool } from '../toolbox/tool.ts';
import { type Toolbox, Toolboxes } from '../toolbox/toolboxes.ts';
import { Admission, isStale } from './admission.ts';
import type { Call, CallEnd, Pause } from '../calls/call.ts';
import { ConnectorGate } from './connector-gate.ts';
import { assertNotStopped, needsSampling, noSuchTool, stopped } from '../calls/refusals.ts';

/** A remote call's state between attempts. */
interface Sending {
  call: Call;
  tool: RemoteTool;
  toolbox: Toolbox;
  /** The answer to the last report of a refused credential. */
  offered?: LeaseAnswer;
  /** Whether that answer's token was refreshed because of the report. */
  renewed?: boolean;
  /** The definite refusals so far. Each kind earns one more attempt. */
  refusals: Set<401 | 403 | 'header_mismatch'>;
}

const maxRounds = 10;
const maxRedecisions = 2;
const noticeDelayMs = 200;

/** Whether the journal shows a call that was sent, or about to be, and has no known outcome. */
export function isInDoubt(journal: Journal, position: string): boolean {
  const last = journal
    .at(position)
    .findLast(
      (entry) => entry.type === 'started' || (entry.type === 'value' && entry.name === 'halted'),
    );
  return last?.type === 'started' && last.external;
}

/** The steps that only a remote tool has: lease, journal and send. */
@Injectable()
export class RemoteCalls {
  private readonly gates = new LRUCache<string, ConnectorGate>({ max: 10_000 });
  /** A server may put the notice on every reply, so those within a moment make one report. */
  private readonly pendingNotices = new Set<string>();

  constructor(
    private readonly admission: Admission,
    private readonly cards: CallCards,
    private readonly leases: Leases,
    private readonly toolboxes: Toolboxes,
    private readonly drivers: Drivers,
    private readonly egress: Egress,
    private readonly controlPlane: ControlPlane,
    private readonly lifecycle: Lifecycle,
    private readonly memory: Memory,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async run(call: Call, tool: RemoteTool, toolbox: Toolbox): Promise<CallEnd> {
    const { id } = tool.connector;
    let gate = this.gates.get(id);
    if (!gate) {
      gate = new ConnectorGate(this.settings.limits.connector_calls_in_flight);
      this.gates.set(id, gate);
    }
    await this.cards.assertNotDismissed(call);
    const sending: Sending = { call, tool, toolbox, refusals: new Set() };
    for (;;) {
      const end = await this.attempt(sending, gate);
      if (!end) continue;
      if ('card' in end) halt(call);
      return end;
    }
  }

  /** Gives nothing when the server has definitely not run the call, and it may be sent again. */
  private async attempt(sending: Sending, gate: ConnectorGate): Promise<CallEnd | undefined> {
    const { call } = sending;
    const { caller, journal, signal } = call.scope;
    const pending = journal.value(call.position, 'exchange');
    let continuation: ToolCall['continuation'];
    if (pending) {
      const asked = await this.cards.questions(
        call,
        sending.tool,
        pending.round,
        pending.questions,
      );
      if ('card' in asked) return asked;
      continuation = { state: pending.state, answers: asked.answers };
    }

    let lease = await this.lease(sending);
    if ('card' in lease) return lease;
    const leave = await gate
      .enter(sending.tool.connector, caller.userId, signal)
      .catch((error: unknown) => {
        assertNotStopped(call);
        throw error;
      });
    const endCall = call.scope.run && (await call.scope.run.beginCall());
    let attempt: CallAttempt;
    try {
      await pauseIfLong();
      await this.journalStart(call);
      for (let pass = 0; pass < maxRedecisions && isStale(call); pass++) {
        const admitted = await this.admission.admit(call);
        if ('card' in admitted) return admitted;
        if (admitted.tool.kind !== 'remote') throw noSuchTool(call.path);
        sending.tool = admitted.tool;
        lease = await this.lease(sending);
        if ('card' in lease) return lease;
      }
      assertNotStopped(call);
      attempt = await this.send(sending, lease, continuation, leave);
    } catch (error) {
      // `send` never throws, so the call has not left.
      halt(call);
      throw error;
    } finally {
      leave();
      endCall?.();
    }
    await pauseIfLong();
    if (attempt.type !== 'cancelled') gate.record(caller.userId, wasAnswered(attempt));
    return this.interpret(sending, lease, attempt, pending);
  }

  private async lease(sending: Sending): Promise<Lease | Pause> {
    const { call, tool } = sending;
    const answer =
      sending.offered ?? (await this.leases.connector(call.scope.caller, tool.connector.slug));
    sending.offered = undefined;
    if (!('lease' in answer))
      return this.cards.connect(call, tool.connector, answer.authorizationRequired);
    await this.cards.connected(call);
    return answer.lease;
  }

  /** Only the runtime whose write moved a call to `started` sends it. */
  private journalStart(call: Call): Promise<void> {
    const { position, path, scope } = call;
    assertNotStopped(call);
    this.admission.assertBudget(call);
    // A result cannot be refused once it has come, and a journal keeps it.
    if (scope.run && !this.memory.admits(holderOf(scope.caller))) throw memoryFull();
    scope.journal.append({
      type: 'started',
      position,
      path,
      arguments: call.arguments,
      external: true,
    });
    return scope.run?.flush() ?? together();
  }

  private send(
    { call, tool, toolbox }: Sending,
    lease: Lease,
    continuation: ToolCall['continuation'],
    leaveGate: () => void,
  ): Promise<CallAttempt> {
    const { connector, definition, handshake } = tool;
    const { caller, signal, headers, run, ask, samples } = call.scope;
    let asked = 0;
    const onQuestion = (question: Question, ended: AbortSignal): Promise<QuestionAnswer> => {
      // A person may take minutes to answer, and other people's calls must not wait for that.
      leaveGate();
      return (
        ask?.(call, tool, question, { ended }) ??
        this.cards.liveQuestion(call, tool, asked++, question, ended)
      );
    };
    return this.drivers.of(connector).call(
      this.leases.callOwner(caller, connector, lease),
      {
        http: this.egress.for({ orgSlug: toolbox.project.orgSlug, purpose: 'mcp' }),
        url: lease.url,
        headers: lease.headers,
        secrets: lease.secrets,
        handshake,
        connectTimeoutMs: connector.connectTimeoutMs,
        sampling: samples && connector.sampling,
      },
      {
        definition,
        arguments: call.arguments,
        timeoutMs: connector.timeoutMs,
        maxTimeoutMs: connector.maxTimeoutMs,
        signal,
        headers,
        continuation,
        onProgress: call.onProgress,
        followsEarlierCall: () => hasResultFrom(call.scope.journal, connectorPath(connector)),
        logs: call.logs,
        onQuestion: (ask ?? run) && onQuestion,
        onToolsChanged: () => this.reportToolsChanged(call, tool),
      },
    );
  }

  private async interpret(
    sending: Sending,
    lease: Lease,
    attempt: CallAttempt,
    pending: JournalValues['exchange'] | undefined,
  ): Promise<CallEnd | undefined> {
    const { call, tool, refusals } = sending;
    const { caller, journal } = call.scope;
    const { connector } = tool;
    switch (attempt.type) {
      case 'result':
        return { result: attempt.result };
      case 'unknown':
        throw attempt.error;
      case 'needs_sampling':
        throw needsSampling(connector);
      case 'cancelled':
        if (!attempt.sent) halt(call);
        throw stopped(call, attempt.sent);
      case 'not_run':
        halt(call);
        throw attempt.error;
      case 'input_required': {
        const round = (pending?.round ?? 0) + 1;
        if (round > maxRounds) {
          throw new GangwayError(
            'outcome_unknown',
            `${connector.displayName} asked for more input ${maxRounds} times without finishing, so the call was ended.`,
          );
        }
        const { questions, state } = attempt;
        journal.setValue(call.position, 'exchange', { round, questions, state });
        halt(call);
        return undefined;
      }
      case 'header_mismatch':
        halt(call);
        if (refusals.has(attempt.type)) throw attempt.error;
        refusals.add(attempt.type);
        await this.toolboxes.relist(caller, connector.slug);
        call.decidedAt = -Infinity;
        return undefined;
      case 'refused': {
        halt(call);
        const { status, challenge } = attempt;
        const again = refusals.has(status);
        if (again && (status === 403 || sending.renewed)) return this.refusedAgain(sending, status);
        refusals.add(status);
        const refusal = { fingerprint: lease.fingerprint, status, challenge };
        const offered = await this.leases.report(caller, connector.slug, refusal);
        if (again && 'lease' in offered) {
          // Both tokens were older than the trouble, so the grant is not at fault.
          throw new GangwayError(
            'unavailable',
            `${connector.displayName} refused an older token, so the call did not run. The token has been renewed: try again.`,
          );
        }
        sending.offered = offered;
        sending.renewed = 'lease' in offered && offered.renewed;
        return undefined;
      }
    }
  }

  private refusedAgain({ call, tool: { connector } }: Sending, status: 401 | 403): Promise<Pause> {
    const { displayName, connectable } = connector;
    if (status === 403) {
      throw new GangwayError(
        'forbidden',
        `${displayName} refused this call: the account may not make it.`,
      );
    }
    if (connectable) return this.cards.connect(call, connector, { reason: 'needs_reconnect' });
    throw new GangwayError(
      'auth_expired',
      `${displayName} refused the connector's credential. Ask an admin to renew it.`,
    );
  }

  private reportToolsChanged({ scope: { caller } }: Call, { connector }: RemoteTool): void {
    const key = `${caller.key}:${connector.slug}`;
    if (this.pendingNotices.has(key)) return;
    this.pendingNotices.add(key);
    this.lifecycle.spawn('tools changed', async () => {
      await this.lifecycle.pause(noticeDelayMs);
      this.pendingNotices.delete(key);
      await this.controlPlane.call('catalog.changed', { connector: connector.slug }, caller);
    });
  }
}

let gathering: Promise<void> | undefined;

/** Calls that arrived in one turn of the event loop leave back to back, which wakes their server once. */
function together(): Promise<void> {
  return (gathering ??= nextTurn().then(() => (gathering = undefined)));
}

function halt({ scope: { journal }, position }: Call): void {
  if (isInDoubt(journal, position)) journal.setValue(position, 'halted', true);
}

function hasResultFrom(journal: Journal, prefix: string): boolean {
  return journal.entries.some(
    (entry) =>
      entry.type === 'started' &&
      entry.path.startsWith(prefix) &&
      'result' in (journal.outcome(entry.position) ?? {}),
  );
}

function wasAnswered(attempt: CallAttempt): boolean {
  if (attempt.type === 'not_run') return attempt.error.code !== 'unreachable';
  return attempt.type !== 'unknown';
}
