import { Inject, Injectable } from '@nestjs/common';
import { type FunctionResult, GangwayError } from '#contracts';
import type { Access } from '#contracts/internal';
import { log, SETTINGS, type Settings } from '#server';
import { holderOf } from '../../platform/callers/caller.ts';
import type { Call, CallEnd, Pause } from '../calls/call.ts';
import type { RuntimeFunction } from '../toolbox/tool.ts';
import { newBudget } from '../sandbox/function-budget.ts';
import { functionResult } from './function-result.ts';
import { type Execute, InnerCalls } from './inner-calls.ts';
import type { Ending, Task } from '../sandbox/sandbox-messages.ts';
import { SandboxPool } from '../sandbox/sandbox-pool.ts';

export interface FunctionCall {
  call: Call;
  source: RuntimeFunction;
  access: Access;
  execute: Execute;
  /** Decides the call again if it has waited. A denial throws. */
  redecide(): Promise<Pause | undefined>;
}

/** Runs a project's functions, and makes their inner calls through the executor. */
@Injectable()
export class Functions {
  constructor(
    private readonly pool: SandboxPool,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async run(functionCall: FunctionCall): Promise<CallEnd> {
    const { call, source, access, execute } = functionCall;
    const { limits, dev } = this.settings;
    const { depth = 0, budget = newBudget(limits) } = call.scope.inFunction ?? {};
    if (depth > limits.function_depth) {
      throw new GangwayError(
        'call_limit',
        `Functions may be nested ${limits.function_depth} levels of execute deep (limits.function_depth). Look for a function that calls itself.`,
      );
    }
    const inner = new InnerCalls(call, source.name, { depth: depth + 1, budget }, execute);
    const logs: string[] = [];
    const ending = await this.drive(functionCall, inner, logs).finally(() => inner.settled());
    if (ending && 'card' in ending) return ending;
    // A call that the function did not wait for still gets its card.
    const pause =
      ending?.type === 'returned' && (await inner.settled()).find((end) => 'card' in end);
    if (pause) return pause;

    const result: FunctionResult = functionResult(source.name, ending, limits);
    if (dev) for (const line of logs) log.info({ function: source.name }, line);
    if (logs.length && (dev || access.projectAdmin)) result.logs = logs;
    return { result };
  }

  /**
   * Outcomes reach the function in the order of its calls, however they finish, so that a replay
   * takes the same path. Gives nothing when the function waits and no call is outstanding.
   */
  private async drive(
    functionCall: FunctionCall,
    inner: InnerCalls,
    logs: string[],
  ): Promise<Ending | Pause | undefined> {
    const { scope, position } = functionCall.call;
    const { budget } = inner;
    let task = firstTask(functionCall);
    const sandbox = this.pool.open(holderOf(scope.caller), budget);
    try {
      for (let index = 0; ; index++) {
        const step = await this.pool.run(sandbox, task, scope.signal);
        assertRunning(functionCall.call);
        logs.push(...step.logs);
        // It may have queued for a thread, and nothing that it did has left the sandbox yet.
        const pause = index === 0 && (await functionCall.redecide());
        if (pause) return pause;
        if (!inner.start(step.calls)) return { type: 'limit', limit: 'calls' };
        if (step.ending) return step.ending;

        const end = await inner.ends[index];
        assertRunning(functionCall.call);
        if (!end || 'card' in end) return end;
        const outcome = JSON.stringify(end);
        budget.chars -= outcome.length;
        task = {
          type: 'resume',
          outcome,
          now: scope.journal.fix(`${position}.${index}`, 'resumed', Date.now),
        };
      }
    } finally {
      this.pool.close(sandbox);
    }
  }
}

function assertRunning(call: Call): void {
  if (!call.scope.signal?.aborted) return;
  call.auditOutcome = 'cancelled';
  throw new GangwayError(
    'conflict',
    'The function was stopped. Calls that it had made are not undone.',
  );
}

function firstTask({ call, source, access }: FunctionCall): Task {
  const {
    position,
    scope: { journal, route },
  } = call;
  const seed = journal.fix(position, 'seed', () => [...crypto.getRandomValues(new Uint32Array(4))]);
  const context = { user: access.user, agent: route.agent };
  return {
    type: 'start',
    schema: source.inputSchema,
    input: call.arguments,
    program: { file: `functions/${source.name}.js`, code: source.code, seed, context },
    now: journal.fix(position, 'clock', Date.now),
  };
}
