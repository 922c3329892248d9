import { Args, Field, ObjectType, Query, Resolver } from '@nestjs/graphql';
import type { Budget } from '#contracts';
import { budgetShape } from '#project';
import { AuditFiling } from '../../oversight/audit/audit-filing.ts';
import { UsageStore } from '../../oversight/audit/usage.store.ts';
import { ProjectArgs } from '../../platform/graphql/project-args.ts';
import { Allow, CurrentProject, type ProjectRef } from '../../platform/permissions/allow.ts';
import { outputType } from '../api/spec-fields.ts';
import { Projects } from '../resources/projects.ts';
import { periodAt } from './periods.ts';

@ObjectType({ description: 'How much of a budget one user or customer, or the project, has used.' })
class BudgetUse {
  @Field({ description: "The user's or the customer's id. Empty for the project." }) key!: string;
  @Field({ description: "The key, or a user's e-mail address or external id." }) label!: string;
  @Field({ description: 'Tokens or cost, as the budget has it.' }) used!: number;
}

@ObjectType({ description: 'A budget in its present period.' })
class BudgetStanding {
  @Field(() => outputType(budgetShape)) budget!: Budget;
  @Field() resetsAt!: Date;
  @Field(() => [BudgetUse], { description: 'The ten that have used the most.' })
  top!: BudgetUse[];
}

@Allow('project_admin')
@Resolver()
export class BudgetsResolver {
  constructor(
    private readonly projects: Projects,
    private readonly usage: UsageStore,
    private readonly filing: AuditFiling,
  ) {}

  @Query(() => [BudgetStanding], { description: "The project's budgets, in their order." })
  async budgets(
    @CurrentProject() project: ProjectRef,
    @Args() _args: ProjectArgs,
  ): Promise<BudgetStanding[]> {
    const { settings } = await this.projects.state(project);
    await this.filing.catchUp();
    return Array.fromAsync(settings.budgets, async (budget) => {
      const period = periodAt(new Date(), budget.period);
      const top = await this.usage.against(project.id, budget, period, { limit: 10 });
      return { budget, resetsAt: period.to, top };
    });
  }
}
