import { hash } from 'node:crypto';
import { z } from 'zod';
import { canonicalJson } from '#contracts';
import { insideFunction } from '#policy';
import { jsonObject } from '../calls/arguments.ts';
import type { Call, CallEnd, CallRequest, CallScope } from '../calls/call.ts';
import type { FunctionBudget } from '../sandbox/function-budget.ts';

export type Execute = (scope: CallScope, request: CallRequest) => Promise<CallEnd>;

const innerCall = z.object({ path: z.string().min(1).max(2048), arguments: jsonObject });

/** The calls that one function makes with `gangway.functions.execute`, in their order. */
export class InnerCalls {
  readonly ends: Promise<CallEnd>[] = [];
  readonly budget: FunctionBudget;
  private readonly scope: CallScope;

  constructor(
    private readonly outer: Call,
    name: string,
    inFunction: NonNullable<CallScope['inFunction']>,
    private readonly execute: Execute,
  ) {
    this.budget = inFunction.budget;
    const route = insideFunction(outer.scope.route, name);
    this.scope = { ...outer.scope, door: 'execute', route, inFunction };
  }

  /** Says whether the budget had room for them all. */
  start(requests: unknown[]): boolean {
    const { budget } = this;
    for (const request of requests) {
      if (--budget.calls < 0 || budget.chars < 0) return false;
      this.ends.push(this.call(`${this.outer.position}.${this.ends.length}`, request));
    }
    return true;
  }

  /** Waits for those that the function did not wait for too, so that each has its record. */
  settled(): Promise<CallEnd[]> {
    return Promise.all(this.ends);
  }

  private async call(position: string, request: unknown): Promise<CallEnd> {
    const { data } = innerCall.safeParse(request);
    if (!data) {
      const message = 'execute takes a path and an object of arguments.';
      return { error: { code: 'invalid_request', message } };
    }
    const text = canonicalJson(data);
    this.budget.chars -= text.length;
    // The function may have been edited since the first pass, whose outcome or approval this holds.
    const digest = hash('sha256', text, 'base64url');
    if (this.scope.journal.fix(position, 'request', () => digest) !== digest) {
      const message = 'The function made another call here before it was paused. Start it again.';
      return { error: { code: 'conflict', message } };
    }
    return this.execute(this.scope, { ...data, position });
  }
}
