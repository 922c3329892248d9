import { Args, Context, Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import type { Problem, Resource } from '#contracts';
import { Allow, CurrentProject, type ProjectRef } from '../../platform/permissions/allow.ts';
import { batched, type GraphqlContext } from '../../platform/graphql/context.ts';
import type { Page } from '../../platform/graphql/pages.ts';
import { asPayload, ProblemType } from '../../platform/graphql/payload.ts';
import { Projects } from '../../projects/resources/projects.ts';
import { ResourceType } from '../../projects/api/resource.types.ts';
import { Explanations } from './explanations.ts';
import {
  ExplainArgs,
  ExplanationType,
  PolicyArgs,
  PolicyGridArgs,
  PolicyGridType,
  PolicyPreviewType,
  UserToolConnection,
  UserToolsArgs,
  type UserToolType,
} from './policy.types.ts';
import { Previews } from './previews.ts';
import { RuleWarnings } from './rule-warnings.ts';

@Allow('project_admin')
@Resolver(() => ResourceType)
export class PoliciesResolver {
  constructor(
    private readonly projects: Projects,
    private readonly explanations: Explanations,
    private readonly previews: Previews,
    private readonly warnings: RuleWarnings,
  ) {}

  @Query(() => ExplanationType, {
    description:
      'The decision for a user, agent and tool, and the rule that makes it. It calls nothing.',
  })
  async explain(
    @CurrentProject() ref: ProjectRef,
    @Args() args: ExplainArgs,
  ): Promise<ExplanationType> {
    return this.explanations.explain(await this.projects.state(ref), args);
  }

  @Query(() => UserToolConnection, {
    description:
      "The known tools that policy gives a user, by path. A server may list fewer for that user's own account.",
  })
  async userTools(
    @CurrentProject() ref: ProjectRef,
    @Args() args: UserToolsArgs,
  ): Promise<Page<UserToolType>> {
    return this.explanations.toolsOf(await this.projects.state(ref), args);
  }

  @Query(() => PolicyPreviewType, {
    description: 'Who would gain and lose which tools if an edit were saved. It saves nothing.',
  })
  previewPolicy(
    @CurrentProject() ref: ProjectRef,
    @Args() args: PolicyArgs,
  ): Promise<PolicyPreviewType> {
    return asPayload(async () => this.previews.preview(await this.projects.state(ref), args));
  }

  @Query(() => PolicyGridType, {
    description: "Members and mock users by a resource's tools, as saved or with an unsaved edit.",
  })
  async policyGrid(
    @CurrentProject() ref: ProjectRef,
    @Args() args: PolicyGridArgs,
  ): Promise<PolicyGridType> {
    return this.previews.grid(await this.projects.state(ref), args);
  }

  @ResolveField(() => [ProblemType], {
    description: 'Tools and groups that it seems to misspell.',
  })
  async policyWarnings(
    @Parent() { project, stored }: ResourceType,
    @Context() context: GraphqlContext,
  ): Promise<Problem[]> {
    if (!stored) return [];
    return batched(context, `policy warnings ${project.id}`, stored as Resource, (resources) =>
      this.warnings.of(
        project,
        resources.map((resource) => ({ resource })),
      ),
    );
  }
}
