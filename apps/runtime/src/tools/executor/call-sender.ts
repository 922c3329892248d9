import { setImmediate as nextTurn } from 'node:timers/promises';
import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { connectorPath, GangwayError, type Question, type QuestionAnswer } from '#contracts';
import type { Lease, LeaseAnswer, ProjectSnapshot } from '#contracts/internal';
import { type CallAttempt, Drivers, type Endpoint, type ToolCall } from '#drivers';
import { Egress } from '#egress';
import { Lifecycle, Memory, memoryFull, pauseIfLong, type Settings, SETTINGS } from '#server';
import { holderOf } from '../../platform/callers/caller.ts';
import { ControlPlane } from '../../platform/control-plane/control-plane.ts';
import { Leases } from '../../platform/leases/leases.ts';
import type { Call, Pause } from '../calls/call.ts';
import { markNotRun } from '../calls/doubt.ts';
import { assertNotStopped, noSuchTool } from '../calls/refusals.ts';
import { CallCards, lastCard } from '../cards/call-cards.ts';
import type { RemoteTool } from '../toolbox/tool.ts';
import { Admission, isStale } from './admission.ts';
import { ConnectorGate } from './connector-gate.ts';

/** What one attempt starts from. */
export interface Dispatch {
  tool: RemoteTool;
  /** The answer to a report of a refused credential, to use in place of the usual lease. */
  offered?: LeaseAnswer;
  /** The connector has been listed again, so the tool must be found and decided again. */
  relisted?: boolean;
}

/** A tool that the call may use, and the credential to use it with. */
interface Cleared {
  tool: RemoteTool;
  lease: Lease;
}

export interface Sent extends Cleared {
  attempt: CallAttempt;
}

const maxRedecisions = 2;
const noticeDelayMs = 200;

/** Sends a remote call once: lease, gate, journal, and then its connector's driver. */
@Injectable()
export class CallSender {
  private readonly gates: LRUCache<string, ConnectorGate>;
  /** A server may put the notice on every reply, so those within a moment make one report. */
  private readonly pendingNotices = new Set<string>();

  constructor(
    private readonly admission: Admission,
    private readonly cards: CallCards,
    private readonly leases: Leases,
    private readonly drivers: Drivers,
    private readonly egress: Egress,
    private readonly controlPlane: ControlPlane,
    private readonly lifecycle: Lifecycle,
    private readonly memory: Memory,
    @Inject(SETTINGS) { limits }: Settings,
  ) {
    const memoMethod = (): ConnectorGate => new ConnectorGate(limits.connector_calls_in_flight);
    this.gates = new LRUCache({ max: 10_000, memoMethod });
  }

  /** If it pauses or throws, the call has not left. */
  async send(
    call: Call,
    dispatch: Dispatch,
    continuation: ToolCall['continuation'],
  ): Promise<Sent | Pause> {
    const { caller, run, signal } = call.scope;
    const { tool, offered, relisted = false } = dispatch;
    const leased = await this.lease(call, tool, offered);
    if ('card' in leased) return leased;

    const gate = this.gates.memo(tool.connector.id);
    const leave = await gate
      .enter(tool.connector, caller.userId, signal)
      .catch((error: unknown) => {
        assertNotStopped(call);
        throw error;
      });
    const endCall = run && (await run.beginCall());
    let sent: Sent;
    try {
      await pauseIfLong();
      if (!call.task) await this.journalStart(call);
      const cleared = relisted || isStale(call) ? await this.redecide(call) : leased;
      if ('card' in cleared) return cleared;
      assertNotStopped(call);
      sent = { ...cleared, attempt: await this.callDriver(call, cleared, continuation, leave) };
    } catch (error) {
      // A driver never throws, so this came from a step before it.
      markNotRun(call);
      throw error;
    } finally {
      leave();
      endCall?.();
    }
    await pauseIfLong();
    if (sent.attempt.type !== 'cancelled') gate.record(caller.userId, wasAnswered(sent.attempt));
    return sent;
  }

  /** With the credential of its newest attempt, since the caller may have lost theirs. */
  async cancelTask(call: Call, last: Sent): Promise<void> {
    const task = { ...call.task!, cancel: true };
    await this.callDriver({ ...call, task }, last, undefined, () => undefined);
  }

