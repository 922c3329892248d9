import type { Budget } from './specs.generated.ts';

/** From this share of a budget on, admins are told, and so is a user whose own it is. */
export const lowBudgetShare = 0.8;

export function limitOf({ tokens, cost }: Pick<Budget, 'tokens' | 'cost'>): number {
  return tokens ?? cost!;
}

/** A budget for each customer does not hold for users who have none. */
export function budgetsOf(budgets: Budget[], user: { customer?: string }): Budget[] {
  return budgets.filter(({ per }) => per !== 'customer' || user.customer);
}
