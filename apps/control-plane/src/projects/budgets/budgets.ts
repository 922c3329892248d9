import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { type Budget, budgetsOf, GangwayError, limitOf, lowBudgetShare } from '#contracts';
import { AuditFiling } from '../../oversight/audit/audit-filing.ts';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import { UsageStore } from '../../oversight/audit/usage.store.ts';
import { ClaimStore } from '../../platform/claims/claim.store.ts';
import { Database } from '../../platform/database/database.ts';
import { Events, Topic } from '../../platform/events/events.ts';
import { Operations } from '../../platform/operations/operations.ts';
import type { Principal } from '../../platform/permissions/principal.ts';
import { Projects } from '../resources/projects.ts';
import { periodAt } from './periods.ts';

interface Standing {
  budget: Budget;
  /** The user's or the customer's id. Empty for the project. */
  of: string;
  used: number;
  resetsAt: Date;
}

export interface BudgetNotice extends Standing {
  orgId: string;
  projectId: string;
  level: 'low' | 'spent';
}

/** Once for each budget, user or customer, level and period. */
export const budgetReached = new Topic<BudgetNotice>('budget reached');

const owners = { user: 'Your', customer: "Your account's", project: "This project's" };
const periods = { day: 'daily', week: 'weekly', month: 'monthly' };

/** It names no amount: what a product pays for its models is not its users' business. */
function sentence({ budget, resetsAt }: Standing, state: string): string {
  const day = resetsAt.toLocaleDateString('en-GB', { dateStyle: 'long', timeZone: 'UTC' });
  return `${owners[budget.per]} ${periods[budget.period]} AI budget is ${state}. It resets on ${day} at 00:00 UTC.`;
}

const shareOf = ({ budget, used }: Standing): number => used / limitOf(budget);

/** Holds budgets against the sums of usage, so a new budget counts what its period has seen already. */
@Injectable()
export class Budgets {
  constructor(
    operations: Operations,
    private readonly projects: Projects,
    private readonly usage: UsageStore,
    private readonly filing: AuditFiling,
    private readonly auditLog: AuditLog,
    private readonly claims: ClaimStore,
    private readonly database: Database,
    private readonly events: Events,
  ) {
    operations.handle('budgets.check', (_request, { principal }) => this.check(principal));
  }

  private async check(principal: Principal): Promise<{ warning?: string }> {
    const { orgId, projectId: id, userId, user } = principal;
    const { settings } = await this.projects.state({ id, orgId });
    await this.filing.catchUp();
    const now = new Date();
    const low: Standing[] = [];
    for (const budget of budgetsOf(settings.budgets, user)) {
      const of = { user: userId, customer: user.customer ?? '', project: '' }[budget.per];
      const period = periodAt(now, budget.period);
      const [found] = await this.usage.against(id, budget, period, { key: of });
      const standing = { budget, of, used: found?.used ?? 0, resetsAt: period.to };
      if (shareOf(standing) >= lowBudgetShare) low.push(standing);
    }
    for (const standing of low) await this.announce(principal, standing);

    // The person can go on only when the last of them has reset.
    const [spent] = low
      .filter((one) => shareOf(one) >= 1)
      .sort((a, b) => +b.resetsAt - +a.resetsAt);
    if (spent) {
      const retryAfterSeconds = Math.ceil((+spent.resetsAt - +now) / 1000);
      throw new GangwayError('budget_exceeded', sentence(spent, 'used up'), { retryAfterSeconds });
    }
    const own = low.find(({ budget }) => budget.per === 'user');
    return { warning: own && sentence(own, 'nearly used up') };
  }

  /** A claim that lasts until the budget resets keeps it from being announced again. */
  private announce({ orgId, projectId, userId }: Principal, standing: Standing): Promise<void> {
    const { budget, of, used, resetsAt } = standing;
    const level = shareOf(standing) >= 1 ? 'spent' : 'low';
    const key = `budget:${hash('sha256', JSON.stringify([projectId, budget, of, level, resetsAt]), 'base64url')}`;
    return this.database.transaction(async () => {
      if (!(await this.claims.acquire(key, orgId, +resetsAt - Date.now() + 60_000))) return;
      await this.auditLog.notice({
        ...{ orgId, projectId, userId, action: `budget.${level}`, target: of || 'project' },
        detail: { ...budget, used, resetsAt },
      });
      await this.events.emit(budgetReached, { ...standing, orgId, projectId, level });
    });
  }
}
