import { Args, Query, Resolver } from '@nestjs/graphql';
import type { Page } from '../../platform/graphql/pages.ts';
import { Allow, CurrentProject, type ProjectRef } from '../../platform/permissions/allow.ts';
import { AuditFiling } from './audit-filing.ts';
import { SpendStore } from './spend.store.ts';
import { SpendArgs, type SpendRow, SpendRowConnection } from './spend.types.ts';
import { UsageStore } from './usage.store.ts';
import {
  UsageArgs,
  UsageByArgs,
  UsageOverTimeArgs,
  UsagePoint,
  type UsageRow,
  UsageRowConnection,
  UsageType,
} from './usage.types.ts';

@Allow('project_admin')
@Resolver()
export class UsageResolver {
  constructor(
    private readonly sums: UsageStore,
    private readonly spending: SpendStore,
    private readonly filing: AuditFiling,
  ) {}

  @Query(() => UsageType, {
    description: "A project's usage, over the whole UTC days that the range touches.",
  })
  async usage(@CurrentProject() project: ProjectRef, @Args() args: UsageArgs): Promise<UsageType> {
    await this.filing.catchUp();
    return this.sums.total(project, args);
  }

  @Query(() => UsageRowConnection, {
    description:
      'Usage per connector, tool, model, customer or user, over the whole UTC days that the range touches.',
  })
  async usageBy(
    @CurrentProject() project: ProjectRef,
    @Args() args: UsageByArgs,
  ): Promise<Page<UsageRow>> {
    await this.filing.catchUp();
    return this.sums.by(project, args);
  }

  @Query(() => SpendRowConnection, {
    description:
      'Tokens and cost by up to two dimensions, over the whole UTC days that the range touches.',
  })
  async spend(
    @CurrentProject() project: ProjectRef,
    @Args() args: SpendArgs,
  ): Promise<Page<SpendRow>> {
    await this.filing.catchUp();
    return this.spending.page(project, args);
  }

  @Query(() => [UsagePoint], {
    description: 'Usage in each hour or day that the range touches, oldest first, quiet ones too.',
  })
  async usageOverTime(
    @CurrentProject() project: ProjectRef,
    @Args() args: UsageOverTimeArgs,
  ): Promise<UsagePoint[]> {
    await this.filing.catchUp();
    return this.sums.overTime(project, args);
  }
}
