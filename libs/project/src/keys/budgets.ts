import { z } from 'zod';
import type { Resource } from '#contracts';
import type { Finding } from '../yaml/validate.ts';
import { key, shapeOf } from './key.ts';
import { amount } from './values.ts';

const limit = amount.refine((value) => value > 0, 'must be more than 0.');

const budget = z
  .strictObject({
    per: z.enum(['user', 'customer', 'project']).describe('Who gets this much, each.'),
    period: z.enum(['day', 'week', 'month']).describe('In UTC. A week begins on Monday.'),
    tokens: limit.optional().describe('Of input and output, cached or not.'),
    cost: limit.optional().describe("In the currency of the models' prices."),
  })
  .refine(
    ({ tokens, cost }) => (tokens === undefined) !== (cost === undefined),
    'must have either tokens or cost. To limit both, write two budgets.',
  );

export const budgetShape = shapeOf('Budget', 'A limit on what models may be used for.', budget);

export const budgets = key(z.array(budget).max(10).default([]), {
  about: 'Past any of them, a model takes no further step until the period ends.',
  shape: budgetShape,
});

/** A step that costs nothing would pass any budget of cost. */
export function lacksPrices(model: Resource, all: readonly Resource[]): Finding | undefined {
  if (model.kind !== 'model' || model.spec.prices) return undefined;
  const settings = all.find((resource) => resource.kind === 'project');
  if (!settings?.spec.budgets.some(({ cost }) => cost !== undefined)) return undefined;
  const message = `The model "${model.name}" has no prices, so the project's budget of cost cannot count it. Give it prices, or make that a budget of tokens.`;
  return { severity: 'error', path: [], message };
}
