import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { type CallOutcome, isDoorAgent, type PlanItem } from '#contracts';
import { planningCategory } from '#policy';
import { BuiltIns } from '../toolbox/built-ins.ts';
import type { BuiltIn } from '../toolbox/tool.ts';

const planPaths = '/lib/gangway/plan/';
const title = z.string().min(1).max(200);
const maxItems = 50;

const titles = z.object({ steps: z.array(title).min(1).max(maxItems) });
const plan = z.object({
  items: z
    .array(z.object({ title, status: z.enum(['pending', 'in_progress', 'done']) }))
    .max(maxItems),
});

/** A plan is shown in a chat, so the other doors have no use for one. */
const common: Pick<BuiltIn, 'category' | 'readOnly' | 'offered'> = {
  category: planningCategory,
  readOnly: true,
  offered: (_access, route) => !isDoorAgent(route.agent),
};

const createPlan: BuiltIn<typeof titles> = {
  ...common,
  path: `${planPaths}create`,
  description:
    'Show the user a checklist of the steps that you are about to take. Use it before work of three or more steps.',
  input: titles,
  run: ({ steps }) => ({ items: steps.map((step) => ({ title: step, status: 'pending' })) }),
};

const updatePlan: BuiltIn<typeof plan> = {
  ...common,
  path: `${planPaths}update`,
  description:
    'Replace the checklist, to mark steps as in progress or done, or to change them. Always give every step.',
  input: plan,
  run: (input) => input,
};

/** Each gives the whole plan, so that the newest result is all there is to know. */
@Injectable()
export class PlanTools {
  constructor(builtIns: BuiltIns) {
    builtIns.register(createPlan);
    builtIns.register(updatePlan);
  }
}

export function isPlanTool(path: string): boolean {
  return path.startsWith(planPaths);
}

export function planOf(path: string, outcome: CallOutcome): PlanItem[] | undefined {
  if (!isPlanTool(path) || !('result' in outcome)) return undefined;
  return plan.safeParse(outcome.result.structuredContent).data?.items;
}
