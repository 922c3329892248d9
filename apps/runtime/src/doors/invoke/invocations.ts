import { hash, randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { Inject, Injectable } from '@nestjs/common';
import {
  canonicalJson,
  GangwayError,
  type JsonObject,
  type Progress,
  type ToolResult,
} from '#contracts';
import { type OperationRequest, runClaimMs } from '#contracts/internal';
import type { LogReader } from '#drivers';
import { FairPool, Lifecycle, pauseIfLong, publicError, type Settings, SETTINGS } from '#server';
import { holderOf } from '../../platform/callers/caller.ts';
import { claimByKey } from '../../runs/idempotency-key.ts';
import { Journal } from '../../runs/journal.ts';
import type { Run } from '../../runs/run.ts';
import { Runs } from '../../runs/runs.ts';
import type { Asker, CallEnd, CallScope } from '../../tools/calls/call.ts';
import { isInDoubt } from '../../tools/calls/doubt.ts';
import { CardLinks } from '../../tools/cards/card-links.ts';
import { Executor } from '../../tools/executor/executor.ts';
import { Toolboxes } from '../../tools/toolbox/toolboxes.ts';

export type InvocationScope = Pick<
  CallScope,
  'caller' | 'route' | 'door' | 'signal' | 'headers' | 'ask' | 'samples' | 'roots'
>;

export interface Invocation {
  path: string;
  arguments: JsonObject;
  account?: string;
  onProgress?(progress: Progress): void;
  logs?: LogReader;
}

const twinPollMs = 500;

/** Single calls for callers who show no cards and send their request again: invoke and re-export. */
@Injectable()
export class Invocations {
  private readonly places: FairPool;

  constructor(
    private readonly executor: Executor,
    private readonly runs: Runs,
    private readonly toolboxes: Toolboxes,
    private readonly links: CardLinks,
    private readonly lifecycle: Lifecycle,
    @Inject(SETTINGS) settings: Settings,
  ) {
    this.places = new FairPool({ size: settings.limits.runs_per_runtime, refusal: full });
  }

  async invoke(scope: InvocationScope, call: Invocation, key?: string): Promise<ToolResult> {
    let end: CallEnd;
    try {
      end = await this.places.run(holderOf(scope.caller), () =>
        key === undefined ? this.withoutKey(scope, call) : this.withKey(scope, call, key),
      );
    } catch (error) {
      return await this.refuse(scope, call.path, publicError(error, scope.caller.requestId));
    }
    return this.resultOf(scope, end);
  }

  /** Succeeds once the caller has connected the server, and until then fails with the link. */
  async connect(scope: InvocationScope, slug: string): Promise<ToolResult> {
    return this.resultOf(scope, await this.executor.connect(unstored(scope), '0', slug));
  }

  /** Audits a call that the door has turned down, and fails with the reason. */
  async refuse(scope: InvocationScope, path: string, error?: GangwayError): Promise<ToolResult> {
    const end = await this.executor.refuse(unstored(scope), { position: '0', path }, error);
    return this.resultOf(scope, end);
  }

  private async resultOf(scope: InvocationScope, end: CallEnd): Promise<ToolResult> {
    if ('result' in end) return end.result;
    if ('error' in end) throw GangwayError.from(end.error);
    throw this.links.error(end.card, await this.toolboxes.for(scope.caller));
  }

  /** Nothing is stored, except of a call that the same request may have to find again. */
  private async withoutKey(scope: InvocationScope, call: Invocation): Promise<CallEnd> {
    const { caller } = scope;
    const toolbox = await this.toolboxes.for(caller);
    // Whatever keeps the tool from being found is the executor's to report.
    const tool = await this.toolboxes.find(caller, toolbox, call.path).catch(() => undefined);
    if (tool?.kind === 'function') return this.asFunction(scope, call);
    if (tool?.definition.needsTask) return this.asTask(scope, call);
    return this.executor.call(unstored(scope), { ...call, position: '0' });
  }

  /**
   * It is a run from the start, so that the same request goes on with the task if this runtime ends.
   * A dead runtime's claim looks like a live one's until it lapses, so a twin waits that long.
   */
  private async asTask(scope: InvocationScope, call: Invocation): Promise<CallEnd> {
    const { caller, signal } = scope;
    const { prefix, request } = await findable(scope, call);
    const lapsesAt = Date.now() + runClaimMs + twinPollMs;
    let found = await this.runs.resume(caller, prefix);
    while (found.held && Date.now() < lapsesAt && !signal?.aborted) {
      await delay(twinPollMs);
      found = await this.runs.resume(caller, prefix);
    }
    const run = found.run ?? (await this.runs.claim(caller, request)).run!;
    return this.drive(run, scope, call);
  }

  /**
   * If it pauses for a card after it has begun, its journal becomes a run, so that no inner call is
   * repeated. Only running a function can show whether it makes calls, so each may have such a run.
   */
  private async asFunction(scope: InvocationScope, call: Invocation): Promise<CallEnd> {
    const { caller } = scope;
    const { prefix, request } = await findable(scope, call);
    const { run: resumed } = await this.runs.resume(caller, prefix);
    if (resumed) return this.drive(resumed, scope, call);

    const inMemory = unstored(scope);
    const end = await this.executor.call(inMemory, { ...call, position: '0' });
    const { entries } = inMemory.journal;
    if (!('card' in end) || !entries.some((entry) => entry.type === 'started')) return end;
    const run = await this.runs.claim(caller, request).then(
      (claimed) => claimed.run,
      () => undefined,
    );
    if (!run) {
      const message =
        'The function needs a card, but could not be paused. Calls that it had made are not undone, and sending it again would repeat them.';
      return { error: { code: 'outcome_unknown', message } };
    }
    for (const entry of entries) run.append(entry);
    await run.finish('waiting');
    return end;
  }

  private async withKey(scope: InvocationScope, call: Invocation, key: string): Promise<CallEnd> {
    await pauseIfLong();
    const input = inputOf(call);
    const request = { kind: 'invoke', name: call.path, key, input } as const;
    const { record, run } = await claimByKey(this.runs, scope.caller, request);
    if (run) return this.drive(run, scope, call);

    const journal = await Journal.read(scope.caller, record);
    if (journal.mayLackCalls) return { error: journal.ending!.error! };
    const outcome = journal.outcome(journal.value('', 'attempt') ?? '0');
    if (outcome && record.status !== 'running') return outcome;
    if (journal.ending?.error) return { error: journal.ending.error };
    if (record.status === 'stopped') {
      throw new GangwayError(
        'conflict',
        'The request with this Idempotency-Key was stopped. Use a new key.',
      );
    }
    throw new GangwayError(
      'conflict',
      'The request with this Idempotency-Key is still running. Send it again to get its result.',
      { retryAfterSeconds: 1 },
    );
  }

  /** Answers early with the question of a server that keeps its call open, and carries on. */
  private drive(run: Run, scope: InvocationScope, call: Invocation): Promise<CallEnd> {
    return new Promise((resolve) => {
      const keyed = run.record.key.startsWith('key:');
      run.onEntry((entry) => {
        if (entry.type !== 'card' || entry.card.state !== 'pending') return;
        if (keyed && isInDoubt(run, entry.position)) resolve({ card: entry.card });
      });
      this.lifecycle.spawn('invoke', async () =>
        resolve(await this.attempt(run, scope, call, keyed)),
      );
    });
  }

  /** A key is spent only once its tool may have run. Until then each retry is a new attempt. */
  private async attempt(
    run: Run,
    scope: InvocationScope,
    call: Invocation,
    keyed: boolean,
  ): Promise<CallEnd> {
    let position = run.value('', 'attempt') ?? '0';
    if (run.outcome(position) && !mayHaveRun(run, position)) {
      position = String(Number(position) + 1);
      run.setValue('', 'attempt', position);
    }
    run.countOnly(position);
    const { caller, signal } = run;
    const ask = keyed ? scope.ask : (scope.ask ?? askNobody);
    const stop = (): void => run.interrupt('stop');
    if (scope.signal?.aborted) stop();
    scope.signal?.addEventListener('abort', stop);
    const end = await this.executor.call(
      { ...scope, caller, signal, ask, journal: run, run, interactive: false },
      { ...call, position },
    );
    scope.signal?.removeEventListener('abort', stop);
    if ('result' in end) await run.finish('done');
    else if ('card' in end || !run.outcome(position) || (keyed && !mayHaveRun(run, position)))
      await run.finish('waiting');
    else await run.finish('failed', end);
    return end;
  }
}

/** A call that stays open for its question cannot be found again without a key. */
const askNobody: Asker = () => Promise.resolve({ action: 'cancel' });

/** What tells one request for a tool from another. */
function inputOf({ arguments: given, account }: Invocation): string {
  return canonicalJson(account === undefined ? given : [given, account]);
}

/** A new run for a request without a key, and the prefix by which that request finds its runs. */
async function findable(
  { caller, route }: InvocationScope,
  call: Invocation,
): Promise<{ prefix: string; request: OperationRequest<'runs.claim'> }> {
  await pauseIfLong();
  const input = inputOf(call);
  const asked = JSON.stringify([caller.key, route.agent, route.via, call.path, input]);
  const prefix = `paused:${hash('sha256', asked, 'base64url')}:`;
  return {
    prefix,
    request: { kind: 'invoke', name: call.path, key: prefix + randomUUID(), input },
  };
}

function full(): GangwayError {
  return new GangwayError(
    'unavailable',
    'Your share of this runtime is in use (limits.runs_per_runtime). Try again.',
  );
}

function unstored(scope: InvocationScope): CallScope {
  return { ...scope, journal: new Journal(), interactive: false };
}

function mayHaveRun(journal: Journal, position: string): boolean {
  const outcome = journal.outcome(position);
  if (outcome && 'result' in outcome) return true;
  return journal.entries.some(
    (entry) =>
      entry.type === 'started' &&
      (entry.position.startsWith(`${position}.`) ||
        (entry.position === position && isInDoubt(journal, position))),
  );
}