  endpoint(
    { orgSlug }: ProjectSnapshot,
    { connector, handshake }: RemoteTool,
    lease: Lease,
  ): Endpoint {
    return {
      http: this.egress.for({
        orgSlug,
        purpose: 'mcp',
        tls: lease.tls,
      }),
      pause: pauseIfLong,
      url: lease.url,
      headers: lease.headers,
      secrets: lease.secrets,
      handshake,
      connectTimeoutMs: connector.connectTimeoutMs,
      apps: connector.apps,
    };
  }

  private async lease(
    call: Call,
    tool: RemoteTool,
    offered?: LeaseAnswer,
  ): Promise<Cleared | Pause> {
    const answer =
      offered ??
      (await this.leases.connector(call.scope.caller, tool.connector.slug, call.accountId));
    if (!('lease' in answer))
      return this.cards.connect(call, tool.connector, answer.authorizationRequired);
    call.accountId = answer.lease.accountId;
    call.signedInAs = answer.lease.signedInAs;
    await this.cards.connected(call);
    // A Connect card can follow an approval, and be answered by signing in as someone else.
    const approval = lastCard(call, 'approval');
    const shown = approval?.kind === 'approval' && approval.signedInAs;
    if (shown && shown !== answer.lease.signedInAs) {
      throw new GangwayError(
        'conflict',
        `This call was approved for ${JSON.stringify(shown)}, but ${tool.connector.displayName} is now connected as another account, so it did not run.`,
      );
    }
    return { tool, lease: answer.lease };
  }

  /** Policy or the credential may have changed while the call waited. */
  private async redecide(call: Call): Promise<Cleared | Pause> {
    for (let pass = 1; ; pass++) {
      const admitted = await this.admission.admit(call);
      if ('card' in admitted) return admitted;
      if (admitted.tool.kind !== 'remote') throw noSuchTool(call.path);
      const cleared = await this.lease(call, admitted.tool);
      if ('card' in cleared || pass === maxRedecisions || !isStale(call)) return cleared;
    }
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

  private callDriver(
    call: Call,
    { tool, lease }: Cleared,
    continuation: ToolCall['continuation'],
    leaveGate: () => void,
  ): Promise<CallAttempt> {
    const { connector, definition } = tool;
    const { caller, signal, headers, run, ask, samples, roots } = call.scope;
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
        ...this.endpoint(call.toolbox!.project, tool, lease),
        sampling: samples && connector.sampling,
        roots: roots?.includes(connector.slug),
      },
      {
        definition,
        arguments: call.arguments,
        serverRequest: tool.serverRequest,
        forApps: call.scope.route.apps?.includes(tool.policy.resource!),
        task: call.task,
        timeoutMs: connector.timeoutMs,
        maxTimeoutMs: connector.maxTimeoutMs,
        signal,
        headers,
        continuation,
        onProgress: call.onProgress,
        followsEarlierCall: () => hasResultFrom(call, connectorPath(connector)),
        logs: call.logs,
        onQuestion: (ask ?? run) && onQuestion,
        onToolsChanged: () => this.reportToolsChanged(call, tool),
      },
    );
  }

  private reportToolsChanged(
    { scope: { caller }, accountId }: Call,
    { connector }: RemoteTool,
  ): void {
    const key = `${caller.key}:${connector.slug}:${accountId}`;
    if (this.pendingNotices.has(key)) return;
    this.pendingNotices.add(key);
    this.lifecycle.spawn('tools changed', async () => {
      await this.lifecycle.pause(noticeDelayMs);
      this.pendingNotices.delete(key);
      await this.controlPlane.call(
        'catalog.changed',
        { connector: connector.slug, accountId },
        caller,
      );
    });
  }
}

let gathering: Promise<void> | undefined;

/** Calls that arrived in one turn of the event loop leave back to back, which wakes their server once. */
function together(): Promise<void> {
  return (gathering ??= nextTurn().then(() => (gathering = undefined)));
}

function hasResultFrom({ scope: { journal }, position }: Call, prefix: string): boolean {
  const accountAt = (at: string): string | undefined => journal.value(at, 'account')?.id;
  return journal.entries.some(
    (entry) =>
      entry.type === 'started' &&
      entry.path.startsWith(prefix) &&
      accountAt(entry.position) === accountAt(position) &&
      'result' in (journal.outcome(entry.position) ?? {}),
  );
}

function wasAnswered(attempt: CallAttempt): boolean {
  if (attempt.type === 'not_run') return attempt.error.code !== 'unreachable';
  return attempt.type !== 'unknown';
}
