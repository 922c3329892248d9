import { Args, Query, Resolver } from '@nestjs/graphql';
import { Allow, CurrentProject, type ProjectRef } from '../../platform/permissions/allow.ts';
import type { Page } from '../../platform/graphql/pages.ts';
import { Usage } from './usage.ts';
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
  constructor(private readonly sums: Usage) {}

  @Query(() => UsageType, {
    description: "A project's usage, over the whole UTC days that the range touches.",
  })
  usage(@CurrentProject() project: ProjectRef, @Args() args: UsageArgs): Promise<UsageType> {
    return this.sums.total(project, args);
  }

  @Query(() => UsageRowConnection, {
    description:
      'Usage per connector, tool, model, customer or user, over the whole UTC days that the range touches.',
  })
  usageBy(
    @CurrentProject() project: ProjectRef,
    @Args() args: UsageByArgs,
  ): Promise<Page<UsageRow>> {
    return this.sums.by(project, args);
  }

  @Query(() => [UsagePoint], {
    description: 'Usage in each hour or day that the range touches, oldest first, quiet ones too.',
  })
  usageOverTime(
    @CurrentProject() project: ProjectRef,
    @Args() args: UsageOverTimeArgs,
  ): Promise<UsagePoint[]> {
    return this.sums.overTime(project, args);
  }
}
