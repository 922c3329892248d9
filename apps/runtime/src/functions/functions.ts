import { hash } from 'node:crypto';
import { Inject, Injectable } from '@nestjs/common';
import { z } from 'zod';
import { canonicalJson, GangwayError, type JsonObject, type FunctionResult } from '#contracts';
import type { Access } from '#contracts/internal';
import { log, SETTINGS, type Settings } from '#server';
import { isShallow, jsonObject } from '../executor/arguments.ts';
import type { Call, CallEnd, CallRequest, CallScope } from '../executor/call.ts';
import { toolResultOf } from '../executor/tool-result.ts';
import type { RuntimeFunction } from '../toolbox/tool.ts';
import { type FunctionBudget, maxInnerCalls } from './function-budget.ts';
import type { Ending, Task } from './sandbox-messages.ts';
import { SandboxPool } from './sandbox-pool.ts';

type Execute = (scope: CallScope, request: CallRequest) => Promise<CallEnd>;

const innerCall = z.object({ path: z.string().min(1).max(2048), arguments: jsonObject });

/** Runs a project's functions, and makes their inner calls through the executor. */
@Injectable()
export class Functions {
  constructor(
    private readonly pool: SandboxPool,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  /** Gives the input with its schema's defaults, or fails with `invalid_request`. */
  async checkInput(orgId: string, schema: JsonObject, input: JsonObject): Promise<JsonObject> {
    const sandbox = this.pool.open(orgId);
    const task: Task = { type: 'start', schema, input, now: 0 };
    const { ending } = await this.pool
      .run(sandbox, task, 0)
      .finally(() => this.pool.close(sandbox));
    if (ending?.type === 'returned') return ending.value as JsonObject;
    throw invalidInput(
      ending && 'message' in ending ? ending.message : 'checking it took too long',
    );
  }

  async run(
    call: Call,
    source: RuntimeFunction,
    access: Access,
    execute: Execute,
  ): Promise<CallEnd> {
    const { limits } = this.settings;
    const { depth = 0, budget = { cpuMs: limits.function_cpu_ms, calls: maxInnerCalls } } =
      call.scope.inFunction ?? {};
    if (depth > limits.function_depth) {
      throw new GangwayError(
        'call_limit',
        `Functions may be nested ${limits.function_depth} levels of execute deep (limits.function_depth). Look for a function that calls itself.`,
      );
    }
    const scope: CallScope = {
      ...call.scope,
      door: 'execute',
      // A function is the way to give an agent a tool's use without the tool. Policy still holds.
      actor: { ...call.scope.actor, tools: undefined },
      inFunction: { depth: depth + 1, budget },
    };
    const inner: Promise<CallEnd>[] = [];
    const logs: string[] = [];
    const makeCall = (request: unknown): void => {
      inner.push(callFrom(scope, `${call.position}.${inner.length}`, request, execute));
    };

    let ending: Ending | undefined;
    try {
      ending = await this.drive(call, source, access, budget, { inner, logs, makeCall });
    } finally {
      // Also those that the function did not wait for, so that each has its outcome and record.
      await Promise.all(inner);
    }
    const pause = (await Promise.all(inner)).find((end) => 'card' in end);
    if (pause && (!ending || ending.type === 'returned')) return pause;

    const result = this.resultOf(ending, source);
    if (this.settings.dev) for (const line of logs) log.info({ function: source.name }, line);
    const forAuthor = logs.length > 0 && (access.projectAdmin || this.settings.dev);
    if (forAuthor) result.logs = logs;
    return { result };
  }

  /**
   * Outcomes reach the function in the order of its calls, however they finish, so that a replay
   * takes the same path. Gives nothing when the function can go no further.
   */
  private async drive(
    { scope: { caller, journal, signal, actor }, position, arguments: input }: Call,
    { name, code, inputSchema: schema }: RuntimeFunction,
    { user }: Access,
    budget: FunctionBudget,
    {
      inner,
      logs,
      makeCall,
    }: { inner: Promise<CallEnd>[]; logs: string[]; makeCall(request: unknown): void },
  ): Promise<Ending | undefined> {
    const seed = journal.fix(position, 'seed', () => [
      ...crypto.getRandomValues(new Uint32Array(4)),
    ]);
    const program = {
      file: `functions/${name}.js`,
      code,
      seed,
      context: { user, agent: actor.agent },
    };
    let task: Task = {
      type: 'start',
      schema,
      input,
      program,
      now: journal.fix(position, 'clock', Date.now),
    };
    const sandbox = this.pool.open(caller.orgId);
    try {
      for (let index = 0; ; index++) {
        if (budget.cpuMs <= 0) return { type: 'limit', limit: 'cpu' };
        const step = await this.pool.run(sandbox, task, budget.cpuMs);
        budget.cpuMs -= step.cpuMs;
        budget.calls -= step.calls.length;
        logs.push(...step.logs);
        if (step.calls.length && budget.calls < 0) {
          return { type: 'threw', message: `A function may make ${maxInnerCalls} calls in all.` };
        }
        step.calls.forEach(makeCall);
        if (step.ending) return step.ending;

        const end = await inner[index];
        if (signal?.aborted) {
          throw new GangwayError(
            'conflict',
            'The function was stopped. Calls that it had made are not undone.',
          );
        }
        if (!end || 'card' in end) return undefined;
        const now = journal.fix(`${position}.${index}`, 'resumed', Date.now);
        task = { type: 'resume', outcome: JSON.stringify(end), now };
      }
    } finally {
      this.pool.close(sandbox);
    }
  }

  private resultOf(ending: Ending | undefined, { name }: RuntimeFunction): FunctionResult {
    if (ending?.type === 'invalid') throw invalidInput(ending.message);
    if (ending?.type === 'returned' && isShallow(ending.value)) return toolResultOf(ending.value);
    const text = `The function ${name} ${this.failureOf(ending)}`;
    return { content: [{ type: 'text', text }], isError: true };
  }

  private failureOf(ending: Ending | undefined): string {
    if (!ending) return 'waits for a promise that nothing will settle.';
    if (ending.type === 'returned') return 'returned a value that is nested too deep.';
    if (ending.type !== 'limit') return `failed. ${ending.message}`;
    const { function_cpu_ms: cpuMs, function_memory_bytes: bytes } = this.settings.limits;
    return {
      cpu: `used more than ${cpuMs} ms of CPU time (limits.function_cpu_ms). Look for an endless loop.`,
      memory: `used more than ${bytes / 2 ** 20} MiB of memory (limits.function_memory_bytes).`,
      stack: 'overflowed its stack. Look for recursion that does not end.',
    }[ending.limit];
  }
}

function invalidInput(cause: string): GangwayError {
  return new GangwayError('invalid_request', `The input does not fit the input_schema: ${cause}.`);
}

async function callFrom(
  scope: CallScope,
  position: string,
  request: unknown,
  execute: Execute,
): Promise<CallEnd> {
  const { data } = innerCall.safeParse(request);
  if (!data) {
    return {
      error: {
        code: 'invalid_request',
        message: 'execute takes a path and an object of arguments.',
      },
    };
  }
  // The function may have been edited since the first pass, whose outcome or approval this holds.
  const digest = hash('sha256', canonicalJson(data), 'base64url');
  if (scope.journal.fix(position, 'request', () => digest) === digest)
    return execute(scope, { ...data, position });
  const message = 'The function made another call here before it was paused. Start it again.';
  return { error: { code: 'conflict', message } };
}
