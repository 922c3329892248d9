import { Injectable } from '@nestjs/common';
import { budgetsOf } from '#contracts';
import type { Caller } from '../../platform/callers/caller.ts';
import { ControlPlane } from '../../platform/control-plane/control-plane.ts';
import type { Offer } from '../../tools/toolbox/offer.ts';
import type { ModelRequest, Usage } from '../models/model-request.ts';
import { bytesPerToken, messageTokens, sum, textTokens } from '../models/sizes.ts';

export function hasBudget({ project, access }: Offer): boolean {
  return budgetsOf(project.budgets, access.user).length > 0;
}

/** For a step whose provider gave no count. Otherwise stopping each answer early would make it free. */
export function estimatedUsage({ system, tools, messages }: ModelRequest, written: number): Usage {
  const definitions = JSON.stringify(tools.map(({ definition }) => definition));
  return {
    inputTokens: Math.ceil(textTokens(system + definitions) + sum(messages, messageTokens)),
    outputTokens: Math.ceil(written / bytesPerToken),
  };
}

/** The control plane is asked before each step, since other runtimes spend the same budgets. */
@Injectable()
export class Budgets {
  constructor(private readonly controlPlane: ControlPlane) {}

  /** Fails with `budget_exceeded`, or gives a warning for a user whose own budget is low. */
  async check(caller: Caller, offer: Offer): Promise<string | undefined> {
    if (!hasBudget(offer)) return undefined;
    return (await this.controlPlane.call('budgets.check', {}, caller)).warning;
  }
}
